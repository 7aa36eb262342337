//! What an API server's discovery would say about a kind.

use plimsoll_kit::GroupKind;
pub use plimsoll_kit::kinds::plural;
use serde_json::Value;

/// The text at `path`; empty if there is none.
pub fn text<'a>(object: &'a Value, path: &[&str]) -> &'a str {
    path.iter().fold(object, |value, key| &value[key]).as_str().unwrap_or_default()
}

/// An object's kind.
pub fn kind_of(object: &Value) -> GroupKind<'_> {
    GroupKind::of(text(object, &["apiVersion"]), text(object, &["kind"]))
}

/// An object's namespace and name.
pub fn key_of(object: &Value) -> (&str, &str) {
    (text(object, &["metadata", "namespace"]), text(object, &["metadata", "name"]))
}

/// For a Work, the namespace of its binding: empty if that is cluster-scoped, or there is none.
pub fn owner_of_work(object: &Value) -> Option<&str> {
    let is_work = kind_of(object) == plimsoll_kit::kinds::WORK;
    is_work.then(|| text(object, &["metadata", "annotations", "resourcebinding.karmada.io/namespace"]))
}

/// Whether a kind of Kubernetes or Karmada is known to have no namespace.
pub fn is_cluster_scoped(kind: GroupKind) -> bool {
    match kind.group {
        "" => matches!(kind.kind, "Namespace" | "Node" | "PersistentVolume"),
        "admissionregistration.k8s.io" | "apiextensions.k8s.io" | "apiregistration.k8s.io" => true,
        "node.k8s.io" | "scheduling.k8s.io" | "config.karmada.io" => true,
        "networking.k8s.io" => kind.kind == "IngressClass",
        "storage.k8s.io" => kind.kind != "CSIStorageCapacity",
        group => {
            (group.ends_with(".karmada.io") || group == "rbac.authorization.k8s.io") && kind.kind.starts_with("Cluster")
        }
    }
}
