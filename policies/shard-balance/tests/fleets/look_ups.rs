//! What a case cannot say: which look-ups are made, and what their order or failure changes.

use std::sync::Arc;

use fastrand::Rng;
use plimsoll_kit::{Host, Query, Reply};
use plimsoll_testing::{Decision, Lookups, Spy, Store, admit, cluster, create, update};
use serde_json::{Value, json};

use crate::fleet::{Spread, application, controller, policy, secret, shard_of, sweep_of};

/// A controller, then `clusters` Secrets on all its shards but the last, then about 20 Applications for each.
fn just_scaled_up(clusters: usize, shards: usize) -> Vec<Value> {
    let secrets = (0..clusters).map(|cluster| secret(cluster, Some(cluster % (shards - 1))));
    let weights = Spread::Lognormal.weights(clusters, &mut Rng::with_seed(1));
    let destinations = weights.iter().enumerate().flat_map(|(cluster, &weight)| vec![cluster; weight as usize]);
    let applications = destinations.cycle().take(clusters * 20).enumerate().map(|(index, to)| application(index, to));
    [controller(shards)].into_iter().chain(secrets).chain(applications).collect()
}

fn decide(lookups: &Lookups, request: Value) -> Decision {
    admit(&policy(), lookups, request)
}

fn look_ups(objects: Vec<Value>, request: Value) -> Vec<String> {
    let (spy, lookups) = Spy::new(cluster(objects), None);
    assert!(decide(&lookups, request).denial.is_none());
    spy.calls()
}

fn with(object: &Value, pointer: &str, value: Value) -> Value {
    let mut object = object.clone();
    *object.pointer_mut(pointer).unwrap() = value;
    object
}

#[test]
fn a_write_that_needs_no_placement_looks_nothing_up() {
    let (ours, unpinned) = (secret(0, Some(1)), secret(0, None));
    let users = with(&ours, "/metadata/annotations", json!({}));
    for request in [
        update(&ours, &with(&ours, "/data/config", "e30=".into())),
        update(&unpinned, &with(&unpinned, "/data/config", "e30=".into())),
        update(&ours, &unpinned),
        sweep_of(&users),
        create(&with(&unpinned, "/metadata/labels", json!({}))),
        update(&controller(3), &with(&controller(3), "/spec/replicas", 4.into())),
    ] {
        assert_eq!(look_ups(just_scaled_up(4, 3), request.clone()), [""; 0], "{request}");
    }
}

#[test]
fn applications_are_listed_only_for_a_weight_that_is_not_declared() {
    let lists_applications = |stored| {
        let calls = look_ups(vec![controller(2), stored], create(&secret(1, None)));
        calls.iter().any(|call| call.ends_with("Application"))
    };
    let mut stored = secret(0, Some(0));
    assert!(lists_applications(stored.clone()));
    stored["metadata"]["annotations"]["plimsoll/weight"] = "3".into();
    assert!(!lists_applications(stored));
}

#[test]
fn a_failed_look_up_denies_a_placement_but_never_a_re_pin_or_a_scale_down() {
    let failing = |call, request| decide(&Spy::new(cluster(just_scaled_up(4, 3)), Some(call)).1, request);
    for call in 0..4 {
        let denial = failing(call, create(&secret(9, None))).denial.unwrap();
        assert!(denial.code == Reply::FAILED && denial.message.contains("etcd is down"), "{denial:?}");
    }
    for request in [update(&secret(0, Some(0)), &secret(0, Some(1))), update(&controller(3), &controller(2))] {
        let decision = failing(0, request);
        assert!(decision.denial.is_none() && decision.warning_texts()[0].contains("etcd is down"), "{decision:?}");
    }
}

#[test]
fn bad_settings_are_refused_by_name() {
    for (key, value) in
        [("tolerance", json!(-0.1)), ("tolerence", json!(0.1)), ("applicationNamespaces", json!(["/a/"]))]
    {
        let refusal = policy().with_settings(json!({ key: value })).err().unwrap();
        assert!(refusal.contains(key), "{refusal:#}");
    }
}

/// Lists in an order of its own, as Kubewarden does, and holds the module to its Secret keys.
struct Shuffling(Store, u64);

impl Host for Shuffling {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        assert!(query.kind != "Secret" || query.field_masks == ["data.name", "data.server", "data.shard", "immutable"]);
        let mut answer: Value = serde_json::from_slice(&self.0.look_up(query)?).unwrap();
        if let Some(Value::Array(items)) = answer.get_mut("items") {
            Rng::with_seed(self.1).shuffle(items);
        }
        Ok(answer.to_string().into_bytes())
    }
}

#[test]
fn the_order_of_a_list_is_irrelevant() {
    // Equal weights, so that every choice is a tie.
    let secrets: Vec<Value> = (0..24).map(|cluster| secret(cluster, (cluster < 20).then_some(cluster % 2))).collect();
    let plan = |seed| {
        let lookups: Lookups =
            Arc::new(Shuffling(Store::from_iter(secrets.iter().cloned().chain([controller(4)])), seed));
        secrets.iter().map(|secret| shard_of(&decide(&lookups, sweep_of(secret)).request.object)).collect::<Vec<_>>()
    };
    let first = plan(0);
    assert!((0..4).all(|shard| first.iter().filter(|&&to| to == Some(shard)).count() == 6), "{first:?}");
    (1..4).for_each(|seed| assert_eq!(plan(seed), first));
}
