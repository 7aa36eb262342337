//! What each stored binding is charged.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::{Named, Result};

use crate::member::Reports;
use crate::model::charge::Charge;
use crate::model::eviction;
use crate::model::grant::Grant;
use crate::model::ledger::{Entry, Ledger};
use crate::model::question::{Answer, Question, grows};
use crate::namespace::Namespace;
use crate::price::count_of;
use crate::usage::Usage;
use crate::workload::{Workload, may_have_priced_works};
use crate::{counting, sent};

/// The namespace's ledger.
pub fn ledger(namespace: &Namespace) -> Result<Rc<Ledger>> {
    namespace.remember("ledger", || {
        let mut entries = BTreeMap::new();
        for binding in listed(namespace)?.iter() {
            let entry = Entry {
                template: binding.spec.resource.clone(),
                created: binding.metadata.creation_timestamp.clone(),
                grant: booked(namespace, binding)?,
            };
            entries.insert(binding.metadata.name.clone(), entry);
        }
        Ok(Ledger::new(entries))
    })
}

/// The list that the ledger is made of: the brief one, if the grants alone tell what is booked.
pub fn listed(namespace: &Namespace) -> Result<Rc<Named<Binding>>> {
    let needs_more = namespace.remember("needs more than grants", || {
        for binding in namespace.brief_bindings()?.iter() {
            let needs_more = match Grant::is_exact_on(&binding.metadata) {
                Some(true) => namespace.settings.workload_kinds.can_finish(binding.spec.resource.group_kind()),
                Some(false) => may_have_priced_works(namespace, binding)?,
                None => true,
            };
            if needs_more {
                return Ok(true);
            }
        }
        Ok(false)
    })?;
    if *needs_more { namespace.bindings() } else { namespace.brief_bindings() }
}

/// Asks the question of one binding.
pub fn ask(namespace: &Namespace, binding: &str, before: &Charge, after: &Charge) -> Result<Answer> {
    if plainly_fits(namespace, &[binding], before, after)? {
        return Ok(Answer::default());
    }
    let (limits, ledger) = (namespace.limits()?, ledger(namespace)?);
    Ok(Question { limits: &limits, used: &ledger.used, booked: &ledger.charge_of(&[binding]), before }.ask(after))
}

/// Whether `bindings` may cost `after`, as far as that is known without the ledger: they grow on
/// no limit, or there is room even by the upper bound.
pub fn plainly_fits(namespace: &Namespace, bindings: &[&str], before: &Charge, after: &Charge) -> Result<bool> {
    let limits = namespace.limits()?;
    if !limits.iter().any(|limit| grows(limit, before, after)) {
        return Ok(true);
    }
    let Some(bound) = &*counting::upper_bound(namespace)? else { return Ok(false) };
    Ok(Question { limits: &limits, used: &bound.used, booked: &bound.charge_of(bindings), before }.ask(after).fits())
}

/// Whether every Work fits, whatever has been sent so far.
pub fn has_room_for_all(namespace: &Namespace) -> Result<bool> {
    let limits = namespace.limits()?;
    if let Some(bound) = &*counting::upper_bound(namespace)?
        && bound.has_room_for_all(&limits)
    {
        return Ok(true);
    }
    Ok(ledger(namespace)?.has_room_for_all(&limits))
}

/// A binding's grant, brought up to date with what needs no room: a workload that has finished, and
/// Works whose price no grant could know.
pub fn booked(namespace: &Namespace, binding: &Binding) -> Result<Grant> {
    let mut grant = match Grant::on(&binding.metadata) {
        Some(grant) => grant,
        None => estimate(&Workload::listed(namespace, binding)?)?,
    };
    if !grant.is_exact() {
        for (cluster, price) in sent_in_place(namespace, binding)?.clusters {
            let booked = grant.charge.clusters.entry(cluster).or_default();
            // A binding's figures may be ahead of its Works. Without figures, there is only the Work.
            *booked = if binding.spec.is_workload() { booked.max(&price) } else { price };
        }
    }
    let kind = binding.spec.resource.group_kind();
    if !namespace.settings.workload_kinds.can_finish(kind) {
        return Ok(grant);
    }
    let reports = Reports::of(binding)?;
    for (cluster, price) in &mut grant.charge.clusters {
        if reports.from(cluster).is_some_and(|status| namespace.settings.workload_kinds.is_finished(kind, status)) {
            *price = count_of(kind);
        }
    }
    Ok(grant)
}

/// What stands in for the grant of a binding that has none. It is never exact, as nobody has checked that it fits.
pub fn estimate(workload: &Workload) -> Result<Grant> {
    let spec = &workload.binding.spec;
    let evicted = eviction::by_tasks(spec);
    let charge = workload.charge(&spec.clusters, &evicted, &Charge::default())?;
    // Nothing recorded what ran before its failover, which must not be stranded for that.
    let is_failing_over = !spec.graceful_eviction_tasks.is_empty();
    let ran = if is_failing_over { charge.total() } else { Usage::default() };
    Ok(Grant { charge, evicted, ran, passes_assignments: is_failing_over, ..Grant::default() })
}

/// What a binding's Works cost in its clusters, and in those where an evicted copy runs on.
pub fn sent_in_place(namespace: &Namespace, binding: &Binding) -> Result<Charge> {
    let spec = &binding.spec;
    let goes_nowhere =
        spec.clusters.is_empty() && spec.required_by.is_empty() && spec.graceful_eviction_tasks.is_empty();
    if goes_nowhere || !may_have_priced_works(namespace, binding)? {
        return Ok(Charge::default());
    }
    let mut sent = sent::charge_of(namespace, &binding.metadata.name)?;
    let targets: BTreeSet<_> = spec.targets().into_iter().map(|target| &target.name).collect();
    sent.clusters.retain(|cluster, _| targets.contains(cluster) || spec.is_evicted_from(cluster));
    Ok(sent)
}
