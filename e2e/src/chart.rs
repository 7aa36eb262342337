//! The Helm chart, through real helm.

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::Kubectl;
use crate::objects::{items, text};
use crate::process::{Outcome, attempt, command, in_checkout};

/// What the chart knows of each policy, by name.
pub fn facts() -> Value {
    serde_saphyr::from_str(&fs::read_to_string(in_checkout("deploy/chart/policies.yaml")).unwrap()).unwrap()
}

/// The names of those policies.
pub fn policies() -> Vec<String> {
    facts().as_object().unwrap().keys().cloned().collect()
}

/// `helm template`, whatever comes of it.
pub fn try_render(release: &str, setup: &str, values: &Value) -> Outcome {
    helm(command(&format!("helm template {release} --namespace plimsoll")), setup, values)
}

/// The objects of a release.
#[track_caller]
pub fn render(release: &str, setup: &str, values: &Value) -> Vec<Value> {
    let outcome = try_render(release, setup, values);
    assert!(outcome.succeeded, "{}", outcome.stderr);
    serde_saphyr::from_multiple(&outcome.stdout).unwrap()
}

/// Installs or upgrades a release without its steps, where nothing runs pods. Returns the API server's warnings.
#[track_caller]
pub fn install_objects(kubectl: &Kubectl, release: &str, setup: &str, values: &Value) -> String {
    let outcome = helm(kubectl.command(&format!("helm upgrade --install {release} --no-hooks")), setup, values);
    assert!(outcome.succeeded, "{}", outcome.stderr);
    outcome.stderr
}

/// The one of `objects` with this kind and name.
#[track_caller]
pub fn find<'a>(objects: &'a [Value], kind: &str, name: &str) -> &'a Value {
    let found = objects.iter().find(|object| object["kind"] == kind && object["metadata"]["name"] == name);
    found.unwrap_or_else(|| panic!("there is no {kind} {name}"))
}

/// The webhooks that the steps among a release's `objects` would register, less their CA.
pub fn webhooks(objects: &[Value], release: &str) -> Vec<Value> {
    let plan = &find(objects, "ConfigMap", &format!("{release}-activate"))["data"]["plan.json"];
    let plan: Value = serde_json::from_str(text(plan)).unwrap();
    let webhooks = &plan["engine"]["server"]["webhooks"];
    items(&webhooks["mutating"]).chain(items(&webhooks["validating"])).cloned().collect()
}

/// The ClusterAdmissionPolicy among `objects` whose name ends in `suffix`.
#[track_caller]
pub fn admission_policy<'a>(objects: &'a [Value], suffix: &str) -> &'a Value {
    let mut policies = objects.iter().filter(|object| object["kind"] == "ClusterAdmissionPolicy");
    let found = policies.find(|policy| policy["metadata"]["name"].as_str().unwrap().ends_with(suffix));
    found.unwrap_or_else(|| panic!("there is no ClusterAdmissionPolicy for {suffix}"))
}

fn helm(mut helm: Command, setup: &str, values: &Value) -> Outcome {
    helm.arg(in_checkout("deploy/chart")).args(["--values", "-", "--set", &format!("setup={setup}")]);
    attempt(&mut helm, &values.to_string())
}
