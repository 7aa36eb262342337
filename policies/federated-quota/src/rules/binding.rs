//! A ResourceBinding may not grow past a limit, nor move while the namespace is over one.

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Cluster, Quantity, Request, Result, Verdict};

use super::deny_growth;
use crate::charge::{Charge, Replica, is_split};
use crate::ledger::{Change, Ledger};
use crate::{Settings, failover};

pub fn judge(request: &Request<Binding>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let unscheduled = Binding::default();
    let new = request.object;
    let old = &*failover::after_evictions(request.old.unwrap_or(&unscheduled), new);
    let template = &new.spec.resource;
    // Its template goes out as it is, so the members get the new count whatever the scheduler grants.
    let escapes_scheduler = new.spec.replicas > old.spec.replicas
        && !new.spec.clusters.is_empty()
        && !settings.is_revisable(template.group_kind());
    if !escapes_scheduler && !may_grow(old, new)? {
        return Ok(Verdict::allow());
    }
    let Some(ledger) = Ledger::open(cluster, request.namespace, settings)? else { return Ok(Verdict::allow()) };
    let ceiling = ledger.ceilings()?.of(template);

    let change = change(old, new, ceiling)?;
    if let Some(breaches) = ledger.outgrown(&change)? {
        return Ok(deny_growth(template, &breaches));
    }
    if escapes_scheduler {
        let before = Charge::projected(old, old.spec.replicas, ceiling)?;
        let after = Charge::projected(new, new.spec.replicas, ceiling)?;
        if let Some(breaches) = ledger.outgrown(&Change { binding: Some(new), before, after })? {
            return Ok(deny_growth(template, &breaches));
        }
    }
    if let Some((into, _)) = change.after.gains(&change.before).next().filter(|_| is_rescheduled(old, new)) {
        let moved = ledger.breaches(&change, |limit, _, after| limit.cluster.is_none() && after > Quantity::ZERO)?;
        if let Some(breaches) = moved {
            return Ok(Verdict::deny(format!(
                "{} {} cannot move replicas into cluster {into}, where they would be held back: {}. \
                 Bring the namespace within its quota first.",
                template.kind,
                template.name,
                breaches.describe("usage is"),
            )));
        }
    }
    Ok(Verdict::allow())
}

/// Whether the update could be growth or a move under any quota and ceiling. Most are not, and
/// need no look-up.
fn may_grow(old: &Binding, new: &Binding) -> Result<bool> {
    let outgrows = Replica::of(&new.spec).outgrows(Replica::of(&old.spec));
    let under = |ceiling| -> Result<bool> {
        let Change { before, after, .. } = change(old, new, ceiling)?;
        let gains = after.replicas() > before.replicas() || after.gains(&before).next().is_some();
        Ok(gains || outgrows && after.replicas() > 0)
    };
    // Under a ceiling, a workload pays for a cluster that has none of its replicas yet.
    let is_workload = new.spec.replica_requirements.is_some() || new.spec.replicas > 0;
    Ok(under(0)? || is_workload && under(1)?)
}

fn change<'a>(old: &'a Binding, new: &'a Binding, ceiling: u64) -> Result<Change<'a>> {
    let (before, after) = if is_rescheduled(old, new) {
        (failover::baseline(old, new, ceiling)?, Charge::scheduled(new, ceiling)?)
    } else {
        (awaiting_scheduler(old, ceiling)?, awaiting_scheduler(new, ceiling)?)
    };
    Ok(Change { binding: Some(new), before, after })
}

/// The lesser of the scheduled and the projected charge, or 10 x 1 cpu could never become 2 x 2.
fn awaiting_scheduler(binding: &Binding, ceiling: u64) -> Result<Charge<'_>> {
    let (scheduled, projected) =
        (Charge::scheduled(binding, ceiling)?, Charge::projected(binding, binding.spec.replicas, ceiling)?);
    let is_shrinking = !is_split(&binding.spec) || u64::from(binding.spec.replicas) < binding.spec.placed();
    Ok(if is_shrinking && projected.replicas() < scheduled.replicas() { projected } else { scheduled })
}

fn is_rescheduled<'a>(old: &'a Binding, new: &'a Binding) -> bool {
    let sorted = |binding: &'a Binding| {
        let mut clusters: Vec<_> = binding.spec.clusters.iter().collect();
        clusters.sort();
        clusters
    };
    sorted(old) != sorted(new)
}
