//! The note of a count that was overruled, in case its autoscaler is about to be deleted.

use jiff::{SignedDuration, Timestamp};
use plimsoll_kit::{Metadata, Verdict, json};
use serde::{Deserialize, Serialize};

use crate::authorship::ManagedFields;
use crate::workload::is_members_copy;

const ANNOTATION: &str = "plimsoll/requested-replicas";
const PATH: &[&str] = &["metadata", "annotations", ANNOTATION];

/// Time for a release to reach its deletions, and for a sweeper to restart.
pub const LIFETIME: SignedDuration = SignedDuration::from_mins(2);

#[derive(Deserialize, Serialize)]
pub struct RequestedCount {
    /// The count that was sent.
    pub replicas: i64,
    /// The count that was stored instead.
    pub kept: Option<i64>,
    /// RFC 3339.
    pub time: String,
}

impl RequestedCount {
    /// Whether the workload has a note of its own, readable or not.
    pub fn is_on(workload: &Metadata) -> bool {
        workload.annotations.has(ANNOTATION) && !is_members_copy(workload)
    }

    /// The workload's note, unless it is stale, or the count or its manifest has been written since.
    pub fn pending(workload: &Metadata, count: Option<i64>) -> Option<Self> {
        let note: Self = json::read(workload.annotations.get(ANNOTATION)?).ok()?;
        let requested_at: Timestamp = note.time.parse().ok()?;
        let fields = ManagedFields::of(workload);
        let is_stale = fields.last_write().is_some_and(|now| now.duration_since(requested_at) > LIFETIME);
        let is_superseded = note.kept != count || fields.last_write_by_count_owner() > Some(requested_at);
        if is_stale || is_superseded { None } else { Some(note) }
    }

    pub fn record(&self, verdict: &mut Verdict) {
        verdict.set(PATH, serde_json::json!(self).to_string());
    }

    pub fn forget(verdict: &mut Verdict) {
        verdict.remove(PATH);
    }
}
