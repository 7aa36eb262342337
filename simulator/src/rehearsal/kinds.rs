//! Karmada's own kinds.

use plimsoll_kit::GroupKind;

use crate::Store;

/// The kind of Karmada's quotas.
pub const QUOTA: GroupKind = GroupKind::new("policy.karmada.io", "FederatedResourceQuota");
pub(super) const CLUSTER: GroupKind = GroupKind::new("cluster.karmada.io", "Cluster");
pub(super) const PROPAGATION: GroupKind = GroupKind::new("policy.karmada.io", "PropagationPolicy");
pub(super) const CLUSTER_PROPAGATION: GroupKind = GroupKind::new("policy.karmada.io", "ClusterPropagationPolicy");
pub(super) const OVERRIDE: GroupKind = GroupKind::new("policy.karmada.io", "OverridePolicy");
pub(super) const CLUSTER_OVERRIDE: GroupKind = GroupKind::new("policy.karmada.io", "ClusterOverridePolicy");

/// Whether any override policy reaches `namespace`.
pub(super) fn has_overrides(store: &Store, namespace: &str) -> bool {
    store.of_kind(OVERRIDE, Some(namespace)).chain(store.of_kind(CLUSTER_OVERRIDE, None)).next().is_some()
}
