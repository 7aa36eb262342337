//! Asking the question early: what a write by a user will come to once Karmada has acted on it.

use std::rc::Rc;

use plimsoll_kit::karmada::{Binding, Placement, Schedule, Target, binding_name, claim, schedule};
use plimsoll_kit::{Named, Result, json};

use crate::booking;
use crate::member::is_only_counted;
use crate::model::charge::Charge;
use crate::model::ledger::Entry;
use crate::model::manifest::Manifest;
use crate::model::question::{Answer, Question};
use crate::namespace::Namespace;
use crate::usage::Usage;
use crate::workload::Workload;

/// The charges of the workloads that a write touches.
#[derive(Default)]
pub struct Forecast {
    bindings: Vec<String>,
    before: Charge,
    after: Charge,
    /// Whether only the scheduler knows where some replicas go. Then static assignments are left to the placement.
    is_guess: bool,
}

/// A workload's charge once the scheduler has placed its template.
pub struct Projection {
    pub charge: Charge,
    is_guess: bool,
}

impl Projection {
    /// A charge with the clusters that the workload has.
    pub fn certain(charge: Charge) -> Self {
        Self { charge, is_guess: false }
    }
}

impl Forecast {
    /// Adds a workload that is to cost `after`. What it is charged is no growth, and nor is what it
    /// was to cost `without` the write, even if that still waits for room.
    pub fn add(&mut self, namespace: &Namespace, binding: &Binding, without: &Charge, after: Projection) -> Result<()> {
        let booked = booking::booked(namespace, binding)?.charge;
        // `without` holds the room of evicted replicas too, which must not count twice.
        self.before += &Charge { kept: Usage::default(), ..booked }.max(without);
        self.add_new(binding, after);
        Ok(())
    }

    /// Adds a workload that has nothing yet.
    pub fn add_new(&mut self, binding: &Binding, after: Projection) {
        self.after += &after.charge;
        self.is_guess |= after.is_guess;
        self.bindings.push(binding.metadata.name.clone());
    }

    pub fn ask(&self, namespace: &Namespace) -> Result<Answer> {
        let bindings: Vec<&str> = self.bindings.iter().map(String::as_str).collect();
        if booking::plainly_fits(namespace, &bindings, &self.before, &self.after)? {
            return Ok(Answer::default());
        }
        let (limits, ledger) = (namespace.limits()?, booking::ledger(namespace)?);
        let mut booked = ledger.charge_of(&bindings);
        let ask = |booked: &Charge| {
            let answer =
                Question { limits: &limits, used: &ledger.used, booked, before: &self.before }.ask(&self.after);
            if self.is_guess { answer.overall() } else { answer }
        };
        if ask(&booked).fits() {
            return Ok(Answer::default());
        }
        // One release may shrink a workload and grow the next, faster than Karmada follows.
        for (binding, freed) in about_to_be_freed(namespace)?.iter() {
            if !self.bindings.contains(binding) {
                booked += freed;
            }
        }
        Ok(ask(&booked))
    }
}

/// The room that each binding is going to give up, as its template has shrunk.
fn about_to_be_freed(namespace: &Namespace) -> Result<Rc<Vec<(String, Charge)>>> {
    namespace.remember("about to be freed", || {
        let (ledger, mut all) = (booking::ledger(namespace)?, Vec::new());
        let bindings = namespace.bindings()?;
        let workloads = workloads_among(&bindings, |_| true);
        for binding in &workloads {
            let name = &binding.metadata.name;
            let Some(Entry { grant, .. }) = ledger.entries.get(name) else { continue };
            if !grant.is_exact() || grant.charge.is_empty() {
                continue;
            }
            let Some(template) = namespace.template_among(&binding.spec.resource, workloads.len())? else { continue };
            if grant.generation == Some(template.metadata.generation)
                && binding.spec.placed_count() <= binding.spec.replicas.into()
            {
                continue;
            }
            let next = project(namespace, binding, &template)?.charge;
            all.push((name.clone(), Charge { kept: Usage::default(), ..grant.charge.above(&next) }));
        }
        Ok(all)
    })
}

