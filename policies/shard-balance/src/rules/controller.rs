//! Every pod of the controller must start with the same number of shards.

use plimsoll_kit::{Cluster, Reference, Verdict};

use super::advice::or_warn;
use crate::container::DYNAMIC_VARIABLE;
use crate::controller::Controller;
use crate::registry::Registry;

/// An API server cuts long warnings short.
const MAX_NAMES: usize = 20;

pub fn match_shard_count_to_replicas(controller: &Controller, verdict: &mut Verdict) {
    if !controller.has_stale_count() || controller.owner().is_some() {
        return;
    }
    let (field, replicas) = (controller.count_field(), controller.replicas);
    controller.set_count(verdict);
    verdict.explain(format!(
        "{field} in the pod template is set to {replicas}, like spec.replicas, so that every pod starts with the same \
         number of shards."
    ));
}

pub fn warn_of_incomplete_scale(controller: &Controller, name: &str, verdict: &mut Verdict) {
    if !controller.has_stale_count() || controller.owner().is_some() {
        return;
    }
    let (field, replicas) = (controller.count_field(), controller.replicas);
    verdict.warn(format!(
        "/scale cannot set {field} in the pod template to {replicas}, so the pods keep their old number of shards \
         until the next sweep. To finish now, annotate {name} with plimsoll/sweep.shard-balance=now."
    ));
}

/// An operator takes back any edit of its pod template, and each round restarts the pods.
pub fn warn_of_operators_shard_count(controller: &Controller, verdict: &mut Verdict) {
    if let Some(Reference { kind, name, .. }) = controller.owner()
        && controller.states_another_count()
    {
        let (field, replicas) = (controller.count_field(), controller.replicas);
        verdict.warn(format!(
            "{field} in the pod template should be {replicas}, like spec.replicas. This workload belongs to {kind} \
             {name}, so it is not edited: set the number of shards there."
        ));
    }
}

pub fn warn_of_unsharded_pods(controller: &Controller, old_replicas: usize, verdict: &mut Verdict) {
    if !controller.serves_shards() && controller.replicas > old_replicas.max(1) {
        verdict.warn(format!(
            "Every pod of this Deployment takes shard 0. Set {DYNAMIC_VARIABLE}=true to give each its own."
        ));
    }
}

/// Names the pins that a scale-down leaves without a shard, and that no sweep will move.
pub fn warn_of_stranded_pins(
    controller: &Controller,
    old_replicas: usize,
    namespace: &str,
    cluster: &Cluster,
    verdict: &mut Verdict,
) {
    let replicas = controller.replicas;
    if !controller.serves_shards() || replicas >= old_replicas {
        return;
    }
    let Some(registry) = or_warn(Registry::read(cluster, namespace), verdict) else { return };
    let stranded = registry.secrets().filter(|secret| !secret.is_ours_to_pin() && secret.is_stranded(replicas));
    let mut names: Vec<String> = stranded.map(ToString::to_string).collect();
    if names.is_empty() {
        return;
    }
    if names.len() > MAX_NAMES {
        let rest = names.split_off(MAX_NAMES);
        names.push(format!("and {} more", rest.len()));
    }
    verdict.warn(format!(
        "The last shard is now {}, so these clusters, pinned beyond it by hand or in an immutable Secret, fall to \
         shard 0: {}. Change or remove their pins.",
        replicas - 1,
        names.join(", ")
    ));
}
