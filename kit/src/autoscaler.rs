//! Autoscalers, and what they scale.

use std::rc::Rc;

use serde::{Deserialize, Deserializer};

use crate::{Cluster, Reference, Resource, Result, Source};

/// A HorizontalPodAutoscaler, a FederatedHPA or a KEDA ScaledObject.
pub type Autoscaler = Resource<AutoscalerSpec>;

/// The `spec` of an [`Autoscaler`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AutoscalerSpec {
    /// The workload that is scaled.
    #[serde(rename = "scaleTargetRef", deserialize_with = "target")]
    pub target: Reference,
    /// 0 for a ScaledObject.
    pub max_replicas: u32,
}

impl AutoscalerSpec {
    /// The `maxReplicas` that `old` gave this one's target.
    pub fn earlier_max(&self, old: Option<&Self>) -> u32 {
        old.filter(|old| old.target.is_same(&self.target)).map_or(0, |old| old.max_replicas)
    }
}

const FIELDS: &[&str] = &["spec.scaleTargetRef", "spec.maxReplicas"];
/// HorizontalPodAutoscalers.
pub const HPAS: Source<Autoscaler> = Source::new("autoscaling/v2", "HorizontalPodAutoscaler", FIELDS);
/// Karmada's FederatedHPAs.
pub const FEDERATED_HPAS: Source<Autoscaler> = Source::new("autoscaling.karmada.io/v1alpha1", "FederatedHPA", FIELDS);
/// KEDA's ScaledObjects.
pub const SCALED_OBJECTS: Source<Autoscaler> = Source::new("keda.sh/v1alpha1", "ScaledObject", FIELDS);

/// KEDA lets a Deployment go by its name alone.
fn target<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Reference, D::Error> {
    let target = Reference::deserialize(deserializer)?;
    Ok(if target.kind.is_empty() { Reference { kind: "Deployment".to_owned(), ..target } } else { target })
}

/// A namespace's autoscalers of one kind, by target. Those being deleted are left out.
pub struct Autoscalers(Vec<Autoscaler>);

impl Autoscalers {
    /// Looks them up.
    pub fn of(cluster: &Cluster, source: &Source<Autoscaler>, namespace: &str) -> Result<Rc<Self>> {
        cluster.remember(&format!("{} {namespace}", source.kind().name), || {
            let mut all = cluster.list(source, namespace)?.to_vec();
            all.retain(|autoscaler| !autoscaler.metadata.is_being_deleted());
            all.sort_by(|a, b| (&a.spec.target.name, &a.metadata.name).cmp(&(&b.spec.target.name, &b.metadata.name)));
            Ok(Self(all))
        })
    }

    /// All of them.
    pub fn all(&self) -> &[Autoscaler] {
        &self.0
    }

    /// Those that scale `workload`, in name order.
    pub fn targeting<'a>(&'a self, workload: &'a Reference) -> impl Iterator<Item = &'a Autoscaler> {
        let first = self.0.partition_point(|autoscaler| autoscaler.spec.target.name < workload.name);
        let namesakes = self.0[first..].iter().take_while(|autoscaler| autoscaler.spec.target.name == workload.name);
        namesakes.filter(|autoscaler| autoscaler.spec.target.is_same(workload))
    }
}
