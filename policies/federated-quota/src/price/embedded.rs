//! The price of a kind that nobody has described: each pod template in it, times its nearest `replicas`.

use plimsoll_kit::Result;
use serde_json::Value;

use super::expression::{Scope, count_in, items};
use super::objects::{Reading, quantity_in};
use super::pod::{Defaults, Pod};
use crate::usage::Usage;

pub fn price(scope: Scope, defaults: &Defaults) -> Result<Usage> {
    let replicas = count_in(&scope.root["replicas"]).unwrap_or(1);
    let mut pods = Vec::new();
    search(scope.spec, replicas, &mut pods);
    for (key, value) in scope.root.as_object().into_iter().flatten() {
        if !matches!(key.as_str(), "metadata" | "spec" | "status") {
            search(value, replicas, &mut pods);
        }
    }

    let mut total = Usage::default();
    for (spec, replicas) in pods {
        total += &Pod::read(spec, Reading::Lenient)?.price(defaults).times(replicas);
    }
    Ok(total)
}

/// Collects the pod specs under `value`, each with its count.
fn search<'a>(value: &'a Value, replicas: u64, pods: &mut Vec<(&'a Value, u64)>) {
    let replicas = count_in(&value["replicas"]).unwrap_or(replicas);
    match value {
        _ if items(&value["containers"]).iter().any(is_container) => pods.push((value, replicas)),
        Value::Object(fields) => fields.values().for_each(|field| search(field, replicas, pods)),
        Value::Array(items) => items.iter().for_each(|item| search(item, replicas, pods)),
        _ => {}
    }
}

/// Tells a container from a pattern that matches containers, as a Kyverno policy has.
/// An operator that supplies the image still takes the resources.
fn is_container(container: &Value) -> bool {
    if let Some(image) = container["image"].as_str() {
        return !image.contains(['*', '?']);
    }
    let amounts = ["requests", "limits"].map(|key| container["resources"][key].as_object());
    amounts.into_iter().flatten().flat_map(|map| map.values()).any(|amount| quantity_in(amount).is_ok())
}
