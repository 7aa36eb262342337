//! HPAs in the members, and FederatedHPAs.

use plimsoll_e2e::objects::{deployment, hpa, labelled, object, quota, reference};
use plimsoll_e2e::process::eventually;
use serde_json::{Value, json};

use crate::team::{PLIMSOLL, Team, divided, duplicated};

const RETAIN: &str = "/metadata/labels/resourcetemplate.karmada.io~1retain-replicas";

/// `web` has two replicas in each member, and there an HPA that may take it to `max`.
fn autoscaled(name: &str, policy: Value, replicas: u32, max: u32) -> Team {
    let team = Team::new(name);
    team.apply(&[quota("8"), policy, deployment("web", replicas)]).ok();
    team.await_replicas("web", json!([2, 2]));
    team.apply(&[hpa("web", "web", max)]).ok();
    await_max_replicas(&team, max);
    team
}

fn await_max_replicas(team: &Team, max: u32) {
    eventually(|| team.in_members("hpa/web", "/spec/maxReplicas"), |seen| *seen == json!([max, max]));
}

/// What a member's HPA controller would do.
fn autoscale(team: &Team, counts: [u32; 2]) {
    for (member, count) in team.members.iter().zip(counts) {
        member.call(&format!("scale deployment/web --replicas {count}")).ok();
        let status = json!({"status": {"currentReplicas": count, "desiredReplicas": count}});
        member.patch("hpa/web", status).with("--subresource=status").ok();
    }
    team.await_field("hpa/web", "/status/desiredReplicas", counts.iter().sum::<u32>());
}

fn retain(team: &Team) {
    PLIMSOLL.sweep("hpa-replicas", &team.namespace);
    eventually(|| team.in_members("deployment/web", RETAIN), |labels| *labels == json!(["true", "true"]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_members_hpa_cannot_run_past_the_quota() {
    for (name, policy, replicas) in [("hpa-past-quota", divided(), 4), ("hpa-duplicated", duplicated(), 2)] {
        let team = autoscaled(name, policy, replicas, 8);
        team.apply(&[hpa("web", "web", 9)]).fails(&["federated-quota", "cpu"]);
        team.apply(&[deployment("api", 1)]).ok();
        team.await_refusal("api", "federated-quota");
        assert_eq!(team.replicas("api"), json!([null, null]));
        assert_eq!(team.in_members("hpa/web", "/spec/maxReplicas"), json!([8, 8]));
    }
}

#[test]
#[ignore = "make e2e-karmada"]
fn an_hpa_that_is_claimed_after_its_workload_is_placed_cannot_run_past_the_quota() {
    let team = Team::new("hpa-claimed-late");
    let mut workloads_only = divided();
    workloads_only["spec"]["resourceSelectors"].as_array_mut().unwrap().truncate(1);
    team.apply(&[quota("4"), workloads_only, hpa("web", "web", 20), deployment("web", 4)]).ok();
    team.await_replicas("web", json!([2, 2]));

    team.apply(&[divided()]).ok();
    team.await_refusal("web", "maxReplicas 20");
    assert_eq!(team.in_members("hpa/web", "/spec/maxReplicas"), json!([null, null]));
    team.apply(&[hpa("web", "web", 4)]).ok();
    await_max_replicas(&team, 4);
}

/// Karmada's controllers race, so the HPA, the binding or a Work may be what is refused.
#[test]
#[ignore = "make e2e-karmada"]
fn an_hpa_that_is_applied_with_its_workload_cannot_run_past_the_quota() {
    for run in 1..=5 {
        let team = Team::new(&format!("hpa-at-once-{run}"));
        team.apply(&[quota("4")]).ok();
        let applied = team.apply(&[divided(), deployment("web", 4), hpa("web", "web", 20)]).attempt();
        if applied.succeeded {
            team.await_refusal("web", "federated-quota");
        } else {
            assert!(applied.stderr.contains("maxReplicas 20"), "{applied:?}");
        }
        for member in &team.members {
            assert!(member.get("hpa/web").is_null() || member.get("deployment/web").is_null());
        }
    }
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_preserved_workload_stops_and_starts_though_it_is_retained() {
    let mut policy = divided();
    policy["spec"]["preserveResourcesOnDeletion"] = json!(true);
    let team = autoscaled("retained-at-zero", policy, 4, 8);
    retain(&team);
    team.call("scale deployment/web --replicas 0").ok();
    PLIMSOLL.sweep("hpa-replicas", &team.namespace);
    team.await_replicas("web", json!([0, 0]));

    team.apply(&[deployment("web", 6)]).ok();
    team.await_replicas("web", json!([3, 3]));
    let is_current = |web: &Value| web["status"]["observedGeneration"] == web["metadata"]["generation"];
    eventually(|| team.get("deployment/web"), |web| is_current(web) && web["status"]["replicas"] == 6);
    retain(&team);

    team.apply(&[deployment("web", 0)]).warns(&["until this runs again"]);
    team.await_replicas("web", json!([0, 0]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn an_hpa_still_counts_after_its_propagation_policy_is_deleted() {
    let team = autoscaled("policy-deleted", divided(), 4, 8);
    retain(&team);
    team.call("delete propagationpolicy/all").ok();
    for template in ["hpa/web", "deployment/web"] {
        team.await_field(template, "/metadata/labels/propagationpolicy.karmada.io~1permanent-id", Value::Null);
    }
    PLIMSOLL.sweep("hpa-replicas", &team.namespace);
    assert_eq!(team.field("deployment/web", RETAIN), "true");
    team.apply(&[deployment("api", 1)]).warns(&["does not fit"]);
    assert_eq!(team.in_members("hpa/web", "/spec/maxReplicas"), json!([8, 8]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn the_members_count_reaches_the_template_after_one_sweep() {
    let team = autoscaled("replica-sync", divided(), 4, 8);
    retain(&team);
    autoscale(&team, [7, 2]);
    PLIMSOLL.sweep("hpa-replicas", &team.namespace);
    assert_eq!(team.field("deployment/web", "/spec/replicas"), 9);
    team.await_field("resourcebinding/web-deployment", "/spec/replicas", 9);

    team.apply(&[labelled(deployment("web", 4), "release", "2")]).warns(&["9"]);
    eventually(|| team.in_members("deployment/web", "/metadata/labels/release"), |seen| *seen == json!(["2", "2"]));
    assert_eq!(team.replicas("web"), json!([7, 2]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_duplicated_template_is_not_synced() {
    let team = autoscaled("no-sync", duplicated(), 2, 8);
    retain(&team);
    autoscale(&team, [7, 2]);
    PLIMSOLL.sweep("hpa-replicas", &team.namespace);
    assert_eq!(team.field("deployment/web", "/spec/replicas"), 2);
}

#[test]
#[ignore = "make e2e-karmada"]
fn applying_again_keeps_a_federated_hpas_count() {
    let team = Team::new("fhpa");
    team.apply(&[quota("4"), divided(), deployment("web", 2)]).ok();
    team.await_replicas("web", json!([1, 1]));
    let spec = json!({"scaleTargetRef": reference("web"), "minReplicas": 6, "maxReplicas": 8});
    team.apply(&[object("autoscaling.karmada.io/v1alpha1", "FederatedHPA", "web", spec)]).ok();
    team.await_replicas("web", json!([3, 3]));

    team.apply(&[deployment("web", 2)]).warns(&["6"]);
    assert_eq!(team.field("deployment/web", "/spec/replicas"), 6);
    assert_eq!(team.replicas("web"), json!([3, 3]));
}
