//! Deleting a promoted workload's template must never delete the original in the member cluster.

#![forbid(unsafe_code)]

mod scale_down;
mod takeover;
mod template;
mod work;

use plimsoll_kit::{GroupKind, Reply, Review, kinds};
use serde::Deserialize;

const POLICY: GroupKind = GroupKind::new("policy.karmada.io", "PropagationPolicy");
const CLUSTER_POLICY: GroupKind = GroupKind::new("policy.karmada.io", "ClusterPropagationPolicy");
const PRESERVE: &[&str] = &["spec", "preserveResourcesOnDeletion"];

/// There are none.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {}

/// Picks the rule for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        // A denial would strand `karmadactl promote` halfway, with the template already created.
        POLICY | CLUSTER_POLICY => review.advise(takeover::judge),
        kinds::WORK => review.enforce(work::judge),
        kinds::BINDING => review.enforce(scale_down::judge),
        _ => review.pass(),
    }
}
