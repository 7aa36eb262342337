//! Whether a policy is enforcing, by a dry run.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use kube::Client;
use kube::api::{Patch, PatchParams};
use serde_json::Value;

use super::api::{self, FIELD_MANAGER, ResourceName};
use super::metrics::Metrics;
use super::plan::Plan;
use crate::output::print_error;

const PERIOD: Duration = Duration::from_secs(15);
const PERIOD_WHILE_DOWN: Duration = Duration::from_secs(3);
/// The chart lets the sweeper create an object of this name only.
const NAME: &str = "plimsoll-probe";

/// Keeps the policy's gauge current, for ever.
pub async fn repeat(client: Client, plan: Plan, metrics: Arc<Metrics>) {
    let Some(manifest) = &plan.probe else { return };
    let mut was_enforcing = true;
    loop {
        let outcome = probe(&client, &plan.policy, manifest.clone(), &plan.probe_namespace).await;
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

/// Sends `manifest` as a sweep, which passes only if a policy in protect mode has edited it.
async fn probe(client: &Client, policy: &str, mut manifest: Value, namespace: &str) -> Result<()> {
    let text = |field: &str| manifest[field].as_str().unwrap_or_default();
    let resource = ResourceName::of_kind(text("apiVersion"), text("kind"));
    let served = resource.discover(client).await?.with_context(|| format!("{resource} is not installed"))?;
    manifest["metadata"]["name"] = NAME.into();
    manifest["metadata"]["annotations"] = api::sweep_annotations(policy, None);
    // Unlike a create, an apply has its name in the URL, where RBAC can hold it to one.
    let (objects, params) = (served.api(client, Some(namespace)), PatchParams::apply(FIELD_MANAGER).dry_run());
    match api::in_time(objects.patch(NAME, &params, &Patch::Apply(manifest))).await {
        Err(error) if api::names_guard(&error.to_string(), policy) => Err(anyhow!(api::UNANSWERED)),
        outcome => outcome.map(drop),
    }
}
