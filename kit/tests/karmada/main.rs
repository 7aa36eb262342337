//! The model of Karmada, against what its source does.

mod claims;
mod overrides;
mod scheduling;

use plimsoll_kit::karmada::{MemberCluster, binding_name, work_name};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

fn read<T: DeserializeOwned>(value: Value) -> T {
    plimsoll_kit::json::read_value(value).unwrap()
}

fn web() -> Value {
    json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": { "name": "web", "namespace": "shop", "labels": { "tier": "front" } },
        "spec": { "replicas": 2, "template": { "spec": { "containers": [{ "name": "app" }, { "name": "proxy" }] } } },
    })
}

/// A selector of Deployments, with these further fields.
fn deployments(mut fields: Value) -> Value {
    fields["apiVersion"] = "apps/v1".into();
    fields["kind"] = "Deployment".into();
    fields
}

fn fleet() -> Vec<MemberCluster> {
    let cluster = |name, env, spec| json!({ "metadata": { "name": name, "labels": { "env": env } }, "spec": spec });
    read(json!([
        cluster("a", "prod", json!({ "provider": "own", "region": "east", "zones": ["east-1", "east-2"] })),
        cluster("b", "prod", json!({ "region": "east", "zones": ["east-2"] })),
        cluster("c", "test", json!({ "region": "west" })),
    ]))
}

#[test]
fn names_are_those_of_a_real_karmada() {
    assert_eq!(work_name("Deployment", "default", "nginx"), "nginx-687f7fb96f");
    assert_eq!(work_name("Deployment", "divided-in-quota", "web"), "web-6b56d779cd");
    assert_eq!(binding_name("ClusterRole", "system:view"), "system.view-clusterrole");
}

#[test]
fn a_cluster_that_says_nothing_is_ready_and_has_a_node() {
    let unknown = MemberCluster::named("a");
    assert!(unknown.is_ready() && unknown.nodes() == 1);
    let status = json!({ "conditions": [{ "type": "Ready", "status": "Unknown" }], "nodeSummary": { "totalNum": 7 } });
    let lost: MemberCluster = read(json!({ "status": status }));
    assert!(!lost.is_ready() && lost.nodes() == 7);
}
