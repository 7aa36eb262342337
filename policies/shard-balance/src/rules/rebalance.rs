//! A sweep of a Secret makes that Secret's move of the plan, if it has one.

use plimsoll_kit::Result;

use super::secret_write::SecretWrite;
use crate::cluster_secret::{ClusterSecret, pin};
use crate::fleet::Fleet;
use crate::planner::Move;
use crate::shards::Shards;

pub fn rebalance(write: &mut SecretWrite) -> Result<()> {
    let SecretWrite { request, settings, cluster, own, verdict, .. } = write;
    // Other requests plan around an immutable Secret. Its own plans as if it could move, to say what is missed.
    let (is_immutable, own) = (own.is_immutable, &ClusterSecret { is_immutable: false, ..own.clone() });
    if !own.is_ours_to_pin() {
        return Ok(());
    }
    let Some(shards) = Shards::find(cluster, request.namespace)? else { return Ok(()) };
    let fleet = Fleet::around(own, &shards, request.namespace, settings, cluster)?;
    let member = fleet.member(own);
    let planned = member.item.and_then(|item| fleet.plan().moves[item]);
    let describe = |verb, to| describe(&fleet, own, verb, to);
    let target = match planned {
        Some(Move { to, .. }) if is_immutable => Some(to),
        // A rollout holds back moves, but not placements.
        Some(Move { to, .. }) if shards.is_rolling_out && member.pin.is_some() => {
            verdict.warn(describe("waits for the controller to be rolled out and ready to move", to));
            member.pin
        }
        Some(Move { to, is_ready: true }) => Some(to),
        Some(Move { to, is_ready: false }) => {
            verdict.warn(describe("waits for room to move", to));
            member.pin
        }
        // Another Secret of its server may have moved, or been pinned by a user.
        None => member.pin,
    };
    let Some(to) = target.filter(|&to| Some(to) != own.pin.shard()) else { return Ok(()) };
    if is_immutable {
        verdict.warn(format!(
            "Cluster {own} belongs on shard {to}, but its Secret is immutable. Others move instead where \
             they can; to move this one, recreate the Secret without shard."
        ));
    } else {
        pin(verdict, request.object, to);
        verdict.explain(describe("moves", to));
    }
    Ok(())
}

/// All that an audit shows of a move. The loads are those before and after the whole plan.
fn describe(fleet: &Fleet, own: &ClusterSecret, verb: &str, to: usize) -> String {
    let (before, after, from) = (fleet.loads(), &fleet.plan().loads, own.pin.shard());
    let change = |shard: usize| Some(format!("shard {shard}: {} -> {}, ", before.get(shard)?, after[shard]));
    let changes: String = from.into_iter().chain([to]).filter_map(change).collect();
    let heaviest = |loads: &[u64]| loads.iter().copied().max().unwrap_or(0);
    format!(
        "Cluster {own}, of weight {}, {verb} from {} to shard {to}. Loads before and after the plan: {changes}\
         heaviest: {} -> {}.",
        fleet.member(own).weight,
        from.map_or("no shard".to_owned(), |shard| format!("shard {shard}")),
        heaviest(before),
        heaviest(after),
    )
}
