//! The most replicas that HPAs in the members may give a workload in each cluster.

use std::rc::Rc;

use plimsoll_kit::autoscaler::{Autoscaler, Autoscalers, HPAS};
use plimsoll_kit::{Reference, Result, karmada, kinds};

use crate::ledger::{Ledger, Stored};

#[derive(Default)]
pub struct Ceilings {
    hpas: Option<Rc<Autoscalers>>,
    /// Read only if some HPA is not claimed.
    bindings: Option<Rc<Stored>>,
}

impl Ceilings {
    pub fn read(ledger: &Ledger) -> Result<Self> {
        let hpas = Autoscalers::of(ledger.cluster, &HPAS, ledger.namespace)?;
        let has_unclaimed = hpas.all().iter().any(|hpa| !karmada::is_claimed(&hpa.metadata));
        Ok(Self { hpas: Some(hpas), bindings: has_unclaimed.then(|| ledger.stored()).transpose()? })
    }

    pub fn of(&self, template: &Reference) -> u64 {
        self.without(None, template)
    }

    /// The ceiling from all HPAs but the one called `excluded`.
    pub fn without(&self, excluded: Option<&str>, template: &Reference) -> u64 {
        let hpas = self.hpas.iter().flat_map(|hpas| hpas.targeting(template));
        let counted = hpas.filter(|hpa| Some(&*hpa.metadata.name) != excluded && self.is_in_members(hpa));
        counted.map(|hpa| hpa.spec.max_replicas.into()).max().unwrap_or(0)
    }

    /// Deleting a propagation policy takes its claims, and leaves what it placed running.
    fn is_in_members(&self, hpa: &Autoscaler) -> bool {
        let is_placed = |bindings: &Rc<Stored>| {
            let binding = bindings.of_template(&Reference::to(kinds::HPA, &hpa.metadata.name));
            binding.is_some_and(|binding| !binding.spec.clusters.is_empty())
        };
        karmada::is_claimed(&hpa.metadata) || self.bindings.as_ref().is_some_and(is_placed)
    }
}
