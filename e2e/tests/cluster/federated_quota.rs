use plimsoll_e2e::Kubectl;
use plimsoll_e2e::objects::{deployment, hpa, object, quota};
use plimsoll_e2e::process::eventually;
use serde_json::json;

use crate::karmada::{MEMBER_NAMESPACE, binding, claimed, work};
use crate::namespace;

const DENIED: [&str; 3] = ["federated-quota", "denied the request", "cpu"];

/// `web` has two of the four replicas that fit.
fn half_full(name: &str) -> Kubectl {
    let team = namespace(name);
    team.apply(&[quota("2"), claimed(deployment("web", 2)), binding(&team, "web", 2)]).ok();
    team
}

#[test]
#[ignore = "make e2e"]
fn each_way_of_scaling_stops_at_the_quota() {
    let team = half_full("quota-scaling");
    let five = [claimed(deployment("web", 5))];
    team.apply(&five).fails(&DENIED);
    team.apply(&five).with("--server-side").with("--force-conflicts").fails(&DENIED);
    team.call("scale deployment/web --replicas 5").fails(&DENIED);
    team.call("set resources deployment/web --requests cpu=2").fails(&DENIED);
    team.apply(&[hpa("web", "web", 5)]).fails(&DENIED);
    assert_eq!(team.field("deployment/web", "/spec/replicas"), 2);

    team.call("scale deployment/web --replicas 4").ok();
}

#[test]
#[ignore = "make e2e"]
fn a_binding_may_fill_the_quota_and_no_more() {
    let team = half_full("quota-bindings");
    team.apply(&[binding(&team, "api", 3)]).fails(&DENIED);
    team.apply(&[binding(&team, "api", 2)]).ok();
}

#[test]
#[ignore = "make e2e"]
fn a_namespace_over_its_quota_can_shrink_and_delete() {
    let team = half_full("quota-lowered");
    team.apply(&[quota("100m")]).warns(&["cpu"]);
    team.call("scale deployment/web --replicas 1").ok();
    team.apply(&[binding(&team, "web", 1)]).ok();
    team.call("delete deployment/web resourcebinding/web-deployment").ok();
}

#[test]
#[ignore = "make e2e"]
fn a_work_stays_within_its_bindings_grant() {
    let team = half_full("quota-works");
    let member = team.within(MEMBER_NAMESPACE);
    member.apply(&[work(&team, deployment("web", 3))]).fails(&DENIED);
    member.apply(&[work(&team, object("v1", "Pod", "web", json!({"overhead": {"cpu": "9"}})))]).fails(&DENIED);
    member.apply(&[work(&team, deployment("web", 2))]).ok();
    member.apply(&[work(&team, deployment("web", 3))]).fails(&DENIED);
}

#[test]
#[ignore = "make e2e"]
fn the_work_of_an_unknown_kind_has_to_fit_by_its_pod_templates() {
    let team = namespace("quota-custom");
    let mut farm_binding = binding(&team, "web", 0);
    farm_binding["spec"]["resource"]["apiVersion"] = json!("render.example.com/v1");
    farm_binding["spec"]["resource"]["kind"] = json!("Farm");
    farm_binding["spec"]["replicaRequirements"].take();
    team.apply(&[quota("2"), farm_binding]).ok();
    let farm =
        |replicas| object("render.example.com/v1", "Farm", "web", json!({"pool": deployment("web", replicas)["spec"]}));
    let member = team.within(MEMBER_NAMESPACE);
    member.apply(&[work(&team, farm(5))]).fails(&DENIED);
    eventually(|| member.apply(&[work(&team, farm(4))]).attempt(), |outcome| outcome.succeeded);
}

#[test]
#[ignore = "make e2e"]
fn a_work_too_large_for_the_engine_is_not_sent_to_it() {
    let team = half_full("quota-large");
    for filler in ["a", "b"] {
        let manifest = json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {"blob": filler.repeat(1_100_000)}});
        team.within(MEMBER_NAMESPACE).apply(&[work(&team, manifest)]).with("--server-side").ok();
    }
}
