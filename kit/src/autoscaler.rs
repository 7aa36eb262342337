//! Autoscalers, and what they scale.

use std::rc::Rc;

use serde::{Deserialize, Deserializer};

use crate::{Cluster, Raw, Reference, Resource, Result, Source, kinds};

/// A HorizontalPodAutoscaler, a KEDA ScaledObject, a FederatedHPA or a CronFederatedHPA.
pub type Autoscaler = Resource<AutoscalerSpec, Raw>;

const KEDA_DEFAULT_MAXIMUM: u32 = 100;

/// The `spec` of an [`Autoscaler`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AutoscalerSpec {
    /// What is scaled. Compare it with [`Self::scales`].
    #[serde(rename = "scaleTargetRef", deserialize_with = "target")]
    pub target: Reference,
    max_replicas: u32,
    /// Of an HPA or a FederatedHPA; absent means 1.
    pub min_replicas: Option<u32>,
    max_replica_count: Option<u32>,
    rules: Vec<CronRule>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CronRule {
    target_replicas: Option<u32>,
    suspend: bool,
}

impl AutoscalerSpec {
    /// Whether `workload` is the target. Kubernetes also finds one spelt `kind: deployment`.
    pub fn scales(&self, workload: &Reference) -> bool {
        let (ours, theirs) = (self.target.group_kind(), workload.group_kind());
        let any_group = self.target.api_version.is_empty() || workload.api_version.is_empty();
        self.target.name == workload.name
            && ours.kind.eq_ignore_ascii_case(theirs.kind)
            && (any_group || ours.group == theirs.group)
    }

    /// The most replicas that it may give its target.
    pub fn ceiling(&self) -> u32 {
        if self.max_replicas > 0 {
            self.max_replicas
        } else if self.rules.is_empty() {
            self.max_replica_count.unwrap_or(KEDA_DEFAULT_MAXIMUM)
        } else {
            self.scheduled_counts().max().unwrap_or(0)
        }
    }

    /// The counts that a CronFederatedHPA sets, but for those of suspended rules.
    pub fn scheduled_counts(&self) -> impl Iterator<Item = u32> {
        self.rules.iter().filter(|rule| !rule.suspend).filter_map(|rule| rule.target_replicas)
    }
}

const FIELDS: &[&str] = &[
    "spec.maxReplicaCount",
    "spec.maxReplicas",
    "spec.minReplicas",
    "spec.rules.suspend",
    "spec.rules.targetReplicas",
    "spec.scaleTargetRef",
    "status.conditions.reason",
    "status.conditions.status",
    "status.conditions.type",
];
/// HorizontalPodAutoscalers.
pub const HPAS: Source<Autoscaler> = Source::new("autoscaling/v2", "HorizontalPodAutoscaler", FIELDS);
/// KEDA's ScaledObjects.
pub const SCALED_OBJECTS: Source<Autoscaler> = Source::new("keda.sh/v1alpha1", "ScaledObject", FIELDS);
/// Karmada's FederatedHPAs.
pub const FEDERATED_HPAS: Source<Autoscaler> = Source::new("autoscaling.karmada.io/v1alpha1", "FederatedHPA", FIELDS);
/// Karmada's CronFederatedHPAs. The target of one is a workload or a FederatedHPA.
pub const CRON_FEDERATED_HPAS: Source<Autoscaler> =
    Source::new("autoscaling.karmada.io/v1alpha1", "CronFederatedHPA", FIELDS);

/// Spells a built-in kind as its objects do. KEDA lets a Deployment go by its name alone.
fn target<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Reference, D::Error> {
    let mut target = Reference::deserialize(deserializer)?;
    if target.kind.is_empty() {
        target.kind = kinds::DEPLOYMENT.kind.to_owned();
    }
    for known in [kinds::DEPLOYMENT, kinds::REPLICA_SET, kinds::STATEFUL_SET] {
        if target.kind.eq_ignore_ascii_case(known.kind) {
            target.kind = known.kind.to_owned();
        }
    }
    Ok(target)
}

/// A namespace's autoscalers of one kind, by target. Those being deleted are left out.
pub struct Autoscalers(Vec<Autoscaler>);

impl Autoscalers {
    /// Looks them up.
    pub fn of(cluster: &Cluster, source: &Source<Autoscaler>, namespace: &str) -> Result<Rc<Self>> {
        cluster.remember(&format!("{} {namespace}", source.kind().name), || {
            let mut all = cluster.list_shared(source, namespace)?;
            all.retain(|autoscaler| !autoscaler.metadata.is_being_deleted());
            all.sort_by(|a, b| (&a.spec.target.name, &a.metadata.name).cmp(&(&b.spec.target.name, &b.metadata.name)));
            Ok(Self(all))
        })
    }

    /// Those that scale `workload`, in name order.
    pub fn targeting<'a>(&'a self, workload: &'a Reference) -> impl Iterator<Item = &'a Autoscaler> {
        let first = self.0.partition_point(|autoscaler| autoscaler.spec.target.name < workload.name);
        let same_name = self.0[first..].iter().take_while(|autoscaler| autoscaler.spec.target.name == workload.name);
        same_name.filter(|autoscaler| autoscaler.spec.scales(workload))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{GroupKind, json};

    fn spec(text: &str) -> AutoscalerSpec {
        json::read(text).unwrap()
    }

    #[test]
    fn a_targets_kind_matches_in_any_case_but_only_in_its_group() {
        let rollout = spec(r#"{"scaleTargetRef":{"apiVersion":"argoproj.io/v1alpha1","kind":"rollout","name":"a"}}"#);
        assert!(rollout.scales(&Reference::to(GroupKind::new("argoproj.io", "Rollout"), "a")));
        assert!(!rollout.scales(&Reference::to(GroupKind::new("kruise.io", "Rollout"), "a")));
        assert!(spec(r#"{"scaleTargetRef":{"name":"a"}}"#).scales(&Reference::to(kinds::DEPLOYMENT, "a")));
    }

    #[test]
    fn each_kind_has_a_ceiling() {
        assert_eq!(spec(r#"{"maxReplicas":7}"#).ceiling(), 7);
        assert_eq!(spec(r#"{"maxReplicaCount":3}"#).ceiling(), 3);
        assert_eq!(spec(r#"{"triggers":[]}"#).ceiling(), 100);
        assert_eq!(spec(r#"{"rules":[{"targetReplicas":4},{"targetReplicas":9,"suspend":true}]}"#).ceiling(), 4);
    }
}
