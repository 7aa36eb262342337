use plimsoll_kit::karmada::{CLAIMED_BY, CLAIMED_CLUSTER_WIDE_BY, PropagationPolicy, claim};
use serde_json::{Value, json};

use crate::{deployments, read, web};

fn policy(name: &str, selector: Value, mut spec: Value) -> PropagationPolicy {
    spec["resourceSelectors"] = json!([deployments(selector)]);
    read(json!({ "metadata": { "name": name }, "spec": spec }))
}

fn winner(template: &Value, namespaced: &[&PropagationPolicy], cluster_wide: &[&PropagationPolicy]) -> String {
    let policy = claim(template, namespaced.iter().copied(), cluster_wide.iter().copied());
    policy.map(|policy| policy.metadata.name.clone()).unwrap_or_default()
}

#[test]
fn scope_then_priority_then_precision_then_name_decide() {
    let [all, also_all] = ["all", "also-all"].map(|name| policy(name, json!({}), json!({})));
    let labelled = policy("labelled", json!({ "labelSelector": { "matchLabels": { "tier": "front" } } }), json!({}));
    let named = policy("named", json!({ "name": "web" }), json!({}));
    let urgent = policy("urgent", json!({}), json!({ "priority": 1 }));
    assert_eq!(winner(&web(), &[&also_all, &all], &[]), "all");
    assert_eq!(winner(&web(), &[&all, &labelled], &[]), "labelled");
    assert_eq!(winner(&web(), &[&labelled, &named], &[]), "named");
    assert_eq!(winner(&web(), &[&named, &urgent], &[]), "urgent");
    assert_eq!(winner(&web(), &[&all], &[&urgent]), "all");
    assert_eq!(winner(&web(), &[&policy("other", json!({ "name": "api" }), json!({}))], &[]), "");
}

#[test]
fn a_claim_holds_until_it_is_preempted_or_no_longer_selects() {
    let claimed = |annotation: &str| {
        let mut template = web();
        template["metadata"]["annotations"][annotation] = "holder".into();
        template
    };
    let holder = policy("holder", json!({}), json!({ "priority": 5 }));
    let rival = |priority, preemption| {
        policy("rival", json!({ "name": "web" }), json!({ "priority": priority, "preemption": preemption }))
    };
    let (here, cluster_wide) = (claimed(CLAIMED_BY), claimed(CLAIMED_CLUSTER_WIDE_BY));
    assert_eq!(winner(&here, &[&holder, &rival(9, "Never")], &[]), "holder");
    assert_eq!(winner(&here, &[&holder, &rival(5, "Always")], &[]), "holder");
    assert_eq!(winner(&here, &[&holder, &rival(6, "Always")], &[]), "rival");
    assert_eq!(winner(&here, &[&holder], &[&rival(9, "Always")]), "holder");
    assert_eq!(winner(&cluster_wide, &[&rival(0, "Never")], &[&holder]), "holder");
    assert_eq!(winner(&cluster_wide, &[&rival(0, "Always")], &[&holder]), "rival");
    let moved_on = policy("holder", json!({ "name": "api" }), json!({}));
    assert_eq!(winner(&here, &[&moved_on, &rival(0, "Never")], &[]), "rival");
}

#[test]
fn every_form_of_resource_selector() {
    let expression = |operator, values: &[&str]| json!({ "labelSelector": { "matchExpressions": [{ "key": "tier", "operator": operator, "values": values }] } });
    let rows = [
        (json!({ "namespace": "shop" }), true),
        (json!({ "namespace": "bank" }), false),
        (json!({ "name": "web", "labelSelector": { "matchLabels": { "tier": "back" } } }), true),
        (json!({ "name": null, "labelSelector": {} }), true),
        (json!({ "labelSelector": { "matchLabels": { "tier": "front", "app": "web" } } }), false),
        (expression("In", &["back", "front"]), true),
        (expression("NotIn", &["front"]), false),
        (expression("NotIn", &["back"]), true),
        (expression("NotIn", &[]), false),
        (expression("Exists", &[]), true),
        (expression("DoesNotExist", &[]), false),
    ];
    for (selector, selects) in rows {
        assert_eq!(policy("p", selector.clone(), json!({})).selects(&web()), selects, "{selector}");
    }
    let mut older = web();
    older["apiVersion"] = "apps/v1beta2".into();
    assert!(!policy("p", json!({}), json!({})).selects(&older));
}
