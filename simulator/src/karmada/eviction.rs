//! Evicting a workload from a cluster, and ending the eviction.
//!
//! Karmada starts none under its default gates, so the caller does, with [`evict`].

use serde_json::{Value, json};

use super::objects::{CONTROLLER_MANAGER, Template, items, set, write};
use super::step::Step;
use crate::{Request, Store};

/// What becomes of the copy in the cluster that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PurgeMode {
    /// It is deleted before the new one is made.
    Directly,
    /// It runs until the new one does.
    Gracefully,
    /// It runs for good.
    Never,
}

/// The write with which application failover takes `cluster` off a binding; `None` if it is not there.
pub fn evict(binding: &Value, cluster: &str, purge_mode: PurgeMode) -> Result<Option<Request>, String> {
    let before = items(&binding["spec"]["clusters"]);
    let Some(left) = before.iter().find(|target| target["name"] == cluster) else { return Ok(None) };
    let mut task = json!({
        "fromCluster": cluster,
        "purgeMode": format!("{purge_mode:?}"),
        "producer": "resource-binding-application-failover-controller",
        "reason": "ApplicationFailure",
        "clustersBeforeFailover": before.iter().map(|target| &target["name"]).collect::<Vec<_>>(),
    });
    set(&mut task, &["replicas"], left["replicas"].clone());
    set(&mut task, &["suppressDeletion"], (purge_mode == PurgeMode::Never).then_some(true));

    let mut tasks = items(&binding["spec"]["gracefulEvictionTasks"]).to_vec();
    if tasks.iter().all(|task| task["fromCluster"] != cluster) {
        tasks.push(task);
    }
    let mut evicted = binding.clone();
    set(
        &mut evicted,
        &["spec", "clusters"],
        before.iter().filter(|target| *target != left).cloned().collect::<Value>(),
    );
    set(&mut evicted, &["spec", "gracefulEvictionTasks"], tasks);
    write(evicted, Some(binding), CONTROLLER_MANAGER)
}

/// The write that ends a binding's evictions when their time is up, whether or not it runs elsewhere by then.
pub fn expire_evictions(binding: &Value) -> Result<Option<Request>, String> {
    let tasks = items(&binding["spec"]["gracefulEvictionTasks"]).iter();
    let lasting: Value = tasks.filter(|task| task["suppressDeletion"] == true).cloned().collect();
    let mut finished = binding.clone();
    set(&mut finished, &["spec", "gracefulEvictionTasks"], lasting);
    write(finished, Some(binding), CONTROLLER_MANAGER)
}

/// A workload counts as healthy once the scheduler is content and each of its clusters has a Work.
pub(super) fn finish(store: &Store, template: &Template) -> Result<Step, String> {
    let Some(binding) = template.live_binding(store) else { return Ok(Step::default()) };
    let is_scheduled = binding["status"]["schedulerObservedGeneration"] == binding["metadata"]["generation"];
    let works = template.works(store);
    let runs_in = |target: &Value| works.iter().any(|(cluster, _)| target["name"] == *cluster);
    if !is_scheduled || !items(&binding["spec"]["clusters"]).iter().all(runs_in) {
        return Ok(Step::default());
    }
    Ok(Step::writing(expire_evictions(binding)?))
}
