//! A Work that grows must stay within its binding's charge, and win the ranking if the namespace is over.

use plimsoll_kit::autoscaler::AutoscalerSpec;
use plimsoll_kit::karmada::{self, BINDINGS, Binding};
use plimsoll_kit::{Cluster, Metadata, Quantity, Request, Result, Verdict};

use super::{MAKE_ROOM, autoscaler_work};
use crate::charge::Charge;
use crate::dispatch::{Account, Dispatch};
use crate::ledger::{Ledger, add};
use crate::limits::{Breaches, Limit};
use crate::work::{Ask, Work};
use crate::{Settings, failover, overrides};

/// A growing Work and its binding.
struct Growth<'a> {
    ledger: &'a Ledger<'a>,
    binding: &'a Binding,
    charge: Charge<'a>,
    ceiling: u64,
    old: Option<Ask>,
    new: Ask,
}

pub fn judge(request: &Request<Work>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let Some((namespace, name)) = karmada::binding_of_work(&request.object.metadata) else {
        return Ok(Verdict::allow());
    };
    if request.old.is_some_and(|old| old.spec.text() == request.object.spec.text()) {
        return Ok(Verdict::allow());
    }
    let new = Ask::of(request.object, request.namespace);
    // An unreadable stored Work must not block the write that mends it.
    let old = request.old.map(|old| Ask::of(old, request.namespace).unwrap_or_default());
    if new.as_ref().is_ok_and(|new| !grows(old.as_ref(), new, settings)) {
        return Ok(Verdict::allow());
    }
    let Some(ledger) = Ledger::open(cluster, &namespace, settings)? else { return Ok(Verdict::allow()) };
    let new = new?;
    if let Some(hpa) = new.autoscaler.as_ref().filter(|_| new.pod_count() == 0) {
        return autoscaler_work::judge(hpa, &new.cluster, &ledger);
    }
    if !ledger.limits.iter().any(|limit| grows_on(limit, old.as_ref(), &new)) {
        return Ok(Verdict::allow());
    }
    // Read live: the Work follows its binding within milliseconds, before any cache does.
    let binding = match cluster.get(&BINDINGS, &namespace, &name)? {
        Some(binding) if binding.finished_clusters()?.contains(&new.cluster) => return Ok(Verdict::allow()),
        Some(binding) => binding,
        None if new.is_opaque => return Ok(Verdict::allow()),
        None => {
            return Ok(Verdict::deny(format!(
                "ResourceBinding {namespace}/{name} does not exist, so no quota has granted this Work's pods."
            )));
        }
    };
    let ceiling = ledger.ceilings()?.of(&binding.spec.resource);
    let charge = Charge::scheduled(&binding, ceiling)?;
    if new.is_opaque && charge.replicas_in(&new.cluster) == 0 {
        return Ok(Verdict::allow());
    }
    Growth { ledger: &ledger, binding: &binding, charge, ceiling, old, new }.judge(&request.object.metadata)
}

fn grows(old: Option<&Ask>, new: &Ask, settings: &Settings) -> bool {
    let rises = |hpa: &AutoscalerSpec| hpa.max_replicas > hpa.earlier_max(old.and_then(|old| old.autoscaler.as_ref()));
    old.map_or(new.is_opaque || new.pod_count() > 0, |old| new.outgrows(old))
        || settings.charges_ceilings() && new.autoscaler.as_ref().is_some_and(rises)
}

fn grows_on(limit: &Limit, old: Option<&Ask>, new: &Ask) -> bool {
    let takes = |ask: &Ask| ask.takes(&limit.resource, 0);
    limit.covers(&new.cluster) && (new.is_opaque || takes(new) > old.map(takes).unwrap_or_default())
}

