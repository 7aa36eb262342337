//! Properties of apimanager-hpa over seeded random installations, and the look-ups that it makes.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use fastrand::Rng;
use plimsoll_testing::{Decision, NativePolicy, Spy, admit, cluster, create, update};
use serde_json::{Value, json};

const SEEDS: u64 = 300;
const COMPONENTS: [(&str, &str, &str); 3] = [
    ("backend", "listenerSpec", "backend-listener"),
    ("backend", "workerSpec", "backend-worker"),
    ("apicast", "productionSpec", "apicast-production"),
];

fn policy(settings: Value) -> NativePolicy {
    NativePolicy::new(env!("CARGO_MANIFEST_DIR"), apimanager_hpa::admit).with_settings(settings).unwrap()
}

fn object(api_version: &str, kind: &str, name: &str, spec: Value) -> Value {
    json!({ "apiVersion": api_version, "kind": kind, "metadata": { "name": name, "namespace": "gw" }, "spec": spec })
}

fn manager(listener: Value) -> Value {
    let spec = json!({ "highAvailability": { "enabled": true }, "backend": { "listenerSpec": listener } });
    object("apps.3scale.net/v1alpha1", "APIManager", "shop", spec)
}

/// As the operator creates it.
fn autoscaler(name: &str) -> Value {
    let target = json!({ "type": "Utilization", "averageUtilization": 85 });
    let metrics =
        ["memory", "cpu"].map(|name| json!({ "type": "Resource", "resource": { "name": name, "target": target } }));
    let scaled = json!({ "apiVersion": "apps/v1", "kind": "Deployment", "name": name });
    let spec = json!({ "scaleTargetRef": scaled, "minReplicas": 1, "maxReplicas": 5, "metrics": metrics });
    let mut hpa = object("autoscaling/v2", "HorizontalPodAutoscaler", name, spec);
    hpa["metadata"]["ownerReferences"] =
        json!([{ "apiVersion": "apps.3scale.net/v1alpha1", "kind": "APIManager", "name": "shop" }]);
    hpa
}

fn secret(storage: &str, queues: &str, sentinels: &str) -> Value {
    let [storage, queues, sentinels] = [storage, queues, sentinels].map(|text| BASE64_STANDARD.encode(text));
    let mut secret = object("v1", "Secret", "backend-redis", Value::Null);
    secret["data"] = json!({
        "REDIS_STORAGE_URL": storage, "REDIS_STORAGE_SENTINEL_HOSTS": sentinels,
        "REDIS_QUEUES_URL": queues, "REDIS_QUEUES_SENTINEL_HOSTS": sentinels,
    });
    secret
}

fn unknown() -> Value {
    json!({ "large": u64::MAX, "odd": 9_007_199_254_740_993_u64, "small": i64::MIN, "list": [null, 0.1, "é\n"] })
}

/// A valid APIManager, an HPA of it, and the cluster around them.
fn installation(seed: u64) -> (Value, Value, Vec<Value>) {
    let mut rng = Rng::with_seed(seed);
    let (mut manager, mut objects) = (manager(json!({})), Vec::new());
    for (group, field, name) in COMPONENTS {
        let mut numbers = json!({});
        for (key, range) in [("minPods", 1..=9), ("maxPods", 9..=i32::MAX), ("cpuPercent", 1..=100)] {
            if rng.bool() {
                numbers[key] = rng.i32(range).into();
            }
        }
        let mut hpa = json!(rng.u8(..4) > 0);
        if rng.bool() {
            manager["metadata"]["annotations"][format!("plimsoll/hpa.{name}")] = numbers.to_string().into();
        } else {
            numbers["future"] = unknown();
            hpa = numbers;
        }
        manager["spec"][group][field] = json!({ "hpa": hpa, "future": unknown() });
        objects.push(object("apps/v1", "Deployment", name, json!({ "replicas": rng.u8(..20) })));
    }
    if rng.bool() {
        let cpu = rng.choice(["0", "7500m", "64", "9E"]);
        objects.push(object("v1", "ResourceQuota", "compute", json!({ "hard": { "cpu": cpu } })));
    }
    objects.push(manager.clone());
    let mut hpa = autoscaler(COMPONENTS[rng.usize(..3)].2);
    hpa["spec"]["metrics"][1]["resource"]["target"]["future"] = unknown();
    hpa["spec"]["future"] = unknown();
    (manager, hpa, objects)
}

fn admitted(decision: Decision) -> Value {
    assert_eq!(decision.denial.as_ref().map(|denial| &denial.message), None);
    decision.request.object
}

fn sweep(stored: &Value) -> Value {
    let mut sent = stored.clone();
    sent["metadata"]["annotations"]["plimsoll/sweep.apimanager-hpa"] = json!("now");
    sent["metadata"]["managedFields"] = json!([{ "manager": "kubectl-annotate" }]);
    update(stored, &sent)
}

