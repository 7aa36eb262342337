//! One function for each row of the README, and here the choice of those that a write calls for.

mod advice;
mod controller;
mod pins;
mod placement;
mod rebalance;
mod secret_write;

use plimsoll_kit::workload::Scale;
use plimsoll_kit::{Cluster, Request, Result, Secret, Verdict, kinds};

use self::secret_write::SecretWrite;
use crate::controller::{Controller, Workload, workloads};
use crate::registry::Registry;
use crate::settings::Settings;
use crate::shards::Shards;

pub fn admit_secret(request: &Request<Secret>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let Some(mut write) = SecretWrite::of(request, settings, cluster)? else { return Ok(Verdict::allow()) };
    pins::warn_of_unreadable_weight(&mut write);
    pins::restore_dropped_pin(&mut write);
    if let Some(denial) = pins::deny_invalid_pin(&write) {
        return Ok(denial);
    }
    if write.is_new_cluster() {
        admit_new_cluster(&mut write)?;
    } else if write.changes_pin() {
        pins::warn_of_pin_beyond_last_shard(&mut write);
        pins::warn_of_split_server(&mut write);
    } else if request.is_sweep && write.own.is_immutable {
        rebalance::warn_of_misplaced_immutable(&mut write)?;
    } else if request.is_sweep {
        rebalance::rebalance(&mut write)?;
    }
    Ok(write.verdict)
}

fn admit_new_cluster(write: &mut SecretWrite) -> Result<()> {
    let is_pinned = write.own.pin.shard().is_some();
    if !is_pinned && !write.own.is_ours_to_pin() {
        return Ok(());
    }
    let Some(shards) = Shards::find(write.cluster, write.namespace())? else { return Ok(()) };
    let registry = Registry::read(write.cluster, write.namespace())?;
    if let Some((sibling, shard)) = placement::sibling_to_join(&registry, &write.own, &shards) {
        placement::join_shard_of_same_server(write, sibling, shard, &shards);
    } else if !is_pinned {
        placement::pin_to_lightest_shard(write, &shards)?;
    } else if write.changes_pin() {
        pins::warn_of_pin_beyond_last_shard(write);
    }
    Ok(())
}

pub fn admit_workload(request: &Request<Workload>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    let Some(sent) = Controller::of(request.kind, request.object)? else { return Ok(verdict) };
    let stored = request.old.map(|old| Controller::of(request.kind, old)).transpose()?.flatten();
    let old_replicas = stored.map_or(0, |stored| stored.replicas);
    controller::match_shard_count_to_replicas(&sent, &mut verdict);
    controller::warn_of_operators_shard_count(&sent, &mut verdict);
    controller::warn_of_unsharded_pods(&sent, old_replicas, &mut verdict);
    controller::warn_of_stranded_pins(&sent, old_replicas, request.namespace, cluster, &mut verdict);
    Ok(verdict)
}

pub fn admit_scale(request: &Request<Scale>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    let replicas = request.object.spec.replicas as usize;
    let old_replicas = request.old.map_or(0, |old| old.spec.replicas as usize);
    if !matches!(request.kind, kinds::STATEFUL_SET | kinds::DEPLOYMENT) || replicas == 0 || replicas == old_replicas {
        return Ok(verdict);
    }
    // A Scale has no labels to tell a controller by.
    let Some(workload) = cluster.get(&workloads(request.kind), request.namespace, request.name)? else {
        return Ok(verdict);
    };
    let Some(mut scaled) = Controller::of(request.kind, &workload)? else { return Ok(verdict) };
    scaled.replicas = replicas;
    controller::warn_of_incomplete_scale(&scaled, request.name, &mut verdict);
    controller::warn_of_operators_shard_count(&scaled, &mut verdict);
    controller::warn_of_unsharded_pods(&scaled, old_replicas, &mut verdict);
    controller::warn_of_stranded_pins(&scaled, old_replicas, request.namespace, cluster, &mut verdict);
    Ok(verdict)
}
