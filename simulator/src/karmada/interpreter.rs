//! What Karmada knows about the replicas of each kind: its built-in and bundled interpreters.

use plimsoll_kit::workload::PodSpec;
use plimsoll_kit::{GroupKind, Quantity};
use serde_json::{Value, json};

use super::objects::{count, items, read_part, set};
use crate::Store;
use crate::naming::text;

const CUSTOMIZATION: GroupKind = GroupKind::new("config.karmada.io", "ResourceInterpreterCustomization");
const POD_TEMPLATE: &str = "/spec/template/spec";

/// How Karmada counts a template's replicas, and gives a cluster its share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interpreter {
    /// Reads and revises this field of `spec`.
    Field(&'static str),
    /// Reads `spec.replicas`, but sends the template whole.
    ReadOnly,
    Job,
    /// One pod, always.
    Single,
    Flink,
    RayService,
}

/// Where Kubernetes' own kinds keep their pod.
pub(super) fn pod_spec_path(kind: GroupKind) -> Option<&'static str> {
    match (kind.group, kind.kind) {
        ("", "Pod") => Some("/spec"),
        ("apps", "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet") | ("batch", "Job") => Some(POD_TEMPLATE),
        ("batch", "CronJob") => Some("/spec/jobTemplate/spec/template/spec"),
        _ => None,
    }
}

impl Interpreter {
    /// `None` if the template is no workload to Karmada. An interpreter is for one version of a kind.
    pub(super) fn of(store: &Store, template: &Value, binding: Option<&Value>) -> Option<Self> {
        Some(match (text(template, &["apiVersion"]), text(template, &["kind"])) {
            ("apps/v1", "Deployment" | "ReplicaSet" | "StatefulSet")
            | ("apps.kruise.io/v1alpha1", "CloneSet" | "UnitedDeployment")
            | ("apps.kruise.io/v1beta1", "StatefulSet") => Self::Field("replicas"),
            ("apps.kruise.io/v1alpha1", "BroadcastJob") | ("argoproj.io/v1alpha1", "Workflow") => {
                Self::Field("parallelism")
            }
            ("batch/v1", "Job") => Self::Job,
            ("v1", "Pod") | ("kubeflow.org/v1", "Notebook") => Self::Single,
            ("flink.apache.org/v1beta1", "FlinkDeployment") => Self::Flink,
            ("ray.io/v1", "RayService") => Self::RayService,
            _ => return Self::custom(store, template, binding),
        })
    }

    /// A user's own interpreter is a script, which is not run here. It is taken to work on `spec.replicas`, as
    /// most do. Where the store lacks it, a binding that has replicas shows that there is one.
    fn custom(store: &Store, template: &Value, binding: Option<&Value>) -> Option<Self> {
        let is_for_kind = |spec: &&Value| ["apiVersion", "kind"].iter().all(|key| spec["target"][key] == template[key]);
        let specs = || store.of_kind(CUSTOMIZATION, None).map(|object| &object["spec"]).filter(is_for_kind);
        let has = |hook| specs().any(|spec| !spec["customizations"][hook].is_null());
        if has("replicaResource") {
            return Some(if has("replicaRevision") { Self::Field("replicas") } else { Self::ReadOnly });
        }
        binding.is_some_and(|binding| is_workload(&binding["spec"])).then_some(Self::Field("replicas"))
    }

    pub(super) fn replicas(self, template: &Value) -> u32 {
        let spec = &template["spec"];
        let or_one = |number| count(number).unwrap_or(1);
        match self {
            Self::Field(field) => or_one(&spec[field]),
            Self::ReadOnly => or_one(&spec["replicas"]),
            Self::Job => or_one(&spec["parallelism"]).min(count(&spec["completions"]).unwrap_or(u32::MAX)),
            Self::Single => 1,
            Self::Flink => or_one(&spec["jobManager"]["replicas"]).saturating_add(task_managers(spec)),
            Self::RayService => ray_workers(&spec["rayClusterConfig"]["workerGroupSpecs"]).saturating_add(1),
        }
    }

