//! The application controller, and the number of shards that its pods believe in.

use plimsoll_kit::{Cluster, GroupKind, Raw, Resource, Result, Source, StringMap, Unread, Verdict, kinds};
use serde::{Deserialize, Serialize};

const REPLICAS_VARIABLE: &str = "ARGOCD_CONTROLLER_REPLICAS";
const SHARD_VARIABLE: &str = "ARGOCD_CONTROLLER_SHARD";
const SHARDS_ANNOTATION: &str = "plimsoll/shards";
pub const DYNAMIC_VARIABLE: &str = "ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION";
const DYNAMIC_FLAG: &str = "--dynamic-cluster-distribution-enabled";
const COMPONENT: &str = "application-controller";
const PROGRAM: &str = "argocd-application-controller";
/// Bounds the work that a mistyped `spec.replicas` can cause.
const MAX_SHARDS: usize = 4096;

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

/// A StatefulSet, a Deployment or the Scale of one. Each field is read when it is needed.
pub type Workload = Resource<Raw, Raw>;

/// Where the workloads of `kind` come from. A list holds only controllers.
pub fn workloads(kind: GroupKind) -> Source<Workload> {
    Source::new("apps/v1", kind.kind, FIELDS).labelled("app.kubernetes.io/component=application-controller")
}

