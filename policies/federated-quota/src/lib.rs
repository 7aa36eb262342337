//! Holds a Karmada namespace to its FederatedResourceQuotas: one price, one charge, one question.
//!
//! ```text
//! template ──detector──▶ ResourceBinding ──scheduler──▶ spec.clusters ──▶ one Work for each cluster
//! `forecast` asks early   `granting` gives room, and records it             `dispatch` holds it to that
//! ```
//!
//! | Modules | What they know |
//! |---|---|
//! | [`price`], [`usage`] | What a manifest costs in a member |
//! | `model` | Charges, grants, limits, the question and the ranking, as plain data |
//! | `namespace` | Every look-up |
//! | `member`, `priced`, `workload`, `sent`, `booking` | What a workload, its Works and a whole namespace are charged |
//! | `counting` | A running total, so that a write with room to spare reads no long list |
//! | `forecast`, `granting`, `dispatch`, `waiting` | The answers at each stage |
//! | `rules`, `report` | Verdicts and reports made of those |

#![forbid(unsafe_code)]

mod booking;
mod counting;
mod dispatch;
mod forecast;
mod granting;
mod growth;
mod member;
mod model;
mod namespace;
pub mod price;
mod priced;
mod report;
mod rules;
mod sent;
mod settings;
pub mod usage;
mod waiting;
mod workload;

use plimsoll_kit::{GroupKind, Reply, Review, kinds};
pub use report::report;
pub use settings::Settings;

const POLICY_GROUP: &str = "policy.karmada.io";
const QUOTA: GroupKind = GroupKind::new(POLICY_GROUP, "FederatedResourceQuota");
const OVERRIDE: GroupKind = GroupKind::new(POLICY_GROUP, "OverridePolicy");
const CLUSTER_OVERRIDE: GroupKind = GroupKind::new(POLICY_GROUP, "ClusterOverridePolicy");
const PROPAGATION: GroupKind = GroupKind::new(POLICY_GROUP, "PropagationPolicy");
const CLUSTER_PROPAGATION: GroupKind = GroupKind::new(POLICY_GROUP, "ClusterPropagationPolicy");

/// Picks the rule for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        kinds::BINDING => review.enforce(rules::binding::grant_room),
        kinds::WORK => review.enforce(rules::work::hold_growth),
        kinds::SCALE => review.enforce(rules::template::deny_scaling_up),
        kinds::HPA | kinds::SCALED_OBJECT => review.enforce(rules::companion::deny_ceiling),
        kinds::LIMIT_RANGE => review.advise(rules::companion::warn_of_defaults),
        OVERRIDE => review.enforce(rules::overrides::deny_growth),
        CLUSTER_OVERRIDE => review.advise(rules::overrides::warn_of_waiting),
        PROPAGATION | CLUSTER_PROPAGATION => review.advise(rules::propagation::warn_of_waiting),
        QUOTA if review.is_for_status() => review.advise_on_status(rules::quota::keep_usage),
        QUOTA => review.advise(rules::quota::warn_and_tally),
        _ => review.enforce(rules::template::deny_growth),
    }
}
