//! The binding controller: one Work for each cluster of a binding, made from the template as it is now.

use std::collections::{BTreeMap, BTreeSet};

use plimsoll_kit::karmada::{
    EXECUTION_SPACE_PREFIX, MemberCluster, OverridePolicy, Overrides, Placement, Target, Tiebreak, divide, work_name,
};
use serde_json::{Value, json};

use super::interpreter::{Interpreter, is_workload};
use super::objects::{
    CLUSTER, CLUSTER_OVERRIDE, CONTROLLER_MANAGER, OVERRIDE, Template, count, delete, is_being_deleted, is_unjoined,
    items, read, read_part, set, set_annotation, set_label, targets, write,
};
use super::step::{Hold, Step};
use super::storage::permanent_id_label;
use crate::Store;
use crate::naming::{key_of, text};

const CONFLICT_RESOLUTION: &str = "work.karmada.io/conflict-resolution";

pub(super) fn sync(store: &Store, template: &Template) -> Result<Step, String> {
    let works: BTreeMap<&str, &Value> = template.works(store).into_iter().collect();
    let Some(binding) = template.live_binding(store) else { return deleting(works.into_values()) };
    let spec = &binding["spec"];
    let destinations = destinations(spec);
    let (purged, lingering): (Vec<_>, Vec<_>) = items(&spec["gracefulEvictionTasks"])
        .iter()
        .partition(|task| matches!(text(task, &["purgeMode"]), "Directly" | "Immediately"));
    let evicted_from = |tasks: Vec<_>| tasks.into_iter().map(|task| text(task, &["fromCluster"]));
    let kept: BTreeSet<_> = destinations.iter().map(|target| &*target.name).chain(evicted_from(lingering)).collect();
    let mut step = deleting(works.iter().filter(|(cluster, _)| !kept.contains(**cluster)).map(|(_, work)| *work))?;
    // A direct purge promises that the old copy is gone before the new one starts.
    if evicted_from(purged).any(|cluster| works.contains_key(cluster)) {
        return Ok(step);
    }
    let Some(object) = template.find(store) else { return Ok(step) };

    let [namespaced, cluster_wide] = template.policies::<OverridePolicy>(store, [OVERRIDE, CLUSTER_OVERRIDE])?;
    let overrides = Overrides::selecting(object, &cluster_wide, &namespaced);
    let interpreter = if is_workload(spec) { Interpreter::of(store, object, Some(binding)) } else { None };
    let completions = divided_completions(object, binding, &destinations)?;
    for (position, target) in destinations.iter().enumerate() {
        let stored = works.get(&*target.name).copied();
        if is_unjoined(store, &target.name) || stored.is_some_and(is_being_deleted) {
            continue;
        }
        let mut manifest = object.clone();
        if let Some(interpreter) = interpreter {
            interpreter.revise(&mut manifest, target.replicas);
        }
        if let Some(share) = completions.get(position) {
            set(&mut manifest, &["spec", "completions"], share.replicas);
        }
        let cluster = match store.find(CLUSTER, "", &target.name) {
            Some(cluster) if overrides.reads_clusters() => read(cluster)?,
            _ => MemberCluster::named(&*target.name),
        };
        match overrides.apply(&mut manifest, &cluster) {
            Ok(()) => {
                step.writes.extend(write(work(manifest, binding, &target.name, stored), stored, CONTROLLER_MANAGER)?)
            }
            Err(failure) => step.holds.push(Hold::OverrideFails(failure.to_string())),
        }
    }
    Ok(step)
}

/// The cluster controller's part: it empties the namespace of a cluster that is leaving.
pub(super) fn leave_unjoined(store: &Store, template: &Template) -> Result<Step, String> {
    deleting(template.works(store).into_iter().filter(|(cluster, _)| is_unjoined(store, cluster)).map(|(_, work)| work))
}

fn deleting<'a>(works: impl Iterator<Item = &'a Value>) -> Result<Step, String> {
    Ok(Step::writing(works.filter(|work| !is_being_deleted(work)).map(delete).collect::<Result<Vec<_>, _>>()?))
}

