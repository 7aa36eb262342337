//! `plimsoll serve`.

use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Error, Result};
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Response, StatusCode, header};
use hyper_util::rt::TokioIo;
use plimsoll_simulator::{Evaluator, Request, admit, admit_by};
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::cluster::Cluster;
use crate::engine::MAX_INSTANCES;
use crate::live::{Live, LiveArgs};
use crate::options::Common;
use crate::outcome::Outcome;
use crate::output::print_error;
use crate::output::verdicts::Verdicts;
use crate::policies::{Policies, Policy};
use crate::recording::Recording;

/// policy-server's limit.
const MAX_BODY: usize = 2 << 20;

type Refusal = (StatusCode, Error);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The address to listen on
    #[arg(long, value_name = "IP:PORT", default_value = "127.0.0.1:8443")]
    pub listen: SocketAddr,
    /// The server's certificate chain, in PEM
    #[arg(long, value_name = "FILE")]
    pub cert_file: PathBuf,
    /// Its private key, in PEM
    #[arg(long, value_name = "FILE")]
    pub key_file: PathBuf,
    /// Append each write to this file, for replay, with the values of Secrets removed
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub live: LiveArgs,
}

struct Webhook {
    policies: Policies,
    live: Arc<Live>,
    recording: Option<Mutex<Recording>>,
    log: Mutex<Verdicts>,
    instances: Semaphore,
}

pub fn run(common: &Common, args: &Args) -> Result<Outcome> {
    let tls = tls_acceptor(args)?;
    let webhook = Arc::new(Webhook {
        policies: common.policies(true)?,
        live: Live::connect(&args.live)?,
        recording: args.record.as_deref().map(Recording::open).transpose()?.map(Mutex::new),
        log: Mutex::new(Verdicts::new(common.output)),
        instances: Semaphore::new(MAX_INSTANCES as usize),
    });
    // Compiled now, or the first request would wait for it.
    for policy in webhook.policies.all() {
        policy.module.check_settings(policy.settings())?;
    }
    webhook.live.runtime.block_on(async {
        let listener =
            TcpListener::bind(args.listen).await.with_context(|| format!("cannot listen on {}", args.listen))?;
        eprintln!("listening on https://{}", listener.local_addr()?);
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of descriptors, most likely, until some connection ends.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let (tls, webhook) = (tls.clone(), webhook.clone());
            tokio::spawn(async move {
                stream.set_nodelay(true)?;
                let stream = TokioIo::new(tls.accept(stream).await?);
                let service = service_fn(|request| webhook.clone().respond(request));
                anyhow::Ok(http1::Builder::new().serve_connection(stream, service).await?)
            });
        }
    })
}

#[expect(deprecated, reason = "ring has no post-quantum ciphers, but kube brings it already")]
fn tls_acceptor(args: &Args) -> Result<TlsAcceptor> {
    let chain = CertificateDer::pem_file_iter(&args.cert_file).and_then(Iterator::collect);
    let chain = chain.with_context(|| args.cert_file.display().to_string())?;
    let key = PrivateKeyDer::from_pem_file(&args.key_file).with_context(|| args.key_file.display().to_string())?;
    let builder =
        ServerConfig::builder_with_provider(ring::default_provider().into()).with_safe_default_protocol_versions()?;
    let config = builder.with_no_client_auth().with_single_cert(chain, key);
    Ok(Arc::new(config.context("cannot use the certificate with the key")?).into())
}

impl Webhook {
    async fn respond(self: Arc<Self>, request: hyper::Request<Incoming>) -> Result<Response<Full<Bytes>>, Infallible> {
        let (status, content_type, body) = match self.route(request).await {
            Ok(body) => (StatusCode::OK, "application/json", body),
            Err((status, error)) => (status, "text/plain", format!("{error:#}\n")),
        };
        let response = Response::builder().status(status).header(header::CONTENT_TYPE, content_type).body(body.into());
        Ok(response.expect("the header is valid"))
    }

    async fn route(self: Arc<Self>, request: hyper::Request<Incoming>) -> Result<String, Refusal> {
        let path = request.uri().path();
        let only = match (request.method(), path, path.strip_prefix("/validate/")) {
            (&Method::GET, "/readiness", _) => return Ok("{}".to_owned()),
            (&Method::POST, "/validate", _) => None,
            (&Method::POST, _, Some(name)) => {
                Some(self.policies.named(name).map_err(|error| (StatusCode::NOT_FOUND, error))?.clone())
            }
            _ => {
                return Err((
                    StatusCode::NOT_FOUND,
                    Error::msg("POST an AdmissionReview to /validate or /validate/<policy>"),
                ));
            }
        };
        let body = Limited::new(request.into_body(), MAX_BODY).collect().await;
        let body = body.map_err(|error| (StatusCode::PAYLOAD_TOO_LARGE, Error::from_boxed(error)))?.to_bytes();
        let _slot = self.instances.acquire().await;
        let webhook = self.clone();
        let judged = tokio::task::spawn_blocking(move || webhook.judge(only.as_ref(), &body)).await;
        judged
            .map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.into()))?
            .map_err(|error| (StatusCode::BAD_REQUEST, error))
    }

    fn judge(&self, only: Option<&Policy>, body: &[u8]) -> Result<String> {
        let review: Value = serde_json::from_slice(body)?;
        let recorded = self.recording.as_ref().map(|recording| (recording, review.clone()));
        let request = Request::from_review(review).map_err(Error::msg)?;
        let lookups = Cluster::reading(self.live.clone()).lookups();
        let decision = match only {
            Some(policy) => admit_by([policy], request, &lookups),
            None => admit(self.policies.all(), request, &lookups),
        };
        if let Some((recording, review)) = recorded {
            let mut recording = recording.lock().unwrap_or_else(PoisonError::into_inner);
            // A recording that cannot be written is no reason to refuse the write.
            if let Err(error) = recording.add(review, only.map(Policy::name), &decision, &self.policies) {
                print_error(&error);
            }
        }
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let _ = log.print(&decision).and_then(|()| log.printer.flush());
        Ok(decision.admission_review().to_string())
    }
}
