//! Retention and the sync, as autoscalers, placements and policies come and go.

use plimsoll_e2e::objects::{crd, deployment, hpa, labelled, object};
use plimsoll_e2e::process::eventually;
use serde_json::{Value, json};

use crate::team::{PLIMSOLL, Team, divided};

const RETAIN: &str = "/metadata/labels/resourcetemplate.karmada.io~1retain-replicas";

/// Sweeps until `observe` gives `expected`.
#[track_caller]
fn sweep_until(team: &Team, observe: impl Fn() -> Value, expected: Value) {
    let after_a_sweep = || {
        PLIMSOLL.sweep("hpa-replicas", &team.namespace);
        observe()
    };
    eventually(after_a_sweep, |seen| *seen == expected);
}

#[track_caller]
fn await_retention(team: &Team, expected: Value) {
    sweep_until(team, || team.in_members("deployment/web", RETAIN), expected);
}

/// `web` has two replicas and an HPA in each member, and is retained.
fn retained(name: &str, policy: Value) -> Team {
    let team = Team::new(name);
    team.apply(&[policy]).ok();
    team.apply(&[deployment("web", 4), hpa("web", "web", 8)]).ok();
    await_retention(&team, json!(["true", "true"]));
    eventually(|| team.in_members("hpa/web", "/spec/maxReplicas"), |seen| *seen == json!([8, 8]));
    team
}

/// What a member's HPA controller would do.
fn autoscale(team: &Team, member: usize, count: u32) {
    let member = &team.members[member];
    member.call(&format!("scale deployment/web --replicas {count}")).ok();
    let status = json!({"status": {"currentReplicas": count, "desiredReplicas": count}});
    member.patch("hpa/web", status).with("--subresource=status").ok();
}

#[test]
#[ignore = "make e2e-karmada"]
fn turning_autoscaling_off_gives_the_members_the_count_that_was_asked_for() {
    let team = retained("autoscaling-off", divided());
    team.apply(&[deployment("web", 6)]).warns(&["stays 4"]);
    team.call("delete hpa/web").ok();
    sweep_until(&team, || team.replicas("web"), json!([3, 3]));
    assert_eq!(team.field("deployment/web", RETAIN), Value::Null);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_propagated_scaled_object_brings_retention() {
    let (team, mut policy) = (Team::new("keda"), divided());
    for cluster in team.members.iter().chain([&*team]) {
        cluster.apply(&[crd("keda.sh/v1alpha1", "ScaledObject", "scaledobjects")]).ok();
        cluster.call("wait crd/scaledobjects.keda.sh --for condition=Established").ok();
    }
    policy["spec"]["resourceSelectors"][1] = json!({"apiVersion": "keda.sh/v1alpha1", "kind": "ScaledObject"});
    let scaled_object = object("keda.sh/v1alpha1", "ScaledObject", "web", json!({"scaleTargetRef": {"name": "web"}}));
    team.apply(&[policy, deployment("web", 4), scaled_object]).ok();
    await_retention(&team, json!(["true", "true"]));

    team.members[0].call("scale deployment/web --replicas 0").ok();
    team.apply(&[labelled(deployment("web", 4), "release", "2")]).ok();
    sweep_until(&team, || team.in_members("deployment/web", "/metadata/labels/release"), json!(["2", "2"]));
    assert_eq!(team.replicas("web"), json!([0, 2]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_member_at_zero_starts_when_it_gets_a_share_and_the_other_keeps_its_count() {
    let (team, mut policy) = (Team::new("member-at-zero"), divided());
    policy["spec"]["preserveResourcesOnDeletion"] = json!(true);
    team.apply(&[policy, deployment("web", 4)]).ok();
    team.await_replicas("web", json!([2, 2]));
    team.call("scale deployment/web --replicas 1").ok();
    let counts = eventually(|| team.replicas("web"), |seen| *seen == json!([1, 0]) || *seen == json!([0, 1]));
    let (busy, idle) = if counts[0] == 1 { (0, 1) } else { (1, 0) };
    team.apply(&[hpa("web", "web", 8)]).ok();
    await_retention(&team, json!(["true", "true"]));

    // With no HPA status to sync from, only the scale below moves the shares.
    team.members[busy].call("scale deployment/web --replicas 7").ok();
    team.call("scale deployment/web --replicas 4").ok();
    team.members[idle].await_field("deployment/web", "/spec/replicas", 2);
    await_retention(&team, json!(["true", "true"]));
    assert_eq!(team.replicas("web")[busy], 7);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_sweep_leaves_a_pending_lazy_policy_to_the_users_next_change() {
    let mut policy = divided();
    policy["spec"]["activationPreference"] = json!("Lazy");
    let team = retained("lazy", policy);
    autoscale(&team, 0, 3);
    autoscale(&team, 1, 3);
    sweep_until(&team, || team.field("deployment/web", "/spec/replicas"), json!(6));

    let only_member1 = json!({"spec": {"placement": {"clusterAffinity": {"clusterNames": ["member1"]}}}});
    team.patch("propagationpolicy/all", only_member1).ok();
    team.call("annotate deployment/web plimsoll/sweep.hpa-replicas=now").warns(&["pending Lazy policy"]);
    autoscale(&team, 0, 5);
    team.await_field("hpa/web", "/status/desiredReplicas", 8);
    team.call("annotate deployment/web plimsoll/sweep.hpa-replicas=now").warns(&["pending Lazy policy"]);
    assert_eq!((team.field("deployment/web", "/spec/replicas"), team.replicas("web")), (json!(6), json!([5, 3])));

    team.call("label deployment/web release=2").ok();
    team.await_replicas("web", json!([5, null]));
}
