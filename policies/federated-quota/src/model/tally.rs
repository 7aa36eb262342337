//! A running total that spares a write from summing every grant.
//!
//! A sweep of a quota records the sum on it. A binding whose grant grows is labelled as uncounted, until a
//! sweep finds that the sum has it. The sum plus those few is an upper bound of the namespace's usage.

use std::collections::BTreeSet;

use plimsoll_kit::{Metadata, json};
use serde::{Deserialize, Serialize};

use super::charge::Charge;
use super::limits::Limit;

/// The annotation of a quota that holds a [`Tally`], as JSON.
pub const ANNOTATION: &str = "plimsoll/tally";
/// The label of a binding whose grant may be more than the tally has of it.
pub const UNCOUNTED_LABEL: &str = "plimsoll/uncounted";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    /// The quota's. A copy of the quota does not inherit the tally.
    pub uid: String,
    /// The newest version among the bindings that were summed. A watch is in order, so it had shown all earlier ones.
    pub as_of: u64,
    /// The most that their Works may cost. What is not in a cluster with a static assignment is under `kept`.
    pub most: Charge,
    /// Whether some are of a kind whose price only a Work tells.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_unlisted_kinds: bool,
}

impl Tally {
    /// The tally on a stored quota. One that cannot be read is none.
    pub fn on(quota: &Metadata) -> Option<Self> {
        json::read::<Self>(quota.annotations.get(ANNOTATION)?).ok().filter(|tally| tally.uid == quota.uid)
    }

    /// Whether this version of a binding was summed.
    pub fn covers(&self, binding: &Metadata) -> bool {
        version_of(binding).is_some_and(|version| version <= self.as_of)
    }

    /// Whether it has a figure for each of `limits`.
    pub fn answers(&self, limits: &[Limit]) -> bool {
        assigned_clusters(limits).iter().all(|cluster| self.most.clusters.contains_key(*cluster))
    }

    /// The annotation's value.
    pub fn written(&self) -> String {
        serde_json::to_string(self).expect("a tally's keys are all strings")
    }
}

/// Versions of one kind are whole numbers, in the order of their writes.
pub fn version_of(binding: &Metadata) -> Option<u64> {
    binding.resource_version.parse().ok()
}

/// `sum` with only the clusters that `limits` name, so that its size does not grow with the fleet.
pub fn condensed(mut sum: Charge, limits: &[Limit]) -> Charge {
    let assigned = |cluster: &str| (cluster.to_owned(), sum.clusters.remove(cluster).unwrap_or_default());
    let clusters = assigned_clusters(limits).into_iter().map(assigned).collect();
    Charge { clusters, kept: sum.total() }
}

fn assigned_clusters(limits: &[Limit]) -> BTreeSet<&str> {
    limits.iter().filter_map(|limit| limit.cluster.as_deref()).collect()
}
