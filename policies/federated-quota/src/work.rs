//! What a Work asks of its cluster.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::autoscaler::AutoscalerSpec;
use plimsoll_kit::workload::{PodSpec, WorkloadSpec};
use plimsoll_kit::{Cluster, GroupKind, Quantity, Raw, Resource, Resources, Result, Source, karmada, kinds};
use serde::Deserialize;

use crate::charge::Replica;
use crate::limits::PODS;

/// The `spec` is lazy, so that one unreadable Work fails only its own namespace.
pub type Work = Resource<Raw>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WorkSpec {
    workload: Workload,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Workload {
    manifests: Vec<Manifest>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Manifest {
    api_version: String,
    kind: String,
    spec: Raw,
}

const WORKS: Source<Work> = Source::new(
    "work.karmada.io/v1alpha1",
    "Work",
    &[
        "spec.workload.manifests.apiVersion",
        "spec.workload.manifests.kind",
        "spec.workload.manifests.spec.completions",
        "spec.workload.manifests.spec.containers.resources",
        "spec.workload.manifests.spec.initContainers.resources",
        "spec.workload.manifests.spec.overhead",
        "spec.workload.manifests.spec.parallelism",
        "spec.workload.manifests.spec.replicas",
        "spec.workload.manifests.spec.template.spec.containers.resources",
        "spec.workload.manifests.spec.template.spec.initContainers.resources",
        "spec.workload.manifests.spec.template.spec.overhead",
    ],
);

/// Whether Karmada takes the kind's charge from a plain pod template, as this policy can.
pub fn is_measurable(kind: GroupKind) -> bool {
    matches!(kind, kinds::DEPLOYMENT | kinds::STATEFUL_SET | kinds::REPLICA_SET | kinds::JOB | kinds::POD)
        || kind.group == "apps.kruise.io" && matches!(kind.kind, "CloneSet" | "StatefulSet")
}

/// The pods of one Work.
#[derive(Clone, Default)]
pub struct Ask {
    pub cluster: String,
    /// A count and a footprint for each measurable manifest.
    pods: Vec<(u64, Resources)>,
    /// Whether it holds a custom kind, which only its binding can put a price on.
    pub is_opaque: bool,
    /// The HPA that it holds. The list of Works leaves its fields out.
    pub autoscaler: Option<AutoscalerSpec>,
}

impl Ask {
    pub fn of(work: &Work, namespace: &str) -> Result<Self> {
        let cluster = namespace.strip_prefix("karmada-es-").unwrap_or(namespace).to_owned();
        let mut ask = Self { cluster, ..Self::default() };
        let read = ask.add_manifests(&work.spec);
        read.map(|()| ask).map_err(|failure| failure.reading(format_args!("Work {namespace}/{}", work.metadata.name)))
    }

    fn add_manifests(&mut self, spec: &Raw) -> Result<()> {
        for manifest in spec.read::<WorkSpec>()?.workload.manifests {
            match GroupKind::of(&manifest.api_version, &manifest.kind) {
                kinds::POD => self.pods.push((1, manifest.spec.at::<PodSpec>(&[])?.footprint())),
                kinds::HPA => self.autoscaler = Some(manifest.spec.at(&[])?),
                kind if is_measurable(kind) => {
                    let spec = manifest.spec.read::<WorkloadSpec>()?;
                    self.pods.push((spec.pods().into(), spec.pod().footprint()));
                }
                kind => self.is_opaque |= !kind.is_built_in(),
            }
        }
        Ok(())
    }

    /// What its pods take, were there at least `ceiling` of them.
    pub fn takes(&self, resource: &str, ceiling: u64) -> Quantity {
        // An HPA leaves a workload at 0 alone.
        let running = self.pods.iter().filter(|(count, _)| *count > 0);
        running.map(|(count, footprint)| Replica::Pod(footprint).takes(resource) * ceiling.max(*count)).sum()
    }

    pub fn pod_count(&self) -> u64 {
        self.pods.iter().map(|(count, _)| count).sum()
    }

    /// Whether it takes more of any resource than `before`.
    pub fn outgrows(&self, before: &Self) -> bool {
        let mut resources =
            self.pods.iter().flat_map(|(_, footprint)| footprint.keys()).map(String::as_str).chain([PODS]);
        resources.any(|resource| self.takes(resource, 0) > before.takes(resource, 0))
    }
}

/// What the stored Works of a namespace's bindings ask, by binding name.
///
/// A Work being deleted does not count: in a cluster that is gone it would hold its room for ever.
pub fn stored(cluster: &Cluster, namespace: &str) -> Result<BTreeMap<String, Vec<Ask>>> {
    // Works live in their clusters' namespaces, so they can only be listed fleet-wide.
    let works = cluster.list_all(&WORKS)?;
    let by_namespace: Rc<BTreeMap<String, Vec<(String, usize)>>> = cluster.remember("works", || {
        let mut index = BTreeMap::<_, Vec<_>>::new();
        for (position, work) in works.iter().enumerate().filter(|(_, work)| !work.metadata.is_being_deleted()) {
            if let Some((namespace, binding)) = karmada::binding_of_work(&work.metadata) {
                index.entry(namespace).or_default().push((binding, position));
            }
        }
        Ok(index)
    })?;
    let mut asks = BTreeMap::<_, Vec<_>>::new();
    for (binding, position) in by_namespace.get(namespace).into_iter().flatten() {
        let work = &works[*position];
        asks.entry(binding.clone()).or_default().push(Ask::of(work, &work.metadata.namespace)?);
    }
    Ok(asks)
}
