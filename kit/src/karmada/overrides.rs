//! Override policies: which apply to a template, and in what order.

use serde::Deserialize;
use serde_json::Value;

use super::member::MemberCluster;
use super::overriders::Overriders;
use super::selector::{ClusterAffinity, Precision, ResourceSelector, best_precision, is_in_reach};
use crate::{Failure, GroupKind, Resource, Result, Source};

/// An OverridePolicy or ClusterOverridePolicy.
pub type OverridePolicy = Resource<OverrideSpec>;

/// OverridePolicies.
pub const OVERRIDE_POLICIES: Source<OverridePolicy> =
    Source::new("policy.karmada.io/v1alpha1", "OverridePolicy", &["spec"]);
/// ClusterOverridePolicies.
pub const CLUSTER_OVERRIDE_POLICIES: Source<OverridePolicy> =
    Source::new("policy.karmada.io/v1alpha1", "ClusterOverridePolicy", &["spec"]);

/// The `spec` of an [`OverridePolicy`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "WrittenSpec")]
pub struct OverrideSpec {
    /// None selects every template.
    selectors: Vec<ResourceSelector>,
    rules: Vec<OverrideRule>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WrittenSpec {
    resource_selectors: Vec<ResourceSelector>,
    override_rules: Vec<OverrideRule>,
    /// This and `overriders` are the deprecated way to write a single rule.
    target_cluster: ClusterAffinity,
    overriders: Overriders,
}

impl From<WrittenSpec> for OverrideSpec {
    fn from(written: WrittenSpec) -> Self {
        let WrittenSpec { resource_selectors: selectors, override_rules: mut rules, target_cluster, overriders } =
            written;
        if rules.is_empty() {
            rules.push(OverrideRule { target_cluster, overriders });
        }
        Self { selectors, rules }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct OverrideRule {
    target_cluster: ClusterAffinity,
    overriders: Overriders,
}

impl OverridePolicy {
    /// Whether its selectors select `template`.
    pub fn selects(&self, template: &Value) -> bool {
        self.precision(template).is_some()
    }

    /// Whether it selects this object, given the right version and labels.
    pub fn may_select(&self, kind: GroupKind, name: &str) -> bool {
        let selectors = &self.spec.selectors;
        selectors.is_empty() || selectors.iter().any(|selector| selector.may_select(kind, name))
    }

    /// Whether writing this policy can change what a workload costs. Labels count only in a cluster-wide policy,
    /// where they decide which namespaced ones follow. [`Overrides`] needs the other policies all the same.
    pub fn may_change_price(&self) -> bool {
        self.spec.rules.iter().any(|rule| rule.overriders.may_change_price())
            || self.metadata.namespace.is_empty() && self.may_change_selection()
    }

    fn may_change_selection(&self) -> bool {
        self.spec.rules.iter().any(|rule| rule.overriders.may_change_selection())
    }

    fn precision(&self, template: &Value) -> Option<Precision> {
        if !is_in_reach(&self.metadata, template) {
            None
        } else if self.spec.selectors.is_empty() {
            Some(Precision::Kind)
        } else {
            best_precision(&self.spec.selectors, template)
        }
    }

    fn apply(&self, manifest: &mut Value, cluster: &MemberCluster) -> Result<()> {
        let mut rules = self.spec.rules.iter().filter(|rule| rule.target_cluster.matches(cluster));
        rules.try_for_each(|rule| rule.overriders.apply(manifest)).map_err(|cause| {
            let (policy, cluster) = (&self.metadata.name, &cluster.metadata.name);
            Failure::new(format!("override policy {policy} fails for {cluster}: {cause}"))
        })
    }
}

/// The override policies of one template.
#[derive(Clone, Debug, Default)]
pub struct Overrides<'a> {
    cluster_wide: Vec<&'a OverridePolicy>,
    /// Those that may follow. They select what the cluster-wide ones leave, which can differ from cluster to cluster.
    namespaced: Vec<&'a OverridePolicy>,
}

impl<'a> Overrides<'a> {
    /// Picks the policies that may apply to `template`. `namespaced` are those of its namespace.
    pub fn selecting(
        template: &Value,
        cluster_wide: impl IntoIterator<Item = &'a OverridePolicy>,
        namespaced: impl IntoIterator<Item = &'a OverridePolicy>,
    ) -> Self {
        let cluster_wide = in_order(cluster_wide, template);
        let may_be_relabelled = cluster_wide.iter().any(|policy| policy.may_change_selection());
        let namespaced =
            namespaced.into_iter().filter(|policy| may_be_relabelled || policy.selects(template)).collect();
        Self { cluster_wide, namespaced }
    }

    /// Whether every cluster gets the template as it is.
    pub fn is_empty(&self) -> bool {
        self.cluster_wide.is_empty() && self.namespaced.is_empty()
    }

    /// Whether any rule needs more of a cluster than its name.
    pub fn reads_clusters(&self) -> bool {
        self.rules().any(|rule| rule.target_cluster.reads_clusters())
    }

    /// Whether each of their rules is for `cluster`. That is all of it that [`Self::apply`] goes by.
    pub fn rules_for(&self, cluster: &MemberCluster) -> Vec<bool> {
        self.rules().map(|rule| rule.target_cluster.matches(cluster)).collect()
    }

    fn rules(&self) -> impl Iterator<Item = &OverrideRule> {
        self.cluster_wide.iter().chain(&self.namespaced).flat_map(|policy| &policy.spec.rules)
    }

    /// Edits the template into what `cluster` gets.
    ///
    /// On an error Karmada leaves that cluster's Work as it is, and `manifest` is of no further use.
    pub fn apply(&self, manifest: &mut Value, cluster: &MemberCluster) -> Result<()> {
        for policy in &self.cluster_wide {
            policy.apply(manifest, cluster)?;
        }
        for policy in in_order(self.namespaced.iter().copied(), manifest) {
            policy.apply(manifest, cluster)?;
        }
        Ok(())
    }
}

/// The policies that select `template`: the broadest first, so that the narrowest has the last word; then by name.
fn in_order<'a>(policies: impl IntoIterator<Item = &'a OverridePolicy>, template: &Value) -> Vec<&'a OverridePolicy> {
    let mut ranked: Vec<_> =
        policies.into_iter().filter_map(|policy| Some((policy.precision(template)?, policy))).collect();
    ranked.sort_unstable_by_key(|&(precision, policy)| (precision, &policy.metadata.name));
    ranked.into_iter().map(|(_, policy)| policy).collect()
}
