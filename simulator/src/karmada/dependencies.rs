//! `propagateDeps`: what a workload's pods use follows it, by an entry in the `requiredBy` of its own binding.

use std::collections::BTreeSet;

use plimsoll_kit::{GroupKind, kinds};
use serde_json::{Value, json};

use super::detector::binding_for;
use super::interpreter::pod_spec_path;
use super::objects::{CONTROLLER_MANAGER, Template, items, set, write};
use super::step::Step;
use crate::Store;
use crate::naming::{kind_of, text};

/// The keys under which a pod refers to another object: its kind, and the fields that may name it.
const REFERENCES: [(&str, &str, &[&str]); 8] = [
    ("configMap", "ConfigMap", &["name"]),
    ("configMapKeyRef", "ConfigMap", &["name"]),
    ("configMapRef", "ConfigMap", &["name"]),
    ("imagePullSecrets", "Secret", &["name"]),
    ("persistentVolumeClaim", "PersistentVolumeClaim", &["claimName"]),
    ("secret", "Secret", &["name", "secretName"]),
    ("secretKeyRef", "Secret", &["name"]),
    ("secretRef", "Secret", &["name"]),
];

/// Whether a workload can depend on an object of this kind.
pub(super) fn can_be_required(kind: GroupKind) -> bool {
    kind.group.is_empty() && matches!(kind.kind, "ConfigMap" | "Secret" | "ServiceAccount" | "PersistentVolumeClaim")
}

pub(super) fn distribute(store: &Store, template: &Template) -> Result<Step, String> {
    let name = plimsoll_kit::karmada::binding_name(&template.kind, &template.name);
    let is_its_entry = |entry: &Value| entry["name"] == name;
    let dependent = template.live_binding(store).filter(|binding| binding["spec"]["propagateDeps"] == true);
    let needed = dependent.and(template.find(store)).map(dependencies).unwrap_or_default();
    let followers = store.of_kind(kinds::BINDING, Some(&template.namespace));
    let following = followers.filter(|binding| items(&binding["spec"]["requiredBy"]).iter().any(is_its_entry));
    let affected: BTreeSet<_> = following.map(Template::of_binding).chain(needed.iter().cloned()).collect();

    let mut step = Step::default();
    for dependency in &affected {
        let Some(object) = dependency.find(store) else { continue };
        let stored = dependency.binding(store);
        let mut binding = binding_for(dependency, object, stored);
        let mut entries = items(&binding["spec"]["requiredBy"]).to_vec();
        let position = entries.iter().position(is_its_entry).unwrap_or(entries.len());
        entries.retain(|entry| !is_its_entry(entry));
        if let Some(dependent) = dependent
            && needed.contains(dependency)
        {
            let mut entry = json!({ "namespace": template.namespace, "name": name });
            set(&mut entry, &["clusters"], dependent["spec"]["clusters"].clone());
            entries.insert(position, entry);
        }
        if binding["spec"]["placement"].is_null() {
            inherit(store, &mut binding, &entries);
        }
        set(&mut binding, &["spec", "requiredBy"], entries);
        step.writes.extend(write(binding, stored, CONTROLLER_MANAGER)?);
    }
    Ok(step)
}

/// With no policy of its own, it overwrites or is preserved if any of its dependents is.
fn inherit(store: &Store, binding: &mut Value, dependents: &[Value]) {
    let find = |entry| store.find(kinds::BINDING, text(entry, &["namespace"]), text(entry, &["name"]));
    let any = |field: &str, value: Value| dependents.iter().filter_map(find).any(|other| other["spec"][field] == value);
    let overwrites = any("conflictResolution", json!("Overwrite"));
    set(binding, &["spec", "conflictResolution"], if overwrites { "Overwrite" } else { "Abort" });
    set(binding, &["spec", "preserveResourcesOnDeletion"], any("preserveResourcesOnDeletion", json!(true)));
}

fn dependencies(object: &Value) -> BTreeSet<Template> {
    let mut found = Vec::new();
    if object["kind"] == "Ingress" {
        found.extend(items(&object["spec"]["tls"]).iter().map(|tls| ("Secret", text(tls, &["secretName"]))));
    }
    // The interpreters that Karmada bundles for other kinds look in the same place.
    if let Some(pod) = object.pointer(pod_spec_path(kind_of(object)).unwrap_or("/spec/template/spec")) {
        collect_references(pod, &mut found);
        found.push(("ServiceAccount", text(pod, &["serviceAccountName"])));
    }
    let own_claims = items(&object["spec"]["volumeClaimTemplates"]);
    found.retain(|&(kind, name)| match kind {
        "ServiceAccount" => name != "default",
        "PersistentVolumeClaim" => own_claims.iter().all(|claim| claim["metadata"]["name"] != name),
        _ => true,
    });
    let namespace = text(object, &["metadata", "namespace"]);
    found.into_iter().map(|(kind, name)| Template::new(GroupKind::new("", kind), namespace, name)).collect()
}

fn collect_references<'a>(value: &'a Value, found: &mut Vec<(&'static str, &'a str)>) {
    for item in items(value) {
        collect_references(item, found);
    }
    for (key, below) in value.as_object().into_iter().flatten() {
        let Some((_, kind, fields)) = REFERENCES.iter().find(|(known, ..)| known == key) else {
            collect_references(below, found);
            continue;
        };
        for reference in items(below).iter().chain([below]) {
            found.extend(fields.iter().filter_map(|field| Some((*kind, reference[field].as_str()?))));
        }
    }
}
