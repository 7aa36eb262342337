//! Works that are not what their binding and template call for.

use std::collections::BTreeMap;

use plimsoll_kit::karmada::EXECUTION_SPACE_PREFIX;
use plimsoll_kit::{Resources, kinds};
use serde::Deserialize;
use serde_json::Value;

use super::kinds::has_overrides;
use crate::karmada::{Controller, Task, Template};
use crate::naming::{key_of, text};
use crate::{Operation, Store};

/// One binding's Works, by cluster.
type Works<'a> = BTreeMap<&'a str, &'a Value>;

/// The bindings of `namespace` whose Works differ in size from those that Karmada would write now, each with a
/// sentence for each cluster. The store must hold the real Works.
pub fn lagging_works<'a>(store: &'a Store, namespace: &'a str) -> Result<Vec<(&'a Value, Vec<String>)>, String> {
    let mut by_binding = BTreeMap::<&str, Works>::new();
    for work in store.works_of(namespace) {
        let binding = text(work, &["metadata", "annotations", "resourcebinding.karmada.io/name"]);
        by_binding.entry(binding).or_default().insert(cluster_of(key_of(work).0), work);
    }
    let (has_overrides, mut lagging) = (has_overrides(store, namespace), Vec::new());
    for binding in store.of_kind(kinds::BINDING, Some(namespace)) {
        let works = by_binding.remove(key_of(binding).1).unwrap_or_default();
        let lags = match Template::of_binding(binding).find(store) {
            Some(template) if !has_overrides && are_plain_copies(&works, binding, template) => continue,
            Some(_) => lags_behind_template(store, binding, &works)?,
            None => lagging_counts(binding, &works),
        };
        if !lags.is_empty() {
            lagging.push((binding, lags));
        }
    }
    Ok(lagging)
}

/// Most are, and then their Works need not be made again.
fn are_plain_copies(works: &Works, binding: &Value, template: &Value) -> bool {
    let needs = amounts(&template["spec"]);
    let is_copy = |target: &Value| {
        let sent = works.get(text(target, &["name"])).map(|work| spec_in(work));
        sent.is_some_and(|sent| sent["replicas"] == target["replicas"] && amounts(sent) == needs)
    };
    targets(binding).len() == works.len() && targets(binding).iter().all(is_copy)
}

fn lags_behind_template(store: &Store, binding: &Value, works: &Works) -> Result<Vec<String>, String> {
    let step =
        Task { template: Template::of_binding(binding), controller: Controller::Works }.run(store, |_| Vec::new())?;
    let mut lags = Vec::new();
    for write in &step.writes {
        let (cluster, needs) = (cluster_of(&write.namespace), spec_in(&write.object));
        lags.extend(match works.get(cluster).map(|work| spec_in(work)) {
            _ if write.operation == Operation::Delete => {
                Some(format!("Its binding has left {cluster}, but its Work is still there."))
            }
            None => Some(format!("Its binding names {cluster}, but it has no Work there.")),
            Some(has) if has["replicas"] != needs["replicas"] => {
                Some(count_differs(cluster, &has["replicas"], &needs["replicas"]))
            }
            Some(has) if amounts(has) != amounts(needs) => {
                Some(format!("Its Work for {cluster} has earlier requests or limits."))
            }
            Some(_) => None,
        });
    }
    Ok(lags)
}

/// Without the template only the counts can be compared, and only where no override has changed them.
fn lagging_counts(binding: &Value, works: &Works) -> Vec<String> {
    let is_revised = text(binding, &["spec", "resource", "apiVersion"]) == "apps/v1";
    let mut lags = Vec::new();
    for target in targets(binding) {
        let Some((cluster, work)) = works.get_key_value(text(target, &["name"])) else { continue };
        let mut annotations = work["metadata"]["annotations"].as_object().into_iter().flatten();
        let is_overridden = annotations.any(|(key, _)| key.starts_with("policy.karmada.io/applied-"));
        let (has, needs) = (&spec_in(work)["replicas"], Value::from(target["replicas"].as_u64().unwrap_or(0)));
        if is_revised && !is_overridden && has.is_u64() && *has != needs {
            lags.push(count_differs(cluster, has, &needs));
        }
    }
    lags
}

fn targets(binding: &Value) -> &[Value] {
    binding["spec"]["clusters"].as_array().map_or(&[], Vec::as_slice)
}

fn cluster_of(work_namespace: &str) -> &str {
    work_namespace.trim_start_matches(EXECUTION_SPACE_PREFIX)
}

fn count_differs(cluster: &str, has: &Value, needs: &Value) -> String {
    format!("Its Work for {cluster} has replicas: {has}, but its binding calls for {needs}.")
}

fn spec_in(work: &Value) -> &Value {
    &work["spec"]["workload"]["manifests"][0]["spec"]
}

/// The requests and limits of each container, as amounts, so that their spelling does not count.
fn amounts(spec: &Value) -> Vec<Resources> {
    let containers = spec["template"]["spec"]["containers"].as_array().into_iter().flatten();
    let maps = containers.flat_map(|container| ["requests", "limits"].map(|key| &container["resources"][key]));
    maps.map(|map| Resources::deserialize(map).unwrap_or_default()).collect()
}
