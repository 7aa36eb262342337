//! A namespace's usage, and whether a change to one binding fits beside it.

use std::rc::Rc;

use plimsoll_kit::karmada::{BINDINGS, Binding};
use plimsoll_kit::{Cluster, Quantity, Reference, Result};

use crate::ceilings::Ceilings;
use crate::charge::Charge;
use crate::dispatch::Dispatch;
use crate::limits::{self, Breaches, Limit};
use crate::{Settings, overrides};

/// One amount for each of [`Ledger::limits`].
pub type Amounts = Vec<Quantity>;

pub fn add(sums: &mut Amounts, more: impl IntoIterator<Item = Quantity>) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
}

/// A namespace's limits and usage. Each part is looked up when a verdict first needs it.
pub struct Ledger<'a> {
    pub cluster: &'a Cluster<'a>,
    pub namespace: &'a str,
    pub limits: Rc<Vec<Limit>>,
    settings: &'a Settings,
}

/// The namespace's stored bindings.
pub struct Stored {
    bindings: Rc<Vec<Binding>>,
    /// Positions in `bindings`, sorted by the name of the template.
    by_template: Vec<usize>,
}

/// What the stored bindings are charged together.
struct Total(Amounts);

/// A change to one binding's charge.
pub struct Change<'a> {
    /// `None` for a template that has no binding yet.
    pub binding: Option<&'a Binding>,
    pub before: Charge<'a>,
    pub after: Charge<'a>,
}

impl Stored {
    pub fn all(&self) -> &[Binding] {
        &self.bindings
    }

    pub fn of_template(&self, template: &Reference) -> Option<&Binding> {
        self.find(template, &|binding| binding.spec.resource.is_same(template))
    }

    /// The stored version of `binding`. Only its name tells, as nothing stops two from naming one template.
    pub fn version_of(&self, binding: &Binding) -> Option<&Binding> {
        self.find(&binding.spec.resource, &|stored| stored.metadata.name == binding.metadata.name)
    }

    fn find(&self, template: &Reference, is_it: &dyn Fn(&Binding) -> bool) -> Option<&Binding> {
        let first =
            self.by_template.partition_point(|&position| self.bindings[position].spec.resource.name < template.name);
        let namesakes = self.by_template[first..].iter().map(|&position| &self.bindings[position]);
        let mut namesakes = namesakes.take_while(|binding| binding.spec.resource.name == template.name);
        namesakes.find(|binding| is_it(binding))
    }
}

impl<'a> Ledger<'a> {
    /// `None` if no quota limits the namespace.
    pub fn open(cluster: &'a Cluster, namespace: &'a str, settings: &'a Settings) -> Result<Option<Self>> {
        let limits = limits::of_namespace(cluster, namespace)?;
        Ok((!limits.is_empty()).then(|| Self::with_limits(cluster, namespace, settings, limits)))
    }

    pub fn with_limits(
        cluster: &'a Cluster,
        namespace: &'a str,
        settings: &'a Settings,
        limits: Rc<Vec<Limit>>,
    ) -> Self {
        Self { cluster, namespace, limits, settings }
    }

    pub fn ceilings(&self) -> Result<Rc<Ceilings>> {
        let read = || if self.settings.charges_ceilings() { Ceilings::read(self) } else { Ok(Ceilings::default()) };
        self.cluster.remember(self.namespace, read)
    }

    pub fn stored(&self) -> Result<Rc<Stored>> {
        self.cluster.remember(self.namespace, || {
            let bindings = self.cluster.list(&BINDINGS, self.namespace)?;
            let key = |position: usize| (&bindings[position].spec.resource.name, &bindings[position].metadata.name);
            let mut by_template: Vec<usize> = (0..bindings.len()).collect();
            by_template.sort_by_key(|position| key(*position));
            Ok(Stored { bindings, by_template })
        })
    }

