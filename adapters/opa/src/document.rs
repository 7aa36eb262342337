//! A value that the host holds a handle to: its data, an input, a path or a result.

use plimsoll_simulator::apply_defaults;
use serde_json::Value;

use crate::paths;
use crate::rego_text::Parsed;

/// The key of the data under which kube-mgmt replicates.
pub const OBJECTS: &str = "kubernetes";
/// Resource, namespace and name.
const LEVELS: usize = 3;

#[derive(Default)]
pub struct Document {
    pub value: Value,
    /// Why a part of the text that it came from is missing.
    pub loss: Option<&'static str>,
    /// Whether it is a result, an array of one that Rego text shows as a set.
    pub is_result: bool,
}

impl Document {
    pub fn new((value, loss): Parsed) -> Self {
        let mut document = Self { value, loss, ..Self::default() };
        document.catch_up(&[]);
        document
    }

    pub fn of(value: Value) -> Self {
        Self { value, ..Self::default() }
    }

    /// Sets the value at `path`, which is an array of keys; `None` removes it.
    pub fn write(&mut self, path: &Value, value: Option<Value>) {
        let Some(path) = path.as_array() else { return };
        let text = |key: &Value| key.as_str().map_or_else(|| key.to_string(), str::to_owned);
        let keys: Vec<String> = path.iter().map(text).collect();
        let path: Vec<&str> = keys.iter().map(String::as_str).collect();
        match value {
            Some(value) => paths::add(&mut self.value, &path, value),
            None => paths::remove(&mut self.value, &path),
        }
        self.catch_up(&path);
    }

    fn catch_up(&mut self, changed: &[&str]) {
        if changed.first().is_none_or(|key| *key == OBJECTS)
            && let Some(objects) = self.value.get_mut(OBJECTS)
        {
            complete(objects, changed.get(1..).unwrap_or_default(), LEVELS);
        }
    }
}

/// Makes the objects along `path` what an API server would store, as the runner does. Data that was
/// written by hand may hold a Secret with `stringData`, which would otherwise read as empty.
fn complete(value: &mut Value, path: &[&str], levels: usize) {
    match (value, path) {
        (object, _) if levels == 0 => apply_defaults(object),
        (Value::Object(map), []) => map.values_mut().for_each(|below| complete(below, path, levels - 1)),
        (map, [key, rest @ ..]) => map.get_mut(key).into_iter().for_each(|below| complete(below, rest, levels - 1)),
        _ => {}
    }
}
