//! A value that the host holds a handle to: its data, an input, a path or a result.

use serde_json::Value;

use crate::decoded::DecodedBindings;
use crate::paths;
use crate::rego_text::Parsed;

#[derive(Default)]
pub struct Document {
    pub value: Value,
    /// Why a part of the text that it came from is missing.
    pub loss: Option<&'static str>,
    /// Whether it is a result, an array of one that Rego text shows as a set.
    pub is_result: bool,
    /// Kept in step with `value`.
    pub bindings: DecodedBindings,
}

impl Document {
    pub fn new((value, loss): Parsed) -> Self {
        let mut bindings = DecodedBindings::default();
        bindings.refresh(&value, &[]);
        Self { value, loss, is_result: false, bindings }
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
        self.bindings.refresh(&self.value, &path);
    }
}
