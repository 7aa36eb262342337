//! Scaling a preserved workload down stops its pods, also where that leaves a cluster with none.
//!
//! The scheduler drops a cluster that has no replicas. That deletes its Work, and preservation
//! would leave the pods running, unmanaged. So the clusters stay, with 0 replicas.

use plimsoll_kit::karmada::{Binding, BindingSpec, Target};
use plimsoll_kit::{Cluster, Request, Result, Verdict};

use crate::preservation::is_undecided;
use crate::{Settings, template};

pub fn keep_emptied_clusters(request: &Request<Binding>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (new, mut verdict) = (&request.object.spec, Verdict::allow());
    let Some(old) = request.old.map(|old| &old.spec) else { return Ok(verdict) };
    if !is_emptied(old, new) && !is_narrowed(old, new) {
        return Ok(verdict);
    }
    let dropped = old.clusters.iter().filter(|target| !new.is_in(&target.name) && !new.is_evicted_from(&target.name));
    let kept: Vec<_> = dropped.map(|target| Target { name: target.name.clone(), replicas: 0 }).collect();
    if kept.is_empty() || !is_preserved(new, request.namespace, cluster) {
        return Ok(verdict);
    }
    if new.clusters.is_empty() {
        verdict.set(&["spec", "clusters"], kept);
    } else {
        kept.iter().for_each(|target| verdict.set(&["spec", "clusters", "-"], target));
    }
    verdict
        .explain("spec.clusters keeps its clusters with 0 replicas, or the preserved pods would go on running there.");
    Ok(verdict)
}

fn is_emptied(old: &BindingSpec, new: &BindingSpec) -> bool {
    // A ConfigMap and a workload of components have a count of 0 all their lives.
    let has_replicas =
        new.components.is_empty() && (new.replica_requirements.is_some() || old.placed() > 0 || old.replicas > 0);
    has_replicas && new.replicas == 0 && new.clusters.is_empty()
}

/// Whether the scheduler is catching up with a lower Divided count, and moves nothing.
fn is_narrowed(old: &BindingSpec, new: &BindingSpec) -> bool {
    let count = u64::from(new.replicas);
    new.is_divided()
        && old.replicas == new.replicas
        && old.placed() > count
        && new.placed() == count
        && new.clusters.iter().all(|target| old.is_in(&target.name))
}

/// By the binding's own field, or by the rule on its Works.
fn is_preserved(binding: &BindingSpec, namespace: &str, cluster: &Cluster) -> bool {
    // In doubt the clusters stay: that stops the pods of any workload, and blocks no scale-down.
    let is_promoted = || template::is_promoted(cluster, &binding.resource, namespace).unwrap_or(true);
    binding.preserve_resources_on_deletion == Some(true) || is_undecided(binding) && is_promoted()
}
