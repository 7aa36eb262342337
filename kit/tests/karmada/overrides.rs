use plimsoll_kit::karmada::{OverridePolicy, Overrides};
use plimsoll_kit::{Result, kinds};
use serde_json::{Value, json};

use crate::{deployments, fleet, read, web};

fn policy(name: &str, selectors: Value, rule: Value) -> OverridePolicy {
    let spec = json!({ "resourceSelectors": selectors, "overrideRules": [rule] });
    read(json!({ "metadata": { "name": name, "namespace": "shop" }, "spec": spec }))
}

fn plaintext(operator: &str, path: &str, value: impl Into<Value>) -> Value {
    json!({ "overriders": { "plaintext": [{ "operator": operator, "path": path, "value": value.into() }] } })
}

fn sent_to(cluster: usize, cluster_wide: &[OverridePolicy], namespaced: &[OverridePolicy]) -> Result<Value> {
    let mut manifest = web();
    Overrides::selecting(&web(), cluster_wide, namespaced).apply(&mut manifest, &fleet()[cluster])?;
    Ok(manifest)
}

fn containers(manifest: &Value) -> String {
    let containers = manifest["spec"]["template"]["spec"]["containers"].as_array().unwrap();
    containers.iter().map(|container| container["name"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn cluster_wide_come_first_then_the_broadest_then_by_name() {
    let adding = |name: &str, selectors| {
        policy(name, selectors, plaintext("add", "/spec/template/spec/containers/-", json!({ "name": name })))
    };
    let by_name = json!([deployments(json!({})), deployments(json!({ "name": "web" }))]);
    let namespaced = [
        adding("a-named", by_name.clone()),
        adding("b-labelled", json!([deployments(json!({ "labelSelector": {} }))])),
        adding("d-everything", json!([])),
        adding("c-kind", json!([deployments(json!({}))])),
        adding("e-other", json!([deployments(json!({ "name": "api" }))])),
    ];
    let sent = sent_to(0, &[adding("z-fleet", by_name)], &namespaced).unwrap();
    assert_eq!(containers(&sent), "app proxy z-fleet c-kind d-everything b-labelled a-named");
}

#[test]
fn only_a_cluster_wide_label_changes_which_policies_follow() {
    let overriders =
        json!({ "labelsOverrider": [{ "operator": "replace", "value": { "tier": "big", "absent": "x" } }] });
    let relabel =
        policy("a", json!([]), json!({ "targetCluster": { "clusterNames": ["a"] }, "overriders": overriders }));
    let big = json!([deployments(json!({ "labelSelector": { "matchLabels": { "tier": "big" } } }))]);
    let both = [relabel, policy("b", big, plaintext("replace", "/spec/replicas", 9))];
    let (relabel, enlarge) = both.split_at(1);
    let sent = sent_to(0, relabel, enlarge).unwrap();
    assert_eq!((&sent["spec"]["replicas"], &sent["metadata"]["labels"]), (&json!(9), &json!({ "tier": "big" })));
    assert_eq!(sent_to(1, relabel, enlarge).unwrap()["spec"]["replicas"], 2);
    assert_eq!(sent_to(0, &[], &both).unwrap()["spec"]["replicas"], 2);
    assert_eq!(sent_to(0, &both, &[]).unwrap()["spec"]["replicas"], 2);
    assert!(Overrides::selecting(&web(), [], enlarge).is_empty());
}

#[test]
fn every_form_of_cluster_affinity() {
    let field = |key, operator, value| json!({ "fieldSelector": { "matchExpressions": [{ "key": key, "operator": operator, "values": [value] }] } });
    let rows = [
        (json!(null), "abc", false),
        (json!({ "clusterNames": ["a", "c"], "exclude": ["a"] }), "c", false),
        (json!({ "labelSelector": { "matchLabels": { "env": "prod" } }, "clusterNames": ["b", "c"] }), "b", true),
        (field("region", "In", "east"), "ab", true),
        (field("provider", "NotIn", "own"), "bc", true),
        (field("zone", "In", "east-2"), "ab", true),
        (field("zone", "NotIn", "east-1"), "bc", true),
    ];
    for (affinity, wanted, reads_clusters) in rows {
        // The deprecated form, with no list of rules.
        let mut spec = plaintext("replace", "/spec/replicas", 9);
        spec["targetCluster"] = affinity.clone();
        let policies: [OverridePolicy; 1] = [read(json!({ "spec": spec }))];
        let is_raised = |&(at, _): &(usize, char)| sent_to(at, &policies, &[]).unwrap()["spec"]["replicas"] == 9;
        let raised: String = "abc".char_indices().filter(is_raised).map(|(_, name)| name).collect();
        assert_eq!(raised, wanted, "{affinity}");
        assert_eq!(Overrides::selecting(&web(), &policies, []).reads_clusters(), reads_clusters, "{affinity}");
    }
}

#[test]
fn a_negative_index_counts_from_the_end() {
    let rows = [
        ("add", "0", Some("new app proxy")),
        ("add", "2", Some("app proxy new")),
        ("add", "3", None),
        ("add", "-1", Some("app proxy new")),
        ("add", "-3", Some("new app proxy")),
        ("add", "-4", None),
        ("replace", "-1", Some("app new")),
        ("replace", "01", Some("app new")),
        ("replace", "-", None),
        ("replace", "2", None),
        ("remove", "-2", Some("proxy")),
        ("remove", "-3", None),
        ("remove", "-", None),
    ];
    for (operator, index, wanted) in rows {
        let rule = plaintext(operator, &format!("/spec/template/spec/containers/{index}"), json!({ "name": "new" }));
        let sent = sent_to(0, &[], &[policy("p", json!([]), rule)]).ok();
        assert_eq!(sent.as_ref().map(containers).as_deref(), wanted, "{operator} {index}");
    }
}

#[test]
fn a_missing_path_fails_and_is_named() {
    let rules = [
        plaintext("replace", "/spec/paused", true),
        plaintext("remove", "/spec/paused", true),
        plaintext("add", "/spec/paused/deeper", true),
        json!({ "overriders": { "imageOverrider": [{ "predicate": { "path": "/spec/paused" } }] } }),
        json!({ "overriders": { "fieldOverrider": [{ "fieldPath": "/spec/paused" }] } }),
    ];
    for rule in rules {
        let failure = sent_to(0, &[], &[policy("p", json!([]), rule)]).unwrap_err().to_string();
        assert!(failure.starts_with("override policy p fails for a: the path \"/spec/paused"), "{failure}");
    }
}

#[test]
fn a_patch_sees_what_the_other_overriders_made() {
    let overriders = json!({
        "plaintext": [
            { "operator": "remove", "path": "/spec/template/spec/containers/1/args/0" },
            { "operator": "replace", "path": "/metadata/annotations/example.com~1size", "value": "large" },
        ],
        "argsOverrider": [{ "containerName": "proxy", "operator": "add", "value": ["-v", "-q"] }],
        "annotationsOverrider": [{ "operator": "add", "value": { "example.com/size": "small" } }],
    });
    let sent = sent_to(0, &[], &[policy("p", json!([]), json!({ "overriders": overriders }))]).unwrap();
    assert_eq!(sent["spec"]["template"]["spec"]["containers"][1]["args"], json!(["-q"]));
    assert_eq!(sent["metadata"]["annotations"], json!({ "example.com/size": "large" }));
}

#[test]
fn what_can_be_told_without_the_template() {
    let selectors = json!([deployments(json!({ "name": "web" }))]);
    let mut relabel = policy("p", selectors, plaintext("add", "/metadata/labels/tier", "big"));
    assert!(relabel.may_select(kinds::DEPLOYMENT, "web"));
    assert!(!relabel.may_select(kinds::DEPLOYMENT, "api") && !relabel.may_select(kinds::JOB, "web"));
    assert!(!relabel.may_change_price());
    relabel.metadata.namespace.clear();
    assert!(relabel.may_change_price());
    assert!(policy("p", json!([]), plaintext("replace", "/spec/replicas", 1)).may_change_price());
}
