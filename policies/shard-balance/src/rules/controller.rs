//! Every pod of the controller must start with the same number of shards.

use plimsoll_kit::{Cluster, Request, Result, Verdict, kinds};

use super::advise;
use crate::Settings;
use crate::controller::{self, Controller, DYNAMIC_VARIABLE, Workload, workloads};
use crate::registry::Registry;

/// An API server cuts long warnings short.
const MAX_NAMES: usize = 20;

pub fn judge(request: &Request<Workload>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    let Some(controller) = Controller::of(request.kind, request.object)? else { return Ok(verdict) };
    let (replicas, carrier) = (controller.replicas, controller.carrier());
    if controller.serves_shards() && controller.lags() {
        controller.catch_up(&mut verdict);
        verdict.explain(format!(
            "{carrier} in the pod template is set to {replicas}, like spec.replicas, so that every pod starts with \
             the same number of shards."
        ));
    }
    let old = request.old.map(|old| Controller::of(request.kind, old)).transpose()?.flatten();
    let old_replicas = old.map_or(0, |old| old.replicas);
    advise(&mut verdict, unserved(&controller, old_replicas, request.namespace, cluster));
    Ok(verdict)
}

pub fn judge_scale(request: &Request<Workload>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    let replicas = controller::replicas(request.object)?.unwrap_or(0);
    let old_replicas = request.old.map_or(Ok(None), controller::replicas)?.unwrap_or(0);
    if !matches!(request.kind, kinds::STATEFUL_SET | kinds::DEPLOYMENT) || replicas == 0 || replicas == old_replicas {
        return Ok(verdict);
    }
    // A Scale has no labels to tell a controller by.
    let Some(workload) = cluster.get(&workloads(request.kind), request.namespace, request.name)? else {
        return Ok(verdict);
    };
    let Some(mut controller) = Controller::of(request.kind, &workload)? else { return Ok(verdict) };
    controller.replicas = replicas;
    if controller.serves_shards() && controller.lags() {
        verdict.warn(format!(
            "/scale cannot set {} in the pod template to {replicas}, so the pods keep their old number of shards \
             until the next sweep. To finish now, annotate {} with plimsoll/sweep.shard-balance=now.",
            controller.carrier(),
            request.name
        ));
    }
    advise(&mut verdict, unserved(&controller, old_replicas, request.namespace, cluster));
    Ok(verdict)
}

/// What a change of replicas leaves without a pod of its own, and no sweep will mend.
fn unserved(
    controller: &Controller,
    old_replicas: usize,
    namespace: &str,
    cluster: &Cluster,
) -> Result<Option<String>> {
    let replicas = controller.replicas;
    if !controller.serves_shards() {
        return Ok((replicas > old_replicas.max(1)).then(|| {
            format!("Every pod of this Deployment takes shard 0. Set {DYNAMIC_VARIABLE}=true to give each its own.")
        }));
    }
    if replicas >= old_replicas {
        return Ok(None);
    }
    let registry = Registry::read(cluster, namespace)?;
    let stranded = registry.iter().filter(|secret| !secret.is_ours_to_pin() && secret.pin.shard() >= Some(replicas));
    let mut names: Vec<String> = stranded.map(ToString::to_string).collect();
    if names.len() > MAX_NAMES {
        let rest = names.split_off(MAX_NAMES);
        names.push(format!("and {} more", rest.len()));
    }
    Ok((!names.is_empty()).then(|| {
        format!(
            "The last shard is now {}, so these clusters, pinned beyond it by hand or in an immutable Secret, fall to \
             shard 0: {}. Change or remove their pins.",
            replicas - 1,
            names.join(", ")
        )
    }))
}
