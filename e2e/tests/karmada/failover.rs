//! Moving a workload while the namespace has no room left.

use plimsoll_e2e::objects::{deployment, quota};
use plimsoll_e2e::process::eventually;
use serde_json::{Value, json};

use crate::team::{Team, divided, duplicated};

const BINDING: &str = "resourcebinding/web-deployment";

/// Runs `web` under a quota that it fills, in the members that `policy` picks.
fn full(name: &str, mut policy: Value) -> Team {
    let team = Team::new(name);
    // No pod gets ready by itself here, so Karmada evicts each that the test leaves alone.
    policy["spec"]["failover"] =
        json!({"application": {"decisionConditions": {"tolerationSeconds": 30}, "purgeMode": "Gracefully"}});
    policy["spec"]["propagateDeps"] = json!(true);
    team.apply(&[quota("2"), policy, deployment("web", 4)]).ok();
    team
}

fn make_ready(team: &Team, member: usize, pods: usize) {
    team.set_pod_status(member, pods, json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}));
}

fn assert_completes_in(team: &Team, member: usize) {
    make_ready(team, member, 4);
    team.members[1 - member].await_field("deployment/web", "", Value::Null);
    team.await_field(BINDING, "/spec/gracefulEvictionTasks", Value::Null);
    assert_eq!(team.replicas("web")[member], 4);
    team.call("scale deployment/web --replicas 5").fails(&["federated-quota", "cpu"]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn divided_replicas_fail_over_on_a_full_quota() {
    let team = full("failover-divided", divided());
    make_ready(&team, 1, 2);
    assert_completes_in(&team, 1);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_duplicated_workload_fails_over_on_a_full_quota() {
    let mut policy = duplicated();
    policy["spec"]["placement"]["spreadConstraints"] =
        json!([{"spreadByField": "cluster", "minGroups": 1, "maxGroups": 1}]);
    let team = full("failover-duplicated", policy);
    let first = eventually(|| team.field(BINDING, "/spec/clusters/0/name"), Value::is_string);
    assert_completes_in(&team, usize::from(first == "member1"));
}
