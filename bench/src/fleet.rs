//! Requests and clusters of any size, multiplied from objects that a real Karmada wrote.

use std::fs;
use std::sync::LazyLock;

use plimsoll_e2e::process::in_checkout;
use serde_json::{Value, json};

const RECORDED_NAMESPACE: &str = "dup-in-quota";

/// A Deployment being propagated and scaled: 14 requests of 2 to 9 KB.
pub static STORY: LazyLock<String> =
    LazyLock::new(|| fs::read_to_string(in_checkout("testdata/recordings/dup-in-quota/requests.jsonl")).unwrap());

/// The request on a line of the story, about the workload `name` in `namespace`.
pub fn recorded(line: usize, namespace: &str, name: &str) -> Value {
    let text = STORY
        .lines()
        .nth(line - 1)
        .unwrap()
        .replace(RECORDED_NAMESPACE, namespace)
        .replace("\"web", &format!("\"{name}"));
    serde_json::from_str(&text).unwrap()
}

fn object(line: usize, namespace: &str, index: usize) -> Value {
    recorded(line, namespace, &format!("{namespace}-app{index}"))["request"]["object"].take()
}

pub fn deployment(namespace: &str, index: usize) -> Value {
    object(3, namespace, index)
}

/// It has 2 replicas of 500m in each of two clusters.
pub fn binding(namespace: &str, index: usize) -> Value {
    object(9, namespace, index)
}

pub fn works(namespace: &str, index: usize) -> [Value; 2] {
    [11, 12].map(|line| object(line, namespace, index))
}

/// The scheduler doubles that binding.
pub fn grant(namespace: &str, index: usize) -> Value {
    recorded(10, namespace, &format!("{namespace}-app{index}"))
}

pub fn quota(namespace: &str) -> Value {
    json!({
        "apiVersion": "policy.karmada.io/v1alpha1", "kind": "FederatedResourceQuota",
        "metadata": { "name": "quota", "namespace": namespace }, "spec": { "overall": { "cpu": "1M", "memory": "1Pi" } },
    })
}

/// A quota, and `count` workloads with their bindings and Works.
pub fn namespace(name: &str, count: usize) -> impl Iterator<Item = Value> {
    let workload = move |index| [deployment(name, index), binding(name, index)].into_iter().chain(works(name, index));
    (0..count).flat_map(workload).chain([quota(name)])
}

fn cluster_secret(index: usize) -> Value {
    json!({
        "apiVersion": "v1", "kind": "Secret",
        "metadata": {
            "name": format!("cluster-{index}"), "namespace": "argocd",
            "labels": { "argocd.argoproj.io/secret-type": "cluster" }, "annotations": { "plimsoll/shard": (index % 8).to_string() },
        },
        "stringData": { "server": format!("https://{index}.test"), "shard": (index % 8).to_string() },
    })
}

/// Argo CD with `count` clusters on 8 of its 10 shards, and 20 Applications for each on average.
pub fn argo_cd(count: usize) -> impl Iterator<Item = Value> {
    let labels =
        json!({ "app.kubernetes.io/component": "application-controller", "app.kubernetes.io/part-of": "argocd" });
    let pod = json!({ "containers": [{ "name": "controller", "args": ["--dynamic-cluster-distribution-enabled"] }] });
    let controller = json!({
        "apiVersion": "apps/v1", "kind": "Deployment", "metadata": { "name": "controller", "namespace": "argocd", "labels": labels },
        "spec": { "replicas": 10, "template": { "metadata": { "annotations": { "plimsoll/shards": "10" } }, "spec": pod } },
        "status": { "replicas": 10, "updatedReplicas": 10, "readyReplicas": 10, "availableReplicas": 10 },
    });
    let application = move |index: usize| {
        json!({
            "apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": { "name": format!("app-{index}"), "namespace": "argocd" },
            "spec": { "destination": { "server": format!("https://{}.test", index * index % 7919 % count) } },
        })
    };
    (0..count).map(cluster_secret).chain((0..20 * count).map(application)).chain([controller])
}

pub fn lines(values: impl Iterator<Item = Value>) -> String {
    values.map(|value| format!("{value}\n")).collect()
}

/// A request of about `bytes`, in many small fields, that `policy` reads and passes with no look-up
/// or edit. Any other name gets a Pod.
pub fn plain_request(policy: &str, bytes: usize) -> String {
    let spec =
        json!({ "containers": [{ "name": "app", "image": "app:1", "resources": { "requests": { "cpu": "500m" } } }] });
    let object = |api_version: &str, kind: &str, spec: Value| json!({ "apiVersion": api_version, "kind": kind, "metadata": { "name": "web", "namespace": "shop" }, "spec": spec });
    let deployment = object("apps/v1", "Deployment", json!({ "replicas": 2, "template": { "spec": spec } }));
    let external = json!({ "highAvailability": { "enabled": true }, "backend": { "listenerSpec": { "hpa": true } } });
    let (mut object, padded, field) = match policy {
        "federated-quota" | "hpa-replicas" => (deployment, "/spec/template/spec/containers/0", "env"),
        "promotion-defaults" => {
            let work = object("work.karmada.io/v1alpha1", "Work", json!({ "workload": { "manifests": [deployment] } }));
            (work, "/spec/workload/manifests/0/spec/template/spec/containers/0", "env")
        }
        "apimanager-hpa" => {
            (object("apps.3scale.net/v1alpha1", "APIManager", external), "/spec/backend/listenerSpec", "tolerations")
        }
        "shard-balance" => (cluster_secret(0), "/metadata", "managedFields"),
        _ => (object("v1", "Pod", spec), "/spec/containers/0", "env"),
    };
    let is_update = object["kind"] != "Pod";
    let items = (0..bytes / 44 / (1 + usize::from(is_update)))
        .map(|index| json!({ "name": format!("VAR_{index:06}"), "value": format!("text-{index:04}") }));
    object.pointer_mut(padded).unwrap()[field] = items.collect();
    let old = is_update.then(|| object.clone());
    object["metadata"]["annotations"]["release"] = json!("next");
    let (api_version, kind) = (object["apiVersion"].as_str().unwrap(), object["kind"].as_str().unwrap());
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let request = json!({
        "uid": "1", "userInfo": {}, "name": object["metadata"]["name"], "namespace": object["metadata"]["namespace"],
        "kind": { "group": group, "version": version, "kind": kind },
        "resource": { "group": group, "version": version, "resource": format!("{}s", kind.to_lowercase()) },
        "operation": if is_update { "UPDATE" } else { "CREATE" }, "object": object, "oldObject": old,
    });
    json!({ "apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request }).to_string()
}
