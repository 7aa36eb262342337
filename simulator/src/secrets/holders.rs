//! Where a document holds the values of Secrets.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

const VALUE_FIELDS: [&str; 2] = ["data", "stringData"];
/// The annotations, besides Plimsoll's own, whose values policies read. Any other may repeat a
/// Secret's values, as those of kubectl, Rancher and Karmada's overrides do.
const READ_ANNOTATIONS: [&str; 5] = [
    "argocd.argoproj.io/skip-reconcile",
    "clusterresourcebinding.karmada.io/name",
    "resourcebinding.karmada.io/name",
    "resourcebinding.karmada.io/namespace",
    "work.karmada.io/conflict-resolution",
];
/// An override below these paths puts no value into a Secret.
const OPEN_PATHS: [&str; 2] = ["/spec/", "/metadata/labels/"];

/// A reference to a Secret has its kind too, but none of its fields.
fn is_secret(value: &Value) -> bool {
    value["kind"] == "Secret" && VALUE_FIELDS.iter().chain(&["metadata"]).any(|field| value.get(field).is_some())
}

/// Whether it is an override policy that may apply to a Secret. One without selectors applies to everything.
fn overrides_secrets(value: &Value) -> bool {
    let selectors = value["spec"]["resourceSelectors"].as_array().map_or(&[][..], Vec::as_slice);
    matches!(value["kind"].as_str(), Some("OverridePolicy" | "ClusterOverridePolicy"))
        && value.get("spec").is_some()
        && (selectors.is_empty() || selectors.iter().any(|selector| selector["kind"] == "Secret"))
}

/// Visits each Secret, each policy that overrides one, and all that encloses either. Says whether there was any.
pub fn for_each_holder(value: &mut Value, visit: &mut impl FnMut(&mut Value)) -> bool {
    let mut holds = is_secret(value) || overrides_secrets(value);
    match value {
        _ if holds => {}
        Value::Object(fields) => fields.values_mut().for_each(|field| holds |= for_each_holder(field, visit)),
        Value::Array(items) => items.iter_mut().for_each(|item| holds |= for_each_holder(item, visit)),
        _ => {}
    }
    if holds {
        visit(value);
    }
    holds
}

/// One entry of a Secret's `data` or `stringData`.
pub struct Entry<'a> {
    pub field: &'static str,
    pub key: &'a str,
    pub value: &'a mut Value,
}

impl Entry<'_> {
    pub fn text(&self) -> String {
        let text = self.value.as_str().unwrap_or_default();
        if self.field != "data" {
            return text.to_owned();
        }
        String::from_utf8_lossy(&BASE64_STANDARD.decode(text).unwrap_or_default()).into_owned()
    }

    pub fn set_text(self, text: &str) {
        *self.value = if self.field == "data" { BASE64_STANDARD.encode(text).into() } else { text.into() };
    }
}

pub fn for_each_entry(holder: &mut Value, mut visit: impl FnMut(Entry)) {
    if !is_secret(holder) {
        return;
    }
    for field in VALUE_FIELDS {
        match holder.get_mut(field) {
            Some(Value::Object(values)) => {
                values.iter_mut().for_each(|(key, value)| visit(Entry { field, key, value }))
            }
            Some(malformed) => *malformed = Value::Null,
            None => {}
        }
    }
}

pub fn for_each_foreign_annotation(holder: &mut Value, mut visit: impl FnMut(&str, &mut Value)) {
    let annotations = holder.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut);
    for (key, value) in annotations.into_iter().flatten() {
        if !key.starts_with("plimsoll/") && !READ_ANNOTATIONS.contains(&key.as_str()) {
            visit(key, value);
        }
    }
}

/// Replaces by `marker` each value that an override policy could put into a Secret.
pub fn replace_overriding_values(holder: &mut Value, marker: &str) {
    if overrides_secrets(holder) {
        replace_values_below(&mut holder["spec"], marker);
    }
}

/// Every kind of overrider that can write to a Secret keeps what it writes under `value`.
fn replace_values_below(part: &mut Value, marker: &str) {
    let path = part["path"].as_str().or(part["fieldPath"].as_str()).unwrap_or_default();
    if OPEN_PATHS.iter().any(|open| path.starts_with(open)) {
        return;
    }
    match part {
        Value::Array(items) => items.iter_mut().for_each(|item| replace_values_below(item, marker)),
        Value::Object(fields) => {
            for (key, field) in fields {
                match key.as_str() {
                    "value" => replace_leaves(field, marker),
                    "imageOverrider" | "labelsOverrider" => {}
                    _ => replace_values_below(field, marker),
                }
            }
        }
        _ => {}
    }
}

fn replace_leaves(value: &mut Value, marker: &str) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| replace_leaves(field, marker)),
        Value::Array(items) => items.iter_mut().for_each(|item| replace_leaves(item, marker)),
        Value::Null => {}
        _ => *value = marker.into(),
    }
}