    /// The binding's `replicaRequirements`; null if a replica neither requests anything nor chooses its node.
    pub(super) fn requirements(self, template: &Value) -> Result<Value, String> {
        let spec = &template["spec"];
        let pods: Vec<Value> = match self {
            Self::Single if template["kind"] == "Pod" => vec![spec.clone()],
            Self::Flink => {
                let pod = |role: &str| {
                    let resource = &spec[role]["resource"];
                    let requests = json!({ "cpu": resource["cpu"], "memory": resource["memory"] });
                    json!({ "containers": [{ "resources": { "requests": requests } }] })
                };
                vec![pod("jobManager"), pod("taskManager")]
            }
            Self::RayService => {
                let cluster = &spec["rayClusterConfig"];
                let groups = items(&cluster["workerGroupSpecs"]).iter().chain([&cluster["headGroupSpec"]]);
                groups.map(|group| group["template"]["spec"].clone()).collect()
            }
            _ => template.pointer(POD_TEMPLATE).cloned().into_iter().collect(),
        };
        // Where pods differ, every replica is taken for the largest.
        let mut largest = std::collections::BTreeMap::<String, Quantity>::new();
        for pod in &pods {
            for (resource, amount) in read_part::<PodSpec>(template, pod)?.footprint() {
                let entry = largest.entry(resource).or_default();
                *entry = amount.max(*entry);
            }
        }
        largest.retain(|_, amount| *amount > Quantity::ZERO);

        let mut requirements = Value::Null;
        for (resource, amount) in &largest {
            set(&mut requirements, &["resourceRequest", resource], written(*amount, resource));
        }
        if let Some(pod) = pods.last() {
            let affinity = &pod["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"];
            set(&mut requirements, &["nodeClaim", "hardNodeAffinity"], affinity.clone());
            set(&mut requirements, &["nodeClaim", "tolerations"], pod["tolerations"].clone());
            let selector = pod["nodeSelector"].as_object().filter(|labels| !labels.is_empty());
            set(&mut requirements, &["nodeClaim", "nodeSelector"], selector.cloned());
        }
        Ok(requirements)
    }

    /// Gives the manifest a cluster's replicas, if Karmada can.
    pub(super) fn revise(self, manifest: &mut Value, replicas: u32) {
        match self {
            Self::Field(field) => set(manifest, &["spec", field], replicas),
            Self::Job => set(manifest, &["spec", "parallelism"], replicas),
            Self::RayService => {
                if let Some(groups) = manifest.pointer_mut("/spec/rayClusterConfig/workerGroupSpecs") {
                    revise_ray_workers(groups, replicas.saturating_sub(1));
                }
            }
            Self::ReadOnly | Self::Single | Self::Flink => {}
        }
    }
}

/// Whether a binding with this `spec` has replicas to place, even if none for now.
pub(super) fn is_workload(spec: &Value) -> bool {
    count(&spec["replicas"]).unwrap_or(0) > 0 || !spec["replicaRequirements"].is_null()
}

/// As Karmada writes it, so that a stored binding is not rewritten for nothing.
fn written(amount: Quantity, resource: &str) -> String {
    match amount.fits(Quantity::MILLI) {
        Some(millis) if millis % 1000 != 0 => format!("{millis}m"),
        _ => amount.written_for(resource),
    }
}

fn task_managers(spec: &Value) -> u32 {
    let number = |value: &Value| count(value).or_else(|| value.as_str()?.parse().ok());
    let slots = number(&spec["flinkConfiguration"]["taskmanager.numberOfTaskSlots"]).filter(|&slots| slots > 0);
    let needed = number(&spec["job"]["parallelism"]).zip(slots).map(|(parallelism, slots)| parallelism.div_ceil(slots));
    number(&spec["taskManager"]["replicas"]).or(needed).unwrap_or(1)
}

fn ray_workers(groups: &Value) -> u32 {
    items(groups).iter().filter_map(|group| count(&group["replicas"])).fold(0, u32::saturating_add)
}

/// Keeps the groups' proportions, rounded. The last group takes what is left.
fn revise_ray_workers(groups: &mut Value, workers: u32) {
    let before = ray_workers(groups);
    let Some((last, others)) = groups.as_array_mut().and_then(|groups| groups.split_last_mut()) else { return };
    let (group_count, mut left) = (others.len() as u32 + 1, workers);
    for (position, group) in (0..).zip(others) {
        let share = match before {
            0 => workers / group_count + u32::from(position < workers % group_count),
            _ => (f64::from(workers) * (f64::from(count(&group["replicas"]).unwrap_or(0)) / f64::from(before))).round()
                as u32,
        };
        set(group, &["replicas"], share);
        left = left.saturating_sub(share);
    }
    set(last, &["replicas"], left);
}
