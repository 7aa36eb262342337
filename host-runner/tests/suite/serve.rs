//! `plimsoll serve` with callers that hang up or stall, in front of an API server that answers only when told.

use std::fs;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use plimsoll::engine::MAX_INSTANCES;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

/// Long enough that a busy machine cannot fail a test.
const PATIENCE: Duration = Duration::from_secs(120);

type Connection = StreamOwned<ClientConnection, TcpStream>;

struct Server {
    process: Child,
    address: String,
    tls: Arc<ClientConfig>,
    api_server: TcpListener,
    _folder: TempDir,
}

impl Server {
    #[expect(deprecated, reason = "the provider that the server uses")]
    fn start() -> Self {
        let (folder, api_server) = (TempDir::new().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let certify = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test -out tls.crt \
            -keyout tls.key -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE";
        let certified = Command::new("openssl").args(certify.split_whitespace()).current_dir(&folder).output().unwrap();
        assert!(certified.status.success(), "{certified:?}");
        let kubeconfig = json!({
            "current-context": "test", "contexts": [{ "name": "test", "context": { "cluster": "test" } }],
            "clusters": [{ "name": "test", "cluster": { "server": format!("http://{}", api_server.local_addr().unwrap()) } }],
        });
        fs::write(folder.path().join("kubeconfig"), kubeconfig.to_string()).unwrap();
        let serve =
            "serve --listen 127.0.0.1:0 --timeout 120 --cert-file tls.crt --key-file tls.key --kubeconfig kubeconfig";
        let mut command = Command::new(env!("CARGO_BIN_EXE_plimsoll"));
        command.args(serve.split(' ')).current_dir(&folder).env_remove("HTTPS_PROXY").env_remove("https_proxy");
        let mut process = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("listening on https://").expect(&line).to_owned();

        let mut roots = RootCertStore::empty();
        roots.add(CertificateDer::from_pem_file(folder.path().join("tls.crt")).unwrap()).unwrap();
        let tls = ClientConfig::builder_with_provider(ring::default_provider().into());
        let tls =
            tls.with_safe_default_protocol_versions().unwrap().with_root_certificates(roots).with_no_client_auth();
        Self { process, address, tls: Arc::new(tls), api_server, _folder: folder }
    }

    fn dial(&self) -> TcpStream {
        let socket = TcpStream::connect(&self.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket
    }

    fn send(&self, text: &str) -> Connection {
        let session = ClientConnection::new(self.tls.clone(), "localhost".try_into().unwrap()).unwrap();
        let mut connection = StreamOwned::new(session, self.dial());
        connection.write_all(text.as_bytes()).and_then(|()| connection.flush()).unwrap();
        connection
    }

    fn review(&self, policy: &str, object: Value) -> Connection {
        let body = json!({ "request": { "uid": "1", "operation": "CREATE", "object": object } }).to_string();
        let length = body.len();
        self.send(&format!(
            "POST /validate/{policy} HTTP/1.1\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}"
        ))
    }

    /// A request whose evaluation has begun, and the look-up that it waits for.
    fn waiting_review(&self) -> (Connection, TcpStream) {
        let labels = json!({ "argocd.argoproj.io/secret-type": "cluster" });
        let metadata = json!({ "name": "prod", "namespace": "argocd", "labels": labels });
        let caller =
            self.review("shard-balance", json!({ "apiVersion": "v1", "kind": "Secret", "metadata": metadata }));
        (caller, self.api_server.accept().unwrap().0)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// All that the server sends before it closes the connection.
fn read_until_closed(mut connection: impl Read) -> String {
    let mut answer = Vec::new();
    if let Err(error) = connection.read_to_end(&mut answer) {
        assert!(matches!(error.kind(), ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset), "{error}");
    }
    String::from_utf8(answer).unwrap()
}

#[test]
fn a_request_waits_for_the_instances_of_callers_that_hung_up() {
    let server = Server::start();
    let (callers, look_ups): (Vec<_>, Vec<_>) = (0..MAX_INSTANCES).map(|_| server.waiting_review()).unzip();
    for caller in callers {
        caller.sock.shutdown(std::net::Shutdown::Write).unwrap();
        assert_eq!(read_until_closed(caller), "");
    }
    let harmless = json!({ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "a" } });
    let next = server.review("shard-balance", harmless);
    // Time for a server that has lost count to deny it.
    thread::sleep(Duration::from_millis(500));
    drop(look_ups);
    let answer = read_until_closed(next);
    assert!(answer.contains(r#""allowed":true"#), "{answer}");
}

#[test]
fn stalled_connections_are_closed() {
    let server = Server::start();
    let before_handshake = server.dial();
    let in_headers = server.send("POST /validate HTTP/1.1\r\n");
    let in_body = server.send("POST /validate HTTP/1.1\r\ncontent-length: 9\r\n\r\n{");
    assert_eq!(read_until_closed(before_handshake), "");
    assert!(!read_until_closed(in_headers).contains("200 OK"));
    assert!(read_until_closed(in_body).starts_with("HTTP/1.1 408"));
}

#[test]
fn sigterm_lets_a_request_finish() {
    let mut server = Server::start();
    let (caller, look_up) = server.waiting_review();
    let idle = server.dial();
    let signal = format!("kill -TERM {}", server.process.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert_eq!(read_until_closed(idle), "");

    drop(look_up);
    let answer = read_until_closed(caller);
    assert!(answer.starts_with("HTTP/1.1 200") && answer.contains("cannot read the StatefulSet list"), "{answer}");
    assert!(server.process.wait().unwrap().success());
}
