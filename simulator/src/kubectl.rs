//! kubectl's part: turning a manifest into the request that `kubectl apply` would cause.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::naming::{is_cluster_scoped, key_of, kind_of, text};
use crate::{Decision, Request, Store, apply_defaults};

/// Where kubectl keeps the manifest that it applied last.
/// Where `kubectl apply` keeps the manifest that it last sent.
pub const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// Checks that `object` says what it is and has a name.
pub fn check_identity(object: &Value) -> Result<(), String> {
    let has = |path: &[&str]| !text(object, path).is_empty();
    if !has(&["apiVersion"]) || !has(&["kind"]) {
        Err("expected a Kubernetes object, with an apiVersion and a kind".to_owned())
    } else if !has(&["metadata", "name"]) && !has(&["metadata", "generateName"]) {
        Err(format!("this {} needs a metadata.name", text(object, &["kind"])))
    } else {
        Ok(())
    }
}

/// Takes the items out of an array or a List; `None` if `value` is neither.
pub fn take_items(value: &mut Value) -> Result<Option<Vec<Value>>, String> {
    if let Value::Array(items) = value {
        return Ok(Some(std::mem::take(items)));
    }
    let Some(kind) = text(value, &["kind"]).strip_suffix("List").map(str::to_owned) else { return Ok(None) };
    let mut items = match value.get_mut("items").map(Value::take) {
        None => return Ok(None),
        Some(Value::Array(items)) => items,
        Some(Value::Null) => Vec::new(),
        Some(_) => return Err("the items of a list must be a sequence".to_owned()),
    };
    if kind.is_empty() {
        return Ok(Some(items));
    }
    // The API server names the kind only on the list, as in DeploymentList.
    for fields in items.iter_mut().filter_map(Value::as_object_mut) {
        fields.entry("kind").or_insert_with(|| json!(kind));
        fields.entry("apiVersion").or_insert_with(|| value["apiVersion"].clone());
    }
    Ok(Some(items))
}

/// Gives an object that has none the namespace that kubectl would.
pub fn default_namespace(object: &mut Value, namespace: &str) {
    if object["metadata"].is_object()
        && !namespace.is_empty()
        && key_of(object).0.is_empty()
        && !is_cluster_scoped(kind_of(object))
    {
        object["metadata"]["namespace"] = namespace.into();
    }
}

/// A CREATE, or an UPDATE if `store` has the object.
///
/// An UPDATE is merged as `kubectl apply` merges: stored fields that the manifest does not name
/// stay, unless the last applied manifest named them.
pub fn apply(mut manifest: Value, store: &Store, namespace: &str) -> Result<Request, String> {
    check_identity(&manifest)?;
    default_namespace(&mut manifest, namespace);
    let (namespace, name) = key_of(&manifest);
    let stored = store.find(kind_of(&manifest), namespace, name);
    let mut object = stored.cloned().unwrap_or_default();
    let last_applied = serde_json::from_str(text(&object, &["metadata", "annotations", LAST_APPLIED]));
    // Only a write to the subresource changes a status.
    manifest.as_object_mut().and_then(|fields| fields.remove("status"));
    let mut last_applied: Value = last_applied.unwrap_or_default();
    last_applied.as_object_mut().and_then(|fields| fields.remove("status"));
    // A custom resource gets a JSON merge patch, which replaces every list.
    let named_lists: &[&str] = if kind_of(&manifest).is_built_in() { &MERGED_BY_NAME } else { &[] };
    merge(&mut object, manifest, &last_applied, named_lists);
    apply_defaults(&mut object);
    Request::write(object, stored.cloned())
}

/// `manifest` with the edits that admission made to the request for it, and nothing else of the stored object.
pub fn with_edits(mut manifest: Value, decision: &Decision) -> Value {
    copy_edits(decision.sent(), &decision.request.object, &mut manifest);
    manifest
}

fn copy_edits(before: &Value, after: &Value, manifest: &mut Value) {
    match (before, after, manifest) {
        _ if before == after => {}
        (Value::Object(_) | Value::Null, Value::Object(edited), manifest) => {
            let mut fields = if let Value::Object(fields) = manifest.take() { fields } else { Map::new() };
            fields.retain(|key, _| edited.contains_key(key) || before.get(key).is_none());
            for (key, value) in edited.iter().filter(|(key, value)| before[key] != **value) {
                copy_edits(&before[key], value, fields.entry(key).or_insert(Value::Null));
            }
            *manifest = Value::Object(fields);
        }
        (Value::Array(sent), Value::Array(edited), Value::Array(items)) if has_names(sent) && has_names(edited) => {
            let (in_sent, in_manifest) = (positions_by_name(sent), positions_by_name(items));
            for item in edited {
                let name = text(item, &["name"]);
                match (in_sent.get(name), in_manifest.get(name)) {
                    (Some(&was), Some(&position)) => copy_edits(&sent[was], item, &mut items[position]),
                    (Some(&was), None) if sent[was] == *item => {}
                    _ => items.push(item.clone()),
                }
            }
            items.retain(|item| edited.iter().any(|kept| kept["name"] == item["name"]));
        }
        (_, _, manifest) => *manifest = after.clone(),
    }
}

