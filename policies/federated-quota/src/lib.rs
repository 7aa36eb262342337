//! Holds a Karmada namespace to its FederatedResourceQuotas.
//!
//! ```text
//! template ──detector──▶ ResourceBinding ──scheduler──▶ spec.clusters ──▶ one Work for each cluster
//! ```
//!
//! Usage is the sum of the bindings' charges. `rules` judges each stage: the template, so that
//! kubectl itself fails; the binding, which grants; and the Work, which is what reaches a member.

#![forbid(unsafe_code)]

mod ceilings;
mod charge;
mod dispatch;
mod failover;
mod ledger;
mod limits;
mod overrides;
pub mod price;
mod rules;
mod settings;
pub mod usage;
mod work;

use plimsoll_kit::{GroupKind, Reply, Review, kinds};
pub use settings::Settings;

const QUOTA: GroupKind = GroupKind::new("policy.karmada.io", "FederatedResourceQuota");

/// Picks the rule for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        kinds::BINDING => review.enforce(rules::binding::judge),
        kinds::DEPLOYMENT | kinds::STATEFUL_SET | kinds::REPLICA_SET | kinds::JOB => {
            review.enforce(rules::template::judge)
        }
        kinds::SCALE => review.enforce(rules::template::judge_scale),
        kinds::HPA => review.enforce(rules::autoscaler::judge),
        kinds::WORK => review.enforce(rules::work::judge),
        QUOTA => review.enforce(rules::quota::judge),
        _ => review.pass(),
    }
}
