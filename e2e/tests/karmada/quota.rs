//! Growth stops at the quota, reductions always go out, and what waits starts when there is room.

use std::thread::sleep;
use std::time::Duration;

use plimsoll_e2e::objects::{karmada_policy, object, quota, reference};
use plimsoll_e2e::process::eventually;
use serde_json::{Value, json};

use crate::manifests::{CPU, app, with};
use crate::meter::QUOTA;
use crate::team::{Team, divided, duplicated, in_member1};

/// `web` runs with so many replicas in each member.
fn running(name: &str, cpu: &str, replicas: u32) -> Team {
    let team = Team::new(name);
    team.apply(&[quota(cpu), duplicated(), app("web", replicas)]).ok();
    team.await_replicas("web", json!([replicas, replicas]));
    team
}

#[test]
#[ignore = "make e2e-karmada"]
fn kubectl_itself_fails_past_the_quota_and_says_what_fits() {
    let team = running("scale", "7", 2);
    team.patch("deployment/web", json!({"spec": {"replicas": 10}})).fails(&[QUOTA, "cpu", "3 replicas"]);
    team.call("scale deployment/web --replicas 4").fails(&[QUOTA, "cpu", "3 replicas"]);
    team.call("set resources deployment/web --requests cpu=2").fails(&[QUOTA, "cpu"]);
    team.assert_pods_stay([2, 2]);
    team.call("scale deployment/web --replicas 3").ok();
    team.await_count("pods", [3, 3]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_member_gets_no_more_than_its_static_assignment() {
    let team = Team::new("static-assignments");
    let assignments =
        json!([{"clusterName": "member1", "hard": {"cpu": "2"}}, {"clusterName": "member2", "hard": {"cpu": "6"}}]);
    team.apply(&[with(quota("8"), "/spec/staticAssignments", assignments), duplicated()]).ok();
    team.assert_waits(app("web", 3));
    team.call("scale deployment/web --replicas 2").ok();
    team.await_replicas("web", json!([2, 2]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_suspended_reduction_frees_nothing_until_it_goes_out() {
    let team = running("suspended", "8", 4);
    let others = json!({"resourceSelectors": [reference("api")], "placement": duplicated()["spec"]["placement"]});
    let suspended = with(duplicated(), "/spec/suspension", json!({"dispatching": true}));
    team.apply(&[karmada_policy("PropagationPolicy", "others", others), suspended]).ok();
    team.await_field("resourcebinding/web-deployment", "/spec/suspension/dispatching", true);
    team.call("scale deployment/web --replicas 1").ok();
    team.await_field("resourcebinding/web-deployment", "/spec/clusters/0/replicas", 1);
    team.assert_waits(app("api", 3));

    team.apply(&[duplicated()]).ok();
    team.await_replicas("api", json!([3, 3]));
    team.await_count("pods", [4, 4]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_monitored_quota_only_warns() {
    let team = running("monitored", "4", 2);
    team.call("annotate federatedresourcequota/quota plimsoll/mode=monitor").ok();
    team.call("scale deployment/web --replicas 3").warns(&["cpu"]);
    team.await_count("pods", [3, 3]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_team_over_its_quota_can_still_shrink_and_change_its_image() {
    let team = running("lowered", "12", 6);
    team.apply(&[quota("4")]).warns(&["cpu"]);
    team.call("set image deployment/web app=app.example/app:2").ok();
    let images = || team.in_members("deployment/web", "/spec/template/spec/containers/0/image");
    eventually(images, |seen| *seen == json!(["app.example/app:2", "app.example/app:2"]));
    team.call("scale deployment/web --replicas 4").ok();
    team.await_count("pods", [4, 4]);
}

/// `web` has ten replicas in member1 alone.
fn in_one_member(name: &str, cpu: &str, policy: Value) -> Team {
    let team = Team::new(name);
    team.apply(&[quota(cpu), in_member1(policy), app("web", 10)]).ok();
    team.await_replicas("web", json!([10, null]));
    team
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_reduction_goes_out_over_the_quota_though_it_is_divided_afresh() {
    let team = in_one_member("redivided", "10", divided());
    team.apply(&[quota("4"), divided()]).ok();
    team.call("scale deployment/web --replicas 6").ok();
    eventually(|| team.count("pods"), |pods| pods.iter().sum::<usize>() == 6);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_reduction_goes_out_without_the_new_cluster_which_follows_once_it_fits() {
    let team = in_one_member("cut", "13", duplicated());
    team.apply(&[duplicated()]).ok();
    team.call("scale deployment/web --replicas 8").ok();
    team.await_count("pods", [8, 0]);
    team.assert_pods_stay([8, 0]);
    team.apply(&[quota("16")]).ok();
    team.await_count("pods", [8, 8]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_full_namespace_can_reshape_its_replicas() {
    let team = Team::metered("reshape", json!({"cpu": "8"}));
    team.apply(&[divided(), app("web", 8)]).ok();
    team.await_count("pods", [4, 4]);
    team.apply(&[with(app("web", 4), CPU, "2")]).ok();
    team.await_count("pods", [2, 2]);
    team.await_usage("cpu", "8");
}

#[test]
#[ignore = "make e2e-karmada"]
fn what_waits_starts_oldest_first() {
    let team = running("waiting", "4", 2);
    for name in ["older", "newer"] {
        team.apply(&[app(name, 1)]).ok();
        team.await_refusal(name, QUOTA);
        // Timestamps count seconds.
        sleep(Duration::from_secs(1));
    }
    // Karmada's own retries take no turns. By now they are more than half a minute apart.
    sleep(Duration::from_secs(45));
    team.call("scale deployment/web --replicas 1").ok();
    team.await_replicas("older", json!([1, 1]));
    team.assert_pods_stay([2, 2]);
    team.call("delete deployment/web").ok();
    team.await_replicas("newer", json!([1, 1]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn the_quota_shows_its_usage_and_comes_to_rest() {
    let (team, stored) = (running("status", "10", 3), "federatedresourcequota/quota");
    team.await_field(stored, "/status/overallUsed", json!({"cpu": "6"}));
    team.call("scale deployment/web --replicas 1").ok();
    team.await_field(stored, "/status/overallUsed", json!({"cpu": "2"}));
    let versions_apart = || {
        let before = team.get(stored);
        sleep(Duration::from_secs(5));
        [before, team.get(stored)].map(|quota| quota["metadata"]["resourceVersion"].clone())
    };
    eventually(versions_apart, |[before, after]| before == after);
    assert_eq!(team.field(stored, "/status/overallUsed"), json!({"cpu": "2"}));
}

#[test]
#[ignore = "make e2e-karmada"]
fn retries_that_another_denier_refuses_book_nothing() {
    let team = running("beside-a-denier", "16", 2);
    let name = &team.namespace;
    let rule = json!({
        "apiGroups": ["work.karmada.io"],
        "apiVersions": ["v1alpha2"],
        "resources": ["resourcebindings"],
        "resourceNames": ["web-deployment"],
        "operations": ["UPDATE"],
    });
    let cap = json!({
        "matchConstraints": {"resourceRules": [rule], "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": name}}},
        "validations": [{"expression": "object.spec.clusters.all(cluster, cluster.replicas <= 2)"}],
    });
    let admission = |kind, spec| object("admissionregistration.k8s.io/v1", kind, name, spec);
    let binding =
        admission("ValidatingAdmissionPolicyBinding", json!({"policyName": name, "validationActions": ["Deny"]}));
    team.apply(&[admission("ValidatingAdmissionPolicy", cap), binding]).ok();
    let three = json!({"spec": {"clusters": [{"name": "member1", "replicas": 3}]}});
    team.patch("resourcebinding/web-deployment", three).fails(&["ValidatingAdmissionPolicy"]);

    team.call("scale deployment/web --replicas 6").ok();
    team.await_refusal("web", "ValidatingAdmissionPolicy");
    team.apply(&[app("api", 6)]).ok();
    team.await_replicas("api", json!([6, 6]));
    team.call(&format!("delete validatingadmissionpolicy,validatingadmissionpolicybinding {name}")).ok();
}
