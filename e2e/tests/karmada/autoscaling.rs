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
    eventually(|| team.in_members("hpa/web", "/spec/maxReplicas"), |seen| *seen == json!([max, max]));
    team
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
