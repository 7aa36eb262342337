//! The view of a workload.

use plimsoll_kit::{Metadata, Raw, Resource, Result, karmada};

pub const REPLICAS: &[&str] = &["spec", "replicas"];
/// What the API server fills in where a manifest has no `replicas`.
pub const DEFAULT_REPLICAS: i64 = 1;

/// Raw, as a kind that is no workload may keep anything in its `spec`.
pub type Workload = Resource<Raw, Raw>;

pub fn replicas(workload: &Workload) -> Result<Option<i64>> {
    workload.spec.at(&["replicas"])
}

/// Whether Karmada put this object in a member. It then carries its template's labels and annotations.
pub fn is_members_copy(object: &Metadata) -> bool {
    object.labels.is("karmada.io/managed", "true")
}

/// Whether this is a template on Karmada's control plane that a propagation policy has claimed.
pub fn is_claimed_template(object: &Metadata) -> bool {
    karmada::is_claimed(object) && !is_members_copy(object)
}