/// `spec.replicas`, which a Scale leaves out at 0 and a manifest may leave out at 1.
pub fn replicas(workload: &Workload) -> Result<Option<usize>> {
    workload.spec.at(&["replicas"])
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Container {
    name: String,
    command: Vec<String>,
    args: Vec<String>,
    env: Vec<Variable>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
struct Variable {
    name: String,
    value: String,
    #[serde(skip_serializing)]
    value_from: Option<ValueSource>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ValueSource {
    field_ref: Option<Unread>,
}

/// The shards of one Argo CD.
#[derive(Clone, Copy)]
pub struct Shards {
    /// N, which is at least 1.
    pub count: usize,
    /// Whether pods may disagree on N, or be missing.
    pub is_rolling_out: bool,
}

impl Shards {
    /// `None` if no controller runs in `namespace`.
    pub fn find(cluster: &Cluster, namespace: &str) -> Result<Option<Self>> {
        let found = cluster.remember(namespace, || {
            let mut found: Option<Self> = None;
            for kind in [kinds::STATEFUL_SET, kinds::DEPLOYMENT] {
                for workload in cluster.list(&workloads(kind), namespace)?.iter() {
                    let controller = Controller::of(kind, workload)?;
                    let Some(controller) = controller.filter(Controller::serves_shards) else { continue };
                    let count = controller.shard_count().min(MAX_SHARDS);
                    found = Some(match found {
                        // One is replacing the other, and only the shards that both have are safe.
                        Some(other) => Self { count: count.min(other.count), is_rolling_out: true },
                        None => Self { count, is_rolling_out: controller.is_rolling_out(workload)? },
                    });
                }
            }
            Ok(found)
        })?;
        Ok(*found)
    }
}

/// A workload whose pods share out the shards of an Argo CD.
pub struct Controller {
    is_stateful_set: bool,
    pub replicas: usize,
    containers: Vec<Container>,
    pod_annotations: StringMap,
}

impl Controller {
    /// `None` for any other workload.
    pub fn of(kind: GroupKind, workload: &Workload) -> Result<Option<Self>> {
        // Installs name the workload as they like, but agree on its component.
        let labels = &workload.metadata.labels;
        if !labels.is("app.kubernetes.io/component", COMPONENT) {
            return Ok(None);
        }
        let controller = Self {
            is_stateful_set: kind == kinds::STATEFUL_SET,
            replicas: replicas(workload)?.unwrap_or(1),
            containers: workload.spec.at(&["template", "spec", "containers"])?,
            pod_annotations: workload.spec.at(&["template", "metadata", "annotations"])?,
        };
        let main = controller.container().map(|(_, main)| main);
        let is_argo = labels.get("app.kubernetes.io/part-of").is_none_or(|product| product.contains("argo"))
            || main.is_some_and(Container::runs_argo);
        // With a workload for each shard, `spec.replicas` says nothing of N.
        let has_fixed_shard = main.is_some_and(Container::has_fixed_shard);
        Ok((is_argo && !has_fixed_shard).then_some(controller))
    }

    /// Whether each shard has a pod. Without dynamic distribution a Deployment's pods all take shard 0.
    pub fn serves_shards(&self) -> bool {
        self.replicas > 0 && (self.is_stateful_set || self.container().is_some_and(|(_, main)| main.is_dynamic()))
    }

    fn shard_count(&self) -> usize {
        match self.variable(REPLICAS_VARIABLE) {
            _ if !self.is_stateful_set => self.replicas,
            Some(Variable { value_from: Some(_), .. }) => self.replicas,
            // Argo CD takes a missing or invalid count for a single shard.
            variable => variable.and_then(|count| count.value.parse().ok()).unwrap_or(0).min(self.replicas).max(1),
        }
    }

    /// As `kubectl rollout status` sees it.
    fn is_rolling_out(&self, workload: &Workload) -> Result<bool> {
        // A Deployment's pods keep the N that they started with, so after `/scale` a restart is still due.
        let awaits_restart = !self.is_stateful_set && self.carried_count().is_some() && self.lags();
        let Workload { metadata, spec, status } = workload;
        // Only a manifest has no status.
        if awaits_restart || status.text().is_none() {
            return Ok(awaits_restart);
        }
        let count = |field| status.at::<Option<usize>>(&[field]).map(Option::unwrap_or_default);
        let revision = |field| status.at::<String>(&[field]);
        // With `OnDelete`, Kubernetes never advances `currentRevision`.
        let has_old_revision = revision("currentRevision")? != revision("updateRevision")?
            && spec.at::<String>(&["updateStrategy", "type"])? != "OnDelete";
        Ok(has_old_revision
            || (count("observedGeneration")? as i64) < metadata.generation
            || count("updatedReplicas")?.min(count("readyReplicas")?) < self.replicas
            || count("replicas")? > self.replicas)
    }

    /// The part of the pod template that carries N, so that changing N restarts every pod.
    pub fn carrier(&self) -> &'static str {
        if self.is_stateful_set { REPLICAS_VARIABLE } else { SHARDS_ANNOTATION }
    }

    /// What the carrier says, if the template spells it out.
    pub fn carried_count(&self) -> Option<String> {
        if self.is_stateful_set {
            self.variable(REPLICAS_VARIABLE).filter(|count| count.value_from.is_none()).map(|count| count.value.clone())
        } else {
            self.pod_annotations.get(SHARDS_ANNOTATION).map(str::to_owned)
        }
    }

    /// Whether the carrier differs from `spec.replicas`.
    pub fn lags(&self) -> bool {
        self.carried_count().and_then(|count| count.parse().ok()) != Some(self.replicas)
    }

    /// Adds the edit that sets the carrier to `spec.replicas`.
    pub fn catch_up(&self, verdict: &mut Verdict) {
        let value = self.replicas.to_string();
        if !self.is_stateful_set {
            verdict.set(&["spec", "template", "metadata", "annotations", SHARDS_ANNOTATION], value);
        } else if let Some((index, container)) = self.container() {
            let entry = container.position(REPLICAS_VARIABLE).map_or("-".to_owned(), |entry| entry.to_string());
            let variable = Variable { name: REPLICAS_VARIABLE.to_owned(), value, value_from: None };
            verdict.set(&["spec", "template", "spec", "containers", &index.to_string(), "env", &entry], variable);
        }
    }

    /// The controller's own container, among any sidecars, with its index.
    fn container(&self) -> Option<(usize, &Container)> {
        let containers = self.containers.iter().enumerate();
        containers.min_by_key(|(_, container)| (!container.name.ends_with(COMPONENT), !container.is_configured()))
    }

    fn variable(&self, name: &str) -> Option<&Variable> {
        self.container()?.1.variable(name)
    }
}

impl Container {
    /// Of two entries with one name, the kubelet takes the last.
    fn position(&self, name: &str) -> Option<usize> {
        self.env.iter().rposition(|variable| variable.name == name)
    }

    fn variable(&self, name: &str) -> Option<&Variable> {
        self.env.get(self.position(name)?)
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.command.iter().chain(&self.args).flat_map(|argument| argument.split_ascii_whitespace())
    }

    fn is_configured(&self) -> bool {
        self.position(REPLICAS_VARIABLE).is_some() || self.is_dynamic()
    }

    fn runs_argo(&self) -> bool {
        self.is_configured() || self.words().any(|word| word.ends_with(PROGRAM))
    }

    /// Whether all its pods are told one shard. A field of the pod, such as its index, tells each its own.
    fn has_fixed_shard(&self) -> bool {
        self.variable(SHARD_VARIABLE).is_some_and(|shard| match &shard.value_from {
            Some(source) => source.field_ref.is_none(),
            None => shard.value.parse::<u32>().is_ok(),
        })
    }

    fn is_dynamic(&self) -> bool {
        match self.words().filter_map(|word| word.strip_prefix(DYNAMIC_FLAG)).next_back() {
            Some(value) => matches!(value, "" | "=1" | "=t" | "=T" | "=true" | "=True" | "=TRUE"),
            // A value from a ConfigMap cannot be seen, and nobody wires one up for a Deployment to say no.
            None => self
                .variable(DYNAMIC_VARIABLE)
                .is_some_and(|switch| switch.value_from.is_some() || switch.value.eq_ignore_ascii_case("true")),
        }
    }
}
