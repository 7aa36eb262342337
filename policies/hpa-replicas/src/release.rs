//! Which objects are deployed together.
//!
//! Helm, GitOps tools and operators create and update first, and delete last. What they are about to
//! delete is still there when their other writes are admitted.

use plimsoll_kit::Metadata;

/// The labels by which Flux, `kubectl apply --applyset` and Argo CD track what they deploy: a name, and
/// its namespace if it has one.
const TRACKING_LABELS: [(&str, &str); 5] = [
    ("helm.toolkit.fluxcd.io/name", "helm.toolkit.fluxcd.io/namespace"),
    ("kustomize.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/namespace"),
    ("applyset.kubernetes.io/part-of", ""),
    ("argocd.argoproj.io/instance", ""),
    ("app.kubernetes.io/instance", ""),
];

#[derive(PartialEq)]
struct Release<'a> {
    tracked_by: &'a str,
    name: &'a str,
    namespace: Option<&'a str>,
}

impl<'a> Release<'a> {
    fn of(object: &'a Metadata) -> Option<Self> {
        let Metadata { labels, annotations, .. } = object;
        if let Some(name) = annotations.get("meta.helm.sh/release-name") {
            return Some(Self {
                tracked_by: "Helm",
                name,
                namespace: annotations.get("meta.helm.sh/release-namespace"),
            });
        }
        // It reads `<application>:<group>/<kind>:<namespace>/<name>`.
        if let Some((name, _)) = annotations.get("argocd.argoproj.io/tracking-id").and_then(|id| id.split_once(':')) {
            return Some(Self { tracked_by: "Argo CD", name, namespace: None });
        }
        TRACKING_LABELS.into_iter().find_map(|(name_label, namespace_label)| {
            Some(Self { tracked_by: name_label, name: labels.get(name_label)?, namespace: labels.get(namespace_label) })
        })
    }
}

/// Whether one release of Helm, Argo CD or Flux deploys both.
pub fn is_same_release(a: &Metadata, b: &Metadata) -> bool {
    let release = Release::of(a);
    release.is_some() && release == Release::of(b)
}

/// Whether the operator that manages `object` also manages `autoscaler`.
pub fn is_same_operator(object: &Metadata, autoscaler: &Metadata) -> bool {
    object.owner_references.iter().any(|owner| {
        // APIcast's operator sets no owner on its HPA, and only names it after the APIcast.
        let is_named_after_owner =
            autoscaler.owner_references.is_empty() && owner.kind == "APIcast" && owner.name == autoscaler.name;
        is_named_after_owner || autoscaler.owner_references.iter().any(|other| other.is_same(owner))
    })
}
