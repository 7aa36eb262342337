//! The edits of one override rule.
//!
//! No price depends on an image, or on a document inside a string. Those overriders are only checked for the missing
//! path that makes Karmada give up. The others are applied, as a later selector or patch may rely on them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::patch::{self, Operator, Patch};
use crate::Result;

/// The `overriders` of a rule, in the order in which Karmada applies them.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default)]
pub(super) struct Overriders {
    #[serde(rename = "imageOverrider")]
    images: Vec<ImageOverrider>,
    #[serde(rename = "commandOverrider")]
    commands: Vec<WordsOverrider>,
    #[serde(rename = "argsOverrider")]
    args: Vec<WordsOverrider>,
    #[serde(rename = "labelsOverrider")]
    labels: Vec<MapOverrider>,
    #[serde(rename = "annotationsOverrider")]
    annotations: Vec<MapOverrider>,
    #[serde(rename = "fieldOverrider")]
    fields: Vec<FieldOverrider>,
    plaintext: Vec<Patch>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct ImageOverrider {
    predicate: Option<ImagePredicate>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct ImagePredicate {
    path: String,
}

/// Edits a container's `command` or `args`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct WordsOverrider {
    container_name: String,
    operator: Operator,
    #[serde(default)]
    value: Vec<Value>,
}

/// Edits the labels or annotations.
#[derive(Clone, Debug, PartialEq, Deserialize)]
struct MapOverrider {
    operator: Operator,
    #[serde(default)]
    value: BTreeMap<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
struct FieldOverrider {
    field_path: String,
}

impl Overriders {
    pub(super) fn apply(&self, manifest: &mut Value) -> Result<()> {
        for predicate in self.images.iter().flat_map(|image| &image.predicate) {
            require_string(manifest, &predicate.path)?;
        }
        self.commands.iter().for_each(|overrider| overrider.apply(manifest, "command"));
        self.args.iter().for_each(|overrider| overrider.apply(manifest, "args"));
        self.labels.iter().for_each(|overrider| overrider.apply(manifest, "labels"));
        self.annotations.iter().for_each(|overrider| overrider.apply(manifest, "annotations"));
        for field in &self.fields {
            require_string(manifest, &field.field_path)?;
        }
        self.plaintext.iter().try_for_each(|patch| patch.apply(manifest))
    }

    pub(super) fn may_change_price(&self) -> bool {
        !self.fields.is_empty() || self.plaintext.iter().any(|patch| !is_under(&patch.path, "/metadata"))
    }

    /// Whether other policies may select the manifest afterwards than before.
    pub(super) fn may_change_selection(&self) -> bool {
        let is_unselectable = |path: &str| is_under(path, "/spec") || is_under(path, "/metadata/annotations");
        !self.labels.is_empty() || self.plaintext.iter().any(|patch| !is_unselectable(&patch.path))
    }
}

fn is_under(path: &str, parent: &str) -> bool {
    path.strip_prefix(parent).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

fn require_string(manifest: &mut Value, path: &str) -> Result<()> {
    match patch::find(manifest, path) {
        Some(Value::String(_)) => Ok(()),
        _ => Err(patch::no_such_path(path)),
    }
}

impl WordsOverrider {
    fn apply(&self, manifest: &mut Value, field: &str) {
        let path = match manifest["kind"].as_str() {
            Some("Pod") => "/spec/containers",
            Some("Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet" | "Job") => "/spec/template/spec/containers",
            _ => return,
        };
        let Some(Value::Array(containers)) = manifest.pointer_mut(path) else { return };
        for container in containers.iter_mut().filter(|container| container["name"] == *self.container_name) {
            let mut words = container[field].as_array().cloned().unwrap_or_default();
            match self.operator {
                Operator::Add => words.extend_from_slice(&self.value),
                Operator::Remove => words.retain(|word| !self.value.contains(word)),
                Operator::Replace => {}
            }
            container[field] = words.into();
        }
    }
}

impl MapOverrider {
    /// Replacing or removing a key that is not there does nothing.
    fn apply(&self, manifest: &mut Value, field: &str) {
        let Some(Value::Object(metadata)) = manifest.get_mut("metadata") else { return };
        for (key, value) in &self.value {
            if self.operator != Operator::Add && metadata.get(field).and_then(|map| map.get(key)).is_none() {
                continue;
            }
            let mut map = if let Some(Value::Object(map)) = metadata.remove(field) { map } else { Default::default() };
            match self.operator {
                Operator::Add | Operator::Replace => map.insert(key.clone(), value.clone()),
                Operator::Remove => map.remove(key),
            };
            metadata.insert(field.to_owned(), map.into());
        }
    }
}
