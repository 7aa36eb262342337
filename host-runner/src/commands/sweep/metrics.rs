//! `/metrics`.

use std::collections::BTreeMap;
use std::fmt;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use http_body_util::Full;
use hyper::body::Bytes;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Response, StatusCode, header};
use hyper_util::rt::{TokioIo, TokioTimer};
use plimsoll_kit::report::Metric;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, text};
use prometheus_client::metrics::MetricType;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use crate::output::print_error;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

type Labels<const N: usize> = [(&'static str, String); N];

#[derive(Default)]
pub struct Metrics {
    enforcing: Family<Labels<1>, Gauge>,
    leader: Family<Labels<1>, Gauge>,
    sweeps: Family<Labels<3>, Counter>,
    failures: Family<Labels<3>, Counter>,
    reported: Arc<Reported>,
}

impl Metrics {
    pub fn set_enforcing(&self, policy: &str, is_enforcing: bool) {
        self.enforcing.get_or_create(&[("policy", policy.to_owned())]).set(is_enforcing.into());
    }

    pub fn set_leading(&self, policy: &str, is_leading: bool) {
        self.leader.get_or_create(&[("policy", policy.to_owned())]).set(is_leading.into());
    }

    /// Starts a target's counters at 0, as Prometheus sees no increase in a series that is new.
    pub fn expect_sweeps(&self, policy: &str, resource: &str) {
        for is_changed in [true, false] {
            self.sweep_counter(policy, resource, is_changed);
        }
        self.failure_counter(policy, resource, "sweep");
    }

    pub fn count_sweep(&self, policy: &str, resource: &str, is_changed: bool) {
        self.sweep_counter(policy, resource, is_changed).inc();
    }

    /// Replaces the samples of one report.
    pub fn set_reported(&self, source: String, samples: Vec<Metric>) {
        let mut reported = self.reported.0.lock().unwrap();
        if samples.is_empty() {
            reported.remove(&source);
        } else {
            reported.insert(source, samples);
        }
    }

    fn sweep_counter(&self, policy: &str, resource: &str, is_changed: bool) -> Counter {
        let result = if is_changed { "changed" } else { "unchanged" };
        self.sweeps.get_or_create_owned(&labels([("policy", policy), ("resource", resource), ("result", result)]))
    }

    fn failure_counter(&self, policy: &str, resource: &str, stage: &str) -> Counter {
        self.failures.get_or_create_owned(&labels([("policy", policy), ("resource", resource), ("stage", stage)]))
    }

    fn registry(&self) -> Registry {
        let mut registry = Registry::default();
        let enforcing = "Whether the policy answered the last dry run, in protect mode";
        registry.register("plimsoll_policy_enforcing", enforcing, self.enforcing.clone());
        registry.register(
            "plimsoll_sweeper_leader",
            "Whether this replica is the one that sweeps",
            self.leader.clone(),
        );
        registry.register("plimsoll_sweeps", "Sweeps that the API server accepted", self.sweeps.clone());
        let failures = "Failures to watch, evaluate, sweep, report or write an event";
        registry.register("plimsoll_sweep_failures", failures, self.failures.clone());
        registry.register_collector(Box::new(self.reported.clone()));
        registry
    }
}

fn labels<const N: usize>(pairs: [(&'static str, &str); N]) -> Labels<N> {
    pairs.map(|(key, value)| (key, value.to_owned()))
}

/// The samples of every report, by its source.
#[derive(Debug, Default)]
struct Reported(Mutex<BTreeMap<String, Vec<Metric>>>);

impl Collector for Reported {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let reported = self.0.lock().unwrap();
        // A scrape must have each name's samples together, and no series twice.
        let series: BTreeMap<_, _> = reported.values().flatten().map(|it| ((&it.name, &it.labels), it)).collect();
        let series: Vec<&Metric> = series.into_values().collect();
        for family in series.chunk_by(|a, b| a.name == b.name) {
            let mut gauge = encoder.encode_descriptor(&family[0].name, &family[0].help, None, MetricType::Gauge)?;
            for sample in family {
                let labels: Vec<_> = sample.labels.iter().map(|(key, value)| (&**key, &**value)).collect();
                gauge.encode_family(&labels)?.encode_gauge(&sample.value)?;
            }
        }
        Ok(())
    }
}

/// Logs and counts what goes wrong for one policy.
pub struct Failures {
    policy: String,
    metrics: Arc<Metrics>,
    count: AtomicUsize,
}

impl Failures {
    pub fn new(policy: &str, metrics: &Arc<Metrics>) -> Self {
        Self { policy: policy.to_owned(), metrics: metrics.clone(), count: AtomicUsize::new(0) }
    }

    /// `subject` is what it happened to: `resource`, or one of its objects.
    pub fn add(&self, stage: &str, resource: &str, subject: &str, cause: impl fmt::Display) {
        self.count.fetch_add(1, Ordering::Relaxed);
        self.metrics.failure_counter(&self.policy, resource, stage).inc();
        print_error(&anyhow!("{}: {stage} failed for {subject}: {cause}", self.policy));
    }

    pub fn count(&self) -> usize {
        self.count.load(Ordering::Relaxed)
    }
}

/// Starts to serve `/metrics` and `/healthz`.
pub async fn serve(address: SocketAddr, metrics: Arc<Metrics>) -> Result<()> {
    let listener = TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    let registry = Arc::new(metrics.registry());
    tokio::spawn(async move {
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let registry = registry.clone();
            let service = service_fn(move |request| std::future::ready(respond(request.uri().path(), &registry)));
            tokio::spawn(
                http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
            );
        }
    });
    Ok(())
}

fn respond(path: &str, registry: &Registry) -> Result<Response<Full<Bytes>>> {
    let (response, mut body) = (Response::builder(), String::new());
    let response = match path {
        "/metrics" => {
            text::encode(&mut body, registry)?;
            response.header(header::CONTENT_TYPE, OPEN_METRICS)
        }
        "/healthz" => response,
        _ => response.status(StatusCode::NOT_FOUND),
    };
    Ok(response.body(body.into())?)
}