/// The charge of a placed workload with `template`, after the scheduler has followed its count.
pub fn project(namespace: &Namespace, binding: &Binding, template: &Manifest) -> Result<Projection> {
    let grant = booking::booked(namespace, binding)?;
    let mut next = binding.clone();
    // Evicted replicas are priced where they were, as nobody knows yet where they will go.
    let evicted = grant.evicted.iter().filter(|target| !binding.spec.keeps_copy_in(&target.name));
    next.spec.clusters.extend(evicted.cloned());
    let mut is_guess = !grant.evicted.is_empty();

    let count = namespace.settings.workload_kinds.replicas(&template.tree()?);
    if let Some(count) = count
        && (binding.spec.is_workload() || namespace.settings.is_revisable(template.group_kind()))
    {
        next.spec.replicas = count;
        let is_raise = next.spec.placed_count() < count.into();
        let scheduled = if is_raise && !is_guess { certain_placement(namespace, &next)? } else { None };
        match scheduled {
            Some(clusters) => next.spec.clusters = clusters,
            None => {
                is_guess |= next.spec.is_divided() && next.spec.placed_count() != u64::from(count);
                next.spec.clusters = next.spec.spread_as_now();
            }
        }
    }
    let charge = Workload::new(namespace, &next, Some(template))?.charge(&next.spec.clusters, &[], &grant.charge)?;
    Ok(Projection { charge, is_guess })
}

fn certain_placement(namespace: &Namespace, binding: &Binding) -> Result<Option<Vec<Target>>> {
    let Some(placement) = &binding.spec.placement else { return Ok(None) };
    let result = schedule(placement, namespace.members()?.all(), binding.spec.replicas, &binding.spec.clusters);
    Ok((result.is_certain && result.obstacle.is_none()).then_some(result.targets))
}

/// The binding that a template would get, with no clusters yet.
pub fn binding_for(namespace: &Namespace, template: &Manifest) -> Result<Binding> {
    let mut binding = Binding::default();
    binding.metadata.name = binding_name(&template.kind, &template.metadata.name);
    binding.spec.resource = template.reference();
    if namespace.settings.is_revisable(template.group_kind()) {
        binding.spec.replicas = namespace.settings.workload_kinds.replicas(&template.tree()?).unwrap_or(0);
    }
    Ok(binding)
}

/// The charge of `template` wherever `placement` puts it. With no placement, that of a single copy.
pub fn project_onto(
    namespace: &Namespace,
    binding: &Binding,
    template: &Manifest,
    placement: Option<&Placement>,
) -> Result<Projection> {
    let mut next = binding.clone();
    next.spec.replicas = binding_for(namespace, template)?.spec.replicas;
    let mut result = Schedule::default();
    if let Some(placement) = placement {
        result = schedule(placement, namespace.members()?.all(), next.spec.replicas, &binding.spec.clusters);
    }
    let Schedule { mut targets, is_certain, .. } = result;
    let is_guess = !is_certain || targets.is_empty();
    if targets.is_empty() {
        targets.push(Target { name: String::new(), replicas: next.spec.replicas });
    }
    let charge = Workload::new(namespace, &next, Some(template))?.charge(&targets, &[], &Charge::default())?;
    Ok(Projection { charge, is_guess })
}

/// The placement of the policy that would claim `template`.
pub fn placement_for(namespace: &Namespace, template: &Manifest) -> Result<Option<Placement>> {
    let [own, cluster_wide] = namespace.propagation_policies()?;
    Ok(claim(&template.tree()?, own.iter(), cluster_wide.iter()).map(|policy| policy.spec.placement.clone()))
}

/// `template` with another count.
pub fn scaled(namespace: &Namespace, template: &Manifest, count: u32) -> Result<Manifest> {
    let mut tree = template.tree()?;
    namespace.settings.workload_kinds.set_replicas(&mut tree, count);
    Ok(Manifest { spec: json::read_value(tree["spec"].take())?, ..template.clone() })
}

/// What a proposed override or companion does to the placed workloads that `may_touch` picks.
pub fn of_proposal(
    namespace: &Namespace,
    proposed: &Namespace,
    may_touch: impl Fn(&Binding) -> bool,
) -> Result<Forecast> {
    let mut forecast = Forecast::default();
    let bindings = namespace.bindings()?;
    let touched = workloads_among(&bindings, may_touch);
    for &binding in &touched {
        let grant = booking::booked(namespace, binding)?;
        let charge_in = |namespace| {
            Workload::among(namespace, binding, touched.len())?.charge(
                &binding.spec.clusters,
                &grant.evicted,
                &grant.charge,
            )
        };
        let (without, with) = (charge_in(namespace)?, charge_in(proposed)?);
        if with != without {
            forecast.add(namespace, binding, &without, Projection::certain(with))?;
        }
    }
    Ok(forecast)
}

fn workloads_among(bindings: &Named<Binding>, is_wanted: impl Fn(&Binding) -> bool) -> Vec<&Binding> {
    let workloads = bindings.iter().filter(|binding| !is_only_counted(binding.spec.resource.group_kind()));
    workloads.filter(|binding| is_wanted(binding)).collect()
}
