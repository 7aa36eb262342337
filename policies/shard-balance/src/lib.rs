//! Balances Argo CD's clusters over its application-controller shards, with few moves.
//!
//! ```text
//! Secrets ───────┬──▶ registry ──┐
//! Applications ──┘               ├──▶ fleet ──▶ planner ──▶ the one move that a request can make
//! controller ────────▶ N ────────┘
//! ```
//!
//! Nothing is stored but the pins themselves: `data.shard`, and an annotation that says it is ours.

#![forbid(unsafe_code)]

mod applications;
mod controller;
mod fleet;
mod planner;
mod registration;
mod registry;
mod rules;
mod settings;

use plimsoll_kit::{Reply, Review, kinds};
pub use settings::Settings;

/// Picks the rule for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        kinds::SECRET => review.enforce(rules::secret::judge),
        kinds::STATEFUL_SET | kinds::DEPLOYMENT => review.advise(rules::controller::judge),
        kinds::SCALE => review.advise(rules::controller::judge_scale),
        _ => review.pass(),
    }
}
