//! Deleting a promoted workload's template must never delete the original in the member cluster.

#![forbid(unsafe_code)]

mod preservation;
mod rules;
mod settings;
mod template;
mod work;

use plimsoll_kit::{GroupKind, Reply, Review, kinds};
pub use settings::Settings;

const PROPAGATION_POLICY: GroupKind = GroupKind::new("policy.karmada.io", "PropagationPolicy");
const CLUSTER_PROPAGATION_POLICY: GroupKind = GroupKind::new("policy.karmada.io", "ClusterPropagationPolicy");

/// Picks the rule for the request's kind.
pub fn admit(review: Review<Settings>) -> Reply {
    match review.kind() {
        // A denial would strand `karmadactl promote` halfway, with the template already created.
        PROPAGATION_POLICY | CLUSTER_PROPAGATION_POLICY => review.advise(rules::preserve_takeover),
        kinds::WORK => review.enforce(rules::preserve_work),
        kinds::BINDING => review.enforce(rules::keep_emptied_clusters),
        _ => review.pass(),
    }
}
