//! How the runner treats modules: grants, limits and ill behaviour.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{Run, plimsoll};

const MANIFEST: &str = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {k: v}}";
const ALLOW: &str = r#"{"accepted":true}"#;

/// A module for ConfigMaps whose `validate` runs `body`. `text` lies at address 0.
struct Module {
    folder: TempDir,
}

impl Module {
    fn new(metadata: Value, text: &str, body: &str) -> Self {
        let rule = json!({ "apiGroups": [""], "apiVersions": ["*"], "resources": ["configmaps"], "operations": ["*"] });
        let mut complete = json!({ "protocolVersion": "v1", "rules": [rule], "mutating": false });
        json_patch::merge(&mut complete, &metadata);
        let source = format!(
            r#"(module
              (import "wapc" "__guest_response" (func $respond (param i32 i32)))
              (import "wapc" "__guest_error" (func $fail (param i32 i32)))
              (import "wapc" "__host_call" (func $call (param i32 i32 i32 i32 i32 i32 i32 i32) (result i32)))
              (import "wapc" "__host_response" (func $answer (param i32)))
              (import "wapc" "__host_response_len" (func $answer_length (result i32)))
              (import "wasi_snapshot_preview1" "path_rename" (func (param i32)))
              (memory (export "memory") 1)
              (global $calls (mut i32) (i32.const 0))
              (data (i32.const 0) {text:?})
              (data (i32.const 1024) "{{\"valid\":true}}")
              (func $reply (call $respond (i32.const 0) (i32.const {})))
              (func (export "__guest_call") (param $operation_length i32) (param i32) (result i32)
                (if (i32.ne (local.get $operation_length) (i32.const 8))
                  (then (call $respond (i32.const 1024) (i32.const 14)) (return (i32.const 1))))
                {body}
                (i32.const 1))
              (@custom "io.kubewarden.metadata" {:?}))"#,
            text.len(),
            complete.to_string(),
        );
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("probe.wasm"), wat::parse_str(source).unwrap()).unwrap();
        Self { folder }
    }

    fn run(&self, args: &[&str], input: &str) -> Run {
        let file = self.folder.path().join("probe.wasm");
        plimsoll(&[args, &["--policy", file.to_str().unwrap(), "--output", "json"]].concat(), input)
    }

    fn verdict(&self) -> Value {
        self.run(&["check", "-"], MANIFEST).lines().remove(0)
    }
}

#[track_caller]
fn assert_no_verdict(verdict: &Value, cause: &str) {
    assert_eq!((&verdict["allowed"], &verdict["message"]), (&Value::Null, &Value::Null), "{verdict}");
    assert!(
        verdict["error"].as_str().is_some_and(|error| error.starts_with("probe: ") && error.contains(cause)),
        "{verdict}"
    );
}

#[test]
fn a_module_that_misbehaves_is_a_reported_failure() {
    for (text, body, cause) in [
        ("", "unreachable", "internal server error: wasm trap"),
        ("", "(loop (drop (memory.grow (i32.const 64))) (br 0))", "growing memory"),
        ("", "(call $respond (i32.const 65000) (i32.const -1))", "out of bounds"),
        ("{}", "(call $reply)", "missing field `accepted`"),
        ("", "", "cannot read the module's reply"),
        ("no luck", "(call $fail (i32.const 0) (i32.const 7)) (return (i32.const 0))", "no luck"),
    ] {
        assert_no_verdict(&Module::new(json!({}), text, body).verdict(), cause);
    }
}

#[test]
fn a_module_that_loops_is_stopped() {
    let run = Module::new(json!({}), "", "(loop (br 0))").run(&["check", "-", "--timeout", "1"], MANIFEST);
    assert_eq!(run.status, 2);
    assert_no_verdict(&run.lines()[0], "exceeded the allowed execution time");
}

#[test]
fn a_crash_in_an_audit_is_no_violation() {
    let run = Module::new(json!({}), "", "unreachable").run(&["audit", "--cluster", "-", "-n", "shop"], MANIFEST);
    assert_eq!((run.status, &run.lines()[0]["finding"]), (2, &json!("error")));
}

#[test]
fn a_crash_does_not_pass_a_case_that_expects_a_denial() {
    let case = format!(
        "{{name: a, policy: probe, request: {{operation: CREATE, object: {MANIFEST}}}, expect: {{allowed: false}}}}"
    );
    let run = Module::new(json!({}), "", "unreachable").run(&["test", "-"], &case);
    assert_eq!((run.status, &run.lines()[0]["problems"]), (1, &json!(["the module gave no verdict"])));
}

#[test]
fn each_request_gets_a_fresh_instance() {
    let body = "(if (i32.or (global.get $calls) (i32.load (i32.const 4096))) (then unreachable))
        (global.set $calls (i32.const 1)) (i32.store (i32.const 4096) (i32.const 1)) (call $reply)";
    let run = Module::new(json!({}), ALLOW, body).run(&["check", "-"], &[MANIFEST; 3].join("\n---\n"));
    assert_eq!((run.status, run.lines().len()), (0, 3), "{run:?}");
}

