//! Prices, natively. `e2e` holds those of built-in kinds against a real API server.

mod kinds;
mod pods;
mod setting;

use federated_quota::price::{Member, WorkloadKinds};
use federated_quota::usage::{Usage, canonical_key};
use serde_json::{Value, json};

fn usage(amounts: Value) -> Usage {
    serde_json::from_value::<plimsoll_kit::Resources>(amounts).unwrap().into()
}

fn manifest(api_version: &str, kind: &str, spec: Value) -> Value {
    json!({"apiVersion": api_version, "kind": kind, "spec": spec})
}

fn price(manifest: &Value) -> Usage {
    WorkloadKinds::default().price(manifest, &Member::default()).unwrap()
}

#[test]
fn keys_that_mean_the_same_have_one_spelling() {
    let same = [("requests.cpu", "cpu"), ("requests.nvidia.com/gpu", "nvidia.com/gpu"), ("count/services", "services")];
    for (key, canonical) in same {
        assert_eq!(canonical_key(key), canonical);
    }
    for key in ["requests.storage", "limits.cpu", "count/pods", "count/deployments.apps"] {
        assert_eq!(canonical_key(key), key);
    }
}

#[test]
fn usages_combine_key_by_key_and_keep_no_zeros() {
    let (one, other) = (usage(json!({"cpu": 3, "memory": "1Gi"})), usage(json!({"cpu": "500m", "pods": 2})));
    assert_eq!(one.max(&other), usage(json!({"cpu": 3, "memory": "1Gi", "pods": 2})));
    assert_eq!(one.min(&other), usage(json!({"cpu": 0.5})));
    assert_eq!(other.above(&one), usage(json!({"pods": 2})));
    assert!(one.times(0).is_empty());
    let sum: Usage = [&one, &other].into_iter().sum();
    assert_eq!(json!(sum), json!({"cpu": "3.5", "memory": "1Gi", "pods": "2"}));
}
