//! Moving a workload while the namespace has no room left, or less than none.

use plimsoll_e2e::objects::quota;
use plimsoll_e2e::process::eventually;
use serde_json::{Value, json};

use crate::manifests::{CPU, app, override_of, placed_in, with};
use crate::meter::QUOTA;
use crate::team::{Team, divided, duplicated, in_member1};

const BINDING: &str = "resourcebinding/web-deployment";

/// No pod gets ready by itself here, so Karmada evicts a workload from each member that the test leaves alone.
fn failing_over(policy: Value, purge_mode: &str) -> Value {
    let failover = json!({"application": {"decisionConditions": {"tolerationSeconds": 30}, "purgeMode": purge_mode}});
    with(with(policy, "/spec/failover", failover), "/spec/propagateDeps", true)
}

/// Runs `web` under a quota that it fills, in the members that `policy` picks.
fn full(name: &str, policy: Value) -> Team {
    let team = Team::new(name);
    team.apply(&[quota("4"), policy, app("web", 4)]).ok();
    team
}

fn in_either_member() -> Value {
    let one = json!([{"spreadByField": "cluster", "minGroups": 1, "maxGroups": 1}]);
    with(duplicated(), "/spec/placement/spreadConstraints", one)
}

/// The position of the member that the scheduler has not picked.
fn standby(team: &Team) -> usize {
    usize::from(eventually(|| team.field(BINDING, "/spec/clusters/0/name"), Value::is_string) == "member1")
}

fn make_ready(team: &Team, member: usize, pods: usize) {
    team.set_pod_status(member, pods, json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}));
}

fn assert_completes_in(team: &Team, member: usize) {
    make_ready(team, member, 4);
    team.members[1 - member].await_field("deployment/web", "", Value::Null);
    team.await_field(BINDING, "/spec/gracefulEvictionTasks", Value::Null);
    assert_eq!(team.replicas("web")[member], 4);
    team.call("scale deployment/web --replicas 5").fails(&[QUOTA, "cpu"]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn divided_replicas_fail_over_on_a_full_quota() {
    let team = full("failover-divided", failing_over(divided(), "Gracefully"));
    make_ready(&team, 1, 2);
    assert_completes_in(&team, 1);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_duplicated_workload_fails_over_on_a_full_quota() {
    for purge_mode in ["Gracefully", "Directly"] {
        let team =
            full(&format!("failover-{}", purge_mode.to_lowercase()), failing_over(in_either_member(), purge_mode));
        assert_completes_in(&team, standby(&team));
    }
}

#[test]
#[ignore = "make e2e-karmada"]
fn an_evicted_workload_keeps_its_room_and_cannot_grow_meanwhile() {
    let team = full("evicted", failing_over(in_member1(duplicated()), "Gracefully"));
    team.await_field(BINDING, "/spec/gracefulEvictionTasks/0/fromCluster", "member1");
    team.assert_waits(app("api", 4));
    team.apply(&[with(app("web", 4), CPU, "100")]).fails(&[QUOTA, "cpu"]);
    team.call("scale deployment/web --replicas 5").fails(&[QUOTA, "cpu"]);
    team.assert_pods_stay([4, 0]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_failover_to_a_dearer_member_gets_the_replicas_that_fit() {
    let (team, web) = (Team::new("failover-cut"), app("web", 4));
    team.apply(&[quota("6"), failing_over(divided(), "Gracefully"), override_of(&web, "member1", CPU, "2")]).ok();
    team.apply(&[web]).ok();
    make_ready(&team, 0, 2);
    team.members[0].await_field("deployment/web", "/spec/replicas", 3);
    eventually(|| team.count("pods")[0], |pods| *pods == 3);
    // The third pod stays unready, so the eviction goes on and member2 is not chosen again.
    team.assert_stays(|| team.count("pods")[0], 3);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_team_over_its_quota_can_be_moved() {
    let team = full("drained", in_member1(duplicated()));
    team.await_count("pods", [4, 0]);
    team.apply(&[quota("3")]).warns(&["cpu"]);
    team.apply(&[placed_in(duplicated(), &["member2"])]).ok();
    team.await_count("pods", [0, 4]);
}
