use plimsoll_e2e::Kubectl;
use plimsoll_e2e::objects::{deployment, hpa, labelled, object};
use plimsoll_e2e::process::eventually;
use serde_json::json;

use crate::karmada::claimed;
use crate::{PLIMSOLL, namespace};

const RETAIN: &str = "/metadata/labels/resourcetemplate.karmada.io~1retain-replicas";

/// `web` was applied with 2 replicas, and its HPA has taken it to 6.
fn autoscaled(name: &str) -> Kubectl {
    let team = namespace(name);
    team.apply(&[deployment("web", 2), hpa("web", "web", 8)]).ok();
    team.call("scale deployment/web --replicas 6").ok();
    team
}

#[test]
#[ignore = "make e2e"]
fn apply_keeps_the_autoscalers_count_and_changes_the_rest() {
    let team = autoscaled("hpa-apply");
    team.apply(&[labelled(deployment("web", 2), "release", "2")]).warns(&["replicas", "6"]);
    let stored = team.get("deployment/web");
    assert_eq!((&stored["spec"]["replicas"], &stored["metadata"]["labels"]["release"]), (&json!(6), &json!("2")));
}

#[test]
#[ignore = "make e2e"]
fn forced_server_side_apply_keeps_it_too() {
    let team = autoscaled("hpa-server-side");
    team.apply(&[deployment("web", 2)]).with("--server-side").with("--force-conflicts").warns(&["replicas", "6"]);
    assert_eq!(team.field("deployment/web", "/spec/replicas"), 6);
}

#[test]
#[ignore = "make e2e"]
fn a_second_autoscaler_is_denied() {
    autoscaled("hpa-second").apply(&[hpa("other", "web", 3)]).fails(&["hpa-replicas", "web"]);
}

#[test]
#[ignore = "make e2e"]
fn a_kind_in_extra_rules_is_covered() {
    let team = namespace("hpa-extra");
    let rollout = |replicas| object("argoproj.io/v1alpha1", "Rollout", "web", json!({"replicas": replicas}));
    let mut scaler = hpa("web", "web", 8);
    scaler["spec"]["scaleTargetRef"] = json!({"apiVersion": "argoproj.io/v1alpha1", "kind": "Rollout", "name": "web"});
    team.apply(&[rollout(6), scaler]).ok();
    team.apply(&[rollout(2)]).warns(&["replicas", "6"]);
    assert_eq!(team.field("rollout/web", "/spec/replicas"), 6);
}

#[test]
#[ignore = "make e2e"]
fn sweeps_set_and_remove_the_retain_label_and_otherwise_store_nothing() {
    let team = namespace("hpa-sweep");
    team.apply(&[claimed(deployment("web", 2)), claimed(deployment("bystander", 2))]).ok();
    team.apply(&[claimed(hpa("web", "web", 8))]).ok();
    let sweep = || {
        PLIMSOLL.sweep("hpa-replicas", &team.namespace);
        team.get("deployment/web")
    };
    let retained = eventually(sweep, |web| web.pointer(RETAIN).is_some());
    assert_eq!(sweep(), retained);

    team.call("delete hpa/web").ok();
    eventually(sweep, |web| web.pointer(RETAIN).is_none());
}

#[test]
#[ignore = "make e2e"]
fn a_sweep_passes_over_targets_that_are_missing_or_oddly_named() {
    let team = namespace("hpa-odd");
    team.apply(&[deployment("bystander", 1), claimed(hpa("a", "gone", 2)), claimed(hpa("b", "x --all\ny", 2))]).ok();
    assert_eq!(PLIMSOLL.sweep("hpa-replicas", &team.namespace), [""; 0]);
}
