//! AdmissionRequests, as short as a case may write them.

use plimsoll_kit::sweep::ANNOTATION_PREFIX;
use plimsoll_simulator::{Decision, Evaluator, Lookups, Request, admit_by};
use serde_json::{Value, json};

/// Sends a request to one policy, whatever its rules.
pub fn admit(policy: &impl Evaluator<Lookups>, cluster: &Lookups, request: Value) -> Decision {
    admit_by([policy], Request::from_review(request).unwrap(), cluster)
}

/// The creation of `object`.
pub fn create(object: &Value) -> Value {
    json!({ "operation": "CREATE", "object": object })
}

/// The update of `old` to `object`.
pub fn update(old: &Value, object: &Value) -> Value {
    json!({ "operation": "UPDATE", "oldObject": old, "object": object })
}

/// The write that asks `policy` for a sweep of `stored`.
pub fn sweep(policy: &str, stored: &Value) -> Value {
    let mut sent = stored.clone();
    sent["metadata"]["annotations"][format!("{ANNOTATION_PREFIX}{policy}")] = json!("now");
    update(stored, &sent)
}
