//! The modules, unchanged, in Kubewarden's own kwctl. `KWCTL` names the program.

use std::fs;
use std::process::Command;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use plimsoll::engine::Lookups;
use plimsoll_kit::{Host, Query};
use plimsoll_simulator::{Evaluator, Request};
use plimsoll_testing::{LoadedCase, admit, cluster};
use serde_json::{Value, json};

use crate::support::cases;

/// Notes look-ups in the form that kwctl replays.
struct Recorder(Lookups, Mutex<Vec<Value>>);

impl Host for Recorder {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let answer = self.0.look_up(query);
        let tag = match query.operation() {
            "get_resource" => "KubernetesGetResource",
            "list_resources_all" => "KubernetesListResourceAll",
            _ => "KubernetesListResourceNamespace",
        };
        let response = match &answer {
            Ok(payload) => json!({ "type": "Success", "payload": String::from_utf8_lossy(payload) }),
            Err(error) => {
                json!({ "type": "Error", "message": error.trim_start_matches("Callback evaluation failure: ") })
            }
        };
        self.1
            .lock()
            .unwrap()
            .push(json!({ "type": "Exchange", "request": format!("!{tag} {}", json!(query)), "response": response }));
        answer
    }
}

#[test]
fn kwctl_gives_every_case_the_same_answer() {
    let Ok(kwctl) = std::env::var("KWCTL") else { return eprintln!("skipped: KWCTL does not name a kwctl") };
    let folder = tempfile::tempdir().unwrap();
    for LoadedCase { case, policy, .. } in cases() {
        let recorder = Arc::new(Recorder(cluster(case.cluster), Mutex::default()));
        let ours =
            admit(&policy, &(recorder.clone() as Lookups), case.request.clone()).admission_review()["response"].take();
        let request = json!(Request::from_review(case.request.clone()).unwrap());
        let write = |name: &str, bytes: &[u8]| {
            fs::write(folder.path().join(name), bytes).unwrap();
            folder.path().join(name)
        };
        let mut command = Command::new(&kwctl);
        command.args(["run", "--allow-context-aware", "--settings-json", &policy.settings().to_string()]);
        for (flag, content) in [
            ("sigstore-trust-config", json!({})),
            ("request-path", request),
            ("replay-host-capabilities-interactions", json!(*recorder.1.lock().unwrap())),
        ] {
            command.arg(format!("--{flag}")).arg(write(flag, content.to_string().as_bytes()));
        }
        let output = command.arg(write("module.wasm", &policy.module.wasm)).output().unwrap();
        let theirs: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{}: {output:?}", case.name));
        let patched = |response: &Value| {
            let patch = BASE64_STANDARD.decode(response["patch"].as_str().unwrap_or("W10=")).unwrap();
            let mut object = case.request["object"].clone();
            json_patch::patch(&mut object, &serde_json::from_slice::<json_patch::Patch>(&patch).unwrap()).unwrap();
            json!([
                response["allowed"],
                response["status"]["message"],
                response["status"]["code"],
                response["warnings"],
                object
            ])
        };
        assert_eq!(patched(&theirs), patched(&ours), "{}", case.name);
    }
}
