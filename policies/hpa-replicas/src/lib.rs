//! An autoscaler and `spec.replicas` exclude each other: whoever has one does not also set the other.

#![forbid(unsafe_code)]

mod authorship;
mod release;
mod requested_count;
mod retention;
mod rules;
mod scaler;
mod settings;
mod workload;
mod write;

use plimsoll_kit::{Reply, Review, kinds};
pub use settings::Settings;

/// Picks the rules for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        // Autoscalers write through `/scale`, and so does a user who means it.
        kinds::SCALE => review.pass(),
        kinds::HPA | kinds::SCALED_OBJECT | kinds::FEDERATED_HPA | kinds::CRON_FEDERATED_HPA => {
            review.enforce(rules::admit_autoscaler)
        }
        kinds::WORK => review.enforce(rules::start_stopped_member),
        // Any other kind that the rules send here may be a workload.
        _ => review.enforce(rules::admit_workload),
    }
}
