use plimsoll_e2e::objects::{annotated, deployment, karmada_policy, reference};
use serde_json::{Value, json};

use crate::karmada::{MEMBER_NAMESPACE, binding, work};
use crate::namespace;

const PRESERVE: &str = "/spec/preserveResourcesOnDeletion";

fn overwriting(object: Value) -> Value {
    annotated(object, "work.karmada.io/conflict-resolution", "overwrite")
}

fn policy(kind: &str, name: &str, conflict_resolution: &str) -> Value {
    karmada_policy(
        kind,
        name,
        json!({"resourceSelectors": [reference(name)], "conflictResolution": conflict_resolution}),
    )
}

#[test]
#[ignore = "make e2e"]
fn a_takeover_preserves_however_it_is_applied() {
    let team = namespace("promotion-takeover");
    for (kind, name, flag) in [
        ("PropagationPolicy", "client", "--server-side=false"),
        ("PropagationPolicy", "server", "--server-side"),
        ("ClusterPropagationPolicy", "cluster", "--server-side"),
    ] {
        team.apply(&[policy(kind, name, "Overwrite")]).with(flag).warns(&["preserveResourcesOnDeletion"]);
        assert_eq!(team.field(&format!("{kind}/{name}"), PRESERVE), true);
    }
}

#[test]
#[ignore = "make e2e"]
fn only_the_policy_of_a_promoted_template_is_edited() {
    let team = namespace("promotion-template");
    team.apply(&[overwriting(deployment("web", 1)), deployment("api", 1)]).ok();
    team.apply(&["web", "api"].map(|name| policy("PropagationPolicy", name, "Abort"))).ok();
    assert_eq!(team.field("propagationpolicy/web", PRESERVE), true);
    assert_eq!(team.field("propagationpolicy/api", PRESERVE), Value::Null);
}

#[test]
#[ignore = "make e2e"]
fn an_overwriting_work_is_preserved() {
    let team = namespace("promotion-work");
    team.apply(&[overwriting(deployment("web", 1)), binding(&team, "web", 1)]).ok();
    let member = team.within(MEMBER_NAMESPACE);
    member.apply(&[overwriting(work(&team, overwriting(deployment("web", 1))))]).ok();
    assert_eq!(member.field("work/promotion-work", PRESERVE), true);
}

#[test]
#[ignore = "make e2e"]
fn a_preserved_binding_keeps_its_clusters_at_zero() {
    let team = namespace("promotion-zero");
    team.apply(&[binding(&team, "web", 2)]).ok();
    let patch = |spec| team.patch("resourcebinding/web-deployment", json!({"spec": spec})).ok();
    patch(json!({"preserveResourcesOnDeletion": true, "replicas": 0}));
    patch(json!({"clusters": null}));
    let kept = team.field("resourcebinding/web-deployment", "/spec/clusters/0");
    assert_eq!((kept["name"].as_str(), kept["replicas"].as_u64().unwrap_or(0)), (Some("member1"), 0));
}
