//! Which evicted replicas still wait for a new place. They keep their room until they have one.
//!
//! Karmada's eviction tasks cannot tell: a task outlives the new placement, or times out before
//! there is one. So the grant remembers.

use plimsoll_kit::karmada::{Binding, BindingSpec, Eviction, Target};

use super::grant::Grant;

/// The replicas that wait once `old`, which had `grant`, has become `new`.
pub fn after_write(old: &Binding, grant: &Grant, new: &Binding) -> Vec<Target> {
    let is_fresh = |task: &&Eviction| {
        // The grant is asked too, as an eviction goes through unrecorded while the server is down.
        old.spec.is_in(&task.from_cluster)
            || !task.keeps_copy() && grant.charge.clusters.contains_key(&task.from_cluster)
    };
    let mut waiting = grant.evicted.clone();
    waiting.extend(new.spec.graceful_eviction_tasks.iter().filter(is_fresh).map(Eviction::target));
    waiting.sort_by(|a, b| a.name.cmp(&b.name));
    waiting.dedup_by(|a, b| a.name == b.name);

    if new.spec.is_split() {
        if new.spec.gains_on(&old.spec) {
            waiting.clear();
        }
    } else {
        let had = old.spec.shares();
        let joined = new.spec.clusters.iter().filter(|target| !had.contains_key(&*target.name)).count();
        // A returning cluster answers its own eviction before any other's.
        waiting.sort_by_key(|target| !new.spec.is_in(&target.name));
        waiting.drain(..joined.min(waiting.len()));
        waiting.retain(|target| may_still_be_replaced(&target.name, old, new));
    }
    still_wanted(waiting, &new.spec)
}

/// Once its task has ended and the scheduler has found no other cluster, a Duplicated copy is given up.
fn may_still_be_replaced(cluster: &str, old: &Binding, new: &Binding) -> bool {
    let has_task = old.spec.is_evicted_from(cluster) || new.spec.is_evicted_from(cluster);
    has_task || new.spec.clusters.is_empty() || !old.is_seen_by_scheduler()
}

/// Whether the copy that `task` evicts runs on with nothing in its place, given the replicas that wait.
/// Until they have a place, it is no overlap of a move.
pub fn runs_on(task: &Eviction, waiting: &[Target]) -> bool {
    task.keeps_copy() || !task.purges_at_once() && waiting.iter().any(|target| target.name == task.from_cluster)
}

/// Whether the copy in `cluster` is evicted, and runs only until its replacement does. One that is purged at once
/// goes before its replacement comes, and takes up room until then.
pub fn is_overlap(binding: &Binding, cluster: &str) -> bool {
    if !binding.spec.is_handing_over(cluster) {
        return false;
    }
    let waiting = Grant::on(&binding.metadata).map(|grant| grant.evicted).unwrap_or_default();
    let mut tasks = binding.spec.graceful_eviction_tasks.iter().filter(|task| task.from_cluster == cluster);
    !tasks.any(|task| task.purges_at_once() || runs_on(task, &waiting))
}

/// The replicas that wait, for a binding with no grant to remember them.
pub fn by_tasks(spec: &BindingSpec) -> Vec<Target> {
    let tasks = &spec.graceful_eviction_tasks;
    // Only application failover records the earlier clusters.
    let answered = match tasks.first() {
        Some(first) if !spec.is_split() && !first.clusters_before_failover.is_empty() => {
            spec.clusters.iter().filter(|target| !first.clusters_before_failover.contains(&target.name)).count()
        }
        _ => 0,
    };
    still_wanted(tasks.iter().skip(answered).map(Eviction::target).collect(), spec)
}

/// Takes off what has been scaled away or placed since.
fn still_wanted(mut waiting: Vec<Target>, spec: &BindingSpec) -> Vec<Target> {
    waiting.retain(|target| !spec.is_in(&target.name));
    if spec.is_split() {
        let mut unplaced = spec.replicas.saturating_sub(u32::try_from(spec.placed()).unwrap_or(u32::MAX));
        for target in &mut waiting {
            target.replicas = target.replicas.min(unplaced);
            unplaced -= target.replicas;
        }
        waiting.retain(|target| target.replicas > 0);
    } else {
        waiting.iter_mut().for_each(|target| target.replicas = target.replicas.min(spec.replicas));
    }
    waiting
}

#[cfg(test)]
mod tests {
    use plimsoll_kit::json::read_value;
    use serde_json::json;

    use super::*;

    #[test]
    fn a_copy_that_is_purged_at_once_is_no_overlap() {
        let is_overlap_under = |purge_mode: &str| {
            let task = json!({ "fromCluster": "east", "replicas": 1, "purgeMode": purge_mode });
            let spec = json!({ "clusters": [{ "name": "west", "replicas": 1 }], "gracefulEvictionTasks": [task] });
            is_overlap(&read_value(json!({ "spec": spec })).unwrap(), "east")
        };
        assert!(is_overlap_under("Gracefully"));
        assert!(!is_overlap_under("Directly"));
    }
}
