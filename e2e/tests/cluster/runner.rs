//! The `plimsoll` command reading a live cluster.

use std::fs;
use std::process::Command;

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::objects::{deployment, labelled, quota};
use plimsoll_e2e::process::{attempt, eventually, in_checkout, scratch};
use serde_json::{Value, json};

use crate::karmada::binding;
use crate::namespace;

/// The names of what the command denies in `team`'s namespace.
fn denied(team: &Kubectl, arguments: &[&str], input: &str) -> Vec<Value> {
    let mut plimsoll = Command::new(in_checkout("dist/plimsoll"));
    let outcome =
        attempt(plimsoll.args(arguments).args(["--output", "json", "--kubeconfig"]).arg(&team.kubeconfig), input);
    assert!(!outcome.stdout.is_empty(), "{outcome:?}");
    let verdicts = outcome.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let denials = verdicts.filter(|verdict| verdict["namespace"] == team.namespace && verdict["allowed"] == false);
    denials.map(|verdict| verdict["name"].clone()).collect()
}

#[test]
#[ignore = "make e2e"]
fn check_and_audit_see_the_stored_objects() {
    let team = namespace("runner");
    team.apply(&[binding(&team, "web", 4)]).ok();
    team.apply(&[quota("1")]).ok();
    assert_eq!(denied(&team, &["audit"], ""), ["quota"]);

    let manifest = binding(&team, "api", 1).to_string();
    assert_eq!(denied(&team, &["check", "-", "--namespace", "runner"], &manifest), ["api-deployment"]);
}

#[test]
#[ignore = "make e2e"]
fn check_keeps_a_container_that_kubectl_apply_keeps() {
    let team = namespace("runner-sidecar");
    let mut binding = binding(&team, "web", 2);
    binding["spec"]["replicaRequirements"]["resourceRequest"]["cpu"] = json!("1");
    team.apply(&[deployment("web", 2), binding]).ok();
    let sidecar =
        json!({"name": "proxy", "image": "proxy.example/proxy:1", "resources": {"requests": {"cpu": "500m"}}});
    let patch = json!({"spec": {"template": {"spec": {"containers": [sidecar]}}}});
    team.call("patch deployment/web --patch").with(&patch.to_string()).ok();
    team.apply(&[quota("2")]).ok();

    let manifest = deployment("web", 3);
    team.apply(std::slice::from_ref(&manifest)).fails(&["federated-quota"]);
    assert_eq!(denied(&team, &["check", "-", "--namespace", &team.namespace], &manifest.to_string()), ["web"]);
}

#[test]
#[ignore = "make e2e"]
fn audit_lists_only_selected_secrets_and_names_what_it_may_not_list() {
    let team = namespace("runner-auditor");
    let secret = |name: &str| json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}});
    let mut stranded = labelled(secret("stranded"), "argocd.argoproj.io/secret-type", "cluster");
    stranded["stringData"] = json!({"server": "https://a.example", "shard": "-1"});
    team.apply(&[stranded]).ok();
    team.call("create clusterrole auditor --verb get,list --resource secrets,statefulsets,applications").ok();
    team.call("create clusterrolebinding auditor --clusterrole auditor --user auditor").ok();

    let mut config: Value = serde_json::from_str(&team.call("config view --flatten --output json").ok()).unwrap();
    config["users"][0]["user"]["as"] = json!("auditor");
    let kubeconfig = scratch("auditor").join("kubeconfig");
    fs::write(&kubeconfig, config.to_string()).unwrap();
    let audit = || {
        let output =
            Command::new(in_checkout("dist/plimsoll")).args(["audit", "--kubeconfig"]).arg(&kubeconfig).output();
        let output = output.unwrap();
        (output.status.code(), String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (status, report, errors) = eventually(audit, |(_, report, _)| report.contains("runner-auditor/stranded"));
    assert_eq!(status, Some(2));
    assert!(report.contains("incomplete"), "{report}");
    assert!(errors.contains("cannot list deployments.apps: deployments.apps is forbidden"), "{errors}");
    assert!(errors.contains("not audited: ") && !errors.contains("Status {"), "{errors}");

    team.call("delete clusterrolebinding auditor").ok();
    let (_, _, errors) = eventually(audit, |(_, _, errors)| errors.contains("cannot list secrets"));
    let lists: Vec<_> =
        errors.lines().filter_map(|line| line.split_once("cannot list secrets")?.1.split(':').next()).collect();
    assert_eq!(lists, [" with metadata.name=backend-redis", " with argocd.argoproj.io/secret-type=cluster"]);
}
