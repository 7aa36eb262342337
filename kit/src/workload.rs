//! A workload's scale, and its pods' requests as Karmada reads them.

use serde::Deserialize;

use crate::{Quantity, Resource, Resources};

/// The object of a write to `/scale`.
pub type Scale = Resource<ScaleSpec>;

/// The `spec` of a [`Scale`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ScaleSpec {
    /// Left out when it is 0.
    pub replicas: u32,
}

/// The fields of a pod that decide its footprint.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PodSpec {
    containers: Vec<Container>,
    init_containers: Vec<Container>,
    overhead: Resources,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Container {
    resources: Requirements,
}

/// A container's `resources`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Requirements {
    /// `requests`, as written.
    pub requests: Resources,
    /// `limits`.
    pub limits: Resources,
}

impl Requirements {
    /// The requests that take effect: a limit stands in for a missing one.
    pub fn effective_requests(&self) -> impl Iterator<Item = (&String, &Quantity)> {
        let implied = self.limits.iter().filter(|(name, _)| !self.requests.contains_key(*name));
        self.requests.iter().chain(implied)
    }

    /// The request for one resource that takes effect; zero if there is none.
    pub fn request(&self, resource: &str) -> Quantity {
        self.requests.get(resource).or(self.limits.get(resource)).copied().unwrap_or_default()
    }
}

impl PodSpec {
    /// What one pod requests by Karmada's formula, which is what its binding will say: the larger of
    /// all containers and any one init container, plus overhead. Unlike Kubernetes, Karmada takes a
    /// sidecar for a plain init container and ignores pod-level resources.
    pub fn footprint(&self) -> Resources {
        let mut total = Resources::new();
        let mut merge = |(name, amount): (&String, &Quantity), combine: fn(Quantity, Quantity) -> Quantity| {
            let step = if name == "cpu" { Quantity::MILLI } else { Quantity::ONE };
            let entry = total.entry(name.clone()).or_default();
            *entry = combine(*entry, amount.round_up(step).max(Quantity::ZERO));
        };
        requests_of(&self.containers).for_each(|request| merge(request, |sum, more| sum + more));
        requests_of(&self.init_containers).for_each(|request| merge(request, Quantity::max));
        self.overhead.iter().for_each(|request| merge(request, |sum, more| sum + more));
        total
    }
}

fn requests_of(containers: &[Container]) -> impl Iterator<Item = (&String, &Quantity)> {
    containers.iter().flat_map(|container| container.resources.effective_requests())
}
