//! A sweep of a ResourceBinding.

use std::collections::BTreeMap;

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Result, Verdict};

use super::annotate;
use crate::granting::{CUT_ANNOTATION, Granting};
use crate::model::charge::Charge;
use crate::model::grant::{self, Grant};
use crate::model::question::grows;
use crate::model::ranking::rank;
use crate::model::wake;
use crate::namespace::Namespace;
use crate::waiting::Standing;
use crate::workload::Workload;
use crate::{booking, sent};

/// Prices the binding afresh, and wakes Karmada if it would now get further.
pub fn renew_and_wake(namespace: &Namespace, old: &Binding, new: &Binding) -> Result<Verdict> {
    let (limits, mut verdict) = (namespace.limits()?, Verdict::allow());
    let stored = Grant::on(&old.metadata);
    if limits.is_empty() {
        // Its quota is gone, and whatever that held may go out.
        if stored.is_some() {
            wake_karmada(&mut verdict, new);
        }
        for key in [grant::ANNOTATION, CUT_ANNOTATION, wake::ANNOTATION] {
            annotate(&mut verdict, &new.metadata, key, None);
        }
        return Ok(verdict);
    }

    let workload = Workload::live(namespace, new)?;
    let grant = renewed(&workload, old)?;
    annotate(&mut verdict, &new.metadata, grant::ANNOTATION, Some(&grant.written()));
    let is_raised = |stored: Grant| limits.iter().any(|limit| grows(limit, &stored.charge, &grant.charge));
    if grant.is_exact() && stored.is_some_and(is_raised) {
        wake_karmada(&mut verdict, new);
    } else if !Standing::of(&workload)?.can_start {
        annotate(&mut verdict, &new.metadata, wake::ANNOTATION, None);
    } else {
        let state = wake::state(new, &limits, &*booking::ledger(namespace)?);
        if !old.metadata.annotations.is(wake::ANNOTATION, &state) {
            annotate(&mut verdict, &new.metadata, wake::ANNOTATION, Some(&state));
            wake_karmada(&mut verdict, new);
        }
    }
    Ok(verdict)
}

/// The grant as a write would renew it, and checked against the Works.
fn renewed(workload: &Workload, old: &Binding) -> Result<Grant> {
    let (namespace, name) = (workload.namespace, &old.metadata.name);
    let sent = sent::charge_of(namespace, name)?;
    let mut granting = Granting::new(workload, old)?;
    if has_lost_a_race(namespace, name, &granting.before().charge, &sent)? {
        // Room that it cannot use must not keep out something smaller.
        let kept = granting.before().charge.kept.min(&granting.before().ran);
        granting = granting.starting_from(Charge { kept, ..booking::sent_in_place(namespace, old)? });
    }
    let grant = granting.decide(&workload.binding.spec.clusters)?.grant;
    Ok(Grant { peak: sent.exceeding(&grant.charge), ..grant })
}

fn has_lost_a_race(namespace: &Namespace, name: &str, granted: &Charge, sent: &Charge) -> Result<bool> {
    let (limits, ledger) = (namespace.limits()?, booking::ledger(namespace)?);
    let is_over = limits.iter().any(|limit| grows(limit, sent, granted) && limit.share_of(&ledger.used) > limit.amount);
    if !is_over {
        return Ok(false);
    }
    let entries: BTreeMap<_, _> = ledger.entries.iter().map(|(name, entry)| (&**name, entry)).collect();
    Ok(rank(&limits, &entries, &*sent::charges(namespace)?, name).is_refusal())
}

/// The scheduler and the binding controller wake only when the spec changes. Neither reads this field.
fn wake_karmada(verdict: &mut Verdict, binding: &Binding) {
    let fresh = format!("{}-{}", binding.metadata.resource_version, binding.metadata.generation);
    verdict.set_required(&["spec", "resource", "resourceVersion"], fresh);
}
