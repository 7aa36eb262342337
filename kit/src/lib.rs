//! What Plimsoll's policies share.
//!
//! A policy is a crate with a `Settings` type and an `admit` function. `admit` picks a rule by kind,
//! and a rule maps ([`Request`], settings, [`Cluster`]) to a [`Verdict`]:
//!
//! ```
//! use plimsoll_kit::{Cluster, Reply, Request, Resource, Result, Review, Verdict, kinds};
//!
//! #[derive(Default, serde::Deserialize)]
//! pub struct Settings {}
//!
//! pub fn admit(review: Review<Settings>) -> Reply {
//!     match review.kind() {
//!         kinds::DEPLOYMENT => review.enforce(needs_a_team),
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
//! denies, `plimsoll/skip` drops optional edits, and a sweep's annotation is removed.

#![forbid(unsafe_code)]

pub mod autoscaler;
mod catalog_entry;
mod cluster;
mod edit;
pub mod json;
pub mod karmada;
pub mod kinds;
mod memo;
mod named;
mod object;
mod payload;
mod quantity;
pub mod report;
mod request;
mod review;
mod secret;
pub mod sweep;
mod verdict;
pub mod workload;

pub use catalog_entry::{CatalogEntry, check_settings};
pub use cluster::{Cluster, Host, Query, Source};
pub use edit::BOOKKEEPING_PREFIX;
pub use json::Raw;
pub use kinds::{GroupKind, Kind, KindName};
pub use memo::Memo;
pub use named::Named;
pub use object::{Metadata, Object, Reference, Resource, StringMap, Unread, Whole};
pub use payload::Returns;
pub use quantity::{Quantity, Resources};
pub use request::{GroupResource, Request, UserInfo};
pub use review::{Review, Rule};
pub use secret::Secret;
pub use verdict::{Failure, Reply, Result, Verdict};