#[test]
fn only_a_mutating_module_may_edit() {
    let reply = r#"{"accepted":true,"mutated_object":{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"a","namespace":"default"}}}"#;
    assert_no_verdict(&Module::new(json!({}), reply, "(call $reply)").verdict(), "not allow mutations");
    let verdict = Module::new(json!({ "mutating": true }), reply, "(call $reply)").verdict();
    assert_eq!(verdict["patch"], json!([{ "op": "remove", "path": "/data" }]));
}

/// Makes one host call, and fails with whatever the host said.
fn host_says(metadata: Value, operation: &str, payload: &Value) -> String {
    let (payload, length) = (payload.to_string(), operation.len());
    let body = format!(
        "(drop (call $call (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 10) (i32.const 10) (i32.const {length})
           (i32.const {}) (i32.const {})))
         (call $answer (i32.const 2048)) (call $fail (i32.const 2048) (call $answer_length)) (return (i32.const 0))",
        10 + length,
        payload.len(),
    );
    let module = Module::new(metadata, &format!("kubernetes{operation}{payload}"), &body);
    let cluster = module.folder.path().join("cluster.json");
    let pod = |name: &str, tier: &str| {
        let annotations = json!({ "kubectl.kubernetes.io/last-applied-configuration": "{}" });
        json!({
            "apiVersion": "v1", "kind": "Pod",
            "metadata": { "name": name, "namespace": "n", "labels": { "tier": tier }, "annotations": annotations, "managedFields": [{}] },
            "spec": { "nodeName": "x", "containers": [{ "name": "c", "image": "i" }] },
        })
    };
    fs::write(&cluster, json!([pod("p", "web"), pod("q", "db")]).to_string()).unwrap();
    let verdict = module.run(&["check", "-", "--cluster", cluster.to_str().unwrap()], MANIFEST).lines().remove(0);
    verdict["error"].as_str().unwrap().trim_start_matches("probe: internal server error: ").to_owned()
}

fn may_read_pods() -> Value {
    json!({ "contextAwareResources": [{ "apiVersion": "v1", "kind": "Pod" }] })
}

#[test]
fn lists_are_selected_masked_and_stripped_as_kubewarden_does() {
    let query = json!({
        "api_version": "v1", "kind": "Pod", "namespace": "n",
        "label_selector": "tier in (web, cache),!absent", "field_masks": ["spec", "spec.containers.image"],
    });
    let list: Value = serde_json::from_str(&host_says(may_read_pods(), "list_resources_by_namespace", &query)).unwrap();
    let metadata =
        json!({ "name": "p", "namespace": "n", "labels": { "tier": "web" }, "annotations": {}, "managedFields": [] });
    let item = json!({ "metadata": metadata, "spec": { "containers": [{ "image": "i" }] } });
    assert_eq!(list, json!({ "apiVersion": "v1", "kind": "PodList", "metadata": {}, "items": [item] }));
}

#[test]
fn look_ups_fail_in_kubewardens_words() {
    let get = json!({ "api_version": "v1", "kind": "Pod", "namespace": "n", "name": "zz", "disable_cache": true });
    assert_eq!(
        host_says(may_read_pods(), "get_resource", &get),
        "Callback evaluation failure: Cannot find v1/Pod named 'zz' inside of namespace 'Some(\"n\")'"
    );
    assert_eq!(
        host_says(json!({}), "get_resource", &get),
        "Policy has not been granted access to Kubernetes v1/Pod resources. The violation has been reported."
    );
    let mut lists_only = may_read_pods();
    lists_only["hostCapabilities"] = json!(["kubernetes/list_resources_all"]);
    assert!(host_says(lists_only, "get_resource", &get).contains("'kubernetes/get_resource' host capability"));
}

#[test]
fn a_file_that_is_no_kubewarden_module_is_refused() {
    let folder = TempDir::new().unwrap();
    for (bytes, cause) in
        [(b"hello".to_vec(), "not a WebAssembly module"), (wat::parse_str("(module)").unwrap(), "kwctl annotate")]
    {
        let file = folder.path().join("x.wasm");
        fs::write(&file, bytes).unwrap();
        let run = plimsoll(&["check", "-", "--policy", file.to_str().unwrap()], MANIFEST);
        assert!(run.status == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn no_module_has_grown_past_1500_kb() {
    for listed in plimsoll(&["policies", "--output", "json"], "").lines() {
        let module = crate::support::policy(listed["name"].as_str().unwrap(), Value::Null).module;
        println!("{}: {} bytes", module.name, module.wasm.len());
        assert!(module.wasm.len() <= 1_500_000, "{} has {} bytes", module.name, module.wasm.len());
    }
}
