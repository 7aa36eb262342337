//! Whether an override policy can make a Work ask for more than its binding says.

use plimsoll_kit::{Cluster, GroupKind, Result, Source};
use serde::Deserialize;

use crate::work::is_measurable;

#[derive(Default, Deserialize)]
#[serde(default)]
struct OverridePolicy {
    spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    resource_selectors: Vec<Selector>,
    override_rules: Vec<Rule>,
    /// The deprecated form of a single rule.
    overriders: Overriders,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Selector {
    api_version: String,
    kind: String,
    namespace: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Rule {
    overriders: Overriders,
}

/// The other overriders set images, commands, labels, annotations or text inside a string.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Overriders {
    plaintext: Vec<Plaintext>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Plaintext {
    path: String,
}

const API_VERSION: &str = "policy.karmada.io/v1alpha1";
const FIELDS: &[&str] =
    &["spec.overrideRules.overriders.plaintext.path", "spec.overriders.plaintext.path", "spec.resourceSelectors"];
const POLICIES: Source<OverridePolicy> = Source::new(API_VERSION, "OverridePolicy", FIELDS);
const CLUSTER_POLICIES: Source<OverridePolicy> = Source::new(API_VERSION, "ClusterOverridePolicy", FIELDS);

/// Whether one that can change replicas or resources applies to `namespace`.
pub fn can_resize(cluster: &Cluster, namespace: &str) -> Result<bool> {
    let resizes = |policy: &OverridePolicy| policy.spec.selects(namespace) && policy.spec.resizes();
    Ok(cluster.list(&POLICIES, namespace)?.iter().any(resizes)
        || cluster.list_all(&CLUSTER_POLICIES)?.iter().any(resizes))
}

impl Spec {
    fn selects(&self, namespace: &str) -> bool {
        let selects = |selector: &Selector| {
            (selector.namespace.is_empty() || selector.namespace == namespace)
                && is_measurable(GroupKind::of(&selector.api_version, &selector.kind))
        };
        self.resource_selectors.is_empty() || self.resource_selectors.iter().any(selects)
    }

    fn resizes(&self) -> bool {
        let overriders = self.override_rules.iter().map(|rule| &rule.overriders).chain([&self.overriders]);
        overriders.flat_map(|overriders| &overriders.plaintext).any(|plaintext| touches_size(&plaintext.path))
    }
}

/// Whether a JSON pointer leads to, into or above a field that decides the charge.
fn touches_size(pointer: &str) -> bool {
    let path: Vec<&str> = pointer.split('/').skip(1).collect();
    let in_pod = match &*path {
        [] | ["spec", "template"] | ["spec", "replicas" | "parallelism" | "completions"] => return true,
        ["spec", "template", "spec", in_pod @ ..] | ["spec", in_pod @ ..] => in_pod,
        _ => return false,
    };
    match in_pod {
        [] | ["overhead", ..] => true,
        ["containers" | "initContainers", in_list @ ..] => matches!(in_list, [] | [_] | [_, "resources", ..]),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::touches_size;

    #[test]
    fn only_paths_that_reach_a_count_or_a_request_resize() {
        let pod = "/spec/template/spec";
        for path in
            ["", "/spec", "/spec/replicas", pod, &format!("{pod}/containers/-"), "/spec/containers/0/resources/limits"]
        {
            assert!(touches_size(path), "{path}");
        }
        for path in
            ["/metadata/labels/a", "/spec/template/metadata", &format!("{pod}/containers/0/image"), "/spec/paused"]
        {
            assert!(!touches_size(path), "{path}");
        }
    }
}
