//! Who set a workload's count, and when.
//!
//! The API server defaults `replicas` and brings `managedFields` up to date before admission. So only
//! these records tell a count that was asked for from the default, and they are a policy's only clock.

use jiff::Timestamp;
use plimsoll_kit::{Metadata, Raw, json};
use serde::Deserialize;

use crate::workload::{Workload, replicas};

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// An object's `managedFields`.
pub struct ManagedFields(Vec<Entry>);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    operation: String,
    subresource: String,
    time: String,
    fields_v1: Raw,
}

impl ManagedFields {
    /// They are only evidence, so unreadable ones count as none.
    pub fn of(workload: &Metadata) -> Self {
        Self(workload.managed_fields.read().unwrap_or_default())
    }

    /// The time of the latest write: now, if the request changes anything.
    pub fn last_write(&self) -> Option<Timestamp> {
        self.0.iter().filter_map(|entry| entry.time.parse().ok()).max()
    }

    /// When whoever set the count last wrote to the object.
    pub fn last_write_by_count_owner(&self) -> Option<Timestamp> {
        self.count_owners().filter_map(|entry| entry.time.parse().ok()).max()
    }

    /// Whether an autoscaler or `kubectl scale` set the count.
    pub fn is_count_set_through_scale(&self) -> bool {
        self.count_owners().any(|entry| entry.subresource == "scale")
    }

    fn count_owners(&self) -> impl Iterator<Item = &Entry> {
        let owns_count = |entry: &&Entry| {
            entry.fields_v1.at::<Raw>(&["f:spec", "f:replicas"]).is_ok_and(|field| field.text().is_some())
        };
        self.0.iter().filter(owns_count)
    }
}

/// Whether the workload's manifest has `spec.replicas`. A plain create or patch, as Helm 3 makes, does not tell.
pub fn manifest_sets_replicas(workload: &Metadata) -> Option<bool> {
    let fields = ManagedFields::of(workload);
    if fields.count_owners().any(|entry| entry.operation == "Apply" && entry.subresource.is_empty()) {
        return Some(true);
    }
    if let Some(manifest) = workload.annotations.get(LAST_APPLIED) {
        let manifest: Workload = json::read(manifest).ok()?;
        return Some(replicas(&manifest).ok()?.is_some());
    }
    let may_be_from_manifest = fields.0.is_empty() || fields.count_owners().any(|entry| entry.subresource.is_empty());
    if may_be_from_manifest { None } else { Some(false) }
}
