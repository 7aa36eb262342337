//! The sweeper's write, which asks policies for their periodic work on a stored object.

use plimsoll_kit::sweep::ANNOTATION_PREFIX;
use serde_json::Value;

use crate::{Decision, Evaluator, Request, admit_by};

/// The value of a sweep's annotation.
pub(crate) const NOTE: &str = "simulated";

/// What `policies` make of a sweep of `stored`, with its edits counted from `stored`.
pub fn sweep<L: ?Sized, E: Evaluator<L>>(policies: &[&E], stored: &Value, lookups: &L) -> Result<Decision, String> {
    let request = request_for(policies.iter().map(|policy| policy.name()), stored)?;
    Ok(counted_from(stored, admit_by(policies.iter().copied(), request, lookups)))
}

pub(crate) fn annotation_for(policy: &str) -> String {
    format!("{ANNOTATION_PREFIX}{policy}")
}

pub(crate) fn request_for<'a>(policies: impl IntoIterator<Item = &'a str>, stored: &Value) -> Result<Request, String> {
    let mut object = stored.clone();
    if !object["metadata"].is_object() {
        return Err("the object has no metadata".to_owned());
    }
    let annotations = &mut object["metadata"]["annotations"];
    if !annotations.is_object() {
        *annotations = Value::Null;
    }
    for policy in policies {
        annotations[annotation_for(policy)] = NOTE.into();
    }
    Request::write(object, Some(stored.clone()))
}

pub(crate) fn counted_from(stored: &Value, mut decision: Decision) -> Decision {
    if decision.denial.is_none() {
        decision.compare_with(Some(without_empty_annotations(stored.clone())));
    }
    decision
}

/// An API server never stores them, but a hand-written file may have them.
fn without_empty_annotations(mut object: Value) -> Value {
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.retain(|key, value| key != "annotations" || value.as_object().is_some_and(|map| !map.is_empty()));
    }
    object
}
