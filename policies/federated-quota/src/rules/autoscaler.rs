//! An HPA in a member asks nobody, so its `maxReplicas` must fit before it gets there.

use plimsoll_kit::autoscaler::Autoscaler;
use plimsoll_kit::{Cluster, Quantity, Request, Result, Verdict};

use super::deny_ceiling;
use crate::Settings;
use crate::charge::Charge;
use crate::ledger::{Change, Ledger};
use crate::limits::Limit;

pub fn judge(request: &Request<Autoscaler>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (template, max_replicas) = (&request.object.spec.target, request.object.spec.max_replicas);
    let old = request.old.map(|old| &old.spec);
    let old_max = request.object.spec.earlier_max(old);
    if !settings.charges_ceilings() || max_replicas <= old_max {
        return Ok(Verdict::allow());
    }
    let Some(ledger) = Ledger::open(cluster, request.namespace, settings)? else { return Ok(Verdict::allow()) };
    let (stored, ceilings) = (ledger.stored()?, ledger.ceilings()?);
    let Some(binding) = stored.of_template(template) else { return Ok(Verdict::allow()) };

    let under = |max: u32| Charge::scheduled(binding, ceilings.without(Some(request.name), template).max(max.into()));
    let change = Change { binding: Some(binding), before: under(old_max)?, after: under(max_replicas)? };
    // A retargeted HPA lets go of its old target.
    let mut released = None;
    if let Some(left) = old.filter(|old| !old.target.is_same(template)).and_then(|old| stored.of_template(&old.target))
    {
        let charge = |excluded| Charge::scheduled(left, ceilings.without(excluded, &left.spec.resource));
        released = Some((charge(None)?, charge(Some(request.name))?));
    }
    let freed =
        |limit: &Limit| released.as_ref().map_or(Quantity::ZERO, |(held, kept)| held.on(limit) - kept.on(limit));

    let breaches = ledger.outgrown(&change)?.and_then(|breaches| breaches.less(freed));
    Ok(breaches.map_or_else(Verdict::allow, |breaches| deny_ceiling(&request.object.spec, &breaches)))
}
