//! Propagation policies, and which of them claims a template.

use std::cmp::Reverse;

use serde::Deserialize;
use serde_json::Value;

use super::placement::Placement;
use super::selector::{Precision, ResourceSelector, best_precision, is_in_reach};
use crate::{Kind, Resource, Source};

/// The annotation that names the PropagationPolicy which has claimed a template.
pub const CLAIMED_BY: &str = "propagationpolicy.karmada.io/name";
/// The same for a ClusterPropagationPolicy.
pub const CLAIMED_CLUSTER_WIDE_BY: &str = "clusterpropagationpolicy.karmada.io/name";

/// A PropagationPolicy or ClusterPropagationPolicy.
pub type PropagationPolicy = Resource<PropagationSpec>;

const FIELDS: &[&str] = &["spec.placement", "spec.preemption", "spec.priority", "spec.resourceSelectors"];
/// PropagationPolicies.
pub const PROPAGATION_POLICIES: Source<PropagationPolicy> =
    Source::new("policy.karmada.io/v1alpha1", "PropagationPolicy", FIELDS);
/// ClusterPropagationPolicies.
pub const CLUSTER_PROPAGATION_POLICIES: Source<PropagationPolicy> =
    Source::new("policy.karmada.io/v1alpha1", "ClusterPropagationPolicy", FIELDS);

/// The `spec` of a [`PropagationPolicy`].
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PropagationSpec {
    /// Where its templates go.
    pub placement: Placement,
    resource_selectors: Vec<ResourceSelector>,
    priority: i32,
    preemption: Preemption,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
enum Preemption {
    Always,
    #[default]
    Never,
}

impl PropagationPolicy {
    /// Whether its selectors select `template`. Another policy may still claim it.
    pub fn selects(&self, template: &Value) -> bool {
        self.precision(template).is_some()
    }

    /// The kinds that its selectors name, each once.
    pub fn selected_kinds(&self) -> Vec<Kind<'_>> {
        let mut kinds: Vec<_> = self.spec.resource_selectors.iter().map(ResourceSelector::kind).collect();
        kinds.sort_by_key(|kind| (kind.api_version, kind.name));
        kinds.dedup();
        kinds
    }

    fn precision(&self, template: &Value) -> Option<Precision> {
        if !is_in_reach(&self.metadata, template) {
            return None;
        }
        best_precision(&self.spec.resource_selectors, template)
    }
}

/// A policy that selects a template.
#[derive(Clone, Copy)]
struct Claimant<'a> {
    policy: &'a PropagationPolicy,
    is_namespaced: bool,
    precision: Precision,
}

impl<'a> Claimant<'a> {
    fn holds(&self, template: &Value) -> bool {
        let annotation = if self.is_namespaced { CLAIMED_BY } else { CLAIMED_CLUSTER_WIDE_BY };
        template["metadata"]["annotations"][annotation] == *self.policy.metadata.name
    }

    /// A namespaced policy outranks every cluster-wide one.
    fn priority(&self) -> (bool, i32) {
        (self.is_namespaced, self.policy.spec.priority)
    }

    fn preempts(&self, holder: &Self) -> bool {
        self.policy.spec.preemption == Preemption::Always && self.priority() > holder.priority()
    }

    fn rank(&self) -> impl Ord + use<'a> {
        (self.priority(), self.precision, Reverse(&self.policy.metadata.name))
    }
}

/// The policy that ends up propagating `template`. `namespaced` are those of its namespace.
///
/// A policy keeps what it has claimed for as long as it selects it, unless one of higher priority says
/// `preemption: Always`. That is taken at its word, though Karmada heeds it only with the gate `PropagationPolicyPreemption`.
pub fn claim<'a>(
    template: &Value,
    namespaced: impl IntoIterator<Item = &'a PropagationPolicy>,
    cluster_wide: impl IntoIterator<Item = &'a PropagationPolicy>,
) -> Option<&'a PropagationPolicy> {
    let namespaced = namespaced.into_iter().map(|policy| (policy, true));
    let cluster_wide = cluster_wide.into_iter().map(|policy| (policy, false));
    let claimants: Vec<Claimant> = namespaced
        .chain(cluster_wide)
        .filter(|(policy, _)| !policy.metadata.is_being_deleted())
        .filter_map(|(policy, is_namespaced)| {
            Some(Claimant { policy, is_namespaced, precision: policy.precision(template)? })
        })
        .collect();
    let holder = claimants.iter().find(|claimant| claimant.holds(template));
    let challengers = claimants.iter().filter(|claimant| holder.is_none_or(|holder| claimant.preempts(holder)));
    challengers.max_by_key(|claimant| claimant.rank()).or(holder).map(|claimant| claimant.policy)
}
