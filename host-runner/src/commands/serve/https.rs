//! An HTTPS server that drops stalled connections, and finishes its requests before it stops.

use std::convert::Infallible;
use std::io;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// How long a caller may take over its handshake, its headers, its body, or reading the answer.
pub const STALL_TIMEOUT: Duration = Duration::from_secs(15);
/// No API server waits longer for a webhook.
const DRAIN_TIMEOUT: Duration = Duration::from_secs(30);

/// Answers requests.
pub trait Handler: Send + Sync + 'static {
    fn respond(self: Arc<Self>, request: Request<Incoming>) -> impl Future<Output = Response<Full<Bytes>>> + Send;
}

#[expect(deprecated, reason = "ring has no post-quantum ciphers, but kube brings it already")]
pub fn acceptor(cert_file: &Path, key_file: &Path) -> Result<TlsAcceptor> {
    let chain = CertificateDer::pem_file_iter(cert_file).and_then(Iterator::collect);
    let chain = chain.with_context(|| cert_file.display().to_string())?;
    let key = PrivateKeyDer::from_pem_file(key_file).with_context(|| key_file.display().to_string())?;
    let builder =
        ServerConfig::builder_with_provider(ring::default_provider().into()).with_safe_default_protocol_versions()?;
    let config = builder.with_no_client_auth().with_single_cert(chain, key);
    Ok(Arc::new(config.context("cannot use the certificate with the key")?).into())
}

/// Resolves at the first SIGTERM or SIGINT after this call.
pub fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Serves until `stop`, and then until the requests in progress are answered.
pub async fn serve(listener: TcpListener, tls: TlsAcceptor, handler: Arc<impl Handler>, stop: impl Future) {
    let (stopping, _) = watch::channel(());
    let accept = async {
        loop {
            match listener.accept().await {
                Ok((stream, _)) => {
                    tokio::spawn(serve_connection(stream, tls.clone(), handler.clone(), stopping.subscribe()));
                }
                // Out of descriptors, most likely, until some connection ends.
                Err(_) => sleep(Duration::from_millis(100)).await,
            }
        }
    };
    tokio::select! {
        () = accept => {}
        _ = stop => {}
    }
    drop(listener);
    stopping.send_replace(());
    // Each connection holds a receiver until it ends.
    let _ = timeout(DRAIN_TIMEOUT, stopping.closed()).await;
}

async fn serve_connection(
    stream: TcpStream,
    tls: TlsAcceptor,
    handler: Arc<impl Handler>,
    mut stopping: watch::Receiver<()>,
) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut stream = TimeoutWriter::new(stream);
    stream.set_timeout(Some(STALL_TIMEOUT));
    let stream = tokio::select! {
        handshake = timeout(STALL_TIMEOUT, tls.accept(Box::pin(stream))) => handshake??,
        _ = stopping.changed() => return Ok(()),
    };
    let service = service_fn(|request| {
        let response = handler.clone().respond(request);
        async { Ok::<_, Infallible>(response.await) }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(STALL_TIMEOUT);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        ended = connection.as_mut() => return Ok(ended?),
        _ = stopping.changed() => connection.as_mut().graceful_shutdown(),
    }
    Ok(connection.await?)
}
