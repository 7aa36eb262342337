//! What the quota adds to a binding update on a running Karmada, beside Karmada's own webhook.

use std::process::Command;

use plimsoll_e2e::process::{eventually, free_port, optional_program, run};
use plimsoll_e2e::{Kubectl, certify_loopback};
use serde_json::{Value, json};

use crate::fleet;
use crate::http::Connection;
use crate::measure::{Running, file, interleaved, module, shown, time};
use crate::policy_server::PolicyServer;

const ARMS: [&str; 3] = ["none", "karmada", "plimsoll"];
const LABEL: &str = "plimsoll-bench";

pub fn binding_updates() {
    let Some(kubeconfig) = optional_program("KARMADA_KUBECONFIG", "this benchmark") else { return };
    let opt_out = std::env::var("KARMADA_OPT_OUT_LABEL")
        .expect("KARMADA_OPT_OUT_LABEL must name the label that Karmada's webhook skips");
    let (certificate, key) = (file("tls.crt", ""), file("tls.key", ""));
    certify_loopback(&certificate, &key);
    let started = PolicyServer::start(&[("federated-quota".to_owned(), module("federated-quota"))], |command| {
        command.env("KUBECONFIG", &kubeconfig).arg("--cert-file").arg(&certificate).arg("--key-file").arg(&key)
    });
    let Some(server) = started else { return };
    drop(Connection::to(server.port));
    let (kubectl, proxy_port) = (Kubectl::new(&kubeconfig), free_port());
    let _proxy =
        Running::start(&mut kubectl.command(&format!("kubectl proxy --address 127.0.0.1 --port {proxy_port}")));
    let mut api = Connection::to(proxy_port);
    kubectl.apply(&[webhook(server.port, &run(Command::new("base64").arg("-w0").arg(&certificate)))]).ok();

    for count in [10, 100, 1000] {
        let namespaces = ARMS.map(|arm| format!("bench-{arm}-{count}-{}", std::process::id()));
        for (arm, namespace) in ARMS.iter().zip(&namespaces) {
            let labels =
                if *arm == "karmada" { json!({ LABEL: arm }) } else { json!({ LABEL: arm, &opt_out: "true" }) };
            api.call(
                "POST",
                "/api/v1/namespaces",
                &json!({ "metadata": { "name": namespace, "labels": labels } }).to_string(),
            );
            let team = kubectl.within(namespace);
            let mut quota = [fleet::quota(namespace)];
            team.apply(&quota).ok();
            for index in 0..count {
                let deployments = format!("/apis/apps/v1/namespaces/{namespace}/deployments");
                api.call("POST", &deployments, &unclaimed(fleet::deployment(namespace, index)).to_string());
                api.call("POST", &bindings(namespace), &unscheduled(fleet::binding(namespace, index)).to_string());
            }
            // Karmada counts the bindings again when their quota changes.
            quota[0]["spec"]["overall"]["cpu"] = json!("2M");
            team.apply(&quota).ok();
            eventually(|| team.field("federatedresourcequota quota", "/status/overallUsed"), Value::is_object);
        }
        let mut replicas = 2;
        let times = interleaved(201, ARMS.len(), |arm| {
            replicas += 1;
            let (namespace, growth) =
                (&namespaces[arm], json!({ "spec": { "clusters": [{ "name": "member1", "replicas": replicas }] } }));
            time(|| {
                drop(api.call(
                    "PATCH",
                    &format!("{}/{namespace}-app0-deployment", bindings(namespace)),
                    &growth.to_string(),
                ))
            })
        });
        let [none, karmada, plimsoll] = [0, 1, 2].map(|arm| shown(times[arm]));
        let ratio = (times[2] - times[0]) / (times[1] - times[0]);
        println!(
            "{count:4} bindings: no webhook {none}, Karmada's {karmada}, Plimsoll {plimsoll}; it adds {ratio:.2} x as much"
        );
    }
    kubectl.call(&format!("delete mutatingwebhookconfiguration {LABEL}")).ok();
    kubectl.call(&format!("delete namespaces --wait=false --selector {LABEL}")).ok();
}

fn bindings(namespace: &str) -> String {
    format!("/apis/work.karmada.io/v1alpha2/namespaces/{namespace}/resourcebindings")
}

/// A template that Karmada's detector leaves alone.
fn unclaimed(mut template: Value) -> Value {
    template["metadata"] = json!({ "name": template["metadata"]["name"] });
    template
}

/// A binding that no scheduler writes to, and that no garbage collector takes for an orphan.
fn unscheduled(mut binding: Value) -> Value {
    binding["spec"]["schedulerName"] = json!("none");
    binding["metadata"]["resourceVersion"].take();
    binding["metadata"]["ownerReferences"][0]["apiVersion"] = json!("bench.example.com/v1");
    binding
}

fn webhook(port: u16, ca_bundle: &str) -> Value {
    let rule = json!({ "apiGroups": ["work.karmada.io"], "apiVersions": ["v1alpha2"], "resources": ["resourcebindings"], "operations": ["CREATE", "UPDATE"] });
    json!({
        "apiVersion": "admissionregistration.k8s.io/v1", "kind": "MutatingWebhookConfiguration", "metadata": { "name": LABEL },
        "webhooks": [{
            "name": "bench.plimsoll.test", "admissionReviewVersions": ["v1"], "sideEffects": "None", "rules": [rule],
            "namespaceSelector": { "matchLabels": { LABEL: "plimsoll" } },
            "clientConfig": { "url": format!("https://127.0.0.1:{port}/validate/federated-quota"), "caBundle": ca_bundle },
        }],
    })
}
