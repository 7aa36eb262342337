//! What `replay`, `check`, `audit` and `test` do and print.

use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use plimsoll_simulator::{Evaluator, Request};
use plimsoll_testing::{LoadedCase, admit, cluster, create, update};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::support::{cases, plimsoll, root};

const STORY: &str = "testdata/recordings/requests-past-quota";

fn file(content: &str) -> (NamedTempFile, String) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    let path = file.path().to_str().unwrap().to_owned();
    (file, path)
}

fn hpa(name: &str) -> Value {
    json!({
        "apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "metadata": { "name": name, "namespace": "shop" },
        "spec": { "scaleTargetRef": { "apiVersion": "apps/v1", "kind": "Deployment", "name": "web" }, "maxReplicas": 9 },
    })
}

fn deployment(replicas: u32) -> Value {
    json!({ "apiVersion": "apps/v1", "kind": "Deployment", "metadata": { "name": "web", "namespace": "shop" }, "spec": { "replicas": replicas } })
}

#[test]
fn the_readme_shows_what_the_demo_prints() {
    let run =
        plimsoll(&["replay", &format!("{STORY}/requests.jsonl"), "--cluster", &format!("{STORY}/cluster.yaml")], "");
    assert_eq!(run.status, 1);
    // The README wraps the reasons, as a terminal does.
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        words(&fs::read_to_string(root().join("README.md")).unwrap()).contains(&words(&run.stdout)),
        "{}",
        run.stdout
    );
}

#[test]
fn replay_stores_only_admitted_writes() {
    let mut dry_run = create(&hpa("dry"));
    dry_run["dryRun"] = json!(true);
    let delete = json!({ "operation": "DELETE", "oldObject": hpa("first") });
    let requests = [dry_run, create(&hpa("first")), create(&hpa("denied")), delete, create(&hpa("last"))];
    let run = plimsoll(&["replay", "-", "-o", "json"], json!(requests).to_string());
    let allowed: Vec<_> = run.lines().iter().map(|line| line["allowed"] == true).collect();
    assert_eq!((run.status, allowed), (1, vec![true, true, false, true, true]));
}

#[test]
fn json_output_has_the_documented_fields() {
    let mut request = update(&deployment(5), &deployment(1));
    request["uid"] = json!("u-1");
    let mut line =
        plimsoll(&["replay", "-", "-o", "json"], json!([create(&hpa("h")), request]).to_string()).lines().remove(1);
    assert_eq!(line["warnings"].take().as_array().unwrap().len(), 1);
    let patch = json!([{ "op": "replace", "path": "/spec/replicas", "value": 5 }]);
    let expected = json!({
        "uid": "u-1", "operation": "UPDATE", "kind": "Deployment", "namespace": "shop", "name": "web",
        "allowed": true, "policy": null, "message": null, "warnings": null, "patch": patch,
    });
    assert_eq!(line, expected);
}

#[test]
fn check_merges_a_manifest_as_kubectl_apply_does() {
    let mut applied_with_replicas = deployment(5);
    applied_with_replicas["metadata"]["annotations"] =
        json!({ "kubectl.kubernetes.io/last-applied-configuration": deployment(2).to_string() });
    let manifest = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {paused: true}}";
    let check = |stored: &Value, namespace| {
        let (_file, cluster) = file(&json!([stored, hpa("h")]).to_string());
        plimsoll(&["check", "-", "--cluster", &cluster, "--namespace", namespace], manifest).stdout
    };
    assert!(check(&deployment(5), "other").contains("allow  CREATE"));
    assert!(check(&deployment(5), "shop").contains("allow  UPDATE"));
    // Dropping the field from the manifest resets it to 1.
    let reset = check(&applied_with_replicas, "shop");
    assert!(reset.contains("  spec:\n             -   replicas: 1\n             +   replicas: 5\n"), "{reset}");
}

#[test]
fn an_added_rule_sends_a_policy_another_kind() {
    let (mut rollout, mut scaler) = (deployment(5), hpa("h"));
    for reference in [&mut rollout, &mut scaler["spec"]["scaleTargetRef"]] {
        (reference["apiVersion"], reference["kind"]) = (json!("argoproj.io/v1alpha1"), json!("Rollout"));
    }
    let mut smaller = rollout.clone();
    smaller["spec"]["replicas"] = json!(1);
    let manifests = json!([rollout, scaler, smaller]).to_string();
    assert!(!plimsoll(&["check", "-"], &manifests).stdout.contains("edit"));
    assert!(
        plimsoll(&["check", "-", "--rule", "hpa-replicas=rollouts.argoproj.io"], &manifests)
            .stdout
            .contains("1 edited")
    );
}

#[test]
fn audit_sums_up_by_policy_and_namespace_before_the_details() {
    let run = plimsoll(&["audit", "--cluster", "testdata/recordings/hpa-past-quota/cluster.yaml"], "");
    assert_eq!(run.status, 1, "{run:?}");
    let position = |text| run.stdout.find(text).unwrap_or_else(|| panic!("no {text} in {}", run.stdout));
    assert!(position("federated-quota  hpa-past-quota") < position("violation  HorizontalPodAutoscaler"));
    assert_eq!(plimsoll(&["audit", "--cluster", "testdata/recordings/dup-scale-edit/cluster.yaml"], "").status, 0);
}

