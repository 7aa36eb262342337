//! Where a policy allows a template to go, and how its replicas are shared out.

use serde::Deserialize;

use super::member::{MemberCluster, Toleration};
use super::selector::{ClusterAffinity, field};

/// The `placement` of a propagation policy or a binding.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Placement {
    cluster_affinity: ClusterAffinity,
    cluster_affinities: Vec<ClusterAffinity>,
    cluster_tolerations: Vec<Toleration>,
    spread_constraints: Vec<SpreadConstraint>,
    replica_scheduling: Option<ReplicaScheduling>,
}

/// Over how many clusters or regions to spread.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SpreadConstraint {
    spread_by_field: Option<String>,
    spread_by_label: Option<String>,
    min_groups: usize,
    /// Karmada takes a missing maximum for 0, and then schedules nothing.
    pub(super) max_groups: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ReplicaScheduling {
    replica_scheduling_type: SchedulingType,
    replica_division_preference: DivisionPreference,
    weight_preference: Option<WeightPreference>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
enum SchedulingType {
    Duplicated,
    #[default]
    Divided,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
enum DivisionPreference {
    Aggregated,
    #[default]
    Weighted,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WeightPreference {
    static_weight_list: Vec<StaticWeight>,
    dynamic_weight: Option<String>,
}

/// An entry of `staticWeightList`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct StaticWeight {
    pub(super) target_cluster: ClusterAffinity,
    pub(super) weight: u64,
}

/// How replicas are shared among the chosen clusters.
#[derive(Clone, Copy)]
pub(super) enum Strategy<'a> {
    /// Each runs them all.
    Duplicated,
    /// By these weights; equally if none applies.
    StaticWeights(&'a [StaticWeight]),
    /// By the room that each has.
    DynamicWeights,
    /// In as few as have room.
    Aggregated,
}

impl Placement {
    /// Whether the replicas are split over the clusters, and not run in each.
    pub fn is_divided(&self) -> bool {
        !matches!(self.strategy(), Strategy::Duplicated)
    }

    /// Whether a Divided count is packed into as few clusters as can hold it.
    pub fn is_aggregated(&self) -> bool {
        matches!(self.strategy(), Strategy::Aggregated)
    }

    /// The clusters that its affinities and weights list by name.
    pub fn named_clusters(&self) -> impl Iterator<Item = &str> {
        let weights = if let Strategy::StaticWeights(list) = self.strategy() { list } else { &[] };
        let affinities = self.affinities().iter().chain(weights.iter().map(|weight| &weight.target_cluster));
        affinities.flat_map(|affinity| &affinity.cluster_names).map(String::as_str)
    }

    pub(super) fn strategy(&self) -> Strategy<'_> {
        let Some(scheduling) = &self.replica_scheduling else { return Strategy::Duplicated };
        match (
            scheduling.replica_scheduling_type,
            scheduling.replica_division_preference,
            &scheduling.weight_preference,
        ) {
            (SchedulingType::Duplicated, ..) => Strategy::Duplicated,
            (_, DivisionPreference::Aggregated, _) => Strategy::Aggregated,
            (.., Some(weights)) if weights.dynamic_weight.is_some() => Strategy::DynamicWeights,
            (.., Some(weights)) => Strategy::StaticWeights(&weights.static_weight_list),
            (.., None) => Strategy::StaticWeights(&[]),
        }
    }

    /// The sets of clusters to try, in order. There is at least one.
    pub(super) fn affinities(&self) -> &[ClusterAffinity] {
        if self.cluster_affinities.is_empty() {
            std::slice::from_ref(&self.cluster_affinity)
        } else {
            &self.cluster_affinities
        }
    }

    /// Whether its tolerations let it into a cluster that it is not in yet.
    pub(super) fn tolerates(&self, cluster: &MemberCluster) -> bool {
        cluster.admits(&self.cluster_tolerations)
    }

    /// Whether the cluster says which provider, region or zone it is in, as far as the placement spreads over those.
    pub(super) fn can_spread_to(&self, cluster: &MemberCluster) -> bool {
        let mut keys = self.spread_constraints.iter().filter_map(SpreadConstraint::field);
        keys.all(|key| key == "cluster" || !field(cluster, key).is_empty())
    }

    /// Whether spread constraints narrow the choice. Static weights overrule them.
    pub(super) fn is_spread(&self) -> bool {
        !self.spread_constraints.is_empty() && !matches!(self.strategy(), Strategy::StaticWeights(_))
    }

    /// The constraint on `cluster` or `region`.
    pub(super) fn spread_by(&self, key: &str) -> Option<&SpreadConstraint> {
        self.spread_constraints.iter().find(|constraint| constraint.field() == Some(key))
    }
}

impl SpreadConstraint {
    pub(super) fn min_groups(&self) -> usize {
        self.min_groups.max(1)
    }

    fn field(&self) -> Option<&str> {
        match (&self.spread_by_field, &self.spread_by_label) {
            (None, None) => Some("cluster"),
            (field, _) => field.as_deref(),
        }
    }
}
