//! What users and Karmada's failover do.

use fastrand::Rng;
use plimsoll_kit::{GroupKind, kinds};
use plimsoll_simulator::karmada::{PurgeMode, evict, expire_evictions};
use plimsoll_simulator::{Request, Store};
use serde_json::{Value, json};

pub const NAMESPACE: &str = "team";
pub const CLUSTERS: [&str; 3] = ["a", "b", "c"];
pub const WORKLOADS: [&str; 3] = ["web", "api", "job"];

const POLICIES: &str = "policy.karmada.io/v1alpha1";
const PROPAGATION: GroupKind = GroupKind::new("policy.karmada.io", "PropagationPolicy");

type Name = &'static str;

#[derive(Clone, Debug)]
pub enum Action {
    Join(Name),
    Unjoin(Name),
    Quota {
        cpu: u32,
        in_a: Option<u32>,
    },
    Place(Name, Strategy, &'static [Name]),
    Apply {
        name: Name,
        replicas: u32,
        cpu: u32,
    },
    Scale(Name, u32),
    Resize(Name, u32),
    Override(Name, Name, Overrider),
    Autoscale(Name, u32),
    Suspend(Name, bool),
    /// Takes the workload off the cluster at this position of its binding.
    Evict(Name, usize, PurgeMode),
    ExpireEvictions(Name),
    Delete(Name, Name),
}

#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    Divided,
    Duplicated,
    /// Whole, in one of the clusters.
    AnyOne,
}

#[derive(Clone, Copy, Debug)]
pub enum Overrider {
    Replicas(u32),
    Cpu(u32),
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Action {
    /// A namespace with two workloads, which may or may not fit.
    pub fn opening(rng: &mut Rng) -> Vec<Self> {
        let mut actions = Vec::from(CLUSTERS.map(Self::Join));
        actions.push(Self::quota(rng));
        actions.extend(WORKLOADS.map(|name| Self::place(rng, name)));
        for name in &WORKLOADS[..2] {
            actions.push(Self::Apply { name, replicas: rng.u32(1..4), cpu: rng.u32(1..3) });
            match rng.u8(..6) {
                0 => actions.push(Self::Autoscale(name, rng.u32(2..5))),
                1 => actions.push(Self::override_in(rng, name)),
                _ => {}
            }
        }
        actions
    }

    pub fn random(rng: &mut Rng) -> Self {
        let name = pick(rng, &["web", "web", "api", "api", "job"]);
        match rng.u8(..26) {
            _ if name == "job" => Self::Apply { name, replicas: rng.u32(1..5), cpu: rng.u32(1..3) },
            0..5 => Self::Scale(name, rng.u32(0..7)),
            5..7 => Self::Resize(name, rng.u32(1..4)),
            7..9 => Self::Apply { name, replicas: rng.u32(1..6), cpu: rng.u32(1..4) },
            9..11 => Self::override_in(rng, name),
            11..13 => Self::Autoscale(name, rng.u32(1..7)),
            13..16 => Self::place(rng, name),
            16..19 => {
                let modes = [PurgeMode::Directly, PurgeMode::Gracefully, PurgeMode::Never];
                Self::Evict(name, rng.usize(..2), pick(rng, &modes))
            }
            19 => Self::ExpireEvictions(name),
            20 => Self::Unjoin(pick(rng, &CLUSTERS)),
            21 | 22 => Self::Suspend(name, true),
            23 => Self::quota(rng),
            _ => Self::Delete(
                pick(rng, &["Deployment", "Deployment", "HorizontalPodAutoscaler", "OverridePolicy"]),
                name,
            ),
        }
    }

    fn quota(rng: &mut Rng) -> Self {
        Self::Quota { cpu: rng.u32(5..14), in_a: (rng.u8(..5) == 0).then(|| rng.u32(2..7)) }
    }

    fn place(rng: &mut Rng, name: Name) -> Self {
        let strategy = pick(rng, &[Strategy::Divided, Strategy::Divided, Strategy::Duplicated, Strategy::AnyOne]);
        Self::Place(name, strategy, pick::<&[Name]>(rng, &[&["a"], &["b"], &["a", "b"], &["b", "c"], &["a", "c"]]))
    }

    fn override_in(rng: &mut Rng, name: Name) -> Self {
        let overrider = if rng.bool() { Overrider::Replicas(rng.u32(1..5)) } else { Overrider::Cpu(rng.u32(1..4)) };
        Self::Override(name, pick(rng, &CLUSTERS), overrider)
    }

    /// Its write; none if there is nothing to do it to.
    pub fn request(&self, store: &Store) -> Option<Request> {
        let binding = |name| store.find(kinds::BINDING, NAMESPACE, &format!("{name}-deployment"));
        let existing = |kind, name, patch| store.find(kind, NAMESPACE, name).and_then(|_| apply(store, patch));
        match *self {
            Self::Join(name) => {
                let status = json!({"conditions": [{"type": "Ready", "status": "True"}]});
                apply(
                    store,
                    json!({"apiVersion": "cluster.karmada.io/v1alpha1", "kind": "Cluster", "metadata": {"name": name}, "status": status}),
                )
            }
            Self::Unjoin(name) => {
                let metadata = json!({"name": name, "deletionTimestamp": "3000-01-01T00:00:00Z"});
                apply(
                    store,
                    json!({"apiVersion": "cluster.karmada.io/v1alpha1", "kind": "Cluster", "metadata": metadata}),
                )
            }
            Self::Quota { cpu, in_a } => {
                let assignments = in_a.map(|cpu| [json!({"clusterName": "a", "hard": {"cpu": cpu.to_string()}})]);
                let spec = json!({"overall": {"cpu": cpu.to_string()}, "staticAssignments": assignments});
                apply(store, object("FederatedResourceQuota", "quota", spec))
            }
            Self::Place(name, strategy, clusters) => {
                let selectors = ["Deployment", "HorizontalPodAutoscaler"].map(|kind| reference(kind, name));
                let spec = json!({"resourceSelectors": selectors, "placement": placement(strategy, clusters)});
                apply(store, object("PropagationPolicy", name, spec))
            }
            // The garbage collector would take the old binding first.
            Self::Apply { name, .. }
                if binding(name).is_some() && store.find(kinds::DEPLOYMENT, NAMESPACE, name).is_none() =>
            {
                None
            }
            Self::Apply { name, replicas, cpu } => {
                apply(store, object("Deployment", name, json!({"replicas": replicas, "template": pods(cpu)})))
            }
            Self::Scale(name, replicas) => scale(store.find(kinds::DEPLOYMENT, NAMESPACE, name)?, replicas),
            Self::Resize(name, cpu) => {
                existing(kinds::DEPLOYMENT, name, object("Deployment", name, json!({"template": pods(cpu)})))
            }
            Self::Override(name, cluster, overrider) => {
                let rule = json!({"targetCluster": {"clusterNames": [cluster]}, "overriders": {"plaintext": [overrider.written()]}});
                let spec = json!({"resourceSelectors": [reference("Deployment", name)], "overrideRules": [rule]});
                apply(store, object("OverridePolicy", name, spec))
            }
            Self::Autoscale(name, most) => {
                let spec =
                    json!({"scaleTargetRef": reference("Deployment", name), "minReplicas": 1, "maxReplicas": most});
                apply(store, object("HorizontalPodAutoscaler", name, spec))
            }
            Self::Suspend(name, is_suspended) => {
                let suspension = is_suspended.then(|| json!({"dispatching": true}));
                existing(PROPAGATION, name, object("PropagationPolicy", name, json!({"suspension": suspension})))
            }
            Self::Evict(name, position, mode) => {
                let clusters = binding(name)?["spec"]["clusters"].as_array()?;
                evict(binding(name)?, clusters.get(position).or(clusters.first())?["name"].as_str()?, mode).unwrap()
            }
            Self::ExpireEvictions(name) => expire_evictions(binding(name)?).unwrap(),
            Self::Delete(kind, name) => {
                Some(deletion(store.find(GroupKind::of(api_version(kind), kind), NAMESPACE, name)?))
            }
        }
    }
}

impl Overrider {
    fn written(self) -> Value {
        let (path, value) = match self {
            Self::Replicas(replicas) => ("/spec/replicas", json!(replicas)),
            Self::Cpu(cpu) => ("/spec/template/spec/containers/0/resources/requests/cpu", json!(cpu.to_string())),
        };
        json!({"operator": "replace", "path": path, "value": value})
    }
}

fn api_version(kind: &str) -> &'static str {
    match kind {
        "Deployment" => "apps/v1",
        "HorizontalPodAutoscaler" => "autoscaling/v2",
        _ => POLICIES,
    }
}

