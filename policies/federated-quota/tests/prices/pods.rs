//! What one pod costs.

use federated_quota::price::{Member, WorkloadKinds, pod_from_requests};
use serde_json::{Value, json};

use crate::{manifest, usage};

/// Checks the keys of `expected`, under a LimitRange for each of `defaults`.
#[track_caller]
fn assert_costs(spec: Value, defaults: &[Value], expected: Value) {
    let limit_range = |item: &Value| serde_json::from_value(json!({"limits": [item]})).unwrap();
    let limit_ranges: Vec<_> = defaults.iter().map(limit_range).collect();
    let member = Member { limit_ranges: &limit_ranges, ..Member::default() };
    let price = WorkloadKinds::default().price(&manifest("v1", "Pod", spec), &member).unwrap();
    for key in expected.as_object().unwrap().keys() {
        assert_eq!(price.get(key), usage(expected.clone()).get(key), "{key} of {}", json!(price));
    }
}

fn requesting(cpu: u32) -> Value {
    json!({"resources": {"requests": {"cpu": cpu}}})
}

fn sidecar(cpu: u32) -> Value {
    json!({"restartPolicy": "Always", "resources": {"requests": {"cpu": cpu}}})
}

#[test]
fn a_sidecar_runs_beside_the_containers_and_the_init_containers_after_it() {
    let pod = |init: [Value; 2]| json!({"containers": [requesting(1)], "initContainers": init});
    assert_costs(pod([sidecar(2), sidecar(3)]), &[], json!({"cpu": 6}));
    assert_costs(pod([sidecar(2), requesting(5)]), &[], json!({"cpu": 7}));
    assert_costs(pod([requesting(5), sidecar(2)]), &[], json!({"cpu": 5}));
}

#[test]
fn pod_level_resources_replace_those_of_the_containers_and_excuse_them() {
    let pod = json!({"resources": {"requests": {"cpu": 8}}, "containers": [requesting(1), {}]});
    assert_costs(pod, &[], json!({"cpu": 8, "unstated.cpu": 0, "unstated.memory": 0}));
}

#[test]
fn a_pod_level_limit_is_requested_only_if_no_container_requests() {
    let pod = json!({"resources": {"limits": {"cpu": 8, "memory": "1Gi"}}, "containers": [requesting(1)]});
    assert_costs(pod, &[], json!({"cpu": 1, "limits.cpu": 8, "memory": "1Gi"}));
}

#[test]
fn overhead_adds_to_requests_and_to_the_limits_that_exist() {
    let pod = json!({"overhead": {"cpu": 1, "memory": "1Mi"}, "containers": [{"resources": {"limits": {"cpu": 2}}}]});
    assert_costs(pod, &[], json!({"cpu": 3, "limits.cpu": 3, "memory": "1Mi", "limits.memory": 0}));
}

#[test]
fn only_cpu_memory_and_ephemeral_storage_count_as_limits() {
    let limits = json!({"ephemeral-storage": "1Gi", "hugepages-2Mi": "4Mi", "nvidia.com/gpu": 2});
    let mut expected = limits.clone();
    expected["limits.ephemeral-storage"] = "1Gi".into();
    expected["limits.nvidia.com/gpu"] = 0.into();
    assert_costs(json!({"containers": [{"resources": {"limits": limits}}]}), &[], expected);
}

#[test]
fn a_limit_stands_in_for_a_request_before_any_default() {
    let defaults = [json!({"type": "Container", "defaultRequest": {"cpu": "100m"}, "max": {"memory": "1Gi"}})];
    let pod = json!({"containers": [{"resources": {"limits": {"cpu": 2}}}, {}]});
    assert_costs(pod, &defaults, json!({"cpu": "2100m", "memory": "2Gi", "unstated.cpu": 0, "unstated.limits.cpu": 1}));
}

#[test]
fn of_several_limit_ranges_the_dearest_default_counts() {
    let defaults = ["1", "3", "2"].map(|cpu| json!({"type": "Container", "defaultRequest": {"cpu": cpu}}));
    assert_costs(json!({"containers": [{}]}), &defaults, json!({"cpu": 3}));
}

#[test]
fn a_request_of_zero_is_stated_but_a_silent_init_container_is_not() {
    assert_costs(json!({"containers": [requesting(0)]}), &[], json!({"unstated.cpu": 0, "unstated.memory": 1}));
    assert_costs(json!({"containers": [requesting(1)], "initContainers": [{}]}), &[], json!({"unstated.cpu": 1}));
}

#[test]
fn an_ephemeral_volume_is_a_claim() {
    let claim = json!({"spec": {"resources": {"requests": {"storage": "2Gi"}}}});
    let pod = json!({"volumes": [{"emptyDir": {}}, {"ephemeral": {"volumeClaimTemplate": claim}}]});
    assert_costs(pod, &[], json!({"persistentvolumeclaims": 1, "requests.storage": "2Gi"}));
}

#[test]
fn a_malformed_quantity_is_named() {
    let pod = manifest("v1", "Pod", json!({"containers": [{"resources": {"requests": {"cpu": "1 core"}}}]}));
    let failure = WorkloadKinds::default().price(&pod, &Member::default()).unwrap_err();
    assert!(failure.to_string().contains("\"1 core\" is not a quantity"));
}

#[test]
fn a_bindings_figures_are_never_unstated() {
    let requests = serde_json::from_value(json!({"cpu": "2"})).unwrap();
    assert_eq!(pod_from_requests(&requests), usage(json!({"cpu": 2, "pods": 1, "count/pods": 1})));
}
