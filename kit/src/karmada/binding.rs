//! Karmada's bindings, and the links between a template, its binding and its Works.

use serde::Deserialize;

use crate::{Cluster, GroupKind, Metadata, Raw, Reference, Resource, Resources, Result, Source, kinds};

/// Whether a propagation policy has claimed the template.
pub fn is_claimed(template: &Metadata) -> bool {
    let labels = &template.labels;
    labels.has("propagationpolicy.karmada.io/permanent-id")
        || labels.has("clusterpropagationpolicy.karmada.io/permanent-id")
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
    "status.aggregatedStatus.status.conditions.status",
    "status.aggregatedStatus.status.conditions.type",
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
    placement: Option<Placement>,
}

impl BindingSpec {
    /// Whether `replicas` is split over the clusters, and not run in each.
    pub fn is_divided(&self) -> bool {
        let scheduling = self.placement.as_ref().and_then(|placement| placement.replica_scheduling.as_ref());
        scheduling.is_some_and(|scheduling| scheduling.replica_scheduling_type == SchedulingType::Divided)
    }

    /// Whether a Divided count is packed into as few clusters as can hold it.
    pub fn is_aggregated(&self) -> bool {
        let scheduling = self.placement.as_ref().and_then(|placement| placement.replica_scheduling.as_ref());
        scheduling.is_some_and(|scheduling| scheduling.replica_division_preference == "Aggregated")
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
}

/// An entry of `requiredBy`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Dependent {
    /// Where the dependent runs.
    pub clusters: Vec<Target>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Placement {
    replica_scheduling: Option<ReplicaScheduling>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ReplicaScheduling {
    replica_scheduling_type: SchedulingType,
    replica_division_preference: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
enum SchedulingType {
    Duplicated,
    #[default]
    Divided,
}

/// The `status` of a Job's or an HPA's binding. Other kinds report in shapes of their own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BindingStatus {
    /// What each member reports.
    pub aggregated_status: Vec<Report>,
}

/// What one member reports.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Report {
    /// The member.
    pub cluster_name: String,
    /// The object's `status` there.
    pub status: MemberStatus,
}

/// The `status` of a Job or an HPA in a member.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MemberStatus {
    /// The replicas that an HPA sees.
    pub current_replicas: u32,
    /// The replicas that an HPA wants.
    pub desired_replicas: u32,
    conditions: Vec<Condition>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Condition {
    r#type: String,
    status: String,
}

impl Binding {
    /// The clusters in which a Job has completed or failed.
    pub fn finished_clusters(&self) -> Result<Vec<String>> {
        if self.spec.resource.group_kind() != kinds::JOB {
            return Ok(Vec::new());
        }
        let ends =
            |condition: &Condition| matches!(&*condition.r#type, "Complete" | "Failed") && condition.status == "True";
        let reports = self.status.read::<BindingStatus>()?.aggregated_status.into_iter();
        Ok(reports
            .filter(|report| report.status.conditions.iter().any(ends))
            .map(|report| report.cluster_name)
            .collect())
    }
}
