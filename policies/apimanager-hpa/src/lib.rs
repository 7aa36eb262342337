//! Checks and tunes the autoscaling of 3scale's APIManager and APIcast.
//!
//! ```text
//! APIManager or APIcast ──operator──▶ a Deployment for each component, and an HPA where `hpa` is on
//! ```
//!
//! The operator accepts settings that cannot work, and creates each HPA once, with fixed numbers.
//! So `rules` refuses new faults in the custom resource and in its Redis Secret, and writes the
//! user's numbers to the HPA.

#![forbid(unsafe_code)]

mod component;
mod faults;
mod installation;
mod numbers;
mod quota;
mod redis;
mod rules;
mod settings;

use installation::{API_MANAGER, APICAST, ApiManagerSpec, ApicastSpec};
use plimsoll_kit::{Reply, Review, kinds};
pub use settings::Settings;

/// Picks the rule for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        API_MANAGER => review.enforce(rules::installation::judge::<ApiManagerSpec>),
        APICAST => review.enforce(rules::installation::judge::<ApicastSpec>),
        kinds::HPA => review.enforce(rules::autoscaler::judge),
        kinds::SECRET => review.enforce(rules::secret::judge),
        _ => review.pass(),
    }
}
