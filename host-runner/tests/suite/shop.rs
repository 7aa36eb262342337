//! The fleet of `testdata/demo`, and objects for it. Its quota is 16 cpu, of which web has 8 and cart 4.

use std::fs;

use plimsoll_simulator::karmada::{Karmada, Task, Unchecked};
use plimsoll_simulator::{Store, naming};
use serde_json::{Value, json};

use crate::support::testdata;

const POLICIES: &str = "policy.karmada.io/v1alpha1";

/// As `kubectl get` would print it: with the bindings and Works that Karmada makes of it and of `more`.
pub fn dump(more: &[Value]) -> Vec<Value> {
    let written: Vec<Value> =
        serde_saphyr::from_multiple(&fs::read_to_string(testdata("demo/cluster.yaml")).unwrap()).unwrap();
    let mut store = Store::from_iter(written.into_iter().chain(more.iter().cloned()));
    let mut karmada = Karmada::new(&store);
    karmada.wake(Task::all(&store));
    karmada.settle(&mut store, &mut Unchecked).unwrap();
    store.objects().map(|object| Value::clone(&object)).collect()
}

pub fn without(mut objects: Vec<Value>, kinds: &[&str]) -> Vec<Value> {
    objects.retain(|object| !kinds.contains(&naming::kind_of(object).kind));
    objects
}

pub fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({ "apiVersion": api_version, "kind": kind, "metadata": { "name": name, "namespace": "shop" }, "spec": spec })
}

/// Each replica asks for 1 cpu.
pub fn deployment(name: &str, replicas: u32) -> Value {
    let app = json!({ "name": "app", "image": "app:1", "resources": { "requests": { "cpu": "1", "memory": "1Gi" } } });
    object(
        "apps/v1",
        "Deployment",
        name,
        json!({ "replicas": replicas, "template": { "spec": { "containers": [app] } } }),
    )
}

pub fn quota(cpu: u32) -> Value {
    object(POLICIES, "FederatedResourceQuota", "budget", json!({ "overall": { "cpu": cpu.to_string() } }))
}

fn selectors(name: &str) -> Value {
    json!([{ "apiVersion": "apps/v1", "kind": "Deployment", "name": name }])
}

pub fn hpa(name: &str, most: u32) -> Value {
    let spec = json!({ "scaleTargetRef": selectors(name)[0], "maxReplicas": most });
    object("autoscaling/v2", "HorizontalPodAutoscaler", name, spec)
}

/// It outranks the fleet's own, which selects by kind.
pub fn propagation(name: &str, placement: Value) -> Value {
    object(POLICIES, "PropagationPolicy", name, json!({ "resourceSelectors": selectors(name), "placement": placement }))
}

pub fn override_in(cluster: &str, name: &str, path: &str, value: Value) -> Value {
    let patch = json!({ "path": path, "operator": "replace", "value": value });
    let rule = json!({ "targetCluster": { "clusterNames": [cluster] }, "overriders": { "plaintext": [patch] } });
    object(POLICIES, "OverridePolicy", name, json!({ "resourceSelectors": selectors(name), "overrideRules": [rule] }))
}
