//! Scaling a preserved workload to 0 stops its pods.
//!
//! The scheduler drops a cluster that has no replicas. That deletes its Work, and preservation
//! would leave the pods running, unmanaged. So the clusters stay, with 0 replicas.

use plimsoll_kit::karmada::{Binding, BindingSpec, Target};
use plimsoll_kit::{Cluster, Request, Result, Verdict};

use crate::{Settings, template, work};

pub fn judge(request: &Request<Binding>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (new, mut verdict) = (&request.object.spec, Verdict::allow());
    let Some(old) = request.old.map(|old| &old.spec) else { return Ok(verdict) };
    // A ConfigMap and a workload of components have a count of 0 all their lives.
    let has_replicas =
        new.components.is_empty() && (new.replica_requirements.is_some() || old.placed() > 0 || old.replicas > 0);
    if !has_replicas || new.replicas > 0 || !new.clusters.is_empty() {
        return Ok(verdict);
    }
    let is_evicted = |target: &&Target| new.graceful_eviction_tasks.iter().any(|task| task.from_cluster == target.name);
    let kept = old.clusters.iter().filter(|target| !is_evicted(target));
    let kept: Vec<_> = kept.map(|target| Target { name: target.name.clone(), replicas: 0 }).collect();
    if !kept.is_empty() && is_preserved(new, request.namespace, cluster) {
        verdict.set(&["spec", "clusters"], kept);
        verdict.explain(
            "spec.clusters keeps its clusters with 0 replicas, or the preserved pods would go on running there.",
        );
    }
    Ok(verdict)
}

/// By the binding's own field, or by the net on its Works.
fn is_preserved(binding: &BindingSpec, namespace: &str, cluster: &Cluster) -> bool {
    // In doubt the clusters stay: that stops the pods of any workload, and blocks no scale-down.
    let is_promoted = || template::is_promoted(cluster, &binding.resource, namespace).unwrap_or(true);
    binding.preserve_resources_on_deletion == Some(true) || work::leaves_it_open(binding) && is_promoted()
}
