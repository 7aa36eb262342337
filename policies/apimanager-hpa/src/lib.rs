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
mod hpa;
mod installation;
mod limit_range;
mod numbers;
mod pod;
mod pool;
mod quota;
mod redis;
mod rules;
mod settings;

use installation::{API_MANAGER, APICAST, ApiManagerSpec, ApicastSpec};
use plimsoll_kit::{Reply, Review, kinds};
pub use settings::Settings;

/// Picks the rules for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        API_MANAGER => review.enforce(rules::admit_installation::<ApiManagerSpec>),
        APICAST => review.enforce(rules::admit_installation::<ApicastSpec>),
        kinds::HPA => review.enforce(rules::admit_hpa),
        kinds::SECRET => review.enforce(rules::admit_secret),
        _ => review.pass(),
    }
}
