//! A sweep of a Secret makes that Secret's move of the plan, if it has one.

use plimsoll_kit::Result;
use serde::{Deserialize, Serialize};

use super::secret_write::SecretWrite;
use crate::cluster_secret::ClusterSecret;
use crate::fleet::Fleet;
use crate::shards::Shards;

/// With more shards than this, a message gives the loads of only those that the cluster leaves and joins.
const MAX_LISTED_SHARDS: usize = 8;

/// A pin that the sweeper's copy of the policy has planned, and what it assumed. It comes back as the value of the
/// sweep's annotation, which saves reading the whole fleet again for each move. Whoever can send it can set `shard`.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct PlannedPin {
    from: Option<usize>,
    to: usize,
    shards: usize,
    is_rolling_out: bool,
}

impl PlannedPin {
    fn new(own: &ClusterSecret, to: usize, shards: &Shards) -> Self {
        Self { from: own.pin.shard(), to, shards: shards.count, is_rolling_out: shards.is_rolling_out }
    }

    /// The shard that the request names, if what was assumed still holds.
    fn sent_with(write: &SecretWrite, shards: &Shards) -> Option<usize> {
        let sent: Self = serde_json::from_str(write.request.sweep_note?).ok()?;
        (sent.to < shards.count && sent == Self::new(&write.own, sent.to, shards)).then_some(sent.to)
    }
}

pub fn rebalance(write: &mut SecretWrite) -> Result<()> {
    if !write.own.is_ours_to_pin() {
        return Ok(());
    }
    let Some(shards) = Shards::find(write.cluster, write.namespace())? else { return Ok(()) };
    if let Some(to) = PlannedPin::sent_with(write, &shards) {
        write.pin(to);
        write.verdict.explain(format!("Cluster {} is pinned to shard {to}, as planned.", write.own));
        return Ok(());
    }
    let fleet = Fleet::around(&write.own, &shards, write.settings, write.cluster)?;
    let member = fleet.member(&write.own);
    // Without a move it may still need a pin: it has none, or another Secret of its server has another.
    let mut target = member.home;
    if let Some(planned) = fleet.move_of(member) {
        // A rollout holds back moves, but not placements.
        if shards.is_rolling_out && member.home.is_some() {
            let waits = "waits for the controller to be rolled out and ready to move";
            write.verdict.warn(describe(&fleet, &write.own, waits, planned.to));
        } else if !planned.is_ready {
            write.verdict.warn(describe(&fleet, &write.own, "waits for room to move", planned.to));
        } else {
            target = Some(planned.to);
        }
    }
    if let Some(to) = target
        && write.own.pin.shard() != Some(to)
    {
        write.verdict.explain(describe(&fleet, &write.own, "moves", to));
        write.verdict.note_for_sweep(serde_json::to_string(&PlannedPin::new(&write.own, to, &shards))?);
        write.pin(to);
    }
    Ok(())
}

/// Other requests plan around an immutable Secret. Its own plans as if it could move, to say what is missed.
pub fn warn_of_misplaced_immutable(write: &mut SecretWrite) -> Result<()> {
    let own = ClusterSecret { is_immutable: false, ..write.own.clone() };
    if !own.is_ours_to_pin() {
        return Ok(());
    }
    let Some(shards) = Shards::find(write.cluster, write.namespace())? else { return Ok(()) };
    let fleet = Fleet::around(&own, &shards, write.settings, write.cluster)?;
    let member = fleet.member(&own);
    if let Some(to) = fleet.move_of(member).map(|planned| planned.to).or(member.home)
        && own.pin.shard().or(member.home) != Some(to)
    {
        write.verdict.warn(format!(
            "Cluster {own} belongs on shard {to}, but its Secret is immutable. Others move instead where they can; \
             to move this one, recreate the Secret without shard."
        ));
    }
    Ok(())
}

/// All that an audit shows of a move.
fn describe(fleet: &Fleet, own: &ClusterSecret, moves: &str, to: usize) -> String {
    let member = fleet.member(own);
    let from = own.pin.shard().or(member.home);
    let change = match from {
        None => format!("is pinned to shard {to}"),
        Some(from) if from == to => format!("is pinned to shard {to}, which serves it already"),
        Some(from) => format!("{moves} from shard {from} to shard {to}"),
    };
    format!("Cluster {own}, of weight {}, {change}. {}.", member.weight, describe_loads(fleet, [from, Some(to)]))
}

/// The loads today, if they can be told, and after the whole plan.
fn describe_loads(fleet: &Fleet, involved: [Option<usize>; 2]) -> String {
    let (today, planned) = (&fleet.today, &fleet.plan().loads);
    let heading = match today.method {
        _ if !today.is_complete => "Loads after the plan".to_owned(),
        Some(method) => format!("Loads today, under Argo CD's {method} method, and after the plan"),
        None => "Loads today and after the plan".to_owned(),
    };
    let figure = |before: u64, after: u64| {
        if today.is_complete { format!("{before} -> {after}") } else { after.to_string() }
    };
    let mut parts = Vec::new();
    for (shard, (&before, &after)) in today.loads.iter().zip(planned).enumerate() {
        if planned.len() <= MAX_LISTED_SHARDS || involved.contains(&Some(shard)) {
            parts.push(format!("shard {shard}: {}", figure(before, after)));
        }
    }
    let heaviest = |loads: &[u64]| loads.iter().copied().max().unwrap_or(0);
    format!("{heading}: {}, heaviest: {}", parts.join(", "), figure(heaviest(&today.loads), heaviest(planned)))
}
