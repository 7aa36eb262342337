//! Karmada's bindings, and the links between a template, its binding and its Works.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Placement, Tiebreak, divide};
use crate::{Cluster, GroupKind, Metadata, Raw, Reference, Resource, Resources, Result, Source};

/// Whether a propagation policy has claimed the template.
pub fn is_claimed(template: &Metadata) -> bool {
    claim_id(template).is_some()
}

/// The id of the policy that has claimed a template, which its binding carries too.
pub fn claim_id(object: &Metadata) -> Option<&str> {
    let labels = &object.labels;
    labels
        .get("propagationpolicy.karmada.io/permanent-id")
        .or(labels.get("clusterpropagationpolicy.karmada.io/permanent-id"))
}

/// The namespace and name of the ResourceBinding that a Work was made from.
pub fn binding_of_work(work: &Metadata) -> Option<(String, String)> {
    let annotations = &work.annotations;
    let namespace = annotations.get("resourcebinding.karmada.io/namespace")?;
    Some((namespace.to_owned(), annotations.get("resourcebinding.karmada.io/name")?.to_owned()))
}

/// The binding of a template, read live.
pub fn binding_of_template(cluster: &Cluster, kind: GroupKind, namespace: &str, name: &str) -> Result<Option<Binding>> {
    let binding = cluster.get(&BINDINGS, namespace, &super::binding_name(kind.kind, name))?;
    Ok(binding.filter(|binding| binding.spec.resource.is(kind, name)))
}

/// A ResourceBinding or ClusterResourceBinding.
pub type Binding = Resource<BindingSpec, Raw>;

const FIELDS: &[&str] = &[
    "spec.clusters",
    "spec.components.replicaRequirements.resourceRequest",
    "spec.components.replicas",
    "spec.conflictResolution",
    "spec.failover",
    "spec.gracefulEvictionTasks.clustersBeforeFailover",
    "spec.gracefulEvictionTasks.fromCluster",
    "spec.gracefulEvictionTasks.replicas",
    "spec.placement.replicaScheduling.replicaDivisionPreference",
    "spec.placement.replicaScheduling.replicaSchedulingType",
    "spec.preserveResourcesOnDeletion",
    "spec.replicaRequirements.resourceRequest",
    "spec.replicas",
    "spec.requiredBy.clusters",
    "spec.resource.apiVersion",
    "spec.resource.kind",
    "spec.resource.name",
    "status.aggregatedStatus.clusterName",
    "status.aggregatedStatus.status.currentReplicas",
    "status.aggregatedStatus.status.desiredReplicas",
];
/// ResourceBindings.
pub const BINDINGS: Source<Binding> = Source::new("work.karmada.io/v1alpha2", "ResourceBinding", FIELDS);
/// ClusterResourceBindings.
pub const CLUSTER_BINDINGS: Source<Binding> = Source::new("work.karmada.io/v1alpha2", "ClusterResourceBinding", FIELDS);

/// The `spec` of a [`Binding`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BindingSpec {
    /// The template.
    pub resource: Reference,
    /// What the template asks for; the scheduler follows in `clusters`.
    pub replicas: u32,
    /// Absent if the template runs no pods, or its pods ask for nothing.
    pub replica_requirements: Option<ReplicaRequirements>,
    /// For a template with several kinds of pod, in place of the two fields above.
    pub components: Vec<Component>,
    /// Where the scheduler has placed it.
    pub clusters: Vec<Target>,
    /// Clusters that it was evicted from. A task outlives the new placement.
    pub graceful_eviction_tasks: Vec<Eviction>,
    /// The bindings that it follows as a dependency.
    pub required_by: Vec<Dependent>,
    /// Whether members keep the object when its Work goes.
    pub preserve_resources_on_deletion: Option<bool>,
    /// What happens to an object that a member already has.
    pub conflict_resolution: ConflictResolution,
    /// When Karmada evicts it from a cluster.
    pub failover: Failover,
    /// Where it may go. Absent if it only follows the workloads that need it.
    pub placement: Option<Placement>,
    suspension: Suspension,
}

impl BindingSpec {
    /// Whether `replicas` is split over the clusters, and not run in each.
    pub fn is_divided(&self) -> bool {
        self.placement.as_ref().is_some_and(Placement::is_divided)
    }

    /// Whether a Divided count is packed into as few clusters as can hold it.
    pub fn is_aggregated(&self) -> bool {
        self.placement.as_ref().is_some_and(Placement::is_aggregated)
    }

    /// Whether it is Divided and has replicas to divide. Anything else goes whole to each cluster.
    pub fn is_split(&self) -> bool {
        self.is_divided() && self.replicas > 0
    }

    /// Whether Karmada knows it to run pods. Only then does a Work get its cluster's share of the replicas.
    pub fn is_workload(&self) -> bool {
        self.replicas > 0 || self.replica_requirements.is_some() || !self.components.is_empty()
    }

    /// Whether no policy propagates the template, only the workloads that need it.
    pub fn is_only_a_dependency(&self) -> bool {
        !self.required_by.is_empty() && self.placement.is_none() && self.clusters.is_empty()
    }

    /// Whether it neither asks for a replica nor has one scheduled.
    pub fn is_stopped(&self) -> bool {
        self.replicas == 0 && self.placed() == 0
    }

    /// Whether `cluster` is among its clusters, with or without replicas.
    pub fn is_in(&self, cluster: &str) -> bool {
        self.clusters.iter().any(|target| target.name == cluster)
    }

    /// Whether a task still records its eviction from `cluster`.
    pub fn is_evicted_from(&self, cluster: &str) -> bool {
        self.graceful_eviction_tasks.iter().any(|task| task.from_cluster == cluster)
    }

