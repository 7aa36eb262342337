//! The view of a workload.

use plimsoll_kit::{Metadata, Raw, Resource};
use serde::Deserialize;

pub type Workload = Resource<Spec, Raw>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Spec {
    /// Raw, as a kind that is no workload may keep anything here.
    pub replicas: Raw,
}

pub const REPLICAS: &[&str] = &["spec", "replicas"];

/// It carries its template's claim and marks too.
pub fn is_members_copy(workload: &Metadata) -> bool {
    workload.labels.is("karmada.io/managed", "true")
}
