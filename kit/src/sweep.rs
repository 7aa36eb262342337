//! Sweeps: a write that sets `plimsoll/sweep.<policy>` asks that policy for its periodic work.

use serde_json::Value;

use crate::edit::remove;

/// A sweep's annotation is this and the policy's name.
pub const ANNOTATION_PREFIX: &str = "plimsoll/sweep.";
/// The sweeper also sets the annotation's key plus this. That is no valid key, so the API server
/// refuses the write unless the policy has answered and removed both.
pub const GUARD_SUFFIX: &str = "/unanswered";

const MANAGED_FIELDS: &[&str] = &["metadata", "managedFields"];

/// Removes every trace of the sweep, so that one with nothing to do stores nothing.
pub(crate) fn erase(annotation: &str, object: &mut Value, old: Option<Value>) {
    remove(object, &["metadata", "annotations", annotation]);
    remove(object, &["metadata", "annotations", &format!("{annotation}{GUARD_SUFFIX}")]);
    let Some(old) = old else { return };
    let stored_owners = old["metadata"].get("managedFields").cloned();
    // A write that changes anything else keeps its record of who owns that change.
    if without_sweeps(object.clone()) == without_sweeps(old) {
        remove(object, MANAGED_FIELDS);
        if let Some(owners) = stored_owners {
            object["metadata"]["managedFields"] = owners;
        }
    }
}

fn without_sweeps(mut object: Value) -> Value {
    remove(&mut object, MANAGED_FIELDS);
    if let Some(Value::Object(annotations)) = object.pointer_mut("/metadata/annotations") {
        annotations.retain(|key, _| !key.starts_with(ANNOTATION_PREFIX));
        if annotations.is_empty() {
            remove(&mut object, &["metadata", "annotations"]);
        }
    }
    object
}
