//! Whether a policy is enforcing, by a dry run.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use hyper::StatusCode;
use hyper::header::WARNING;
use kube::api::{DynamicObject, Patch, PatchParams};
use kube::client::Body;
use kube::core::Request;
use kube::{Client, Resource};
use plimsoll_simulator::deploy::DeploySpec;
use serde_json::Value;

use super::api::{self, FIELD_MANAGER, ResourceName};
use super::metrics::Metrics;
use super::plan::Plan;
use crate::output::print_error;

const PERIOD: Duration = Duration::from_secs(15);
const PERIOD_WHILE_DOWN: Duration = Duration::from_secs(3);
/// The chart lets the sweeper create an object of this name only.
pub const NAME: &str = "plimsoll-probe";

/// What came of a dry run.
pub enum Answer {
    /// The policy edited it, as only protect mode does.
    Edited,
    /// The policy saw it, but its edit was dropped, as in monitor mode.
    Seen,
    /// It passed admission with no sign of the policy.
    Unanswered { warnings: Vec<String> },
    /// Its kind or its namespace does not exist.
    Impossible(String),
    /// RBAC or a webhook refused it.
    Refused(String),
}

impl Answer {
    fn require_edit(self) -> Result<()> {
        match self {
            Self::Edited => Ok(()),
            Self::Seen => Err(anyhow!("it is in monitor mode")),
            Self::Unanswered { warnings } if warnings.is_empty() => Err(anyhow!(api::UNANSWERED)),
            Self::Unanswered { warnings } => Err(anyhow!("{}. {}", api::UNANSWERED, warnings.join(" "))),
            Self::Impossible(cause) | Self::Refused(cause) => Err(anyhow!(cause)),
        }
    }
}

/// Keeps the policy's gauge current, for ever.
pub async fn repeat(client: Client, plan: Plan, metrics: Arc<Metrics>) {
    let Some(manifest) = &plan.probe else { return };
    let mut was_enforcing = true;
    loop {
        let answer = probe(&client, &plan.policy, manifest.clone(), &plan.probe_namespace).await;
        let outcome = answer.and_then(Answer::require_edit);
        metrics.set_enforcing(&plan.policy, outcome.is_ok());
        let is_enforcing = outcome.is_ok();
        match outcome {
            Ok(()) if !was_enforcing => eprintln!("{} is enforcing", plan.policy),
            Err(error) if was_enforcing => print_error(&error.context(format!("{} is not enforcing", plan.policy))),
            _ => {}
        }
        was_enforcing = is_enforcing;
        tokio::time::sleep(if is_enforcing { PERIOD } else { PERIOD_WHILE_DOWN }).await;
    }
}

/// Where a policy is probed, unless its installation says otherwise.
pub fn default_namespace(spec: &DeploySpec) -> &str {
    spec.namespaces.first().map_or("default", String::as_str)
}

/// Sends `manifest` as a sweep, which passes only if a policy in protect mode has edited it.
pub async fn probe(client: &Client, policy: &str, mut manifest: Value, namespace: &str) -> Result<Answer> {
    let text = |field: &str| manifest[field].as_str().unwrap_or_default();
    let resource = ResourceName::of_kind(text("apiVersion"), text("kind"));
    let Some(served) = resource.discover(client).await? else {
        return Ok(Answer::Impossible(format!("{resource} is not installed")));
    };
    manifest["metadata"]["name"] = NAME.into();
    manifest["metadata"]["annotations"] = api::sweep_annotations(policy, None);

    // Unlike a create, an apply has its name in the URL, where RBAC can hold it to one.
    let path = DynamicObject::url_path(&served.resource, served.is_namespaced.then_some(namespace));
    let params = PatchParams::apply(FIELD_MANAGER).dry_run();
    let request = Request::new(path).patch(NAME, &params, &Patch::Apply(manifest))?;
    // kube's own calls drop the warnings.
    let (head, body) = api::in_time(client.send(request.map(Body::from))).await?.into_parts();
    if head.status.is_success() {
        return Ok(Answer::Edited);
    }

    let status: Value = serde_json::from_slice(&api::in_time(body.collect_bytes()).await?).unwrap_or_default();
    let message = status["message"].as_str().map_or_else(|| format!("HTTP status {}", head.status), str::to_owned);
    let warnings = Vec::from_iter(head.headers.get_all(WARNING).iter().map(|it| warning_text(it.as_bytes())));
    Ok(if head.status == StatusCode::NOT_FOUND {
        Answer::Impossible(message)
    } else if !api::names_guard(&message, policy) {
        Answer::Refused(message)
    } else if warnings.iter().any(|warning| api::names_guard(warning, policy)) {
        Answer::Seen
    } else {
        Answer::Unanswered { warnings }
    })
}

/// The text of a header such as `299 - "text"`.
fn warning_text(header: &[u8]) -> String {
    let header = String::from_utf8_lossy(header);
    let quoted = header.trim_start_matches("299 - ");
    serde_json::from_str(quoted).unwrap_or_else(|_| quoted.to_owned())
}
