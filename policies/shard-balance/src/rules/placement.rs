//! A new cluster gets a shard.

use plimsoll_kit::{Result, Verdict};

use super::secret_write::SecretWrite;
use crate::cluster_secret::ClusterSecret;
use crate::fleet::Fleet;
use crate::planner::lightest;
use crate::registry::Registry;
use crate::shards::Shards;

pub fn pin_to_lightest_shard(write: &mut SecretWrite, shards: &Shards) -> Result<()> {
    let fleet = Fleet::listed(shards, write.settings, write.cluster)?;
    write.pin(lightest(&fleet.loads_without(&write.own)));
    Ok(())
}

/// Argo CD gives a server one shard, so a new Secret that asks for another than `sibling`'s is denied.
pub fn join_shard_of_same_server(write: &mut SecretWrite, sibling: &ClusterSecret, shard: usize, shards: &Shards) {
    let Some(asked) = write.own.pin.shard() else { return write.pin(shard) };
    if write.request.old.is_some() && write.own.is_ours_to_pin() {
        write.pin(shard);
        let own = &write.own;
        write.verdict.explain(format!("Cluster {own} joins {sibling}, whose server it now has, on shard {shard}."));
        return;
    }
    let remedy = if awaits_placement(sibling, shards) {
        "That shard is gone, so leave shard out, and the next sweep places both".to_owned()
    } else {
        format!("Ask for {shard}, or leave shard out")
    };
    write.verdict = Verdict::deny(format!(
        "Cluster {} asks for shard {asked}, but has the same server as {sibling} on shard {shard}, and Argo CD gives \
         a server one shard. {remedy}.",
        write.own
    ));
}

/// The Secret that has `own`'s server on another shard, a user's first, unless some Secret agrees with `own`.
pub fn sibling_to_join<'a>(
    registry: &'a Registry,
    own: &ClusterSecret,
    shards: &Shards,
) -> Option<(&'a ClusterSecret, usize)> {
    let siblings = registry.pinned_siblings(own);
    if siblings.iter().any(|&(_, shard)| own.pin.shard() == Some(shard)) {
        return None;
    }
    siblings.into_iter().min_by_key(|(sibling, _)| (sibling.is_ours_to_pin(), awaits_placement(sibling, shards)))
}

/// Whether the next sweep replaces its pin.
fn awaits_placement(secret: &ClusterSecret, shards: &Shards) -> bool {
    secret.is_ours_to_pin() && secret.is_stranded(shards.count)
}
