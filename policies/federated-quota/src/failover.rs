//! Failover: placing evicted replicas again, which passes every limit.

use std::borrow::Cow;

use plimsoll_kit::Result;
use plimsoll_kit::karmada::{Binding, BindingSpec, Eviction};

use crate::charge::{Charge, evicted, is_split};

/// `old` after the evictions that the update to `new` makes, should it also place the replicas again.
pub fn after_evictions<'a>(old: &'a Binding, new: &Binding) -> Cow<'a, Binding> {
    let mut evicted = Cow::Borrowed(old);
    for task in &new.spec.graceful_eviction_tasks {
        if evicted.spec.is_in(&task.from_cluster) && !new.spec.is_in(&task.from_cluster) {
            let spec = &mut evicted.to_mut().spec;
            spec.clusters.retain(|target| target.name != task.from_cluster);
            spec.graceful_eviction_tasks.push(task.clone());
        }
    }
    evicted
}

/// The charge of `old` had it already made the part of the update to `new` that is a failover, so
/// that only the rest shows as growth.
pub fn baseline<'a>(old: &'a Binding, new: &'a Binding, ceiling: u64) -> Result<Charge<'a>> {
    let mut charge = Charge::scheduled(old, ceiling)?;
    let (before, after) = (Charge::scheduled(old, 0)?, Charge::scheduled(new, 0)?);
    let mut fail_over = |cluster, replicas: u64| {
        let charged = (before.replicas_in(cluster) + replicas).max(ceiling);
        charge.place(cluster, charged.saturating_sub(charge.replicas_in(cluster)));
    };
    if is_split(&old.spec) {
        let mut awaited = before.unplaced;
        for (cluster, gained) in after.gains(&before) {
            let placed = gained.min(awaited);
            if placed > 0 {
                fail_over(cluster, placed);
                awaited -= placed;
            }
        }
        charge.unplaced = awaited;
    } else {
        let new_clusters = after.gains(&before).filter(|(cluster, _)| !old.spec.is_in(cluster));
        for ((cluster, gained), task) in new_clusters.zip(unanswered(&old.spec)) {
            fail_over(cluster, gained.min(task.replicas.unwrap_or(old.spec.replicas).max(1).into()));
        }
    }
    Ok(charge)
}

/// Whether a Work in `cluster` that gains `pods` may be where evicted replicas went.
pub fn explains_work(spec: &BindingSpec, cluster: &str, is_new: bool, pods: u64) -> bool {
    let tasks = &spec.graceful_eviction_tasks;
    let fits = if is_split(spec) { pods <= evicted(spec) } else { is_new };
    !tasks.is_empty() && spec.is_in(cluster) && fits
}

/// A Duplicated binding's tasks, less one for each cluster that is known to have joined since.
fn unanswered(spec: &BindingSpec) -> impl Iterator<Item = &Eviction> {
    let tasks = &spec.graceful_eviction_tasks;
    let earlier = tasks.first().map(|task| &task.clusters_before_failover).filter(|earlier| !earlier.is_empty());
    let joined =
        earlier.map_or(0, |earlier| spec.clusters.iter().filter(|target| !earlier.contains(&target.name)).count());
    tasks.iter().skip(joined)
}
