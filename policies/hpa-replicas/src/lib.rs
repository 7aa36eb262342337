//! An autoscaler and `spec.replicas` exclude each other: whoever has one does not also set the other.

#![forbid(unsafe_code)]

mod rules;
mod scalers;
mod settings;
mod workload;

use plimsoll_kit::{Reply, Review, kinds};
pub use settings::Settings;

/// Picks the rule for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        // Autoscalers write through `/scale`, and so does a user who means it.
        kinds::SCALE => review.pass(),
        kinds::HPA | kinds::FEDERATED_HPA | kinds::SCALED_OBJECT => review.enforce(rules::deny_second_autoscaler),
        // Any other kind that the rules send here may be a workload.
        _ => review.enforce(rules::admit_workload),
    }
}
