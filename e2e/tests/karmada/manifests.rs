//! What the quota's tests apply. Here a pod asks for one CPU, so that pods and CPUs count alike.

use plimsoll_e2e::objects::{karmada_policy, object};
use serde_json::{Value, json};

/// Where a workload's first container asks for its CPU.
pub const CPU: &str = "/spec/template/spec/containers/0/resources/requests/cpu";

pub fn container(name: &str, resources: Value) -> Value {
    json!({"name": name, "image": "app.example/app:1", "resources": resources})
}

pub fn cpus(amount: &str) -> Value {
    json!({"requests": {"cpu": amount}})
}

pub fn pod_template(app: &str) -> Value {
    json!({"metadata": {"labels": {"app": app}}, "spec": {"containers": [container("app", cpus("1"))]}})
}

/// The same for a pod that ends.
pub fn task_template(app: &str) -> Value {
    with(pod_template(app), "/spec/restartPolicy", "Never")
}

/// One of the kinds of `apps/v1`, with these further fields in its `spec`.
pub fn workload(kind: &str, name: &str, mut spec: Value) -> Value {
    spec["selector"] = json!({"matchLabels": {"app": name}});
    spec["template"] = pod_template(name);
    object("apps/v1", kind, name, spec)
}

/// A Deployment. No pod gets ready here, so a rolling update would never end.
pub fn app(name: &str, replicas: u32) -> Value {
    workload("Deployment", name, json!({"replicas": replicas, "strategy": {"type": "Recreate"}}))
}

/// `object` with `value` at a JSON pointer, of which only the last step may be missing.
pub fn with(mut object: Value, pointer: &str, value: impl Into<Value>) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    object.pointer_mut(parent).unwrap()[key] = value.into();
    object
}

/// A workload whose first container has these `resources`.
pub fn sized(workload: Value, resources: Value) -> Value {
    with(workload, "/spec/template/spec/containers/0/resources", resources)
}

/// `policy`, also for the kinds of `objects`.
pub fn also_for(mut policy: Value, objects: &[Value]) -> Value {
    let selectors = policy["spec"]["resourceSelectors"].as_array_mut().unwrap();
    selectors.extend(objects.iter().map(|object| json!({"apiVersion": object["apiVersion"], "kind": object["kind"]})));
    policy
}

/// `policy` with these clusters.
pub fn placed_in(policy: Value, clusters: &[&str]) -> Value {
    with(policy, "/spec/placement/clusterAffinity/clusterNames", clusters)
}

/// An OverridePolicy, named after `template`, that replaces one of its fields in one cluster.
pub fn override_of(template: &Value, cluster: &str, path: &str, value: impl Into<Value>) -> Value {
    let name = template["metadata"]["name"].as_str().unwrap();
    let selector = json!({"apiVersion": template["apiVersion"], "kind": template["kind"], "name": name});
    let overriders = json!({"plaintext": [{"operator": "replace", "path": path, "value": value.into()}]});
    let rule = json!({"targetCluster": {"clusterNames": [cluster]}, "overriders": overriders});
    karmada_policy("OverridePolicy", name, json!({"resourceSelectors": [selector], "overrideRules": [rule]}))
}

/// A FederatedResourceQuota called `quota`.
pub fn quota_of(limits: &Value) -> Value {
    karmada_policy("FederatedResourceQuota", "quota", json!({"overall": limits}))
}
