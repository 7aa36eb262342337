//! The server being down, monitor mode, and the way out.

use plimsoll_e2e::objects::{deployment, hpa, karmada_policy, object, quota};
use plimsoll_e2e::process::{eventually, optional_program};
use plimsoll_e2e::{Installation, Kubectl, chart};
use serde_json::{Map, json};

use crate::karmada::{MEMBER_NAMESPACE, binding, claimed, work};
use crate::{API_SERVER, namespace};

/// A release of every policy that sees only a namespace of its own name.
fn install_alone(name: &str, mode: &str) -> (Kubectl, Installation) {
    let team = namespace(name);
    let policies = chart::policies().into_iter().map(|policy| (policy, json!({"mode": mode, "namespaces": [name]})));
    (team, Installation::start(&API_SERVER.admin, name, json!({"policies": Map::from_iter(policies)})))
}

#[test]
#[ignore = "make e2e"]
fn an_outage_blocks_only_what_a_limit_or_a_takeover_depends_on() {
    let (team, installation) = install_alone("outage", "protect");
    let mut leaving = binding(&team, "leaving", 1);
    leaving["metadata"]["finalizers"] = json!(["karmada.io/binding-controller"]);
    team.apply(&[claimed(deployment("web", 2)), claimed(hpa("web", "web", 4)), leaving]).ok();
    let (member, unanswered) = (team.within(MEMBER_NAMESPACE), ["failed calling webhook", "federated-quota"]);
    team.apply(&[binding(&team, "web", 3)]).ok();
    member.apply(&[work(&team, deployment("web", 3))]).ok();
    installation.stop_server();

    let with_container = |replicas, field: &str, value| {
        let mut manifest = deployment("web", replicas);
        manifest["spec"]["template"]["spec"]["containers"][0][field] = value;
        [work(&team, manifest)]
    };
    team.apply(&[binding(&team, "web", 4)]).fails(&unanswered);
    team.apply(&[binding(&team, "api", 1)]).fails(&unanswered);
    member.apply(&[work(&team, deployment("web", 4))]).fails(&unanswered);
    member.apply(&with_container(1, "resources", json!({"requests": {"cpu": "9"}}))).fails(&unanswered);
    member.apply(&with_container(3, "image", json!("registry.example/app:2"))).ok();
    team.apply(&[binding(&team, "web", 2)]).ok();
    member.apply(&[work(&team, deployment("web", 2))]).ok();
    member.call(&format!("delete work/{}", team.namespace)).ok();
    let policy = karmada_policy("PropagationPolicy", "web", json!({}));
    team.apply(&[policy]).fails(&["failed calling webhook", "promotion-defaults"]);

    team.call("label deployment/web tier=front").ok();
    team.apply(&[object("apps.3scale.net/v1alpha1", "APIcast", "edge", json!({"hpa": true}))]).ok();
    member.apply(&[work(&team, json!({"apiVersion": "v1", "kind": "ConfigMap"}))]).ok();
    team.call("delete resourcebinding/leaving-deployment --wait=false").ok();
    team.patch("resourcebinding/leaving-deployment", json!({"metadata": {"finalizers": null}})).ok();

    let before = team.get("deployment/web");
    let sweep = installation.try_sweep("hpa-replicas", &team.namespace);
    assert!(!sweep.succeeded && sweep.stderr.contains("did not answer"), "{sweep:?}");
    assert_eq!(team.get("deployment/web"), before);

    let webhooks = "mutatingwebhookconfigurations,validatingwebhookconfigurations";
    team.call(&format!("delete {webhooks} -l app.kubernetes.io/name=plimsoll,app.kubernetes.io/instance=outage")).ok();
    eventually(|| team.apply(&[binding(&team, "web", 4)]).attempt(), |outcome| outcome.succeeded);
}

#[test]
#[ignore = "make e2e"]
fn kube_system_and_its_works_are_left_alone() {
    let system = namespace("kube-system");
    system.apply(&[quota("1"), binding(&system, "web", 9)]).ok();
    system.within(MEMBER_NAMESPACE).apply(&[work(&system, deployment("web", 99))]).ok();
}

#[test]
#[ignore = "make e2e"]
fn monitor_mode_logs_a_denial_and_blocks_nothing() {
    if optional_program("POLICY_SERVER", "monitor mode").is_none() {
        return;
    }
    let (team, installation) = install_alone("monitored", "monitor");
    team.apply(&[quota("1")]).ok();
    let mut replicas = 2;
    let overspend = || {
        replicas += 1;
        team.apply(&[binding(&team, "web", replicas)]).ok();
        installation.server_log()
    };
    eventually(overspend, |log| log.contains("deny") && log.contains("by admin: ") && log.contains("does not fit"));

    installation.stop_server();
    team.apply(&[binding(&team, "api", 9)]).ok();
}
