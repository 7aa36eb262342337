//! Filling in what a dump, or a token's view, leaves out but the rest implies.

use std::collections::{BTreeMap, BTreeSet};

use plimsoll_kit::karmada::{CLAIMED_BY, CLAIMED_CLUSTER_WIDE_BY};
use plimsoll_kit::{GroupKind, kinds};
use serde_json::{Value, json};

use super::kinds::{CLUSTER, CLUSTER_PROPAGATION, PROPAGATION};
use crate::karmada::{Controller, Karmada, Task, Template, Unchecked};
use crate::naming::{kind_of, text};
use crate::{Operation, Store};

const ASSUMED: &str = "plimsoll/assumed";

/// Adds the members, propagation policies and Works that the bindings of `namespace` imply, or the bindings that its
/// templates and policies imply.
pub fn assume_missing(store: &mut Store, karmada: &mut Karmada, namespace: &str) -> Result<(), String> {
    if store.of_kind(kinds::BINDING, Some(namespace)).next().is_none() {
        karmada.wake(selectable_templates(store, namespace));
        // They run already, whether they fit or not.
        return karmada.settle(store, &mut Unchecked);
    }
    assume_members(store, &BTreeSet::new());
    assume_claiming_policies(store, namespace);
    assume_works(store, namespace)
}

/// If the store has no Work of `namespace`, adds those that Karmada would have made.
pub fn assume_works(store: &mut Store, namespace: &str) -> Result<(), String> {
    if store.works_of(namespace).next().is_some() {
        return Ok(());
    }
    let templates: Vec<_> = store.of_kind(kinds::BINDING, Some(namespace)).map(Template::of_binding).collect();
    for template in templates {
        let step = Task { template, controller: Controller::Works }.run(store, |_| Vec::new())?;
        for request in step.writes.into_iter().filter(|request| request.operation == Operation::Create) {
            store.commit(Unchecked::pass(request));
        }
    }
    Ok(())
}

/// Whether the object was made up here.
pub(super) fn is_assumed(object: &Value) -> bool {
    object["metadata"]["annotations"][ASSUMED].is_string()
}

fn selectable_templates(store: &Store, namespace: &str) -> Vec<Task> {
    let policies = store.of_kind(PROPAGATION, Some(namespace)).chain(store.of_kind(CLUSTER_PROPAGATION, None));
    let selectors = policies.filter_map(|policy| policy["spec"]["resourceSelectors"].as_array()).flatten();
    let selected_kinds: BTreeSet<_> = selectors.map(kind_of).collect();
    let templates = selected_kinds.into_iter().flat_map(|kind| store.of_kind(kind, Some(namespace))).map(Template::of);
    templates.map(|template| Task { template, controller: Controller::Detector { by_user: true } }).collect()
}

/// The clusters that `binding` is placed in.
pub fn members_of(binding: &Value) -> impl Iterator<Item = String> {
    binding["spec"]["clusters"].as_array().into_iter().flatten().map(|target| text(target, &["name"]).to_owned())
}

/// If the store has no members, adds those of its bindings, and the `others` that bindings outside it name.
pub fn assume_members(store: &mut Store, others: &BTreeSet<String>) {
    if store.of_kind(CLUSTER, None).next().is_some() {
        return;
    }
    let mut names = others.clone();
    names.extend(store.of_kind(kinds::BINDING, None).flat_map(members_of));
    for name in names {
        let metadata = json!({ "name": name, "annotations": { ASSUMED: "true" } });
        store.insert(json!({ "apiVersion": "cluster.karmada.io/v1alpha1", "kind": "Cluster", "metadata": metadata }));
    }
}

/// Without its policy the detector would let a template go, and its binding would stop following it.
fn assume_claiming_policies(store: &mut Store, namespace: &str) {
    let mut policies = BTreeMap::new();
    for binding in store.of_kind(kinds::BINDING, Some(namespace)) {
        for (kind, scope, annotation) in
            [(PROPAGATION, namespace, CLAIMED_BY), (CLUSTER_PROPAGATION, "", CLAIMED_CLUSTER_WIDE_BY)]
        {
            let name = text(binding, &["metadata", "annotations", annotation]);
            let stored = store.find(kind, scope, name);
            if name.is_empty() || stored.is_some_and(|policy| !is_assumed(policy)) {
                continue;
            }
            let first = || stored.cloned().unwrap_or_else(|| policy_like(binding, kind, scope, name));
            let policy = policies.entry((kind, name.to_owned())).or_insert_with(first);
            let resource = &binding["spec"]["resource"];
            let selector = json!({
                "apiVersion": resource["apiVersion"], "kind": resource["kind"], "name": resource["name"], "namespace": namespace,
            });
            policy["spec"]["resourceSelectors"].as_array_mut().into_iter().for_each(|all| all.push(selector.clone()));
        }
    }
    policies.into_values().for_each(|policy| store.insert(policy));
}

/// A policy that would give `binding` what it has, and selects nothing yet.
fn policy_like(binding: &Value, kind: GroupKind, namespace: &str, name: &str) -> Value {
    let mut spec = json!({ "resourceSelectors": [] });
    for field in
        ["placement", "failover", "suspension", "conflictResolution", "preserveResourcesOnDeletion", "propagateDeps"]
    {
        if let Some(value) = binding["spec"].get(field) {
            spec[field] = value.clone();
        }
    }
    let metadata = json!({ "name": name, "namespace": namespace, "annotations": { ASSUMED: "true" } });
    json!({ "apiVersion": "policy.karmada.io/v1alpha1", "kind": kind.kind, "metadata": metadata, "spec": spec })
}
