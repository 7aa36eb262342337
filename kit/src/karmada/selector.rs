//! How Karmada's policies select templates and clusters.

use std::collections::BTreeSet;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{LabelSelector, LabelSelectorRequirement};
use serde::Deserialize;
use serde_json::Value;

use super::member::MemberCluster;
use crate::{GroupKind, Kind, Metadata};

/// How narrowly a policy selects a template: what Karmada calls its implicit priority.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precision {
    Kind,
    Labels,
    Name,
}

/// An entry of `resourceSelectors`.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ResourceSelector {
    api_version: String,
    kind: String,
    namespace: String,
    name: String,
    label_selector: Option<LabelSelector>,
}

impl ResourceSelector {
    pub(super) fn kind(&self) -> Kind<'_> {
        Kind { api_version: &self.api_version, name: &self.kind }
    }

    /// Whether it selects this object, given the right version and labels.
    pub(super) fn may_select(&self, kind: GroupKind, name: &str) -> bool {
        GroupKind::of(&self.api_version, &self.kind) == kind && (self.name.is_empty() || self.name == name)
    }

    fn precision(&self, template: &Value) -> Option<Precision> {
        let metadata = &template["metadata"];
        let is_in_namespace = self.namespace.is_empty() || metadata["namespace"] == *self.namespace;
        if template["apiVersion"] != *self.api_version || template["kind"] != *self.kind || !is_in_namespace {
            return None;
        }
        // Beside a name, the label selector is ignored.
        if !self.name.is_empty() {
            return (metadata["name"] == *self.name).then_some(Precision::Name);
        }
        match &self.label_selector {
            None => Some(Precision::Kind),
            Some(selector) => {
                matches_labels(selector, |key| metadata["labels"][key].as_str()).then_some(Precision::Labels)
            }
        }
    }
}

/// The precision of the narrowest selector that selects `template`.
pub(super) fn best_precision(selectors: &[ResourceSelector], template: &Value) -> Option<Precision> {
    selectors.iter().filter_map(|selector| selector.precision(template)).max()
}

/// Whether the policy is cluster-wide or in the template's namespace. A manifest may leave its namespace to kubectl.
pub(super) fn is_in_reach(policy: &Metadata, template: &Value) -> bool {
    let namespace = template["metadata"]["namespace"].as_str().unwrap_or_default();
    policy.namespace.is_empty() || namespace.is_empty() || policy.namespace == namespace
}

/// A set of clusters: a placement's affinity, or the `targetCluster` of an override or a weight.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct ClusterAffinity {
    /// Only the entries of `clusterAffinities` have one.
    pub(super) affinity_name: String,
    /// Further clusters, in order, for the replicas that these have no room for.
    pub(super) overflow_affinities: Vec<ClusterAffinity>,
    pub(super) cluster_names: BTreeSet<String>,
    exclude: BTreeSet<String>,
    label_selector: Option<LabelSelector>,
    field_selector: Option<FieldSelector>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct FieldSelector {
    match_expressions: Vec<LabelSelectorRequirement>,
}

impl ClusterAffinity {
    /// Whether the cluster meets every part of it.
    pub(super) fn matches(&self, cluster: &MemberCluster) -> bool {
        let Metadata { name, labels, .. } = &cluster.metadata;
        let mut field_requirements = self.field_selector.iter().flat_map(|selector| &selector.match_expressions);
        (self.cluster_names.is_empty() || self.cluster_names.contains(name))
            && !self.exclude.contains(name)
            && self.label_selector.as_ref().is_none_or(|selector| matches_labels(selector, |key| labels.get(key)))
            && field_requirements.all(|requirement| meets(requirement, field(cluster, &requirement.key)))
    }

    /// Whether a cluster's name is not enough to tell.
    pub(super) fn reads_clusters(&self) -> bool {
        self.label_selector.is_some() || self.field_selector.is_some()
    }
}

/// The values of a field: none if it is not set, and several for a cluster that spans zones.
pub(super) fn field<'a>(cluster: &'a MemberCluster, key: &str) -> &'a [String] {
    let single = |value: &'a String| if value.is_empty() { &[] } else { std::slice::from_ref(value) };
    match key {
        "provider" => single(&cluster.spec.provider),
        "region" => single(&cluster.spec.region),
        "zone" => &cluster.spec.zones,
        _ => &[],
    }
}

fn matches_labels<'a>(selector: &LabelSelector, label: impl Fn(&str) -> Option<&'a str>) -> bool {
    let mut pairs = selector.match_labels.iter().flatten();
    let mut requirements = selector.match_expressions.iter().flatten();
    pairs.all(|(key, value)| label(key) == Some(value))
        && requirements.all(|requirement| meets(requirement, label(&requirement.key).as_slice()))
}

/// A malformed requirement is met by nothing.
fn meets(requirement: &LabelSelectorRequirement, found: &[impl AsRef<str>]) -> bool {
    let values = requirement.values.as_deref().unwrap_or_default();
    let is_listed = found.iter().any(|found| values.iter().any(|value| value == found.as_ref()));
    match (&*requirement.operator, values) {
        ("In", _) => is_listed,
        ("NotIn", [_, ..]) => !is_listed,
        ("Exists", []) => !found.is_empty(),
        ("DoesNotExist", []) => found.is_empty(),
        _ => false,
    }
}
