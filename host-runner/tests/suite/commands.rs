//! What the commands have in common, and what `replay` and `test` do.

use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use plimsoll_testing::{create, update};
use serde_json::{Value, json};

use crate::support::{file, plimsoll};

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
        "error": null, "waiting": [], "notes": [], "source": "standard input:1",
        "seenBy": ["hpa-replicas", "shard-balance", "federated-quota"],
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

#[test]
fn an_input_error_leaves_no_earlier_junit_results() {
    let (_file, junit) = file("<testsuites name=\"earlier\"/>");
    assert_eq!(plimsoll(&["test", "-", "--junit", &junit], "name: [").status, 2);
    let xml = fs::read_to_string(&junit).unwrap();
    assert!(xml.contains("errors=\"1\"") && !xml.contains("earlier"), "{xml}");
}

#[test]
fn a_huge_name_is_printed_like_any_other() {
    let mut objects = [hpa("a"), hpa("b")];
    objects.iter_mut().for_each(|object| object["metadata"]["namespace"] = "n".repeat(70_000).into());
    for args in [&["audit", "--cluster", "-"][..], &["check", "-"]] {
        assert_eq!(plimsoll(args, json!(objects).to_string()).status, 1);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_error_changes_no_exit_status() {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_plimsoll"));
    let status = command.args(["check", "no-such.yaml"]).stderr(fs::File::create("/dev/full").unwrap()).status();
    assert_eq!(status.unwrap().code(), Some(2));
}
