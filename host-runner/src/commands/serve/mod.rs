//! `plimsoll serve`.

mod https;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Error, Result, anyhow};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::{Method, Response, StatusCode, header};
use plimsoll_simulator::{Evaluator, Request, admit, admit_by};
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::timeout;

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
    instances: Arc<Semaphore>,
}

pub fn run(common: &Common, args: &Args) -> Result<Outcome> {
    let tls = https::acceptor(&args.cert_file, &args.key_file)?;
    let webhook = Arc::new(Webhook {
        policies: common.policies(true)?,
        live: Live::connect(&args.live)?,
        recording: args.record.as_deref().map(Recording::open).transpose()?.map(Mutex::new),
        log: Mutex::new(Verdicts::new(common.output)),
        instances: Arc::new(Semaphore::new(MAX_INSTANCES as usize)),
    });
    // Compiled now, or the first request would wait for it.
    for policy in webhook.policies.all() {
        policy.module.check_settings(policy.settings())?;
    }
    webhook.live.runtime.block_on(async {
        let stop = https::stop_signal()?;
        let listener =
            TcpListener::bind(args.listen).await.with_context(|| format!("cannot listen on {}", args.listen))?;
        eprintln!("listening on https://{}", listener.local_addr()?);
        https::serve(listener, tls, webhook.clone(), stop).await;
        anyhow::Ok(())
    })?;
    // An evaluation whose caller has left may still run, and must not be the one that drops its own runtime.
    std::mem::forget(webhook);
    Ok(Outcome::Fine)
}

impl https::Handler for Webhook {
    async fn respond(self: Arc<Self>, request: hyper::Request<Incoming>) -> Response<Full<Bytes>> {
        let (status, content_type, body) = match self.route(request).await {
            Ok(body) => (StatusCode::OK, "application/json", body),
            Err((status, error)) => (status, "text/plain", format!("{error:#}\n")),
        };
        let response = Response::builder().status(status).header(header::CONTENT_TYPE, content_type).body(body.into());
        response.expect("the header is valid")
    }
}

impl Webhook {
    async fn route(self: Arc<Self>, request: hyper::Request<Incoming>) -> Result<String, Refusal> {
        let path = request.uri().path();
        let only = match (request.method(), path, path.strip_prefix("/validate/")) {
            (&Method::GET, "/readiness", _) => return Ok("{}".to_owned()),
            (&Method::POST, "/validate", _) => None,
            (&Method::POST, _, Some(name)) => {
                Some(self.policies.named(name).map_err(|error| (StatusCode::NOT_FOUND, error))?.clone())
            }
            _ => {
                let hint = anyhow!("POST an AdmissionReview to /validate or /validate/<policy>");
                return Err((StatusCode::NOT_FOUND, hint));
            }
        };
        let body = read_body(request.into_body()).await?;
        let instance = self.instances.clone().acquire_owned().await;
        let evaluation = tokio::task::spawn_blocking(move || {
            // A caller that hangs up ends this request, but the evaluation goes on and keeps its instance.
            let _instance = instance;
            self.review(only.as_ref(), &body)
        });
        let answer = evaluation.await.map_err(|error| (StatusCode::INTERNAL_SERVER_ERROR, error.into()))?;
        answer.map_err(|error| (StatusCode::BAD_REQUEST, error))
    }

    /// Answers an AdmissionReview, with `only` one policy or with all.
    fn review(&self, only: Option<&Policy>, body: &[u8]) -> Result<String> {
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

async fn read_body(body: Incoming) -> Result<Bytes, Refusal> {
    match timeout(https::STALL_TIMEOUT, Limited::new(body, MAX_BODY).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => {
            Err((StatusCode::PAYLOAD_TOO_LARGE, Error::from_boxed(error)))
        }
        Ok(Err(error)) => Err((StatusCode::BAD_REQUEST, Error::from_boxed(error))),
        Err(_) => Err((StatusCode::REQUEST_TIMEOUT, anyhow!("the body did not arrive in time"))),
    }
}
