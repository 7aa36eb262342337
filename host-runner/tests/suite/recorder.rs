//! What `serve --record` writes.

use std::fs;
use std::path::Path;
use std::time::Duration;

use plimsoll::policies::Policies;
use plimsoll::recording::Recording;
use plimsoll_simulator::Evaluator;
use plimsoll_testing::{admit, cluster, create, update};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::support::{cases, policy};

/// The lines left by requests that were each sent to one policy's webhook.
fn record(stored: &[Value], calls: &[(&str, Value)]) -> Vec<Value> {
    thread_local!(static ALL: Policies = Policies::load(Duration::from_secs(120), &[] as &[&Path], None).unwrap());
    let file = NamedTempFile::new().unwrap();
    let mut recording = Recording::open(file.path()).unwrap();
    for (name, request) in calls {
        let decision = admit(&policy(name, Value::Null), &cluster(stored.iter().cloned()), request.clone());
        ALL.with(|all| recording.add(json!({ "request": request }), Some(name), &decision, all)).unwrap();
    }
    let text = fs::read_to_string(&file).unwrap();
    text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()["request"].take()).collect()
}

fn recorded(object: &Value) -> Value {
    record(&[], &[("hpa-replicas", create(object))]).remove(0)["object"].take()
}

fn secret(name: &str, values: Value) -> Value {
    json!({ "apiVersion": "v1", "kind": "Secret", "metadata": { "name": name, "namespace": "shop" }, "stringData": values })
}

#[test]
fn a_work_that_holds_a_secret_keeps_only_the_annotations_that_policies_read() {
    let work = |password: &str, manifest: Value| {
        let annotations = json!({
            "policy.karmada.io/applied-overrides": password,
            "kubectl.kubernetes.io/last-applied-configuration": password,
            "work.karmada.io/conflict-resolution": "overwrite",
            "resourcebinding.karmada.io/name": "db-secret",
        });
        json!({
            "apiVersion": "work.karmada.io/v1alpha1", "kind": "Work", "metadata": { "name": "w", "annotations": annotations },
            "spec": { "workload": { "manifests": [manifest] } },
        })
    };
    let holding = |password| work(password, secret("db", json!({ "server": password, "name": password })));
    assert_eq!(recorded(&holding("hunter2")), holding(""));

    let referring = work("kept", json!({ "kind": "Gateway", "certificate": { "kind": "Secret", "name": "tls" } }));
    assert_eq!(recorded(&referring), referring);
}

#[test]
fn a_secret_keeps_only_what_a_policy_that_selects_it_reads() {
    let values = json!({
        "name": "admin@prod", "server": "https://me:hunter2@prod", "config": "hunter2",
        "REDIS_QUEUES_URL": "redis://:hunter2@redis/1",
    });
    let mut registration = secret("prod", values.clone());
    registration["metadata"]["labels"] = json!({ "argocd.argoproj.io/secret-type": "cluster" });
    registration["metadata"]["annotations"] =
        json!({ "objectset.rio.cattle.io/applied": "H4sI", "plimsoll/weight": "3" });
    let registration = recorded(&registration);
    let kept = json!({ "name": "admin@prod", "server": "https://masked@prod", "config": "", "REDIS_QUEUES_URL": "" });
    assert_eq!(registration["stringData"], kept);
    let kept = json!({ "objectset.rio.cattle.io/applied": "", "plimsoll/weight": "3" });
    assert_eq!(registration["metadata"]["annotations"], kept);

    let kept = json!({ "name": "", "server": "", "config": "", "REDIS_QUEUES_URL": "redis://masked@redis/1" });
    assert_eq!(recorded(&secret("backend-redis", values))["stringData"], kept);
}

#[test]
fn every_case_with_a_secret_keeps_its_verdict_when_recorded() {
    let cases = cases().into_iter().filter(|loaded| loaded.case.request.to_string().contains(r#""kind":"Secret""#));
    let mut changed = Vec::new();
    for loaded in cases {
        let request = record(&[], &[(loaded.policy.name(), loaded.case.request.clone())]).remove(0);
        let (sent, replayed) = (loaded.run(), admit(&loaded.policy, &loaded.cluster(), request));
        let [sent, replayed] = [sent, replayed].map(|decision| {
            let report = json!(decision.report());
            ["message", "warnings", "patch"].map(|field| report[field].clone())
        });
        changed.extend((sent != replayed).then_some(loaded.case.name));
    }
    assert_eq!(changed, [""; 0]);
}

#[test]
fn a_write_is_recorded_once_and_again_when_it_is_retried() {
    let web = |replicas: u32| {
        let metadata = json!({ "name": "web", "namespace": "shop", "resourceVersion": "7" });
        json!({ "apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": { "replicas": replicas } })
    };
    let hpa = json!({
        "apiVersion": "autoscaling/v2", "kind": "HorizontalPodAutoscaler", "metadata": { "name": "web", "namespace": "shop" },
        "spec": { "scaleTargetRef": { "apiVersion": "apps/v1", "kind": "Deployment", "name": "web" }, "maxReplicas": 9 },
    });
    // hpa-replicas keeps the count at 5, and the API server then sets the generation.
    let (sent, mut validated) = (update(&web(5), &web(1)), update(&web(5), &web(5)));
    validated["object"]["metadata"]["generation"] = json!(2);
    let other = update(&web(5), &web(9));
    let write = [("hpa-replicas", sent.clone()), ("federated-quota", validated)];
    let calls = [&write[..1], &[("federated-quota", other.clone())], &write[1..], &write].concat();
    assert_eq!(record(&[hpa], &calls), [sent.clone(), other, sent]);
}
