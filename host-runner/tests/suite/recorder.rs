//! What `serve --record` writes.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use plimsoll::policies::Policies;
use plimsoll::recording::Recording;
use plimsoll_simulator::secrets::KnownServers;
use plimsoll_simulator::{Evaluator, Request, admit_by};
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
    let server = registration["stringData"]["server"].as_str().unwrap();
    assert!(server.starts_with("https://") && server.ends_with(".masked.invalid") && !server.contains("prod"));
    let kept = json!({ "name": "admin@prod", "server": server, "config": "", "REDIS_QUEUES_URL": "" });
    assert_eq!(registration["stringData"], kept);
    let kept = json!({ "objectset.rio.cattle.io/applied": "", "plimsoll/weight": "3" });
    assert_eq!(registration["metadata"]["annotations"], kept);

    let redis = recorded(&secret("backend-redis", values))["stringData"].take();
    let url = redis["REDIS_QUEUES_URL"].as_str().unwrap();
    assert!(url.starts_with("redis://masked@masked-"), "{url}");
    assert_eq!(redis, json!({ "name": "", "server": "", "config": "", "REDIS_QUEUES_URL": url }));
}

#[test]
fn a_password_under_the_key_of_a_url_is_not_recorded() {
    for value in ["hunter2", "redis://hunter2", "redis://redis/hunter2", "https://hunter2"] {
        let redis = recorded(&secret("backend-redis", json!({ "REDIS_STORAGE_URL": value })));
        assert!(!redis.to_string().contains("hunter2"), "{redis}");
    }
}

#[test]
fn an_override_policy_keeps_no_value_that_it_could_put_into_a_secret() {
    let policy = |kind: &str, selectors: &Value, password: &str| {
        let overriders = json!({
            "plaintext": [
                { "path": "/data/password", "operator": "add", "value": password },
                { "path": "/stringData", "operator": "add", "value": { "password": password } },
                { "path": "/spec/replicas", "operator": "replace", "value": 3 },
            ],
            "annotationsOverrider": [{ "operator": "add", "value": { "copy": password } }],
            "fieldOverrider": [{ "fieldPath": "/data/db.yaml", "yaml": [{ "subPath": "/spec/key", "value": password }] }],
        });
        let annotations = json!({ "kubectl.kubernetes.io/last-applied-configuration": password });
        json!({
            "apiVersion": "policy.karmada.io/v1alpha1", "kind": kind, "metadata": { "name": "db", "annotations": annotations },
            "spec": { "resourceSelectors": selectors, "overriders": overriders, "overrideRules": [{ "overriders": overriders }] },
        })
    };
    for kind in ["OverridePolicy", "ClusterOverridePolicy"] {
        for selectors in [Value::Null, json!([]), json!([{ "kind": "Deployment" }, { "kind": "Secret" }])] {
            assert_eq!(recorded(&policy(kind, &selectors, "hunter2")), policy(kind, &selectors, ""));
        }
        let for_others = policy(kind, &json!([{ "kind": "ConfigMap" }]), "kept");
        assert_eq!(recorded(&for_others), for_others);
    }
}

#[test]
fn an_existing_file_becomes_private_and_loses_only_half_a_record() {
    let whole = r#"{"request":{"name":"é"}}"#;
    let long = format!(r#"{{"request":"{}"#, "x".repeat(200_000));
    for (found, left) in [
        (format!("{whole}\n{}", &whole[..9]), format!("{whole}\n")),
        (format!("{whole}\n{long}"), format!("{whole}\n")),
        (long, String::new()),
        (whole.to_owned(), format!("{whole}\n")),
        ("a note".to_owned(), "a note\n".to_owned()),
    ] {
        let file = NamedTempFile::new().unwrap();
        fs::write(&file, found).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
        Recording::open(file.path()).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), left);
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn every_case_with_a_secret_keeps_its_verdict_when_recorded() {
    let cases = cases().into_iter().filter(|loaded| loaded.case.request.to_string().contains(r#""kind":"Secret""#));
    let mut changed = Vec::new();
    for loaded in cases {
        let request = record(&[], &[(loaded.policy.name(), loaded.case.request.clone())]).remove(0);
        let mut request = Request::from_review(request).unwrap();
        KnownServers::default().restore(&mut request, &loaded.case.cluster.iter().cloned().collect());
        let (sent, replayed) = (loaded.run(), admit_by([&loaded.policy], request, &loaded.cluster()));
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
