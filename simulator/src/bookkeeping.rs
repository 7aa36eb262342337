//! The labels and annotations in which the policies keep their own records.

use serde_json::Value;

const PREFIX: &str = "plimsoll/";

/// The JSON pointer of `key` below `pointer`.
pub(crate) fn child(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// `object` without them, nor an empty map of either, but for the pointers to `keep`.
pub(crate) fn without(object: &Value, keep: impl Fn(&str) -> bool) -> Value {
    let mut object = object.clone();
    let Some(Value::Object(metadata)) = object.get_mut("metadata") else { return object };
    for field in ["labels", "annotations"] {
        let Some(Value::Object(map)) = metadata.get_mut(field) else { continue };
        let pointer = child("/metadata", field);
        map.retain(|key, _| !key.starts_with(PREFIX) || keep(&child(&pointer, key)));
        if map.is_empty() && !keep(&pointer) {
            metadata.remove(field);
        }
    }
    object
}
