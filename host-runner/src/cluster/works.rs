//! Works, which are most of a fleet's objects. They are kept as text, and parsed one namespace at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use plimsoll_kit::kinds;
use plimsoll_simulator::naming::{kind_of, owner_of_work};
use serde_json::Value;

/// By the namespace of their binding.
#[derive(Default)]
pub struct Works(BTreeMap<String, Vec<Arc<str>>>);

impl Works {
    pub fn add(&mut self, work: Value) {
        let owner = owner_of_work(&work).unwrap_or_default().to_owned();
        let text = serde_json::to_string(&without_bulk(work)).expect("a value is JSON");
        self.0.entry(owner).or_default().push(text.into());
    }

    /// They are parsed as they are taken, so no lock need be held meanwhile.
    pub fn of(&self, namespace: &str) -> impl Iterator<Item = Value> + use<> {
        let texts = self.0.get(namespace).cloned().unwrap_or_default();
        texts.into_iter().map(|text| serde_json::from_str(&text).expect("it was written as JSON"))
    }

    /// How many each namespace has.
    pub fn counts(&self) -> BTreeMap<String, usize> {
        self.0.iter().map(|(namespace, works)| (namespace.clone(), works.len())).collect()
    }
}

/// Half of a binding or a Work is the record of who wrote which field, and only Karmada writes them.
pub fn without_bulk(mut object: Value) -> Value {
    if matches!(kind_of(&object), kinds::WORK | kinds::BINDING)
        && let Some(Value::Object(metadata)) = object.get_mut("metadata")
    {
        metadata.remove("managedFields");
    }
    object
}