#[test]
fn audit_finds_what_fresh_instances_would() {
    let mut violations = 0;
    for LoadedCase { case, policy, .. } in cases().iter().filter(|loaded| loaded.case.cluster.len() > 2).step_by(3) {
        let lookups = cluster(case.cluster.clone());
        let (_file, settings) = file(&json!({ policy.name(): policy.settings() }).to_string());
        let run = plimsoll(
            &["audit", "--cluster", "-", "--settings", &settings, "-o", "json"],
            json!(case.cluster).to_string(),
        );
        let lines = if run.stderr.contains("is not a quantity") { continue } else { run.lines() };
        for object in &case.cluster {
            let is_seen = policy.metadata().matches(&Request::from_review(create(object)).unwrap());
            if let Some(denial) = admit(policy, &lookups, create(object)).denial.filter(|_| is_seen) {
                assert!(
                    lines.iter().any(|line| line["message"] == *denial.message),
                    "{}: {}",
                    case.name,
                    denial.message
                );
                violations += 1;
            }
        }
    }
    assert!(violations > 5);
}

#[test]
fn no_output_shows_a_secrets_values() {
    let controller = json!({
        "apiVersion": "apps/v1", "kind": "StatefulSet", "spec": { "replicas": 2 },
        "metadata": { "name": "c", "namespace": "argocd", "labels": { "app.kubernetes.io/component": "application-controller", "app.kubernetes.io/part-of": "argocd" } },
    });
    let secret = json!({
        "apiVersion": "v1", "kind": "Secret", "stringData": { "server": "https://a.test", "config": "hunter2" },
        "metadata": {
            "name": "a", "namespace": "argocd", "labels": { "argocd.argoproj.io/secret-type": "cluster" },
            "annotations": { "kubectl.kubernetes.io/last-applied-configuration": "{\"config\":\"hunter2\"}" },
        },
    });
    let objects = json!([controller, secret]).to_string();
    let case = json!({ "name": "a", "policy": "shard-balance", "cluster": [controller], "request": create(&secret), "expect": { "allowed": true, "set": { "/stringData": {} } } });
    for (args, input) in [
        (&["check", "-"][..], objects.clone()),
        (&["audit", "--cluster", "-"], objects),
        (&["test", "-"], case.to_string()),
    ] {
        for format in ["text", "json"] {
            let output = plimsoll(&[args, &["-o", format]].concat(), &input).stdout;
            assert!(output.contains("MA==") || output.contains("+   shard: 0"), "{output}");
            assert!(!output.contains("hunter2") && !output.contains(&BASE64_STANDARD.encode("hunter2")), "{output}");
        }
    }
    let broken = plimsoll(&["check", "-"], "kind: Secret\nstringData:\n  config: hunter2: x\n");
    assert!(broken.status == 2 && !broken.stderr.contains("hunter2"), "{broken:?}");
}

#[test]
fn names_cannot_forge_terminal_output_or_break_junit() {
    let name = "a\u{1b}[2J\r\n   9  allow\u{9b}\u{202e}\u{0}<&]]>\u{ffff}";
    let is_inert = |text: &str| {
        !text.contains(['\u{1b}', '\r', '\u{9b}', '\u{202e}', '\0', '\u{ffff}']) && !text.contains("\n   9")
    };
    let objects = json!([hpa(name), hpa("b")]).to_string();
    assert!(is_inert(&plimsoll(&["check", "-"], &objects).stdout));
    assert!(is_inert(&plimsoll(&["audit", "--cluster", "-"], &objects).stdout));

    let (_file, junit) = file("");
    let case = json!({ "name": name, "policy": "hpa-replicas", "cluster": [hpa(name)], "request": create(&hpa("b")), "expect": { "allowed": true } });
    let run = plimsoll(&["test", "-", "--junit", &junit], case.to_string());
    let xml = fs::read_to_string(&junit).unwrap();
    assert!(run.status == 1 && is_inert(&run.stdout) && is_inert(&xml), "{xml}");
    assert!(xml.contains("failures=\"1\"") && xml.contains("&lt;&amp;]]&gt;"), "{xml}");
}

#[test]
fn a_case_fails_on_each_unmet_expectation() {
    let problems = |expect: Value| {
        let case = json!({ "name": "a", "policy": "hpa-replicas", "cluster": [hpa("h")], "request": update(&deployment(5), &deployment(1)), "expect": expect });
        let run = plimsoll(&["test", "-", "-o", "json"], case.to_string());
        run.lines().first().map_or(run.stderr, |line| line["problems"].to_string())
    };
    let kept = json!({ "/spec/replicas": 5, "/spec/paused": null });
    assert_eq!(problems(json!({ "allowed": true, "warning": [5], "set": kept })), "[]");
    assert!(problems(json!({ "allowed": false })).contains("expected a denial"));
    assert!(problems(json!({ "allowed": true })).contains("unchanged"));
    assert!(problems(json!({ "allowed": true, "set": { "/spec/replicas": 1 } })).contains("is 5, expected 1"));
    assert!(problems(json!({ "allowed": true, "set": kept, "warning": ["zebra"] })).contains("no warning has"));
    assert!(problems(json!({ "allowed": true, "set": kept, "absent": ["replicas"] })).contains("should be absent"));
    assert!(problems(json!({ "allowed": true, "warnings": [] })).contains("unknown field `warnings`"));
}
