//! The pods of one component: those that it has, and the size that they have with `hpa` on.

use plimsoll_kit::workload::Requirements;
use plimsoll_kit::{Cluster, Quantity, Resource, Result, Source};
use serde::Deserialize;

use crate::component::Component;
use crate::limit_range::ContainerDefaults;
use crate::pod::Pod;

type Deployment = Resource<DeploymentSpec, DeploymentStatus>;

const DEPLOYMENTS: Source<Deployment> = Source::new(
    "apps/v1",
    "Deployment",
    &[
        "spec.replicas",
        "spec.template.spec.containers.resources",
        "status.observedGeneration",
        "status.replicas",
        "status.updatedReplicas",
    ],
);

#[derive(Default, Deserialize)]
#[serde(default)]
struct DeploymentSpec {
    replicas: Option<u32>,
    template: Resource<PodSpec>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PodSpec {
    containers: Vec<Container>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Container {
    resources: Requirements,
}

/// Kubernetes leaves a count out at 0.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DeploymentStatus {
    observed_generation: Option<i64>,
    replicas: Option<u32>,
    updated_replicas: u32,
}

pub struct Pool<'a> {
    /// One pod with `hpa` on.
    pub pod: Pod<'a>,
    pub running: u32,
    /// One pod of the Deployment's present template, if it has containers.
    current: Option<Pod<'a>>,
    /// How many of those running a rollout has yet to replace.
    outdated: u32,
    without_hpa: Pod<'a>,
}

impl<'a> Pool<'a> {
    pub fn read(
        component: &Component<'a>,
        defaults: &ContainerDefaults,
        cluster: &Cluster,
        namespace: &str,
    ) -> Result<Self> {
        let pod = |containers: &[Requirements]| component.pod(containers, defaults);
        let deployment = cluster.get(&DEPLOYMENTS, namespace, &component.deployment)?;
        let (running, outdated) = deployment.as_ref().map_or((0, 0), running_and_outdated);
        let containers = deployment.unwrap_or_default().spec.template.spec.containers;
        let containers: Vec<_> = containers.into_iter().map(|container| container.resources).collect();
        Ok(Self {
            pod: pod(&[component.resources()?]),
            running,
            current: (!containers.is_empty()).then(|| pod(&containers)),
            outdated,
            without_hpa: pod(&[component.role.resources_without_hpa()?]),
        })
    }

    /// What the running pods count under a key of a quota. The operator creates an HPA just after it has enlarged the
    /// template, so an outdated pod is taken to have its default size without `hpa`. `None` if there is no template.
    pub fn present_charge(&self, key: &str) -> Option<Quantity> {
        let current = self.current.as_ref()?;
        let outdated = self.without_hpa.charge(key).min(current.charge(key));
        Some(current.charge(key) * (self.running - self.outdated).into() + outdated * self.outdated.into())
    }
}

/// A quota's usage counts the pods that exist. Those that are wanted stand in only until a status is reported.
fn running_and_outdated(Resource { metadata, spec, status }: &Deployment) -> (u32, u32) {
    let running = status.replicas.unwrap_or(0);
    match status.observed_generation {
        None => (status.replicas.or(spec.replicas).unwrap_or(1), 0),
        Some(observed) if observed < metadata.generation => (running, running),
        Some(_) => (running, running.saturating_sub(status.updated_replicas)),
    }
}
