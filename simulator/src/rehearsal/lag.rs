//! Works that are not what their binding and template call for.

use plimsoll_kit::Resources;
use plimsoll_kit::karmada::EXECUTION_SPACE_PREFIX;
use serde::Deserialize;
use serde_json::Value;

use crate::karmada::{Controller, Task, Template};
use crate::naming::text;
use crate::{Operation, Store};

/// How the Works of `binding` differ in size from those that Karmada would write now, a sentence for each cluster.
/// The store must hold its real Works.
pub fn lagging_works(store: &Store, binding: &Value) -> Result<Vec<String>, String> {
    let template = Template::of_binding(binding);
    if template.find(store).is_none() {
        return Ok(lagging_counts(store, &template, binding));
    }
    let step = Task { template, controller: Controller::Works }.run(store, |_| Vec::new())?;
    let mut lags = Vec::new();
    for write in step.writes {
        let cluster = write.namespace.trim_start_matches(EXECUTION_SPACE_PREFIX);
        let [has, needs] = [&write.old_object, &write.object].map(spec_in);
        lags.extend(match write.operation {
            Operation::Create => Some(format!("Its binding names {cluster}, but it has no Work there.")),
            Operation::Delete => Some(format!("Its binding has left {cluster}, but its Work is still there.")),
            _ if has["replicas"] != needs["replicas"] => {
                Some(count_differs(cluster, &has["replicas"], &needs["replicas"]))
            }
            _ if amounts(has) != amounts(needs) => {
                Some(format!("Its Work for {cluster} has earlier requests or limits."))
            }
            _ => None,
        });
    }
    Ok(lags)
}

/// Without the template only the counts can be compared, and only where no override may have changed them.
fn lagging_counts(store: &Store, template: &Template, binding: &Value) -> Vec<String> {
    let mut lags = Vec::new();
    for (cluster, work) in template.works(store) {
        let mut targets = binding["spec"]["clusters"].as_array().into_iter().flatten();
        let Some(target) = targets.find(|target| target["name"] == cluster) else { continue };
        let mut annotations = work["metadata"]["annotations"].as_object().into_iter().flatten();
        let is_overridden = annotations.any(|(key, _)| key.starts_with("policy.karmada.io/applied-"));
        let (has, needs) = (&spec_in(work)["replicas"], Value::from(target["replicas"].as_u64().unwrap_or(0)));
        if !is_overridden
            && text(binding, &["spec", "resource", "apiVersion"]) == "apps/v1"
            && has.is_u64()
            && *has != needs
        {
            lags.push(count_differs(cluster, has, &needs));
        }
    }
    lags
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
