//! The setting `workloadKinds`.

use federated_quota::price::{Member, WorkloadKinds};
use plimsoll_kit::{GroupKind, Kind, Quantity};
use serde_json::{Value, json};

use crate::{manifest, usage};

const FARM: GroupKind = GroupKind::new("render.example.com", "Farm");

/// The example in the manual.
fn documented() -> WorkloadKinds {
    let manual = include_str!("../../../../docs/quota-prices.md");
    let example = manual.split("```yaml").nth(1).unwrap().split("```").next().unwrap();
    let settings: Value = serde_saphyr::from_str(example).unwrap();
    serde_json::from_value(settings["workloadKinds"].clone()).unwrap()
}

fn refusal(setting: Value) -> String {
    serde_json::from_value::<WorkloadKinds>(setting).unwrap_err().to_string()
}

#[test]
fn the_manuals_example_prices_its_kind() {
    let template = json!({"spec": {"containers": [{"resources": {"requests": {"cpu": 2}}}]}});
    let pools = json!([{"size": 2, "template": template}, {"size": 1, "maxSize": 4, "template": template}]);
    let farm = manifest("render.example.com/v1", "Farm", json!({"managers": 1, "manager": template, "pools": pools}));
    let price = |status| documented().price(&farm, &Member { status: Some(&status), ..Member::default() }).unwrap();
    assert_eq!(price(json!({})).get("cpu"), Quantity::ONE * 14);
    assert_eq!(
        price(json!({"progress": {"state": "Done"}})),
        usage(json!({"count/renderfarms.render.example.com": 1}))
    );
}

#[test]
fn a_described_kind_is_listed_and_its_status_is_read() {
    let kinds = documented();
    assert!(kinds.is_listed(FARM) && !WorkloadKinds::default().is_listed(FARM));
    let kind = Kind { api_version: "render.example.com/v1", name: "Farm" };
    assert_eq!(kinds.kind_of_resource(FARM.group, "renderfarms"), Some(kind));
    assert!(kinds.status_fields().contains(&"progress.state".to_owned()));
}

#[test]
fn an_entry_replaces_that_of_the_table() {
    let rollout = GroupKind::new("argoproj.io", "Rollout");
    let setting = json!({"Rollout.argoproj.io": {"version": "v2", "replicas": "/spec/replicas", "revisable": true}});
    let kinds: WorkloadKinds = serde_json::from_value(setting).unwrap();
    assert!(kinds.is_revisable(rollout) && !WorkloadKinds::default().is_revisable(rollout));
    assert_eq!(kinds.listed().count(), WorkloadKinds::default().listed().count());
}

#[test]
fn mistakes_are_refused_by_name() {
    let mistakes = [
        (json!({"version": "v1", "podz": null}), "unknown field `podz`"),
        (json!({"version": "v1", "pods": [{"template": "/spec/template", "cout": 1}]}), "unknown field `cout`"),
        (
            json!({"version": "v1", "pods": [{"template": "/spec/template", "count": {"sum": []}}]}),
            "unknown field `sum`",
        ),
        (json!({"version": "v1", "pods": [{"template": "spec.template"}]}), "\"spec.template\" is not a path"),
        (json!({"version": "v1", "finished": [{"path": "/status/phase", "is": "Done"}]}), "unknown field `is`"),
        (json!({"version": "v1", "revisable": true}), "needs the path of its `replicas`"),
        (json!({"version": "v1", "suspended": [{"path": "/metadata/labels/off"}]}), "must start with /spec or /status"),
        (json!({}), "missing field `version`"),
    ];
    for (description, message) in mistakes {
        let refusal = refusal(json!({"Farm.example.test": description}));
        assert!(refusal.contains(message), "{refusal}");
    }
    assert!(refusal(json!({"Farm": {"version": "v1"}})).contains("is not written Kind.group"));
}

#[test]
fn a_kind_that_creates_itself_fails_instead_of_looping() {
    let setting =
        json!({"Farm.example.test": {"version": "v1", "creates": [{"kind": "Farm.example.test", "spec": "/spec"}]}});
    let kinds: WorkloadKinds = serde_json::from_value(setting).unwrap();
    let failure = kinds.price(&manifest("example.test/v1", "Farm", json!({})), &Member::default()).unwrap_err();
    assert!(failure.to_string().contains("create itself"));
}
