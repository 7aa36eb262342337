//! What one pod costs. It follows Kubernetes 1.34: defaulting, then LimitRanger, then the quota evaluator.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::LimitRangeSpec;
use k8s_openapi::apimachinery::pkg::api::resource::Quantity as QuantityText;
use plimsoll_kit::{GroupKind, Quantity, Resources, Result};
use serde_json::Value;

use super::expression::items;
use super::objects::{Reading, count_of, volume_claim};
use crate::usage::{Usage, unstated_key};

/// The `resources` of a container, or of a whole pod.
#[derive(Clone, Debug, Default)]
pub struct Requirements {
    pub requests: Resources,
    pub limits: Resources,
}

impl Requirements {
    pub fn read(resources: &Value, reading: Reading) -> Result<Self> {
        Ok(Self { requests: reading.amounts(&resources["requests"])?, limits: reading.amounts(&resources["limits"])? })
    }

    /// Sets what is not stated.
    fn fill(&mut self, defaults: &Self) {
        fill(&mut self.requests, &defaults.requests);
        fill(&mut self.limits, &defaults.limits);
    }

    fn merge(&mut self, other: &Self, combine: fn(Quantity, Quantity) -> Quantity) {
        merge(&mut self.requests, &other.requests, combine);
        merge(&mut self.limits, &other.limits, combine);
    }
}

fn fill(amounts: &mut Resources, defaults: &Resources) {
    merge(amounts, defaults, |stated, _| stated);
}

fn merge(amounts: &mut Resources, others: &Resources, combine: fn(Quantity, Quantity) -> Quantity) {
    for (name, &other) in others {
        match amounts.get_mut(name) {
            Some(amount) => *amount = combine(*amount, other),
            None => drop(amounts.insert(name.clone(), other)),
        }
    }
}

fn sum(one: Quantity, other: Quantity) -> Quantity {
    one + other
}

/// What a namespace's LimitRanges give to a container that does not state it.
#[derive(Debug, Default)]
pub struct Defaults(Requirements);

impl Defaults {
    /// Kubernetes applies several LimitRanges in no fixed order, so the dearest default counts.
    pub fn of(limit_ranges: &[LimitRangeSpec]) -> Result<Self> {
        let mut dearest = Requirements::default();
        for item in limit_ranges.iter().flat_map(|range| &range.limits).filter(|item| item.type_ == "Container") {
            // The API server fills these in, but a file has not been there yet.
            let mut limits = parse(&item.default)?;
            fill(&mut limits, &parse(&item.max)?);
            let mut requests = parse(&item.default_request)?;
            fill(&mut requests, &limits);
            fill(&mut requests, &parse(&item.min)?);
            dearest.merge(&Requirements { requests, limits }, Quantity::max);
        }
        Ok(Self(dearest))
    }
}

fn parse(amounts: &Option<BTreeMap<String, QuantityText>>) -> Result<Resources> {
    amounts.iter().flatten().map(|(name, text)| Ok((name.clone(), text.0.parse()?))).collect()
}

#[derive(Clone, Debug, Default)]
pub struct Container {
    pub name: String,
    pub resources: Requirements,
    /// An init container that keeps running.
    is_sidecar: bool,
}

impl Container {
    pub fn read_all(list: &Value, reading: Reading) -> Result<Vec<Self>> {
        let read = |container: &Value| {
            Ok(Self {
                name: container["name"].as_str().unwrap_or_default().to_owned(),
                resources: Requirements::read(&container["resources"], reading)?,
                is_sidecar: container["restartPolicy"] == "Always",
            })
        };
        items(list).iter().map(read).collect()
    }
}

/// The fields of a pod that decide its price.
#[derive(Clone, Debug, Default)]
pub struct Pod {
    pub containers: Vec<Container>,
    pub init_containers: Vec<Container>,
    pod_level: Requirements,
    overhead: Resources,
    /// The claims that are created with it.
    claims: Usage,
}

impl Pod {
    pub fn read(spec: &Value, reading: Reading) -> Result<Self> {
        let mut claims = Usage::default();
        for volume in items(&spec["volumes"]) {
            if let Some(template) = volume["ephemeral"].get("volumeClaimTemplate") {
                claims += &count_of(GroupKind::new("", "PersistentVolumeClaim"));
                claims += &volume_claim(&template["metadata"], &template["spec"], reading)?;
            }
        }
        let from_templates =
            items(&spec["resourceClaims"]).iter().filter(|claim| claim["resourceClaimTemplateName"].is_string());
        for _ in from_templates {
            claims += &count_of(GroupKind::new("resource.k8s.io", "ResourceClaim"));
        }
        let mut pod_level = Requirements::read(&spec["resources"], reading)?;
        pod_level.requests.retain(|name, _| is_pod_level(name));
        pod_level.limits.retain(|name, _| is_pod_level(name));
        Ok(Self {
            containers: Container::read_all(&spec["containers"], reading)?,
            init_containers: Container::read_all(&spec["initContainers"], reading)?,
            pod_level,
            overhead: reading.amounts(&spec["overhead"])?,
            claims,
        })
    }

    /// Reads a pod template, a pod's spec, its only container, or that container's `resources`.
    pub fn read_template(template: &Value) -> Result<Self> {
        if template.is_null() || template.get("spec").is_some() {
            return Self::read(&template["spec"], Reading::Strict);
        }
        if template.get("containers").is_some() {
            return Self::read(template, Reading::Strict);
        }
        let resources = Requirements::read(template.get("resources").unwrap_or(template), Reading::Strict)?;
        Ok(Self { containers: vec![Container { resources, ..Container::default() }], ..Self::default() })
    }

