//! The application controller, and the number of shards that its pods believe in.

use plimsoll_kit::{GroupKind, Raw, Reference, Resource, Result, Source, StringMap, Verdict, kinds};
use serde::Deserialize;

use crate::container::{Container, REPLICAS_VARIABLE, Variable};

const SHARDS_ANNOTATION: &str = "plimsoll/shards";
const COMPONENT: &str = "application-controller";

const FIELDS: &[&str] = &[
    "spec.replicas",
    "spec.template.metadata.annotations",
    "spec.template.spec.containers.args",
    "spec.template.spec.containers.command",
    "spec.template.spec.containers.env",
    "spec.template.spec.containers.name",
    "spec.updateStrategy.type",
    "status",
];

/// A StatefulSet or a Deployment, of which only a controller is read further.
pub type Workload = Resource<Raw, Raw>;

/// Where the workloads of `kind` come from. A list holds only controllers.
pub fn workloads(kind: GroupKind) -> Source<Workload> {
    Source::new("apps/v1", kind.kind, FIELDS).labelled("app.kubernetes.io/component=application-controller")
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    replicas: Option<usize>,
    template: Resource<PodSpec>,
    update_strategy: UpdateStrategy,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct PodSpec {
    containers: Vec<Container>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct UpdateStrategy {
    r#type: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Status {
    observed_generation: i64,
    replicas: usize,
    ready_replicas: usize,
    updated_replicas: usize,
    current_revision: String,
    update_revision: String,
}

/// A workload whose pods share out the shards of an Argo CD.
pub struct Controller<'a> {
    workload: &'a Workload,
    is_stateful_set: bool,
    pub replicas: usize,
    /// Its own container among any sidecars, and the index of that.
    pub container: Container,
    container_index: Option<usize>,
    pod_annotations: StringMap,
    updates_on_delete: bool,
}

impl<'a> Controller<'a> {
    /// `None` for any other workload.
    pub fn of(kind: GroupKind, workload: &'a Workload) -> Result<Option<Self>> {
        // Installs name the workload as they like, but agree on its component.
        let labels = &workload.metadata.labels;
        if !labels.is("app.kubernetes.io/component", COMPONENT) {
            return Ok(None);
        }
        let Spec { replicas, template, update_strategy } = workload.spec.read()?;
        let containers = template.spec.containers.into_iter().enumerate();
        let (container_index, container) = containers
            .min_by_key(|(_, container)| (!container.name.ends_with(COMPONENT), !container.is_configured()))
            .unzip();
        let container = container.unwrap_or_default();
        let is_argo = labels.get("app.kubernetes.io/part-of").is_none_or(|product| product.contains("argo"))
            || container.runs_argo();
        // With a workload for each shard, `spec.replicas` says nothing of the number of shards.
        if !is_argo || container.has_fixed_shard() {
            return Ok(None);
        }
        Ok(Some(Self {
            workload,
            is_stateful_set: kind == kinds::STATEFUL_SET,
            replicas: replicas.unwrap_or(1),
            container,
            container_index,
            pod_annotations: template.metadata.annotations,
            updates_on_delete: update_strategy.r#type == "OnDelete",
        }))
    }

    /// Whether each shard has a pod. Without dynamic distribution a Deployment's pods all take shard 0.
    pub fn serves_shards(&self) -> bool {
        self.replicas > 0 && (self.is_stateful_set || self.container.is_dynamic())
    }

    /// How many shards there are that have a pod, and that all pods know of.
    pub fn shard_count(&self) -> usize {
        self.count_in_template().map_or(self.replicas, |count| count.min(self.replicas))
    }

    /// What manages the workload, such as argocd-operator's ArgoCD.
    pub fn owner(&self) -> Option<&Reference> {
        self.workload.metadata.owner_references.first()
    }

    /// As `kubectl rollout status` sees it.
    pub fn is_rolling_out(&self) -> Result<bool> {
        // A Deployment's pods keep the count that they started with, so after `/scale` a restart is still due.
        if !self.is_stateful_set && self.states_another_count() {
            return Ok(true);
        }
        // Only a manifest has no status.
        let Some(status) = self.workload.status.read::<Option<Status>>()? else { return Ok(false) };
        // With `OnDelete`, Kubernetes never advances `currentRevision`.
        let has_old_revision = status.current_revision != status.update_revision && !self.updates_on_delete;
        Ok(has_old_revision
            || status.observed_generation < self.workload.metadata.generation
            || status.updated_replicas.min(status.ready_replicas) < self.replicas
            || status.replicas > self.replicas)
    }

    /// The part of the pod template that holds the number of shards, so that changing it restarts every pod.
    pub fn count_field(&self) -> &'static str {
        if self.is_stateful_set { REPLICAS_VARIABLE } else { SHARDS_ANNOTATION }
    }

    /// `None` if it cannot be seen.
    fn count_in_template(&self) -> Option<usize> {
        let text = match self.container.variable(REPLICAS_VARIABLE) {
            _ if !self.is_stateful_set => self.pod_annotations.get(SHARDS_ANNOTATION)?,
            Some(Variable { value_from: Some(_), .. }) => return None,
            Some(variable) => &variable.value,
            None => "",
        };
        // Argo CD takes a missing or invalid count for a single shard.
        Some(text.parse().unwrap_or(1).max(1))
    }

    /// Whether the pod template's number of shards may differ from `spec.replicas`.
    pub fn has_stale_count(&self) -> bool {
        self.serves_shards() && self.count_in_template() != Some(self.replicas)
    }

    /// Whether it is known to differ.
    pub fn states_another_count(&self) -> bool {
        self.has_stale_count() && self.count_in_template().is_some()
    }

    /// Adds the edit that sets the pod template's number of shards to `spec.replicas`.
    pub fn set_count(&self, verdict: &mut Verdict) {
        let value = self.replicas.to_string();
        if !self.is_stateful_set {
            verdict.set(&["spec", "template", "metadata", "annotations", SHARDS_ANNOTATION], value);
        } else if let Some(index) = self.container_index {
            let entry = self.container.position(REPLICAS_VARIABLE).map_or("-".to_owned(), |entry| entry.to_string());
            let variable = Variable { name: REPLICAS_VARIABLE.to_owned(), value, value_from: None };
            verdict.set(&["spec", "template", "spec", "containers", &index.to_string(), "env", &entry], variable);
        }
    }
}
