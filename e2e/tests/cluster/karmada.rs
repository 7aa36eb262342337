//! What Karmada's controllers would write.

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::objects::{annotated, labelled, object, reference};
use serde_json::{Value, json};

pub const MEMBER_NAMESPACE: &str = "karmada-es-member1";

pub fn claimed(template: Value) -> Value {
    labelled(template, "propagationpolicy.karmada.io/permanent-id", "1")
}

/// The binding of a Deployment that is scheduled to member1.
pub fn binding(team: &Kubectl, deployment: &str, replicas: u32) -> Value {
    let mut resource = reference(deployment);
    resource["namespace"] = json!(team.namespace);
    let spec = json!({
        "resource": resource,
        "replicas": replicas,
        "replicaRequirements": {"resourceRequest": {"cpu": "500m"}},
        "clusters": [{"name": "member1", "replicas": replicas}],
    });
    object("work.karmada.io/v1alpha2", "ResourceBinding", &format!("{deployment}-deployment"), spec)
}

/// The Work of the template `web`, named after its namespace.
pub fn work(team: &Kubectl, manifest: Value) -> Value {
    let work =
        object("work.karmada.io/v1alpha1", "Work", &team.namespace, json!({"workload": {"manifests": [manifest]}}));
    let work = annotated(work, "resourcebinding.karmada.io/namespace", &team.namespace);
    annotated(work, "resourcebinding.karmada.io/name", "web-deployment")
}