    /// The `resources` of the container with this name, which is added if there is none.
    pub fn container(&mut self, name: &str) -> &mut Requirements {
        let index = self.containers.iter().position(|container| container.name == name).unwrap_or_else(|| {
            self.containers.push(Container { name: name.to_owned(), ..Container::default() });
            self.containers.len() - 1
        });
        &mut self.containers[index].resources
    }

    /// Lays `other` over this, container by container.
    pub fn overlay(&mut self, other: Self) {
        for (own, others) in
            [(&mut self.containers, other.containers), (&mut self.init_containers, other.init_containers)]
        {
            for mut container in others {
                match own.iter_mut().find(|known| known.name == container.name) {
                    Some(known) => {
                        container.resources.fill(&known.resources);
                        known.resources = container.resources;
                        known.is_sidecar |= container.is_sidecar;
                    }
                    None => own.push(container),
                }
            }
        }
        self.pod_level.merge(&other.pod_level, |_, newer| newer);
        merge(&mut self.overhead, &other.overhead, |_, newer| newer);
        self.claims += &other.claims;
    }

    pub fn price(self, defaults: &Defaults) -> Usage {
        let mut price = one_pod();
        price += &self.claims;
        price += &self.price_of_containers(defaults);
        price
    }

    pub fn price_of_containers(mut self, defaults: &Defaults) -> Usage {
        for resources in self.all_resources() {
            fill(&mut resources.requests, &resources.limits);
        }
        self.default_pod_level();
        for resources in self.all_resources() {
            resources.fill(&defaults.0);
        }

        let mut total = self.peak_of_containers();
        total.merge(&self.pod_level, |_, of_pod| of_pod);
        merge(&mut total.requests, &self.overhead, sum);
        let mut price = self.unstated();
        add_requests(&mut price, &total.requests);
        for (name, key) in
            [("cpu", "limits.cpu"), ("memory", "limits.memory"), ("ephemeral-storage", "limits.ephemeral-storage")]
        {
            // No limit stays no limit, whatever the overhead.
            if let Some(&limit) = total.limits.get(name).filter(|limit| **limit > Quantity::ZERO) {
                price.add(key, limit + self.overhead.get(name).copied().unwrap_or_default());
            }
        }
        price
    }

    fn all_resources(&mut self) -> impl Iterator<Item = &mut Requirements> {
        self.containers.iter_mut().chain(&mut self.init_containers).map(|container| &mut container.resources)
    }

    fn has_pod_level(&self) -> bool {
        !self.pod_level.requests.is_empty() || !self.pod_level.limits.is_empty()
    }

    /// A pod with limits of its own requests what its containers do, or else those limits.
    fn default_pod_level(&mut self) {
        if !self.has_pod_level() {
            return;
        }
        let Requirements { mut requests, mut limits } = self.peak_of_containers();
        limits.retain(|name, _| is_huge_pages(name) && !self.pod_level.requests.contains_key(name));
        fill(&mut self.pod_level.limits, &limits);
        if !self.pod_level.limits.is_empty() {
            requests.retain(|name, _| name == "cpu" || name == "memory");
            fill(&mut self.pod_level.requests, &requests);
            fill(&mut self.pod_level.requests, &self.pod_level.limits);
        }
    }

    /// The most that runs at once: all containers and sidecars, or an init container and the sidecars before it.
    fn peak_of_containers(&self) -> Requirements {
        let (mut running, mut peak) = (Requirements::default(), Requirements::default());
        for container in &self.init_containers {
            if container.is_sidecar {
                running.merge(&container.resources, sum);
            } else {
                let mut starting = running.clone();
                starting.merge(&container.resources, sum);
                peak.merge(&starting, Quantity::max);
            }
        }
        for container in &self.containers {
            running.merge(&container.resources, sum);
        }
        running.merge(&peak, Quantity::max);
        running
    }

    /// 1 for each key for which a quota would refuse the pod. Any pod-level resource excuses all containers.
    fn unstated(&self) -> Usage {
        let mut unstated = Usage::default();
        if self.has_pod_level() {
            return unstated;
        }
        for key in ["cpu", "memory", "limits.cpu", "limits.memory"] {
            let states_it = |container: &Container| match key.strip_prefix("limits.") {
                Some(name) => container.resources.limits.contains_key(name),
                None => container.resources.requests.contains_key(key),
            };
            if let Some(key) = unstated_key(key)
                && !self.containers.iter().chain(&self.init_containers).all(states_it)
            {
                unstated.add(key, Quantity::ONE);
            }
        }
        unstated
    }
}

/// One pod with these requests, for where a binding's figures are all that is known.
pub fn pod_from_requests(requests: &Resources) -> Usage {
    let mut price = one_pod();
    add_requests(&mut price, requests);
    price
}

fn one_pod() -> Usage {
    let mut pod = Usage::default();
    pod.add("pods", Quantity::ONE);
    pod.add("count/pods", Quantity::ONE);
    pod
}

fn add_requests(price: &mut Usage, requests: &Resources) {
    for (name, &amount) in requests {
        let is_extended = name.contains('/') && !name.contains("kubernetes.io/");
        if is_pod_level(name) || name == "ephemeral-storage" || is_extended {
            price.add(name, amount);
        }
    }
}

fn is_pod_level(resource: &str) -> bool {
    resource == "cpu" || resource == "memory" || is_huge_pages(resource)
}

fn is_huge_pages(resource: &str) -> bool {
    resource.starts_with("hugepages-")
}
