//! `replay` of an API server's audit log.

use serde_json::{Value, json};

use crate::shop::{deployment, dump};
use crate::support::{Run, file, plimsoll};

fn event(verb: &str, name: &str, response: Value) -> Value {
    json!({
        "apiVersion": "audit.k8s.io/v1", "kind": "Event", "auditID": "a-1", "level": "RequestResponse", "stage": "ResponseComplete",
        "verb": verb, "requestURI": "/apis/apps/v1/namespaces/shop/deployments", "user": { "username": "dev" },
        "objectRef": { "apiGroup": "apps", "apiVersion": "v1", "resource": "deployments", "namespace": "shop", "name": name },
        "responseStatus": { "code": 200 }, "responseObject": response,
    })
}

fn scale(name: &str, replicas: u32) -> Value {
    let metadata = json!({ "name": name, "namespace": "shop" });
    let scale = json!({ "apiVersion": "autoscaling/v1", "kind": "Scale", "metadata": metadata, "spec": { "replicas": replicas } });
    let mut event = event("patch", name, scale);
    event["objectRef"]["subresource"] = json!("scale");
    event
}

fn with(mut event: Value, key: &str, value: Value) -> Value {
    event[key] = value;
    event
}

fn replay(events: &[Value]) -> Run {
    let (_file, cluster) = file(&json!(dump(&[])).to_string());
    let log: Vec<_> = events.iter().map(Value::to_string).collect();
    plimsoll(&["replay", "-", "--cluster", &cluster, "-o", "json"], log.join("\n"))
}

fn allowed(run: &Run) -> Vec<bool> {
    run.lines().iter().map(|line| line["allowed"].as_bool().unwrap()).collect()
}

#[test]
fn only_completed_writes_are_replayed_and_they_add_up() {
    let run = replay(&[
        event("get", "web", deployment("web", 4)),
        with(scale("web", 99), "stage", json!("RequestReceived")),
        with(scale("web", 99), "responseStatus", json!({ "code": 409 })),
        with(scale("web", 6), "requestURI", json!("/scale?dryRun=All")),
        scale("cart", 3),
        event("patch", "web", deployment("web", 6)),
        event("delete", "cart", json!({ "kind": "Status" })),
        event("update", "web", deployment("web", 8)),
    ]);
    assert_eq!((run.status, allowed(&run)), (1, vec![true, true, false, true, true]), "{run:?}");
}

#[test]
fn a_denied_write_does_not_come_back_with_the_next_one() {
    let mut new_image = dump(&[]).into_iter().find(|object| object["metadata"]["name"] == "web").unwrap();
    new_image["spec"]["replicas"] = json!(20);
    new_image["spec"]["template"]["spec"]["containers"][0]["image"] = json!("app:2");
    assert_eq!(allowed(&replay(&[scale("web", 20), event("patch", "web", new_image)])), [false, true]);
}

#[test]
fn a_log_at_a_lower_level_says_which_is_needed() {
    let low = with(event("patch", "web", Value::Null), "level", json!("Metadata"));
    for log in [vec![low.clone()], vec![scale("cart", 1), low]] {
        let run = replay(&log);
        assert!(
            run.status == 2
                && run.stderr.contains("RequestResponse")
                && run.stderr.contains("deployments at level Metadata"),
            "{run:?}"
        );
    }
    assert_eq!(replay(&[event("get", "web", deployment("web", 4))]).status, 2);
}
