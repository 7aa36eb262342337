//! The scheduler: decides whether a binding needs placing, and writes its clusters.

use plimsoll_kit::Resource;
use plimsoll_kit::karmada::{Demand, MemberCluster, Obstacle, Placement, Target, is_claimed};
use serde_json::{Value, json};

use super::interpreter::is_workload;
use super::objects::{
    CLUSTER, SCHEDULER, Template, count, is_unjoined, items, members, read, read_part, set, set_annotation, targets,
    write,
};
use super::step::{Attempt, Hold, Scheduling, Step};
use crate::naming::text;
use crate::{Request, Store};

const APPLIED_PLACEMENT: &str = "policy.karmada.io/applied-placement";

/// A placement that only the real scheduler can decide, as it goes by free capacity or by chance.
#[derive(Debug)]
pub struct Choice<'a> {
    /// What is being placed.
    pub template: &'a Template,
    /// The clusters to choose among.
    pub candidates: &'a [String],
    binding: &'a Value,
}

impl Choice<'_> {
    /// The write that would place it whole in one cluster. A dry run of that tells what it costs there.
    pub fn only_in(&self, cluster: &str) -> Result<Request, String> {
        let replicas = count(&self.binding["spec"]["replicas"]).unwrap_or(0);
        let placed = placed_in(self.binding, &[Target { name: cluster.to_owned(), replicas }]);
        Ok(Request { dry_run: true, ..Request::write(placed, Some(self.binding.clone()))? })
    }
}

pub(super) fn schedule(
    store: &Store,
    template: &Template,
    rank: impl FnOnce(&Choice) -> Vec<String>,
) -> Result<Step, String> {
    let Some(binding) = template.live_binding(store) else { return Ok(Step::default()) };
    let spec = &binding["spec"];
    let is_ours = matches!(text(spec, &["schedulerName"]), "" | "default-scheduler");
    if !is_ours || spec["suspension"]["scheduling"] == true || !is_claimed(&read::<Resource>(binding)?.metadata) {
        return Ok(Step::default());
    }
    let placement: Placement = read_part(binding, &spec["placement"])?;
    let current = targets(&spec["clusters"]);
    let generation = binding["metadata"]["generation"].clone();
    let scheduling = |attempt| Some(Scheduling { template: template.clone(), generation, attempt });
    if !needs_placing(store, binding, &placement, &current) {
        return Ok(Step { scheduling: scheduling(None), ..Step::default() });
    }

    let clusters = open_clusters(store, binding, &placement, &current)?;
    let demand = Demand {
        replicas: is_workload(spec).then(|| count(&spec["replicas"]).unwrap_or(0)),
        current: &current,
        affinity_name: text(binding, &["status", "schedulerObservingAffinityName"]),
        uid: text(spec, &["resource", "uid"]),
        favoured: &[],
    };
    let mut schedule = demand.schedule(&placement, &clusters);
    if !schedule.is_certain {
        let favoured = rank(&Choice { template, candidates: &schedule.candidates, binding });
        schedule = Demand { favoured: &favoured, ..demand }.schedule(&placement, &clusters);
    }
    let mut step = Step { is_guess: !schedule.is_certain, ..Step::default() };
    if schedule.obstacle != Some(Obstacle::CannotSpread) {
        step.writes.extend(write(placed_in(binding, &schedule.targets), Some(binding), SCHEDULER)?);
    }
    step.holds.extend(schedule.obstacle.map(Hold::Unschedulable));
    step.scheduling = scheduling(Some(Attempt { affinity_name: schedule.affinity_name, obstacle: schedule.obstacle }));
    Ok(step)
}

/// Any division with the right sum is left alone, whoever made it.
fn needs_placing(store: &Store, binding: &Value, placement: &Placement, current: &[Target]) -> bool {
    let spec = &binding["spec"];
    let placed: u64 = current.iter().map(|target| u64::from(target.replicas)).sum();
    let last_scheduled = text(binding, &["status", "lastScheduledTime"]);
    !placement.is_divided()
        || !is_workload(spec)
        || placed != u64::from(count(&spec["replicas"]).unwrap_or(0))
        || !is_placement_applied(binding)
        || text(spec, &["rescheduleTriggeredAt"]) > last_scheduled
        || current.iter().any(|target| is_unjoined(store, &target.name))
}

fn is_placement_applied(binding: &Value) -> bool {
    let applied = serde_json::from_str::<Value>(text(binding, &["metadata", "annotations", APPLIED_PLACEMENT]));
    applied.is_ok_and(|applied| applied == binding["spec"]["placement"])
}

/// The members, but for those that it is being evicted from and those that lack its kind.
fn open_clusters(
    store: &Store,
    binding: &Value,
    placement: &Placement,
    current: &[Target],
) -> Result<Vec<MemberCluster>, String> {
    let spec = &binding["spec"];
    let mut clusters = members(store, placement.named_clusters().chain(current.iter().map(|target| &*target.name)))?;
    let serves_kind = |cluster: &MemberCluster| {
        store.find(CLUSTER, "", &cluster.metadata.name).is_some_and(|cluster| serves(cluster, &spec["resource"]))
    };
    // A kind that no member has yet is about to be installed, or nothing would be asked about it.
    if clusters.iter().any(serves_kind) {
        clusters.retain(|cluster| {
            serves_kind(cluster) || current.iter().any(|target| target.name == cluster.metadata.name)
        });
    }
    let evictions = items(&spec["gracefulEvictionTasks"]);
    clusters.retain(|cluster| evictions.iter().all(|task| task["fromCluster"] != *cluster.metadata.name));
    Ok(clusters)
}

/// A cluster that lists no APIs, as in a file written by hand, has them all.
fn serves(cluster: &Value, resource: &Value) -> bool {
    let groups = items(&cluster["status"]["apiEnablements"]);
    let of_group = groups.iter().filter(|group| group["groupVersion"] == resource["apiVersion"]);
    groups.is_empty()
        || of_group.flat_map(|group| items(&group["resources"])).any(|served| served["kind"] == resource["kind"])
}

/// Leaves alone what says the same already, in whatever order.
fn placed_in(binding: &Value, clusters: &[Target]) -> Value {
    let mut placed = binding.clone();
    if !is_placement_applied(binding) {
        set_annotation(&mut placed, APPLIED_PLACEMENT, binding["spec"]["placement"].to_string());
    }
    let mut current = targets(&binding["spec"]["clusters"]);
    current.sort();
    if current != clusters {
        let written =
            |target: &Target| if target.replicas == 0 { json!({ "name": target.name }) } else { json!(target) };
        set(&mut placed, &["spec", "clusters"], clusters.iter().map(written).collect::<Value>());
    }
    placed
}
