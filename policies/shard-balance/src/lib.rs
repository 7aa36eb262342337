//! Balances Argo CD's clusters over its application-controller shards, with few moves.
//!
//! ```text
//! Secrets ───────┬──▶ registry ──┐
//! Applications ──┘               ├──▶ fleet ──▶ planner ──▶ the one move that a request can make
//! controller ────────▶ shards ───┘
//! ```
//!
//! Nothing is stored but the pins themselves: `data.shard`, and an annotation that says it is ours.

#![forbid(unsafe_code)]

mod applications;
mod cluster_secret;
mod container;
mod controller;
mod fleet;
mod go;
mod method;
mod planner;
mod registry;
mod report;
mod rules;
mod settings;
mod shards;
mod unpinned;

use plimsoll_kit::{Reply, Review, kinds};
pub use report::report;
pub use settings::Settings;

/// Picks the rules for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        kinds::SECRET => review.enforce(rules::admit_secret),
        kinds::STATEFUL_SET | kinds::DEPLOYMENT => review.advise(rules::admit_workload),
        kinds::SCALE => review.advise(rules::admit_scale),
        _ => review.pass(),
    }
}
