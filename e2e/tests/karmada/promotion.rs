//! Taking over a workload that already runs in member1.

use plimsoll_e2e::objects::{annotated, deployment};
use plimsoll_e2e::process::{eventually, run};
use serde_json::{Value, json};

use crate::team::{Team, divided, duplicated, in_member1};

const CONFLICT_RESOLUTION: &str = "work.karmada.io/conflict-resolution";
const MANAGED: &str = "/metadata/labels/karmada.io~1managed";

/// Returns the original's uid too.
fn with_original(name: &str) -> (Team, Value) {
    let team = Team::new(name);
    team.members[0].apply(&[deployment("web", 3)]).ok();
    let uid = team.members[0].field("deployment/web", "/metadata/uid");
    (team, uid)
}

fn promote(team: &Team) {
    let mut promote = team.command("karmadactl promote deployment web --cluster member1 --cluster-context member1");
    run(promote.arg("--cluster-kubeconfig").arg(&team.members[0].kubeconfig));
    team.members[0].await_field("deployment/web", MANAGED, "true");
}

fn migrate(team: &Team, policy: Value) {
    team.apply(&[in_member1(policy), deployment("web", 3)]).ok();
    team.patch("propagationpolicy/all", json!({"spec": {"conflictResolution": "Overwrite"}})).ok();
    team.members[0].await_field("deployment/web", MANAGED, "true");
}

fn assert_original_survives(team: &Team, uid: &Value) {
    team.call("delete deployment/web").ok();
    team.members[0].await_field("deployment/web", MANAGED, Value::Null);
    team.await_field("resourcebinding/web-deployment", "", Value::Null);
    let original = team.members[0].get("deployment/web");
    assert_eq!((&original["metadata"]["uid"], &original["metadata"]["deletionTimestamp"]), (uid, &Value::Null));
}

fn assert_stops_and_restarts(team: &Team) {
    let (member, binding) = (&team.members[0], "resourcebinding/web-deployment");
    team.call("scale deployment/web --replicas 0").ok();
    eventually(|| member.list("pods").len(), |pods| *pods == 0);

    // A scheduler that fought the policy would never catch up with the binding, or would keep writing to it.
    let is_settled =
        |binding: &Value| binding["status"]["schedulerObservedGeneration"] == binding["metadata"]["generation"];
    eventually(|| team.get(binding), is_settled);
    let scheduled = "get events --field-selector involvedObject.name=web-deployment --output jsonpath={..count}";
    let events: u32 = team.call(scheduled).ok().split(' ').map(|count| count.parse::<u32>().unwrap()).sum();
    assert!(events < 60, "the binding has had {events} events");

    team.call("scale deployment/web --replicas 2").ok();
    team.await_replicas("web", json!([2, null]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_promoted_workload_stops_at_zero_and_survives_its_template() {
    let (team, uid) = with_original("promote");
    promote(&team);
    assert_stops_and_restarts(&team);
    assert_original_survives(&team, &uid);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_workload_that_an_older_policy_claimed_stops_at_zero_and_survives_its_template() {
    let (team, uid) = with_original("promote-existing-policy");
    team.apply(&[in_member1(duplicated())]).ok();
    promote(&team);
    assert_stops_and_restarts(&team);
    assert_original_survives(&team, &uid);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_workload_under_a_migration_policy_stops_at_zero_and_survives_its_template() {
    for (name, policy) in [("migration-duplicated", duplicated()), ("migration-divided", divided())] {
        let (team, uid) = with_original(name);
        migrate(&team, policy);
        assert_stops_and_restarts(&team);
        assert_original_survives(&team, &uid);
    }
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_scale_down_leaves_no_pods_in_a_cluster_that_it_empties() {
    let (team, mut policy) = (Team::new("narrowed"), divided());
    policy["spec"]["preserveResourcesOnDeletion"] = json!(true);
    team.apply(&[policy, deployment("web", 4)]).ok();
    team.await_replicas("web", json!([2, 2]));
    team.call("scale deployment/web --replicas 1").ok();
    eventually(|| team.replicas("web"), |seen| *seen == json!([1, 0]) || *seen == json!([0, 1]));
    team.call("scale deployment/web --replicas 4").ok();
    team.await_replicas("web", json!([2, 2]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_promoted_workload_survives_though_a_replace_dropped_its_annotation() {
    let (team, uid) = with_original("promote-replace");
    team.apply(&[in_member1(duplicated()), annotated(deployment("web", 3), CONFLICT_RESOLUTION, "overwrite")]).ok();
    team.members[0].await_field("deployment/web", MANAGED, "true");

    team.call(&format!("annotate deployment/web {CONFLICT_RESOLUTION}-")).ok();
    team.members[0].await_field(
        "deployment/web",
        "/metadata/annotations/work.karmada.io~1conflict-resolution",
        "abort",
    );
    assert_stops_and_restarts(&team);
    assert_original_survives(&team, &uid);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_members_namespace_survives_the_template_that_took_it_over() {
    let team = Team::new("promote-namespace");
    let (name, member) = (format!("{}-original", team.namespace), &team.members[0]);
    let namespace = format!("namespace/{name}");
    member.create_namespace(&name);
    let template = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}});
    team.apply(&[annotated(template, CONFLICT_RESOLUTION, "overwrite")]).ok();
    member.await_field(&namespace, MANAGED, "true");

    team.call(&format!("delete {namespace}")).ok();
    member.await_field(&namespace, MANAGED, Value::Null);
    assert_eq!(member.field(&namespace, "/status/phase"), "Active");
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_failover_under_a_takeover_stops_the_evicted_copy() {
    let (team, mut policy) = (Team::new("takeover-failover"), duplicated());
    policy["spec"]["conflictResolution"] = json!("Overwrite");
    policy["spec"]["propagateDeps"] = json!(true);
    policy["spec"]["failover"] =
        json!({"application": {"decisionConditions": {"tolerationSeconds": 15}, "purgeMode": "Directly"}});
    policy["spec"]["placement"]["spreadConstraints"] =
        json!([{"spreadByField": "cluster", "minGroups": 1, "maxGroups": 1}]);
    team.apply(&[policy]).warns(&["evicted copy"]);
    team.apply(&[deployment("web", 1)]).ok();

    // No pod gets ready here, so Karmada evicts it.
    let first = eventually(|| team.replicas("web"), |seen| *seen != json!([null, null]));
    team.await_replicas("web", json!([first[1], first[0]]));
}
