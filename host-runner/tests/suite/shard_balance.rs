//! What only the built shard-balance module shows: its memory, and what the command prints of Secrets.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use plimsoll_kit::Reply;
use plimsoll_simulator::{Lookups, Request};
use plimsoll_testing::{admit, cluster, sweep};
use serde_json::{Value, json};

use crate::support::{plimsoll, policy};

/// A controller, then `clusters` Secrets on all its shards but the last, then 20 Applications for each.
fn just_scaled_up(clusters: usize, shards: usize) -> Vec<Value> {
    let server = |cluster: usize| format!("https://api.cluster-{cluster}.test");
    let env = json!([{ "name": "ARGOCD_CONTROLLER_REPLICAS", "value": shards.to_string() }]);
    let labels = json!({ "app.kubernetes.io/component": "application-controller" });
    let controller = json!({
        "apiVersion": "apps/v1", "kind": "StatefulSet",
        "metadata": { "name": "controller", "namespace": "argocd", "labels": labels },
        "spec": { "replicas": shards, "template": { "spec": { "containers": [{ "env": env }] } } },
    });
    let secrets = (0..clusters).map(|cluster| {
        let (name, shard) = (format!("cluster-{cluster}"), (cluster % (shards - 1)).to_string());
        let mut secret = json!({
            "apiVersion": "v1", "kind": "Secret",
            "metadata": {
                "name": name, "namespace": "argocd",
                "labels": { "argocd.argoproj.io/secret-type": "cluster" }, "annotations": { "plimsoll/shard": shard },
            },
            "stringData": { "name": name, "server": server(cluster), "shard": shard, "config": "fake-token" },
        });
        plimsoll_simulator::apply_defaults(&mut secret);
        secret
    });
    let applications = (0..clusters * 20).map(|index| {
        let metadata = json!({
            "name": format!("application-{index}"), "namespace": "argocd", "uid": format!("{index:036}"),
            "resourceVersion": "123456789", "generation": 7, "creationTimestamp": "2026-03-01T08:00:00Z",
            "labels": { "team": "shop" }, "finalizers": ["resources-finalizer.argocd.argoproj.io"],
        });
        let spec = json!({ "destination": { "server": server(index % clusters), "namespace": "shop" } });
        json!({ "apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": metadata, "spec": spec })
    });
    [controller].into_iter().chain(secrets).chain(applications).collect()
}

#[test]
fn an_audit_shows_the_plan_and_no_other_value_of_a_secret() {
    let objects = just_scaled_up(20, 3);
    let (lookups, dump) = (cluster(objects.clone()), json!({ "kind": "List", "items": objects }).to_string());
    let module = policy("shard-balance", Value::Null);
    let sweeps = objects[1..=20].iter().map(|secret| admit(&module, &lookups, sweep("shard-balance", secret)));
    let moves: Vec<String> = sweeps.flat_map(|decision| decision.warnings).map(|warning| warning.text).collect();
    assert!(
        !moves.is_empty() && moves.iter().all(|text| text.contains("to shard 2") && text.contains("shard 2: 0 -> "))
    );

    let [text, json] = ["text", "json"].map(|format| plimsoll(&["audit", "--cluster", "-", "--output", format], &dump));
    let mut shown: Vec<Value> = json.lines().iter().map(|line| line["warnings"][0].clone()).collect();
    assert!(moves.iter().all(|text| shown.contains(&json!(text))), "{json:?}");
    shown.retain(|text| !moves.iter().any(|planned| text == planned));
    assert_eq!(shown, [Value::Null; 0]);
    assert!(text.stdout.contains("+   shard: 2\n") && json.stdout.contains(r#""value":"Mg==""#), "{text:?}");
    for run in [text, json] {
        assert_eq!(run.status, 0, "{run:?}");
        let printed = run.stdout + &run.stderr;
        for hidden in ["fake-token", "https://api.cluster"] {
            // Nine bytes encode alike whatever follows them.
            assert!(!printed.contains(hidden) && !printed.contains(&BASE64_STANDARD.encode(&hidden[..9])), "{printed}");
        }
    }
}

/// Sweeps one Secret in a fresh instance, and gives the size that its memory grew to.
fn memory_of_a_sweep(objects: Vec<Value>) -> usize {
    let request = Request::from_review(sweep("shard-balance", &objects[1])).unwrap();
    let lookups: &Lookups = &cluster(objects);
    let mut instance = policy("shard-balance", Value::Null).module.instantiate(Some(lookups)).unwrap();
    let reply: Reply = instance.call("validate", &json!({ "request": request, "settings": {} }).to_string()).unwrap();
    assert!(reply.accepted, "{reply:?}");
    instance.memory_size()
}

#[test]
fn memory_grows_no_faster_than_the_fleet() {
    let [small, large] = [100, 1000].map(|clusters| memory_of_a_sweep(just_scaled_up(clusters, 11)));
    println!("{small} bytes for 100 clusters, {large} for 1,000");
    assert!(large <= small * 10 && large < 32 << 20, "{small} and {large} bytes");
}
