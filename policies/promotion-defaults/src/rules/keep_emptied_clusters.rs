//! Scaling a preserved workload down stops its pods, also where that leaves a cluster with none.
//!
//! The scheduler drops a cluster that has no replicas. That deletes its Work, and preservation
//! would leave the pods running, unmanaged. So the clusters stay, with 0 replicas.

use plimsoll_kit::karmada::{Binding, BindingSpec, CLUSTERS, Target};
use plimsoll_kit::{Cluster, Request, Result, Verdict};

use crate::preservation::Preservation;
use crate::{Settings, template, work};

pub fn keep_emptied_clusters(request: &Request<Binding>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (new, mut verdict) = (&request.object.spec, Verdict::allow());
    let Some(old) = request.old.map(|old| &old.spec) else { return Ok(verdict) };
    if !is_emptied(old, new) && !is_narrowed(old, new) {
        return Ok(verdict);
    }
    let mut kept = Vec::new();
    for Target { name, .. } in &old.clusters {
        if new.is_in(name) || new.is_evicted_from(name) {
            continue;
        }
        // In doubt a cluster stays: that stops the pods of any workload, and blocks no scale-down.
        let stays = must_stay(name, new, request.namespace, cluster).unwrap_or_else(|failure| {
            verdict.warn(format!("Cluster {name} stays, in case this is preserved there: {failure}"));
            true
        });
        if stays {
            kept.push(Target { name: name.clone(), replicas: 0 });
        }
    }
    for target in &kept {
        verdict.set(&["spec", "clusters", "-"], target);
    }
    if !kept.is_empty() {
        verdict.explain(
            "spec.clusters keeps its clusters with 0 replicas, or the preserved pods would go on running there.",
        );
    }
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

fn must_stay(member: &str, binding: &BindingSpec, namespace: &str, cluster: &Cluster) -> Result<bool> {
    if !is_preserved_in(member, binding, namespace, cluster)? {
        return Ok(false);
    }
    // Karmada removes a cluster only when no binding names it.
    let is_being_deleted = cluster.get(&CLUSTERS, "", member)?.is_some_and(|member| member.metadata.is_being_deleted());
    Ok(!is_being_deleted)
}

fn is_preserved_in(member: &str, binding: &BindingSpec, namespace: &str, cluster: &Cluster) -> Result<bool> {
    match Preservation::of(binding) {
        Preservation::Chosen(is_preserved) => return Ok(is_preserved),
        Preservation::Waived | Preservation::ConflictsWithFailover => return Ok(false),
        Preservation::Open => {}
    }
    // The Work tells for any kind, and also once the template has lost its annotation.
    if let Some(work) = work::find(cluster, &binding.resource, namespace, member)? {
        return Ok(work.spec.preserve_resources_on_deletion);
    }
    // It may be in the making. Only built-in kinds of workload can be read.
    let is_readable = matches!(binding.resource.group_kind().group, "apps" | "batch");
    Ok(is_readable && template::is_promoted(cluster, &binding.resource, namespace)?)
}