impl Growth<'_> {
    fn judge(&self, work: &Metadata) -> Result<Verdict> {
        let (template, cluster) = (&self.binding.spec.resource, &self.new.cluster);
        let subject = format!("{} {} in cluster {cluster}", template.kind, template.name);
        let uncharged = self.ledger.limits.iter().find(|limit| self.exceeds_charge(limit));
        match uncharged {
            Some(limit) if !self.may_exceed_charge(work) => {
                return Ok(Verdict::deny(format!(
                    "{subject} asks for {} {}, but its binding was granted {} there ({limit}). \
                     It goes out once the binding is; see the binding's conditions, or undo the change to the template.",
                    limit.written(self.new.takes(&limit.resource, self.ceiling)),
                    limit.resource,
                    limit.written(self.charge.in_cluster(cluster, &limit.resource)),
                )));
            }
            None if self.is_failover() || self.bindings_fit()? => return Ok(Verdict::allow()),
            _ => {}
        }

        let dispatch = Dispatch::of(self.ledger)?;
        if self.is_failover() && self.replaces_evicted_works(&dispatch) {
            return Ok(Verdict::allow());
        }
        let own = self.account(&dispatch)?;
        let mut usage = dispatch.usage_without(&self.binding.metadata.name);
        add(&mut usage, own.usage.iter().copied());
        let with_excess =
            self.ledger.limits.iter().zip(usage.iter().copied()).filter(|(limit, _)| self.exceeds_charge(limit));
        if let Some(breaches) = Breaches::among(with_excess) {
            let breaches = breaches.describe("usage would be");
            return Ok(Verdict::deny(format!("With its overrides, {subject} does not fit: {breaches}. {MAKE_ROOM}")));
        }
        let lost =
            self.ledger.is_exceeded_by(&usage).then(|| dispatch.lost_ranking(&self.ledger.limits, self.binding, &own));
        Ok(match lost.flatten() {
            None => Verdict::allow(),
            Some(breaches) => Verdict::deny(format!(
                "{subject} is held back: {}. Karmada retries it; free some room or raise the quota.",
                breaches.describe("with what runs and what is older, usage would be"),
            )),
        })
    }

    fn exceeds_charge(&self, limit: &Limit) -> bool {
        grows_on(limit, self.old.as_ref(), &self.new)
            && self.new.takes(&limit.resource, self.ceiling)
                > self.charge.in_cluster(&self.new.cluster, &limit.resource)
    }

    /// No binding is charged for an override, nor for following a workload that depends on it.
    fn may_exceed_charge(&self, work: &Metadata) -> bool {
        let mut dependents = self.binding.spec.required_by.iter().flat_map(|dependent| &dependent.clusters);
        work.annotations.has("policy.karmada.io/applied-overrides")
            || work.annotations.has("policy.karmada.io/applied-cluster-overrides")
            || dependents.any(|target| target.name == self.new.cluster)
    }

    fn is_failover(&self) -> bool {
        // What overrides add is judged apart.
        let scheduled = self.new.pod_count().min(self.charge.replicas_in(&self.new.cluster));
        let gained = scheduled.saturating_sub(self.old.as_ref().map_or(0, Ask::pod_count));
        let is_new = self.old.is_none();
        (is_new || gained > 0) && failover::explains_work(&self.binding.spec, &self.new.cluster, is_new, gained)
    }

    /// Whether an overridden Work gains no more than the Works in the evicted clusters ask.
    fn replaces_evicted_works(&self, dispatch: &Dispatch) -> bool {
        let works = dispatch.works_of(&self.binding.metadata.name);
        let replaced = works.iter().filter(|work| self.binding.spec.is_evicted_from(&work.cluster)).chain(&self.old);
        self.ledger.limits.iter().all(|limit| {
            let takes = |ask: &Ask| ask.takes(&limit.resource, self.ceiling);
            takes(&self.new) <= replaced.clone().map(takes).sum::<Quantity>()
        })
    }

    /// Whether the namespace is within its quota for certain, without reading any Work.
    fn bindings_fit(&self) -> Result<bool> {
        let ledger = self.ledger;
        let mut usage = ledger.total_without(ledger.stored()?.version_of(self.binding))?;
        add(&mut usage, ledger.limits.iter().map(|limit| self.charge.on(limit)));
        Ok(!ledger.is_exceeded_by(&usage) && !overrides::can_resize(ledger.cluster, ledger.namespace)?)
    }

    /// The binding's usage with this Work as it would be, and what is dispatched with it as it is.
    fn account(&self, dispatch: &Dispatch) -> Result<Account> {
        let with = |this: Option<&Ask>| {
            let siblings =
                dispatch.works_of(&self.binding.metadata.name).iter().filter(|work| work.cluster != self.new.cluster);
            let works: Vec<Ask> = siblings.chain(this).cloned().collect();
            Account::of(&self.ledger.limits, Some(self.binding), self.ceiling, &works)
        };
        Ok(Account { usage: with(Some(&self.new))?.usage, dispatched: with(self.old.as_ref())?.dispatched })
    }
}
