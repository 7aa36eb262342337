//! A sweep of a ResourceBinding.

use std::collections::BTreeMap;

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Result, Verdict};

use super::records::{annotate, drop_grant, keep_grant, record_grant};
use crate::counting::ONLY_COUNT;
use crate::granting::{CUT_ANNOTATION, Granting, Outcome};
use crate::model::charge::Charge;
use crate::model::grant::Grant;
use crate::model::question::grows;
use crate::model::ranking::rank;
use crate::model::wake;
use crate::namespace::Namespace;
use crate::waiting::Standing;
use crate::workload::Workload;
use crate::{booking, counting, sent};

/// Prices the binding afresh, and wakes Karmada if it would now get further.
pub fn renew_and_wake(namespace: &Namespace, old: &Binding, new: &Binding, note: Option<&str>) -> Result<Verdict> {
    let (limits, mut verdict) = (namespace.limits()?, Verdict::allow());
    let stored = Grant::on(&old.metadata);
    if limits.is_empty() {
        // Its quota is gone, and whatever that held may go out.
        if stored.is_some() {
            wake_karmada(&mut verdict, new);
        }
        drop_grant(&mut verdict, new);
        for key in [CUT_ANNOTATION, wake::ANNOTATION] {
            annotate(&mut verdict, &new.metadata, key, None);
        }
        return Ok(verdict);
    }
    let is_counted = counting::is_counted(&old.metadata) || counting::has_been_counted(namespace, old)?;
    // Such a sweep follows every growth, and must not read the whole namespace.
    if note == Some(ONLY_COUNT) {
        keep_grant(&mut verdict, old, new, is_counted);
        return Ok(verdict);
    }

    let workload = Workload::live(namespace, new)?;
    let standing = Standing::of(&workload)?;
    let grant = renewed(&workload, old, &standing)?;
    let is_raised = |stored: &Grant| limits.iter().any(|limit| grows(limit, &stored.charge, &grant.charge));
    if grant.is_exact() && stored.as_ref().is_some_and(is_raised) {
        wake_karmada(&mut verdict, new);
    } else if !standing.can_start {
        annotate(&mut verdict, &new.metadata, wake::ANNOTATION, None);
    } else {
        let state = wake::state(new, &limits, &*booking::ledger(namespace)?);
        if !old.metadata.annotations.is(wake::ANNOTATION, &state) {
            annotate(&mut verdict, &new.metadata, wake::ANNOTATION, Some(&state));
            wake_karmada(&mut verdict, new);
        }
    }
    if !verdict.has_edits() && stored.as_ref() == Some(&grant) {
        verdict.note_for_sweep(ONLY_COUNT.to_owned());
    }
    record_grant(&mut verdict, new, &grant, is_counted && counting::holds_for(namespace, old, &grant));
    Ok(verdict)
}

/// The grant as a write would renew it, less the room that its Works cannot use, which must not keep others out.
fn renewed(workload: &Workload, old: &Binding, standing: &Standing) -> Result<Grant> {
    let (namespace, name) = (workload.namespace, &old.metadata.name);
    let mut granting = Granting::new(workload, old)?;
    let before = granting.before().clone();
    let sent = sent::charge_before_loss(namespace, name, &before.charge)?;
    if has_lost_a_race(namespace, name, &before.charge, &sent)? {
        let mut running = sent.clone();
        running.clusters.retain(|cluster, _| before.charge.clusters.contains_key(cluster));
        running.kept = before.ran.above(&running.total());
        granting = granting.starting_from(running);
    }
    let decision = granting.decide(&workload.binding.spec.clusters)?;
    let mut grant = decision.grant;
    // Without the template, nobody knows that a Work cannot use its room.
    if decision.outcome == Outcome::Held && grant.is_exact() {
        // What is held may also be an autoscaler's Work, and then its target's has gone as far as it can.
        let has_stopped = |cluster: &String| !standing.can_start && sent.clusters.contains_key(cluster);
        let is_unused = |cluster: &String| standing.held_in.contains(cluster) || has_stopped(cluster);
        for (cluster, granted) in grant.charge.clusters.iter_mut().filter(|(cluster, _)| is_unused(cluster)) {
            *granted = granted.min(&sent.clusters.get(cluster).cloned().unwrap_or_default());
        }
        grant.ran = grant.ran.min(&grant.charge.total());
    }
    Ok(Grant { peak: sent.exceeding(&grant.charge), ..grant })
}

fn has_lost_a_race(namespace: &Namespace, name: &str, granted: &Charge, sent: &Charge) -> Result<bool> {
    let (limits, ledger) = (namespace.limits()?, booking::ledger(namespace)?);
    let is_over = limits.iter().any(|limit| grows(limit, sent, granted) && limit.share_of(&ledger.used) > limit.amount);
    if !is_over {
        return Ok(false);
    }
    let entries: BTreeMap<_, _> = ledger.entries.iter().map(|(name, entry)| (&**name, entry)).collect();
    let mut all_sent = BTreeMap::clone(&*sent::charges(namespace)?);
    all_sent.insert(name.to_owned(), sent.clone());
    Ok(rank(&limits, &entries, &all_sent, name).is_refusal())
}

/// The scheduler and the binding controller wake only when the spec changes. Neither reads this field.
fn wake_karmada(verdict: &mut Verdict, binding: &Binding) {
    let fresh = format!("{}-{}", binding.metadata.resource_version, binding.metadata.generation);
    verdict.set_required(&["spec", "resource", "resourceVersion"], fresh);
}