fn has_names(items: &[Value]) -> bool {
    items.iter().all(|item| item["name"].is_string())
}

/// Lists that the API server merges by the `name` of their items.
const MERGED_BY_NAME: [&str; 4] = ["containers", "initContainers", "env", "volumes"];

fn merge(stored: &mut Value, manifest: Value, last_applied: &Value, named_lists: &[&str]) {
    let Value::Object(manifest) = manifest else { return *stored = manifest };
    let mut fields = if let Value::Object(fields) = stored.take() { fields } else { Map::new() };
    for (key, dropped) in last_applied.as_object().into_iter().flatten().filter(|(key, _)| !manifest.contains_key(*key))
    {
        // Labels and annotations that others have added outlive the manifest's own.
        match fields.get_mut(key) {
            Some(shared) if matches!(&**key, "labels" | "annotations") => {
                merge(shared, json!({}), dropped, named_lists)
            }
            _ => drop(fields.remove(key)),
        }
    }
    for (key, value) in manifest {
        let last_applied = &last_applied[&key];
        let mut field = fields.remove(&key).unwrap_or_default();
        match value {
            Value::Null => continue,
            Value::Array(items) if named_lists.contains(&&*key) => field = merge_by_name(field, items, last_applied),
            value => merge(&mut field, value, last_applied, named_lists),
        }
        fields.insert(key, field);
    }
    *stored = Value::Object(fields);
}

/// The manifest's items, each with the stored fields of the item of that name, and in their places the stored
/// items that others have added.
fn merge_by_name(stored: Value, items: Vec<Value>, last_applied: &Value) -> Value {
    let stored = if let Value::Array(stored) = stored { stored } else { Vec::new() };
    let last_applied = last_applied.as_array().map_or(&[][..], Vec::as_slice);
    let [in_stored, in_manifest, in_last_applied] = [&stored, &items, last_applied].map(positions_by_name);
    let is_others = |name: &str| !in_manifest.contains_key(name) && !in_last_applied.contains_key(name);
    let mut others = stored.iter().enumerate().filter(|(_, item)| is_others(text(item, &["name"]))).peekable();
    let mut list = Vec::new();
    for item in items {
        let name = text(&item, &["name"]);
        let position = in_stored.get(name).copied();
        while let Some((_, other)) = others.next_if(|(before, _)| Some(*before) < position) {
            list.push(other.clone());
        }
        let mut merged = position.map_or(Value::Null, |position| stored[position].clone());
        let last_applied = in_last_applied.get(name).map_or(&Value::Null, |&position| &last_applied[position]);
        merge(&mut merged, item, last_applied, &MERGED_BY_NAME);
        list.push(merged);
    }
    list.into_iter().chain(others.map(|(_, other)| other.clone())).collect()
}

fn positions_by_name(items: &[Value]) -> BTreeMap<String, usize> {
    items.iter().enumerate().map(|(position, item)| (text(item, &["name"]).to_owned(), position)).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::{LAST_APPLIED, apply};
    use crate::Store;

    fn containers_after(api_version: &str, stored: Value, last_applied: Value, manifest: Value) -> Value {
        let pod = |containers: Value| {
            let metadata = json!({ "name": "web", "namespace": "shop" });
            json!({ "apiVersion": api_version, "kind": "Pod", "metadata": metadata, "spec": { "containers": containers } })
        };
        let (mut stored, mut store) = (pod(stored), Store::default());
        stored["metadata"]["annotations"][LAST_APPLIED] = pod(last_applied).to_string().into();
        store.insert(stored);
        apply(pod(manifest), &store, "shop").unwrap().object["spec"]["containers"].take()
    }

    #[test]
    fn items_that_others_added_stay_in_their_places() {
        let named = |names: &str| names.split(' ').map(|name| json!({ "name": name })).collect::<Value>();
        let after = |api_version| {
            containers_after(api_version, named("proxy app dropped logs"), named("app dropped"), named("app new"))
        };
        assert_eq!(after("v1"), named("proxy app new logs"));
        assert_eq!(after("custom.example/v1"), named("app new"));

        let app = |env| json!([{ "name": "app", "env": named(env) }]);
        assert_eq!(containers_after("v1", app("A B C"), app("A B"), app("A")), app("A C"));
    }
}
