//! Member clusters.

use serde::Deserialize;

use crate::{Resource, Source};

/// Karmada's Cluster: one member of the fleet.
pub type MemberCluster = Resource<ClusterSpec, ClusterStatus>;

/// The members.
pub const CLUSTERS: Source<MemberCluster> = Source::new(
    "cluster.karmada.io/v1alpha1",
    "Cluster",
    &[
        "spec.provider",
        "spec.region",
        "spec.taints",
        "spec.zones",
        "status.conditions.status",
        "status.conditions.type",
        "status.nodeSummary.totalNum",
    ],
);

/// The `spec` of a [`MemberCluster`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct ClusterSpec {
    pub(super) provider: String,
    pub(super) region: String,
    pub(super) zones: Vec<String>,
    taints: Vec<Taint>,
}

/// The `status` of a [`MemberCluster`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ClusterStatus {
    conditions: Vec<Condition>,
    node_summary: Option<NodeSummary>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Condition {
    r#type: String,
    status: String,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct NodeSummary {
    total_num: u32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Taint {
    key: String,
    value: String,
    effect: String,
}

/// An entry of a placement's `clusterTolerations`. An empty key or effect stands for any.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct Toleration {
    key: String,
    operator: String,
    value: String,
    effect: String,
}

impl Toleration {
    fn tolerates(&self, taint: &Taint) -> bool {
        (self.effect.is_empty() || self.effect == taint.effect)
            && (self.key.is_empty() || self.key == taint.key)
            && (self.operator == "Exists" || self.value == taint.value)
    }
}

impl MemberCluster {
    /// A stand-in for a cluster of which only the name is known: ready, with one node and no labels.
    pub fn named(name: impl Into<String>) -> Self {
        let mut cluster = Self::default();
        cluster.metadata.name = name.into();
        cluster
    }

    /// Whether it is Ready. One that reports nothing, as in a file written by hand, counts as ready.
    pub fn is_ready(&self) -> bool {
        self.readiness() == "True"
    }

    /// How many nodes it has, or one if it has not said.
    pub fn nodes(&self) -> u32 {
        self.status.node_summary.as_ref().map_or(1, |summary| summary.total_num)
    }

    /// Whether its taints let in a newcomer with these tolerations.
    pub(super) fn admits(&self, tolerations: &[Toleration]) -> bool {
        let readiness_taint = self.readiness_taint();
        let taints = self.spec.taints.iter().chain(&readiness_taint);
        taints
            .filter(|taint| matches!(&*taint.effect, "NoSchedule" | "NoExecute"))
            .all(|taint| tolerations.iter().any(|toleration| toleration.tolerates(taint)))
    }

    fn readiness(&self) -> &str {
        let ready = self.status.conditions.iter().find(|condition| condition.r#type == "Ready");
        ready.map_or("True", |condition| &condition.status)
    }

    /// The scheduler reads only taints. Karmada adds this one a moment after the condition changes.
    fn readiness_taint(&self) -> Option<Taint> {
        let key = match self.readiness() {
            "True" => return None,
            "False" => "cluster.karmada.io/not-ready",
            _ => "cluster.karmada.io/unreachable",
        };
        Some(Taint { key: key.to_owned(), value: String::new(), effect: "NoSchedule".to_owned() })
    }
}
