//! Retention: the label that stops Karmada from overwriting the count that a member's autoscaler has set.

use plimsoll_kit::Metadata;

use crate::workload::is_members_copy;

pub const LABEL: &str = "resourcetemplate.karmada.io/retain-replicas";
/// Our annotation. [`ON`] makes the label ours to remove, and [`PAUSED`] ours to put back.
pub const MARK: &str = "plimsoll/retained";
pub const ON: &str = "true";
pub const PAUSED: &str = "paused";

pub const LABEL_PATH: &[&str] = &["metadata", "labels", LABEL];
pub const MARK_PATH: &[&str] = &["metadata", "annotations", MARK];

/// Whether this policy manages the workload's label. In a member it comes and goes with the template's.
pub fn is_ours(workload: &Metadata) -> bool {
    workload.annotations.has(MARK) && !is_members_copy(workload)
}