fn reference(kind: &str, name: &str) -> Value {
    json!({"apiVersion": api_version(kind), "kind": kind, "name": name})
}

fn object(kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version(kind), "kind": kind, "metadata": {"name": name, "namespace": NAMESPACE}, "spec": spec})
}

fn pods(cpu: u32) -> Value {
    json!({"spec": {"containers": [{"name": "app", "resources": {"requests": {"cpu": cpu.to_string()}}}]}})
}

fn placement(strategy: Strategy, clusters: &[Name]) -> Value {
    let (scheduling, spread) = match strategy {
        Strategy::Divided => {
            (json!({"replicaSchedulingType": "Divided", "replicaDivisionPreference": "Weighted"}), None)
        }
        Strategy::Duplicated => (Value::Null, None),
        Strategy::AnyOne => (Value::Null, Some([json!({"spreadByField": "cluster", "minGroups": 1, "maxGroups": 1})])),
    };
    json!({"clusterAffinity": {"clusterNames": clusters}, "replicaScheduling": scheduling, "spreadConstraints": spread})
}

/// Creates the object, or merges `patch` into it.
fn apply(store: &Store, patch: Value) -> Option<Request> {
    let (namespace, name) = plimsoll_simulator::naming::key_of(&patch);
    let stored = store.find(plimsoll_simulator::naming::kind_of(&patch), namespace, name);
    let mut object = stored.cloned().unwrap_or_default();
    json_patch::merge(&mut object, &patch);
    (Some(&object) != stored).then(|| Request::write(object, stored.cloned()).unwrap())
}

fn scale(deployment: &Value, replicas: u32) -> Option<Request> {
    let metadata = &deployment["metadata"];
    let metadata =
        json!({"name": metadata["name"], "namespace": NAMESPACE, "resourceVersion": metadata["resourceVersion"]});
    let scale = |replicas: &Value| json!({"apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": metadata, "spec": {"replicas": replicas}});
    let request = json!({
        "operation": "UPDATE",
        "resource": {"group": "apps", "version": "v1", "resource": "deployments"},
        "subResource": "scale",
        "object": scale(&replicas.into()),
        "oldObject": scale(&deployment["spec"]["replicas"]),
    });
    (deployment["spec"]["replicas"] != replicas).then(|| Request::from_review(request).unwrap())
}

pub fn deletion(object: &Value) -> Request {
    Request::from_review(json!({"operation": "DELETE", "oldObject": object})).unwrap()
}