    /// What the stored bindings are charged together.
    pub fn sum_bindings(&self) -> Result<Amounts> {
        let ceilings = self.ceilings()?;
        let mut total = vec![Quantity::ZERO; self.limits.len()];
        for binding in self.stored()?.all() {
            let charge = Charge::scheduled(binding, ceilings.of(&binding.spec.resource))?;
            add(&mut total, self.limits.iter().map(|limit| charge.on(limit)));
        }
        Ok(total)
    }

    fn total(&self) -> Result<Rc<Total>> {
        self.cluster.remember(self.namespace, || self.sum_bindings().map(Total))
    }

    /// What the stored bindings are charged, without `binding`.
    pub fn total_without(&self, binding: Option<&Binding>) -> Result<Amounts> {
        let mut total = self.total()?.0.clone();
        if let Some(binding) = binding {
            let own = Charge::scheduled(binding, self.ceilings()?.of(&binding.spec.resource))?;
            total.iter_mut().zip(&*self.limits).for_each(|(sum, limit)| *sum = *sum - own.on(limit));
        }
        Ok(total)
    }

    /// Whether a Work may ask more than its binding is charged. Only then is the costly list read.
    pub fn works_may_differ(&self) -> Result<bool> {
        Ok(self.is_exceeded_by(&self.total()?.0) || overrides::can_resize(self.cluster, self.namespace)?)
    }

    pub fn is_exceeded_by(&self, usage: &[Quantity]) -> bool {
        self.limits.iter().zip(usage).any(|(limit, used)| *used > limit.amount)
    }

    /// The limits on which `change` grows and then does not fit.
    pub fn outgrown(&self, change: &Change) -> Result<Option<Breaches<'_>>> {
        self.breaches(change, |_, before, after| after > before)
    }

    /// The limits that are exceeded after `change`, of those that `is_judged` picks by the binding's
    /// own usage before and after.
    pub fn breaches(
        &self,
        change: &Change,
        is_judged: impl Fn(&Limit, Quantity, Quantity) -> bool,
    ) -> Result<Option<Breaches<'_>>> {
        let Change { binding, before, after } = change;
        if !self.limits.iter().any(|limit| is_judged(limit, before.on(limit), after.on(limit))) {
            return Ok(None);
        }
        let among = |others: Amounts, own: &dyn Fn(&Charge, &Limit) -> Quantity| {
            let judged = self
                .limits
                .iter()
                .zip(others)
                .filter(|(limit, _)| is_judged(limit, own(before, limit), own(after, limit)));
            Breaches::among(judged.map(|(limit, others)| (limit, others + own(after, limit))))
        };
        let stored = self.stored()?;
        let binding = binding.and_then(|binding| stored.version_of(binding));
        let by_bindings = among(self.total_without(binding)?, &|charge, limit| charge.on(limit));
        if by_bindings.is_some() || !self.works_may_differ()? {
            return Ok(by_bindings);
        }

        let dispatch = Dispatch::of(self)?;
        let ceilings = self.ceilings()?;
        let ceiling = binding.map_or(0, |binding| ceilings.of(&binding.spec.resource));
        let name = binding.map_or("", |binding| &binding.metadata.name);
        let granted = binding.map(|binding| Charge::scheduled(binding, ceiling)).transpose()?;
        // The binding's own Works will follow it, except for what overrides add to them.
        let with_overrides = |charge: &Charge, limit: &Limit| {
            let staying = dispatch
                .works_of(name)
                .iter()
                .filter(|work| limit.covers(&work.cluster) && charge.may_run_in(&work.cluster));
            let excess = staying.map(|work| {
                let charged = |charge: &Charge| charge.in_cluster(&work.cluster, &limit.resource);
                work.takes(&limit.resource, ceiling)
                    .above(charged(charge).max(granted.as_ref().map(charged).unwrap_or_default()))
            });
            charge.on(limit) + excess.sum()
        };
        Ok(among(dispatch.usage_without(name), &with_overrides))
    }
}
