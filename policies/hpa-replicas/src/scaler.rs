//! Finding what scales a workload.

use std::fmt;

use plimsoll_kit::autoscaler::{Autoscaler, Autoscalers, SCALED_OBJECTS};
use plimsoll_kit::karmada::{self, BindingStatus, Report};
use plimsoll_kit::{Cluster, GroupKind, Reference, Result, Source, kinds};
use serde::Deserialize;

/// An autoscaler as its user knows it: an HPA that KEDA made goes by its ScaledObject.
#[derive(Clone)]
pub struct Scaler {
    pub kind: GroupKind<'static>,
    pub name: String,
    pub object: Autoscaler,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Condition {
    r#type: String,
    status: String,
    reason: String,
}

impl Scaler {
    /// The autoscalers of `workload` in `source`, in name order, but for those that cannot find it.
    pub fn find(
        cluster: &Cluster,
        source: &Source<'static, Autoscaler>,
        namespace: &str,
        workload: &Reference,
    ) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        for object in Autoscalers::of(cluster, source, namespace)?.targeting(workload) {
            if cannot_find_target(object) {
                continue;
            }
            found.push(match object.metadata.owner(kinds::SCALED_OBJECT) {
                Some(owner) => {
                    let scaled_objects = Autoscalers::of(cluster, &SCALED_OBJECTS, namespace)?;
                    let scaled_object = scaled_objects.targeting(workload).find(|other| other.metadata.name == owner);
                    let object = scaled_object.unwrap_or(object).clone();
                    Self { kind: kinds::SCALED_OBJECT, name: owner.to_owned(), object }
                }
                None => Self {
                    kind: source.kind().group_kind(),
                    name: object.metadata.name.clone(),
                    object: object.clone(),
                },
            });
        }
        Ok(found)
    }

    /// Whether it has been told to leave the count alone.
    pub fn is_suspended(&self) -> bool {
        match self.kind {
            kinds::SCALED_OBJECT => self.object.metadata.annotations.is("autoscaling.keda.sh/paused", "true"),
            kinds::CRON_FEDERATED_HPA => self.object.spec.scheduled_counts().next().is_none(),
            _ => false,
        }
    }

    /// Whether 0 is one of its own counts. For any other autoscaler, a workload at 0 is paused.
    pub fn scales_to_zero(&self) -> bool {
        match self.kind {
            kinds::SCALED_OBJECT => true,
            kinds::CRON_FEDERATED_HPA => self.object.spec.scheduled_counts().any(|count| count == 0),
            _ => self.object.spec.min_replicas == Some(0),
        }
    }

    /// What the copies of a propagated HPA report from the members.
    pub fn member_reports(&self, cluster: &Cluster, namespace: &str) -> Result<Vec<Report>> {
        match karmada::binding_of_template(cluster, self.kind, namespace, &self.name)? {
            Some(binding) => Ok(binding.status.read::<BindingStatus>()?.aggregated_status),
            None => Ok(Vec::new()),
        }
    }
}

impl fmt::Display for Scaler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind.kind, self.name)
    }
}

/// Whether its controller says so, as when `scaleTargetRef` lacks its `apiVersion`.
pub fn cannot_find_target(autoscaler: &Autoscaler) -> bool {
    let conditions: Vec<Condition> = autoscaler.status.at(&["conditions"]).unwrap_or_default();
    conditions.iter().any(|condition| {
        matches!(
            (&*condition.r#type, &*condition.status, &*condition.reason),
            ("AbleToScale", "False", "FailedGetScale") | ("Ready", "False", "ScaledObjectCheckFailed")
        )
    })
}
