//! The detector: claims a template for a propagation policy, and makes its binding from both.

use plimsoll_kit::karmada::{CLAIMED_BY, CLAIMED_CLUSTER_WIDE_BY, PropagationPolicy, binding_name, claim};
use serde_json::{Value, json};

use super::interpreter::Interpreter;
use super::objects::{
    CLUSTER_OVERRIDE, CLUSTER_PROPAGATION, CONTROLLER_MANAGER, OVERRIDE, PROPAGATION, Template, delete, items, set,
    set_annotation, set_label, write,
};
use super::step::{Hold, Step};
use super::storage::permanent_id_label;
use crate::Store;
use crate::naming::{key_of, kind_of, text};

const CLAIMED_IN_NAMESPACE: &str = "propagationpolicy.karmada.io/namespace";

pub(super) fn detect(store: &Store, template: &Template, by_user: bool) -> Result<Step, String> {
    let Some(stored) = template.find(store) else { return collect_garbage(store, template) };
    let stored_binding = template.binding(store);
    let mut claimed = stored.clone();
    let Some(policy) = claimant(store, template, stored)? else {
        // The binding and the Works outlive their policy.
        mark(&mut claimed, None);
        let mut writes = Vec::from_iter(write(claimed, Some(stored), CONTROLLER_MANAGER)?);
        if let Some(mut binding) = stored_binding.cloned() {
            mark(&mut binding, None);
            writes.extend(write(binding, stored_binding, CONTROLLER_MANAGER)?);
        }
        return Ok(Step::writing(writes));
    };
    if let Some(name) = missing_override(store, policy) {
        return Ok(Step { holds: vec![Hold::AwaitsOverride(name.to_owned())], ..Step::default() });
    }

    mark(&mut claimed, Some(policy));
    let mut step = Step::writing(write(claimed, Some(stored), CONTROLLER_MANAGER)?);
    // A new claim wakes the detector again, and the binding then names the template's new version.
    let binds_now = if policy["spec"]["activationPreference"] == "Lazy" { by_user } else { step.writes.is_empty() };
    let is_name_taken = stored_binding.is_none() && template.binding_of_its_name(store).is_some();
    if binds_now && !is_name_taken {
        let mut binding = binding_for(template, stored, stored_binding);
        follow_policy(&mut binding, policy);
        // With components, which only an alpha gate fills in, the figures are left as they are.
        let interpreter = Interpreter::of(store, stored, stored_binding);
        if let Some(interpreter) = interpreter
            && binding["spec"]["components"].is_null()
        {
            let replicas = interpreter.replicas(stored);
            set(&mut binding, &["spec", "replicas"], (replicas > 0).then_some(replicas));
            set(&mut binding, &["spec", "replicaRequirements"], interpreter.requirements(stored)?);
        }
        step.writes.extend(write(binding, stored_binding, CONTROLLER_MANAGER)?);
    }
    Ok(step)
}

/// A binding goes with its template, after its Works.
fn collect_garbage(store: &Store, template: &Template) -> Result<Step, String> {
    let works = template.works(store).into_iter().map(|(_, work)| work);
    Ok(Step::writing(works.chain(template.binding(store)).map(delete).collect::<Result<Vec<_>, _>>()?))
}

fn claimant<'a>(store: &'a Store, template: &Template, object: &Value) -> Result<Option<&'a Value>, String> {
    let [namespaced, cluster_wide] =
        template.policies::<PropagationPolicy>(store, [PROPAGATION, CLUSTER_PROPAGATION])?;
    Ok(claim(object, &namespaced, &cluster_wide).and_then(|policy| {
        let kind = if policy.metadata.namespace.is_empty() { CLUSTER_PROPAGATION } else { PROPAGATION };
        store.find(kind, &policy.metadata.namespace, &policy.metadata.name)
    }))
}

fn missing_override<'a>(store: &Store, policy: &'a Value) -> Option<&'a str> {
    let kind = if kind_of(policy) == PROPAGATION { OVERRIDE } else { CLUSTER_OVERRIDE };
    let mut names = items(&policy["spec"]["dependentOverrides"]).iter().filter_map(Value::as_str);
    names.find(|name| store.find(kind, key_of(policy).0, name).is_none())
}

/// Labels and annotates a template or binding as claimed by `policy`, and by no other.
fn mark(object: &mut Value, policy: Option<&Value>) {
    for (kind, annotation) in [(PROPAGATION, CLAIMED_BY), (CLUSTER_PROPAGATION, CLAIMED_CLUSTER_WIDE_BY)] {
        let policy = policy.filter(|policy| kind_of(policy) == kind);
        let label = permanent_id_label(kind.kind);
        // A policy from a file has no id yet.
        let id = policy.map(|policy| policy["metadata"]["labels"][&label].as_str().unwrap_or(key_of(policy).1));
        set_label(object, &label, id);
        set_annotation(object, annotation, policy.map(|policy| key_of(policy).1));
        if kind == PROPAGATION {
            set_annotation(object, CLAIMED_IN_NAMESPACE, policy.map(|policy| key_of(policy).0));
        }
    }
}

/// The stored binding or a new one, pointing at this version of the template.
pub(super) fn binding_for(template: &Template, object: &Value, stored: Option<&Value>) -> Value {
    let mut resource = json!({ "apiVersion": object["apiVersion"], "kind": template.kind, "name": template.name });
    set(&mut resource, &["uid"], object["metadata"]["uid"].clone());
    let namespace = (!template.namespace.is_empty()).then_some(&*template.namespace);
    let mut binding = stored.cloned().unwrap_or_else(|| {
        let mut owner = resource.clone();
        json_patch::merge(&mut owner, &json!({ "controller": true, "blockOwnerDeletion": true }));
        let name = binding_name(&template.kind, &template.name);
        let metadata =
            json!({ "name": name, "ownerReferences": [owner], "finalizers": ["karmada.io/binding-controller"] });
        json!({ "apiVersion": "work.karmada.io/v1alpha2", "kind": template.binding_kind().kind, "metadata": metadata })
    });
    set(&mut binding, &["metadata", "namespace"], namespace);
    set(&mut resource, &["namespace"], namespace);
    set(&mut resource, &["resourceVersion"], object["metadata"]["resourceVersion"].clone());
    set(&mut binding, &["spec", "resource"], resource);
    binding
}

fn follow_policy(binding: &mut Value, policy: &Value) {
    mark(binding, Some(policy));
    let spec = &policy["spec"];
    let defaults = [
        ("placement", json!({})),
        ("conflictResolution", json!("Abort")),
        ("schedulerName", json!("default-scheduler")),
        ("failover", Value::Null),
        ("preserveResourcesOnDeletion", Value::Null),
    ];
    for (field, default) in defaults {
        set(binding, &["spec", field], if spec[field].is_null() { default } else { spec[field].clone() });
    }
    set(binding, &["spec", "propagateDeps"], (spec["propagateDeps"] == true).then_some(true));
    // A queueing system may have suspended the binding's scheduling, which no policy decides.
    let mut suspension = spec["suspension"].clone();
    set(&mut suspension, &["scheduling"], binding["spec"]["suspension"]["scheduling"].clone());
    set(binding, &["spec", "suspension"], suspension);
}

/// Whether the object is annotated as claimed by `policy`.
pub(super) fn is_claimed_by(object: &Value, policy: &Value) -> bool {
    let annotation = if kind_of(policy) == PROPAGATION { CLAIMED_BY } else { CLAIMED_CLUSTER_WIDE_BY };
    text(object, &["metadata", "annotations", annotation]) == key_of(policy).1
}
