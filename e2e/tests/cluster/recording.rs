//! `plimsoll serve --record` behind the chart's webhooks, one for each policy.

use std::fs;
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use plimsoll_e2e::objects::{deployment, hpa};
use plimsoll_e2e::process::{ProcessGuard, eventually, free_port, in_checkout, run, scratch};
use plimsoll_e2e::{certify_loopback, chart};
use serde_json::{Value, json};

use crate::API_SERVER;

#[test]
#[ignore = "make e2e"]
fn a_recording_replays_each_write_once() {
    let (team, folder, port) = (API_SERVER.admin.create_namespace("recorded"), scratch("recorded"), free_port());
    let (certificate, key) = (folder.join("tls.crt"), folder.join("tls.key"));
    certify_loopback(&certificate, &key);
    let (plimsoll, recording) = (in_checkout("dist/plimsoll"), folder.join("requests.jsonl"));
    let mut serve = Command::new(&plimsoll);
    serve.args(["serve", "--listen", &format!("127.0.0.1:{port}"), "--kubeconfig"]).arg(&team.kubeconfig);
    serve.arg("--cert-file").arg(&certificate).arg("--key-file").arg(&key);
    let _server = ProcessGuard::serve(serve.arg("--record").arg(&recording), &folder.join("server.log"), port);

    let on = json!({"mode": "protect", "namespaces": ["recorded"]});
    let values = json!({
        "registry": "a.example",
        "server": {"url": format!("https://127.0.0.1:{port}")},
        "policies": {"federated-quota": on, "hpa-replicas": on},
    });
    let mut webhooks = chart::webhooks(&chart::render("recorded", "karmada", &values), "recorded");
    for webhook in &mut webhooks {
        webhook["clientConfig"]["caBundle"] = STANDARD.encode(fs::read(&certificate).unwrap()).into();
    }
    let configuration = json!({
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": "MutatingWebhookConfiguration",
        "metadata": {"name": "recorded"},
        "webhooks": webhooks,
    });
    team.apply(&[configuration]).ok();
    let probe = || {
        team.apply(&[hpa("probe", "probe", 2)]).with("--dry-run=server").ok();
        fs::read_to_string(&recording).unwrap()
    };
    eventually(probe, |recorded| !recorded.is_empty());

    team.apply(&[deployment("web", 2), hpa("web", "web", 4)]).ok();
    team.patch("deployment/web", json!({"spec": {"replicas": 3, "paused": true}})).ok();
    team.call("scale deployment/web --replicas 4").ok();

    let replay = run(Command::new(&plimsoll).arg("replay").arg(&recording).args(["--output", "json"]));
    let verdicts = replay.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let writes: Vec<_> = verdicts.filter(|verdict| verdict["name"] == "web").collect();
    let kinds: Vec<_> = writes.iter().map(|verdict| &verdict["kind"]).collect();
    assert_eq!(kinds, ["Deployment", "HorizontalPodAutoscaler", "Deployment", "Scale"]);
    let kept = json!({"op": "replace", "path": "/spec/replicas", "value": 2});
    assert!(writes[2]["patch"].as_array().unwrap().contains(&kept), "{}", writes[2]);
}
