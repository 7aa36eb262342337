//! Manifests that the suites write. Every pod asks for half a CPU.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

/// An object with a `spec`.
pub fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec})
}

/// `object` with one more label.
pub fn labelled(mut object: Value, key: &str, value: &str) -> Value {
    object["metadata"]["labels"][key] = json!(value);
    object
}

/// `object` with one more annotation.
pub fn annotated(mut object: Value, key: &str, value: &str) -> Value {
    object["metadata"]["annotations"][key] = json!(value);
    object
}

/// A CRD that takes any content.
pub fn crd(api_version: &str, kind: &str, plural: &str) -> Value {
    let (group, version) = api_version.split_once('/').unwrap();
    let schema = json!({"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": true}});
    let spec = json!({
        "group": group,
        "scope": if kind.starts_with("Cluster") || kind == "PolicyServer" { "Cluster" } else { "Namespaced" },
        "names": {"kind": kind, "plural": plural},
        "versions": [{"name": version, "served": true, "storage": true, "schema": schema}],
    });
    object("apiextensions.k8s.io/v1", "CustomResourceDefinition", &format!("{plural}.{group}"), spec)
}

/// A pod template.
pub fn pod(app: &str) -> Value {
    let container = json!({"name": "app", "image": "app.example/app:1", "resources": {"requests": {"cpu": "500m"}}});
    json!({"metadata": {"labels": {"app": app}}, "spec": {"containers": [container]}})
}

/// A Deployment.
pub fn deployment(name: &str, replicas: u32) -> Value {
    let spec = json!({"replicas": replicas, "selector": {"matchLabels": {"app": name}}, "template": pod(name)});
    object("apps/v1", "Deployment", name, spec)
}

/// A reference to a Deployment, or a selector of it.
pub fn reference(deployment: &str) -> Value {
    json!({"apiVersion": "apps/v1", "kind": "Deployment", "name": deployment})
}

/// A HorizontalPodAutoscaler of a Deployment.
pub fn hpa(name: &str, target: &str, max_replicas: u32) -> Value {
    let spec = json!({"scaleTargetRef": reference(target), "maxReplicas": max_replicas});
    object("autoscaling/v2", "HorizontalPodAutoscaler", name, spec)
}

/// An object of Karmada's policy group.
pub fn karmada_policy(kind: &str, name: &str, spec: Value) -> Value {
    object("policy.karmada.io/v1alpha1", kind, name, spec)
}

/// A FederatedResourceQuota called `quota`, of so many CPUs.
pub fn quota(cpu: &str) -> Value {
    karmada_policy("FederatedResourceQuota", "quota", json!({"overall": {"cpu": cpu}}))
}

/// A Secret with one value.
pub fn secret(name: &str, key: &str, value: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "data": {key: STANDARD.encode(value)}})
}

/// The items of a list that may be absent.
pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// A value that must be a string.
#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}