/// Without the fields that the policy may write.
fn untouched_part(value: &Value) -> Value {
    let written = ["minPods", "maxPods", "cpuPercent", "minReplicas", "maxReplicas", "averageUtilization"];
    match value {
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(key, _)| !written.contains(&key.as_str()));
            kept.map(|(key, value)| (key.clone(), untouched_part(value))).collect()
        }
        Value::Array(items) => items.iter().map(untouched_part).collect(),
        other => other.clone(),
    }
}

#[test]
fn edits_touch_only_the_numbers_and_neither_a_second_pass_nor_a_sweep_adds_to_them() {
    let (policy, mut edited) = (policy(json!({ "minPods": 2 })), 0);
    for seed in 0..SEEDS {
        let (manager, hpa, objects) = installation(seed);
        let cluster = cluster(objects);
        for sent in [manager, hpa] {
            let stored = admitted(admit(&policy, &cluster, create(&sent)));
            edited += u64::from(stored != sent);
            assert_eq!(untouched_part(&stored), untouched_part(&sent), "seed {seed}");
            for again in [create(&stored), update(&stored, &stored), sweep(&stored)] {
                assert_eq!(admitted(admit(&policy, &cluster, again)), stored, "seed {seed}");
            }
        }
    }
    assert!(edited > SEEDS, "only {edited} objects were edited");
}

#[test]
fn every_written_hpa_has_counts_that_the_api_server_accepts() {
    let policy = policy(Value::Null);
    for seed in 0..SEEDS {
        let (_, mut hpa, objects) = installation(seed);
        let min = Rng::with_seed(seed).i64(1..30);
        (hpa["spec"]["minReplicas"], hpa["spec"]["maxReplicas"]) = (json!(min), json!(min + 1));
        let cluster = cluster(objects);
        for request in [create(&hpa), sweep(&hpa)] {
            let written = admitted(admit(&policy, &cluster, request));
            let [min, max] = ["minReplicas", "maxReplicas"].map(|field| written["spec"][field].as_i64().unwrap());
            assert!([1, min, max, i32::MAX.into()].is_sorted(), "seed {seed}: {min} to {max}");
        }
    }
}

#[test]
fn no_message_holds_redis_credentials() {
    let (policy, manager, mut denials) = (policy(json!({ "sharedRedis": "deny" })), manager(json!({ "hpa": true })), 0);
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let mut url = |database: u8| {
            let scheme = rng.choice(["redis://", "rediss://", "unix://", "http://", ""]).unwrap();
            let odd = rng.choice(["", "@", "/", "?", "#", ",", "\\,", ":", "%", " ", "é", "://"]).unwrap();
            let host = rng.choice(["@ledger", "@ledger", "@ledger:port", "@[", "@", ""]).unwrap();
            format!("{scheme}hunter:hunter{odd}hunter{host}/{database}")
        };
        let secret = secret(&url(0), &url(1), &if seed % 3 == 0 { url(0) } else { String::new() });
        let cluster = cluster([manager.clone(), secret.clone()]);
        for sent in [&manager, &secret] {
            let decision = admit(&policy, &cluster, create(sent));
            denials += u64::from(decision.denial.is_some());
            let warnings = decision.warnings.into_iter().map(|warning| warning.text);
            for text in warnings.chain(decision.denial.map(|denial| denial.message)) {
                assert!(text.contains("backend-redis") && !text.contains("hunter"), "seed {seed}: {text}");
            }
        }
    }
    assert!(denials > SEEDS, "only {denials} denials");
}

#[test]
fn nothing_is_looked_up_that_the_verdict_does_not_need() {
    let (flag, hpa) = (manager(json!({ "hpa": true })), autoscaler("backend-listener"));
    let shared = secret("redis://ledger/0", "redis://ledger/1", "");
    for (shared_redis, request, expected) in [
        ("allow", create(&flag), &[][..]),
        ("allow", create(&shared), &[]),
        ("allow", create(&manager(json!({ "hpa": { "maxPods": 3 } }))), &[]),
        ("allow", update(&hpa, &hpa), &[]),
        ("allow", sweep(&hpa), &["get_resource APIManager"]),
        ("allow", create(&hpa), &["get_resource APIManager", "list_resources_by_namespace ResourceQuota"]),
        ("deny", update(&flag, &flag), &[]),
        ("deny", update(&shared, &shared), &[]),
        ("deny", create(&flag), &["get_resource Secret"]),
    ] {
        let (spy, lookups) = Spy::new(cluster([flag.clone()]), None);
        admitted(admit(&policy(json!({ "sharedRedis": shared_redis })), &lookups, request.clone()));
        assert_eq!(spy.calls(), expected, "{request}");
    }
}

#[test]
fn a_failed_look_up_denies_a_new_hpa_which_would_keep_wrong_numbers_for_good() {
    let quota = object("v1", "ResourceQuota", "compute", json!({ "hard": { "cpu": "9" } }));
    for failing in 0..3 {
        let (_, lookups) = Spy::new(cluster([manager(json!({ "hpa": true })), quota.clone()]), Some(failing));
        let denial = admit(&policy(Value::Null), &lookups, create(&autoscaler("backend-listener"))).denial.unwrap();
        assert!(denial.code == 500 && denial.message.contains("etcd is down"), "{}", denial.message);
    }
}
