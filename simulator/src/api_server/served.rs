//! The kinds that policies act on, and the versions at which an API server serves them.
//!
//! No rule matches a misspelt kind or a removed version, so such an object would pass unseen.

use plimsoll_kit::GroupKind;
use strsim::osa_distance;

/// A group, its versions with the preferred one first, and its kinds.
const SERVED: [(&str, &[&str], &[&str]); 11] = [
    (
        "",
        &["v1"],
        &[
            "ConfigMap",
            "LimitRange",
            "Namespace",
            "PersistentVolumeClaim",
            "Pod",
            "ReplicationController",
            "ResourceQuota",
            "Secret",
            "Service",
        ],
    ),
    ("apps", &["v1"], &["ControllerRevision", "DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"]),
    ("autoscaling", &["v2", "v1"], &["HorizontalPodAutoscaler", "Scale"]),
    ("batch", &["v1"], &["CronJob", "Job"]),
    ("apps.3scale.net", &["v1alpha1"], &["APIManager", "APIcast"]),
    ("autoscaling.karmada.io", &["v1alpha1"], &["CronFederatedHPA", "FederatedHPA"]),
    ("cluster.karmada.io", &["v1alpha1"], &["Cluster"]),
    ("keda.sh", &["v1alpha1"], &["ScaledObject"]),
    (
        "policy.karmada.io",
        &["v1alpha1"],
        &[
            "ClusterOverridePolicy",
            "ClusterPropagationPolicy",
            "FederatedResourceQuota",
            "OverridePolicy",
            "PropagationPolicy",
        ],
    ),
    ("work.karmada.io", &["v1alpha1"], &["Work"]),
    ("work.karmada.io", &["v1alpha2", "v1alpha1"], &["ClusterResourceBinding", "ResourceBinding"]),
];
/// All of their kinds are listed above.
const COMPLETE_GROUPS: [&str; 3] = ["apps", "autoscaling", "batch"];

/// Whether the kind is one of those above.
pub(crate) fn is_known(kind: GroupKind) -> bool {
    versions_of(kind).is_some()
}

fn versions_of(kind: GroupKind) -> Option<&'static [&'static str]> {
    SERVED.iter().find(|(group, _, kinds)| *group == kind.group && kinds.contains(&kind.kind)).map(|served| served.1)
}

/// Why no API server would take this `apiVersion` and `kind`, if that is certain.
pub(super) fn fault(api_version: &str, name: &str) -> Option<String> {
    let kind = GroupKind::of(api_version, name);
    let version = api_version.rsplit('/').next().unwrap_or_default();
    if versions_of(kind).is_some_and(|versions| versions.contains(&version)) {
        return None;
    }
    let misspelt = format!("no API server has the kind \"{name}\"; check its spelling and case");
    match nearest(kind) {
        Some((meant_version, meant)) if meant == name => {
            Some(format!("an API server does not serve {name} as {api_version}; use apiVersion: {meant_version}"))
        }
        Some((_, meant)) => Some(format!("{misspelt}. Did you mean {meant}?")),
        None => (is_malformed(kind) || COMPLETE_GROUPS.contains(&kind.group)).then_some(misspelt),
    }
}

/// The API version and kind that were most likely meant.
fn nearest(kind: GroupKind) -> Option<(String, &'static str)> {
    let mut candidates = Vec::new();
    for (group, versions, names) in SERVED {
        // A custom resource's group has a dot, so one without is Kubernetes' own or a slip.
        let is_near_group = !kind.group.contains('.')
            || osa_distance(kind.group, group) <= 1
            || kind.group.ends_with("karmada.io") && group.ends_with("karmada.io");
        if !is_near_group {
            continue;
        }
        for name in names {
            let distance = osa_distance(&kind.kind.to_ascii_lowercase(), &name.to_ascii_lowercase());
            if distance <= if name.len() > 5 { 2 } else { 1 } {
                let api_version = format!("{group}/{}", versions[0]).trim_start_matches('/').to_owned();
                candidates.push((distance, api_version, *name));
            }
        }
    }
    candidates.into_iter().min().map(|(_, api_version, name)| (api_version, name))
}

fn is_malformed(kind: GroupKind) -> bool {
    let name = kind.kind;
    let has_wrong_case = name.starts_with(char::is_lowercase) || name.len() > 1 && !name.contains(char::is_lowercase);
    name.contains(|c: char| !c.is_ascii_alphanumeric() && c != '-') || kind.is_built_in() && has_wrong_case
}

#[cfg(test)]
mod tests {
    use super::fault;

    #[test]
    fn a_slip_is_refused_with_what_was_meant() {
        for (api_version, kind, meant) in [
            ("apps/v1", "Deploymnet", "Did you mean Deployment?"),
            ("apps/v1", "deployment", "Did you mean Deployment?"),
            ("apps/v1", "Deploy", "spelling"),
            ("apps/v1beta2", "Deployment", "apiVersion: apps/v1"),
            ("extensions/v1beta1", "Deployment", "apiVersion: apps/v1"),
            ("v1", "Deployment", "apiVersion: apps/v1"),
            ("autoscaling/v2beta2", "HorizontalPodAutoscaler", "apiVersion: autoscaling/v2"),
            ("karmada.io/v1alpha1", "OverridePolicy", "apiVersion: policy.karmada.io/v1alpha1"),
            ("policy.karmada.io/v1alpha1", "PropogationPolicy", "Did you mean PropagationPolicy?"),
        ] {
            assert!(fault(api_version, kind).is_some_and(|fault| fault.contains(meant)), "{api_version} {kind}");
        }
    }

    #[test]
    fn other_kinds_pass() {
        for (api_version, kind) in [
            ("autoscaling/v1", "HorizontalPodAutoscaler"),
            ("v1", "Node"),
            ("v1", "ServiceAccount"),
            ("policy/v1beta1", "PodDisruptionBudget"),
            ("serving.knative.dev/v1", "Service"),
            ("apps.kruise.io/v1beta1", "StatefulSet"),
            ("batch.volcano.sh/v1alpha1", "Job"),
            ("keda.sh/v1alpha1", "ScaledJob"),
            ("policy.karmada.io/v1alpha1", "ClusterTaintPolicy"),
            ("network.example/v1", "VPC"),
        ] {
            assert_eq!(fault(api_version, kind), None);
        }
    }
}
