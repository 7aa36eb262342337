//! When retention must pause, so that a preserved workload can stop and start.
//!
//! At 0 an ordinary workload leaves its clusters. A preserved one stays there with 0 replicas, and
//! retention would keep the members' counts: first the pods, and afterwards the 0.

use plimsoll_kit::{Cluster, Request, Result, Verdict, karmada};
use serde::Deserialize;

use crate::workload::Workload;

/// What Karmada gathers from the members.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Status {
    replicas: i64,
    observed_generation: Option<i64>,
}

/// Whether the template is at 0, and stays in its clusters.
pub fn begins(request: &Request<Workload>, cluster: &Cluster, verdict: &mut Verdict) -> bool {
    if request.object.spec.replicas.read::<Option<i64>>() != Ok(Some(0)) {
        return false;
    }
    let binding = karmada::binding_of_template(cluster, request.kind, request.namespace, request.name);
    // A failed look-up must not block a scale-down.
    let binding = binding.unwrap_or_else(|failure| {
        verdict.warn(format!("If this workload is preserved, its pods run until the next sweep: {failure}"));
        None
    });
    binding.is_some_and(|binding| {
        let spec = binding.spec;
        spec.preserve_resources_on_deletion == Some(true) || !spec.clusters.is_empty() && spec.is_stopped()
    })
}

/// Whether the members run the stored template's count again.
pub fn has_ended(request: &Request<Workload>) -> Result<bool> {
    let stored = request.old.unwrap_or(request.object);
    let (count, status) = (stored.spec.replicas.read::<Option<i64>>()?.unwrap_or(1), stored.status.read::<Status>()?);
    let is_current = status.observed_generation.is_none_or(|seen| seen >= stored.metadata.generation);
    Ok(is_current
        && count > 0
        && status.replicas >= count
        && request.object.spec.replicas.read::<Option<i64>>()? != Some(0))
}
