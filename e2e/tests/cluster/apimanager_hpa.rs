use plimsoll_e2e::objects::{annotated, hpa, object};
use serde_json::{Value, json};

use crate::{PLIMSOLL, namespace};

fn manager(listener: Value) -> Value {
    let external = json!({"backend": {"redis": true}, "system": {"redis": true, "database": true}});
    let spec = json!({"externalComponents": external, "backend": {"listenerSpec": listener}});
    object("apps.3scale.net/v1alpha1", "APIManager", "api", spec)
}

fn redis(name: &str, queues: &str) -> Value {
    let urls = json!({"REDIS_STORAGE_URL": "redis://one/0", "REDIS_QUEUES_URL": queues});
    json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": name}, "stringData": urls})
}

#[test]
#[ignore = "make e2e"]
fn hpa_beside_replicas_is_denied() {
    let team = namespace("apimanager-replicas");
    let both = [manager(json!({"hpa": true, "replicas": 2}))];
    team.apply(&both).fails(&["apimanager-hpa", "listenerSpec", "replicas"]);
    team.apply(&both).with("--server-side").fails(&["apimanager-hpa", "listenerSpec", "replicas"]);
}

#[test]
#[ignore = "make e2e"]
fn shared_redis_is_denied_from_either_side() {
    let team = namespace("apimanager-redis");
    let (shared, autoscaled) = ([redis("backend-redis", "redis://one/1")], [manager(json!({"hpa": true}))]);
    team.apply(&shared).ok();
    team.apply(&autoscaled).fails(&["apimanager-hpa", "backend-redis"]);

    team.apply(&[redis("backend-redis", "redis://two/0")]).ok();
    team.apply(&autoscaled).ok();
    team.apply(&shared).fails(&["apimanager-hpa", "backend-redis"]);
    team.apply(&[redis("unrelated", "redis://one/1")]).ok();
}

#[test]
#[ignore = "make e2e"]
fn the_operators_hpas_get_their_numbers_at_creation_and_on_a_sweep() {
    let team = namespace("apimanager-numbers");
    let apply_numbers = |max: u32| {
        let numbers = json!({"maxPods": max}).to_string();
        let apicast = object("apps.3scale.net/v1alpha1", "APIcast", "edge", json!({"hpa": true}));
        let manager = annotated(manager(json!({"hpa": true})), "plimsoll/hpa.backend-listener", &numbers);
        team.apply(&[manager, annotated(apicast, "plimsoll/hpa", &numbers)]).ok();
    };
    let maxima =
        || ["backend-listener", "edge", "other"].map(|name| team.field(&format!("hpa/{name}"), "/spec/maxReplicas"));

    apply_numbers(9);
    let mut listener = hpa("backend-listener", "backend-listener", 5);
    let uid = team.field("apimanager/api", "/metadata/uid");
    listener["metadata"]["ownerReferences"] = json!([
        {"apiVersion": "apps.3scale.net/v1alpha1", "kind": "APIManager", "name": "api", "uid": uid, "controller": true}
    ]);
    team.apply(&[listener, hpa("edge", "apicast-edge", 5), hpa("other", "other", 5)]).ok();
    assert_eq!(maxima(), [9, 9, 5]);

    apply_numbers(12);
    assert_eq!(PLIMSOLL.sweep("apimanager-hpa", &team.namespace).len(), 2);
    assert_eq!(maxima(), [12, 12, 5]);
}
