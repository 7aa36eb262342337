//! A control plane with the members `a` and `b`, and a team in the namespace `shop`.

use plimsoll_kit::kinds;
use plimsoll_simulator::karmada::{Admission, Karmada, Template, Unchecked};
use plimsoll_simulator::naming::{key_of, kind_of};
use plimsoll_simulator::{Request, Store};
use serde_json::{Value, json};

pub struct Fleet {
    pub store: Store,
    pub karmada: Karmada,
}

impl Fleet {
    pub fn with(objects: impl IntoIterator<Item = Value>) -> Self {
        let mut fleet = Self { store: Store::default(), karmada: Karmada::default() };
        [cluster("a"), cluster("b")].into_iter().chain(objects).for_each(|object| fleet.apply(object));
        fleet
    }

    /// Merges `patch` into the object that it names, and lets Karmada settle.
    pub fn apply(&mut self, patch: Value) {
        self.apply_through(patch, &mut Unchecked);
    }

    pub fn apply_through(&mut self, patch: Value, admission: &mut impl Admission) {
        self.write(patch);
        self.karmada.settle(&mut self.store, admission).unwrap();
    }

    /// The same, while Karmada stands still.
    pub fn write(&mut self, patch: Value) {
        let stored = self.store.find(kind_of(&patch), key_of(&patch).0, key_of(&patch).1).cloned();
        let mut object = stored.clone().unwrap_or_default();
        json_patch::merge(&mut object, &patch);
        self.commit(Request::write(object, stored).unwrap());
    }

    pub fn delete(&mut self, object: Value) {
        self.commit(Request::from_review(json!({ "operation": "DELETE", "oldObject": object })).unwrap());
        self.karmada.settle(&mut self.store, &mut Unchecked).unwrap();
    }

    pub fn commit(&mut self, request: Request) {
        self.karmada.commit(&mut self.store, Unchecked::pass(request)).unwrap();
    }

    pub fn binding(&self) -> &Value {
        self.store.find(kinds::BINDING, "shop", "web-deployment").unwrap()
    }

    /// The replicas of `web` in each Work, as `a2 b1`.
    pub fn sent(&self) -> String {
        self.sent_of(&web(0), "/spec/replicas")
    }

    pub fn sent_of(&self, template: &Value, pointer: &str) -> String {
        let entry = |(cluster, work): (&str, &Value)| {
            format!("{cluster}{}", work["spec"]["workload"]["manifests"][0].pointer(pointer).unwrap_or(&json!(null)))
        };
        Template::of(template).works(&self.store).into_iter().map(entry).collect::<Vec<_>>().join(" ")
    }

    pub fn holds(&self) -> Vec<String> {
        self.karmada.holds().map(|(template, hold)| format!("{template}: {hold}")).collect()
    }
}

pub fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({ "apiVersion": api_version, "kind": kind, "metadata": { "name": name, "namespace": "shop" }, "spec": spec })
}

pub fn cluster(name: &str) -> Value {
    json!({ "apiVersion": "cluster.karmada.io/v1alpha1", "kind": "Cluster", "metadata": { "name": name } })
}

pub fn web(replicas: u32) -> Value {
    let container = json!({ "name": "app", "resources": { "requests": { "cpu": "1" } } });
    let spec = json!({ "replicas": replicas, "template": { "spec": { "containers": [container] } } });
    object("apps/v1", "Deployment", "web", spec)
}

/// A PropagationPolicy for every Deployment, unless `spec` selects otherwise.
pub fn policy(name: &str, spec: Value) -> Value {
    let mut whole = json!({ "resourceSelectors": [{ "apiVersion": "apps/v1", "kind": "Deployment" }] });
    json_patch::merge(&mut whole, &spec);
    object("policy.karmada.io/v1alpha1", "PropagationPolicy", name, whole)
}

pub fn only_in(cluster: &str) -> Value {
    json!({ "placement": { "clusterAffinity": { "clusterNames": [cluster] } } })
}

pub fn divided() -> Value {
    json!({ "placement": { "replicaScheduling": {} } })
}

/// An OverridePolicy that patches what goes to `b`.
pub fn overriding(operator: &str, path: &str, value: Value) -> Value {
    let overriders = json!({ "plaintext": [{ "operator": operator, "path": path, "value": value }] });
    let rule = json!({ "targetCluster": { "clusterNames": ["b"] }, "overriders": overriders });
    object("policy.karmada.io/v1alpha1", "OverridePolicy", "standby", json!({ "overrideRules": [rule] }))
}