    /// Whether an evicted copy runs on in `cluster` until a user ends it.
    pub fn keeps_copy_in(&self, cluster: &str) -> bool {
        self.graceful_eviction_tasks.iter().any(|task| task.from_cluster == cluster && task.keeps_copy())
    }

    /// Whether the copy in `cluster` runs only until a failover has replaced it.
    pub fn is_handing_over(&self, cluster: &str) -> bool {
        self.is_evicted_from(cluster) && !self.keeps_copy_in(cluster) && !self.sends_to(cluster)
    }

    /// Whether `cluster` keeps what it has, whatever its Work says.
    pub fn is_suspended_in(&self, cluster: &str) -> bool {
        let Suspension { dispatching, dispatching_on_clusters } = &self.suspension;
        *dispatching || dispatching_on_clusters.cluster_names.iter().any(|name| name == cluster)
    }

    /// Where the workloads that need it run. A cluster may come twice.
    pub fn dependents_clusters(&self) -> impl Iterator<Item = &Target> {
        self.required_by.iter().flat_map(|dependent| &dependent.clusters)
    }

    /// The clusters that get a Work: its own, and those of the workloads that need it.
    pub fn targets(&self) -> Vec<&Target> {
        let mut targets: Vec<_> = self.clusters.iter().chain(self.dependents_clusters()).collect();
        targets.sort_by_key(|target| &target.name);
        targets.dedup_by_key(|target| &target.name);
        targets
    }

    /// Whether `cluster` gets a Work.
    pub fn sends_to(&self, cluster: &str) -> bool {
        self.clusters.iter().chain(self.dependents_clusters()).any(|target| target.name == cluster)
    }

    /// The replicas in each of its own clusters.
    pub fn shares(&self) -> BTreeMap<&str, u32> {
        self.clusters.iter().map(|target| (&*target.name, target.replicas)).collect()
    }

    /// Whether these are its clusters and their replicas, in any order.
    pub fn is_placed_at(&self, clusters: &[Target]) -> bool {
        self.shares() == clusters.iter().map(|target| (&*target.name, target.replicas)).collect()
    }

    /// Whether it has a cluster that `old` has not, or more replicas in one.
    pub fn gains_on(&self, old: &Self) -> bool {
        let had = old.shares();
        self.clusters.iter().any(|target| had.get(&*target.name).is_none_or(|had| target.replicas > *had))
    }

    /// The count that its placement carries out: the sum if it is Divided, or else each cluster's.
    pub fn placed_count(&self) -> u64 {
        if self.is_divided() {
            self.placed()
        } else {
            self.clusters.iter().map(|target| u64::from(target.replicas)).max().unwrap_or(0)
        }
    }

    /// Its count in the clusters that it has, in their present proportions.
    pub fn spread_as_now(&self) -> Vec<Target> {
        if !self.is_divided() {
            return self.clusters.iter().map(|target| Target { replicas: self.replicas, ..target.clone() }).collect();
        }
        if self.placed() == u64::from(self.replicas) {
            return self.clusters.clone();
        }
        let weights: Vec<_> =
            self.clusters.iter().map(|target| (&*target.name, u64::from(target.replicas.max(1)))).collect();
        divide(self.replicas, &weights, Tiebreak::default()).shares
    }

    /// The replicas scheduled over all clusters.
    pub fn placed(&self) -> u64 {
        self.clusters.iter().map(|target| u64::from(target.replicas)).sum()
    }
}

/// `conflictResolution`, of a binding or a propagation policy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub enum ConflictResolution {
    /// Take the member's object over.
    Overwrite,
    /// Leave it, unless the template's annotation says otherwise.
    #[default]
    #[serde(other)]
    Abort,
}

/// `failover`, of a binding or a propagation policy.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Failover {
    application: Option<crate::Unread>,
    cluster: Option<crate::Unread>,
}

impl Failover {
    /// Whether it asks for either kind of failover.
    pub fn is_on(&self) -> bool {
        self.application.is_some() || self.cluster.is_some()
    }
}

/// What one replica needs.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ReplicaRequirements {
    /// Its footprint.
    pub resource_request: Resources,
}

/// One kind of pod of a template.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Component {
    /// How many run in each cluster.
    pub replicas: u32,
    /// What each needs.
    pub replica_requirements: ReplicaRequirements,
}

/// A cluster's share of a binding.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
#[serde(default)]
pub struct Target {
    /// The cluster.
    pub name: String,
    /// The replicas there.
    pub replicas: u32,
}

/// An entry of `gracefulEvictionTasks`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Eviction {
    /// The cluster that was left.
    pub from_cluster: String,
    /// The replicas that it had.
    pub replicas: Option<u32>,
    /// Recorded only by application failover.
    pub clusters_before_failover: Vec<String>,
    purge_mode: String,
    suppress_deletion: Option<bool>,
}

impl Eviction {
    /// The share that was evicted.
    pub fn target(&self) -> Target {
        Target { name: self.from_cluster.clone(), replicas: self.replicas.unwrap_or(0) }
    }

    /// Whether the evicted copy is deleted before the next one starts.
    pub fn purges_at_once(&self) -> bool {
        matches!(&*self.purge_mode, "Directly" | "Immediately")
    }

    /// Whether the evicted copy runs on until a user ends the task, as under `purgeMode: Never`.
    pub fn keeps_copy(&self) -> bool {
        self.suppress_deletion.unwrap_or(self.purge_mode == "Never")
    }
}

/// An entry of `requiredBy`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Dependent {
    /// Where the dependent runs.
    pub clusters: Vec<Target>,
}

/// Which of Karmada's steps wait.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Suspension {
    dispatching: bool,
    dispatching_on_clusters: SuspendedClusters,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SuspendedClusters {
    cluster_names: Vec<String>,
}
