//! What the sweeper publishes of a controller.

use plimsoll_kit::report::{Event, InvolvedObject, Metric, Report};
use plimsoll_kit::{Cluster, GroupKind, Result};

use crate::cluster_secret::{ClusterSecret, Pin};
use crate::controller::Workload;
use crate::fleet::Fleet;
use crate::registry::Registry;
use crate::settings::Settings;
use crate::shards::Shards;

/// The load of each shard, and an event on each Secret whose pin cannot work and is not the policy's to change.
pub fn report(kind: GroupKind, workload: &Workload, settings: &Settings, cluster: &Cluster) -> Result<Report> {
    let namespace = &*workload.metadata.namespace;
    let shards = Shards::find(cluster, namespace)?;
    let Some(shards) = shards.filter(|shards| shards.belong_to(kind, &workload.metadata.name)) else {
        return Ok(Report::default());
    };
    let (fleet, registry) = (Fleet::listed(&shards, settings, cluster)?, Registry::read(cluster, namespace)?);
    let events = registry.secrets().filter_map(|secret| unusable_pin(secret, &shards)).collect();
    Ok(Report { metrics: metrics(&fleet, namespace), events, ..Report::default() })
}

fn metrics(fleet: &Fleet, namespace: &str) -> Vec<Metric> {
    let (today, plan) = (&fleet.today, fleet.plan());
    let mut metrics = Vec::new();
    for shard in 0..plan.loads.len() {
        let labels = [("namespace", namespace), ("shard", &shard.to_string())];
        let gauge = |name, help, value: u64| Metric::new(name, help, &labels, value as f64);
        metrics.extend([
            gauge("plimsoll_shard_load", "The weight of the clusters that a shard serves.", today.loads[shard]),
            gauge("plimsoll_shard_planned_load", "A shard's load after the planned moves.", plan.loads[shard]),
            gauge("plimsoll_shard_clusters", "How many clusters a shard serves.", today.clusters[shard] as u64),
        ]);
    }
    let (help, moves) = ("How many clusters the plan has yet to move.", plan.moves.iter().flatten().count());
    metrics.push(Metric::new("plimsoll_shard_pending_moves", help, &[("namespace", namespace)], moves as f64));
    metrics
}

fn unusable_pin(secret: &ClusterSecret, shards: &Shards) -> Option<Event> {
    let fault = match secret.pin {
        Pin::Negative(_) => "is negative, so no shard serves it",
        Pin::Unreadable(_) => "is not a whole number, so Argo CD ignores it",
        _ if secret.is_stranded(shards.count) && !secret.is_ours_to_pin() => "does not exist, so shard 0 serves it",
        _ => return None,
    };
    let object = InvolvedObject {
        api_version: "v1".to_owned(),
        kind: "Secret".to_owned(),
        namespace: shards.namespace.clone(),
        name: secret.secret.clone(),
        uid: secret.uid.clone().unwrap_or_default(),
    };
    let message = format!("The shard of cluster {secret} {fault}. Remove it, or set one below {}.", shards.count);
    Some(Event { object, reason: "UnusableShard".to_owned(), message })
}
