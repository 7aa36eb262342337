//! Sweeps: a write that sets `plimsoll/sweep.<policy>` asks that policy for its periodic work.

use crate::json::Tree;

/// A sweep's annotation is this and the policy's name.
pub const ANNOTATION_PREFIX: &str = "plimsoll/sweep.";

const ANNOTATIONS: &[&str] = &["metadata", "annotations"];
const MANAGED_FIELDS: &[&str] = &["metadata", "managedFields"];

/// Removes every trace of the sweep, so that one with nothing to do stores nothing.
pub(crate) fn erase<'a>(annotation: &str, object: &mut Tree<'a>, old: Option<Tree<'a>>) {
    retain_annotations(object, &|key| key != annotation);
    let Some(mut old) = old else { return };
    let mut sent = object.clone();
    sent.remove(MANAGED_FIELDS);
    let managed_fields = old.remove(MANAGED_FIELDS);
    for version in [&mut sent, &mut old] {
        retain_annotations(version, &|key| !key.starts_with(ANNOTATION_PREFIX));
    }
    // A write that changes anything else keeps its record of who owns that change.
    if sent.text() == old.text() {
        object.remove(MANAGED_FIELDS);
        if let Some(stored) = managed_fields {
            object.set(MANAGED_FIELDS, stored);
        }
    }
}

fn retain_annotations(object: &mut Tree, keep: &dyn Fn(&str) -> bool) {
    if let Some(annotations) = object.fields(ANNOTATIONS) {
        annotations.retain(|(key, _)| keep(key));
        if annotations.is_empty() {
            object.remove(ANNOTATIONS);
        }
    }
}
