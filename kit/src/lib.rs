//! What Plimsoll's policies share.
//!
//! A policy is a crate with a `Settings` type and a `judge` function. `judge` picks a rule by kind,
//! and a rule maps ([`Request`], settings, [`Cluster`]) to a [`Verdict`]:
//!
//! ```
//! use plimsoll_kit::{Cluster, Reply, Request, Resource, Result, Review, Verdict, kinds};
//!
//! #[derive(Default, serde::Deserialize)]
//! pub struct Settings {}
//!
//! pub fn judge(review: Review<Settings>) -> Reply {
//!     match review.kind() {
//!         kinds::DEPLOYMENT => review.judge(needs_a_team),
//!         _ => review.pass(),
//!     }
//! }
//!
//! fn needs_a_team(request: &Request<Resource>, _: &Settings, _: &Cluster) -> Result<Verdict> {
//!     Ok(match request.object.metadata.labels.get("team") {
//!         Some(_) => Verdict::allow(),
//!         None => Verdict::deny("Add a team label."),
//!     })
//! }
//! ```
//!
//! [`Review`] applies what holds for every policy: deletions and status writes pass, a failure
//! denies, `plimsoll/skip` drops edits, and a sweep's annotation is removed.

#![forbid(unsafe_code)]

pub mod autoscaler;
mod cluster;
mod json;
pub mod karmada;
pub mod kinds;
mod object;
mod order;
mod policy;
mod quantity;
mod request;
mod review;
mod secret;
pub mod sweep;
mod verdict;
pub mod workload;

pub use cluster::{Cluster, Host, Query, Source};
pub use json::Lazy;
pub use kinds::{GroupKind, Kind, KindName};
pub use object::{Metadata, Object, Reference, Resource, Tags, Unread};
pub use order::{sort_by, sorted_positions};
pub use policy::{Policy, check_settings};
pub use quantity::{Quantity, Resources};
pub use request::Request;
pub use review::{Review, Rule};
pub use secret::Secret;
pub use verdict::{Failure, Reply, Result, Verdict};