/// The binding's own clusters, and those of the workloads that need it.
fn destinations(spec: &Value) -> Vec<Target> {
    let mut all = targets(&spec["clusters"]);
    all.extend(items(&spec["requiredBy"]).iter().flat_map(|dependent| targets(&dependent["clusters"])));
    let mut seen = BTreeSet::new();
    all.retain(|target| seen.insert(target.name.clone()));
    all
}

/// A Divided Job's completions in each destination; none for anything else.
fn divided_completions(template: &Value, binding: &Value, destinations: &[Target]) -> Result<Vec<Target>, String> {
    let spec = &binding["spec"];
    let Some(completions) = count(&template["spec"]["completions"]) else { return Ok(Vec::new()) };
    let is_divided = read_part::<Placement>(binding, &spec["placement"])?.is_divided();
    if template["kind"] != "Job" || !is_divided || count(&spec["replicas"]).unwrap_or(0) == 0 {
        return Ok(Vec::new());
    }
    let weights: Vec<_> = destinations.iter().map(|target| (&*target.name, target.replicas.into())).collect();
    Ok(divide(completions, &weights, Tiebreak { uid: text(template, &["metadata", "uid"]), favoured: &[] }).shares)
}

/// The `spec` is replaced, while the labels and annotations of others stay.
fn work(mut manifest: Value, binding: &Value, cluster: &str, stored: Option<&Value>) -> Value {
    let (template, spec) = (Template::of_binding(binding), &binding["spec"]);
    let name = work_name(&template.kind, &template.namespace, &template.name);
    let namespace = format!("{EXECUTION_SPACE_PREFIX}{cluster}");
    let mut work = stored.cloned().unwrap_or_else(|| {
        let metadata =
            json!({ "name": name, "namespace": namespace, "finalizers": ["karmada.io/execution-controller"] });
        json!({ "apiVersion": "work.karmada.io/v1alpha1", "kind": "Work", "metadata": metadata })
    });
    let conflict_resolution = match text(&manifest, &["metadata", "annotations", CONFLICT_RESOLUTION]) {
        "overwrite" => "overwrite",
        "abort" => "abort",
        _ if spec["conflictResolution"] == "Overwrite" => "overwrite",
        _ => "abort",
    };
    for object in [&mut work, &mut manifest] {
        link_to_binding(object, binding);
        set_annotation(object, CONFLICT_RESOLUTION, conflict_resolution);
    }
    let generation = manifest["metadata"]["generation"].as_u64().map(|generation| generation.to_string());
    set_annotation(&mut manifest, "resourcetemplate.karmada.io/generation", generation);
    set_annotation(&mut manifest, "resourcetemplate.karmada.io/uid", spec["resource"]["uid"].clone());
    set_annotation(&mut manifest, "work.karmada.io/name", name);
    set_annotation(&mut manifest, "work.karmada.io/namespace", namespace);
    set_label(&mut manifest, "karmada.io/managed", "true");
    prune(&mut manifest);

    let suspension = &spec["suspension"];
    let suspended_in = items(&suspension["dispatchingOnClusters"]["clusterNames"]);
    work["spec"] = json!({
        "suspendDispatching": suspension["dispatching"] == true || suspended_in.iter().any(|name| name == cluster),
        "preserveResourcesOnDeletion": spec["preserveResourcesOnDeletion"] == true,
    });
    set(&mut work, &["spec", "workload", "manifests"], vec![manifest]);
    work
}

fn link_to_binding(object: &mut Value, binding: &Value) {
    let (kind, (namespace, name)) = (text(binding, &["kind"]), key_of(binding));
    let label = permanent_id_label(kind);
    set_label(object, &label, binding["metadata"]["labels"][&label].clone());
    let prefix = format!("{}.karmada.io", kind.to_ascii_lowercase());
    set_annotation(object, &format!("{prefix}/name"), name);
    set_annotation(object, &format!("{prefix}/namespace"), (!namespace.is_empty()).then_some(namespace));
}

/// Drops what belongs to the control plane's copy only.
fn prune(manifest: &mut Value) {
    if let Some(Value::Object(metadata)) = manifest.get_mut("metadata") {
        metadata.retain(|key, _| matches!(&**key, "name" | "generateName" | "namespace" | "labels" | "annotations"));
    }
    set(manifest, &["status"], Value::Null);
}
