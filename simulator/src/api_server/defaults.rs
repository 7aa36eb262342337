//! Defaulting.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use plimsoll_kit::kinds;
use serde_json::{Value, json};

use crate::naming::kind_of;

/// What the API server does before admission, as far as it can change a verdict.
pub fn apply_defaults(object: &mut Value) {
    match kind_of(object) {
        kinds::DEPLOYMENT | kinds::STATEFUL_SET | kinds::REPLICA_SET => {
            if let Some(Value::Object(spec)) = object.get_mut("spec") {
                spec.entry("replicas").or_insert(json!(1));
            }
        }
        kinds::SECRET if object["data"].is_object() || object["data"].is_null() => {
            let plain = object.as_object_mut().and_then(|fields| fields.remove("stringData"));
            for (key, value) in plain.iter().filter_map(Value::as_object).flatten() {
                let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
                object["data"][key] = BASE64_STANDARD.encode(text).into();
            }
        }
        _ => {}
    }
}
