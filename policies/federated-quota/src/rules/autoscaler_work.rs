//! An HPA's Work is the last place to stop it.
//!
//! Applied together with its workload, an HPA is judged before the workload is placed, and the
//! workload may be placed before Karmada has claimed the HPA. Neither verdict then sees the other.

use plimsoll_kit::autoscaler::AutoscalerSpec;
use plimsoll_kit::{Quantity, Result, Verdict, karmada};

use super::deny_ceiling;
use crate::charge::Charge;
use crate::dispatch::Dispatch;
use crate::ledger::{Amounts, Ledger};
use crate::limits::Breaches;

/// `hpa` is new in `member`, retargeted, or has a higher `maxReplicas` there.
pub fn judge(hpa: &AutoscalerSpec, member: &str, ledger: &Ledger) -> Result<Verdict> {
    let (template, max_replicas) = (&hpa.target, u64::from(hpa.max_replicas));
    let binding =
        karmada::binding_of_template(ledger.cluster, template.group_kind(), ledger.namespace, &template.name)?;
    // In a failover the HPA follows its workload, which passes every limit.
    let Some(binding) = binding.filter(|binding| binding.spec.graceful_eviction_tasks.is_empty()) else {
        return Ok(Verdict::allow());
    };
    if !(1..max_replicas).contains(&Charge::scheduled(&binding, 0)?.replicas_in(member)) {
        return Ok(Verdict::allow());
    }
    // The list may not show the claim yet; if it does, an override may have raised this copy alone.
    let claimed = ledger.ceilings()?.of(template);
    let mut charge = Charge::scheduled(&binding, if claimed == 0 { max_replicas } else { claimed })?;
    charge.place(member, max_replicas.saturating_sub(charge.replicas_in(member)));

    let beside = |others: Amounts| {
        let limits = ledger.limits.iter().zip(others);
        let charged = limits.filter(|(limit, _)| limit.covers(member) && charge.on(limit) > Quantity::ZERO);
        Breaches::among(charged.map(|(limit, others)| (limit, others + charge.on(limit))))
    };
    if beside(ledger.total_without(ledger.stored()?.version_of(&binding))?).is_none() {
        return Ok(Verdict::allow());
    }
    // Bindings that the ranking holds back must not cost a running workload its HPA.
    let breaches = beside(Dispatch::of(ledger)?.dispatched_without(&binding.metadata.name));
    Ok(breaches.map_or_else(Verdict::allow, |breaches| deny_ceiling(hpa, &breaches)))
}
