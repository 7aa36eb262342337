//! The view of a Work.

use plimsoll_kit::karmada::{self, BINDINGS, Binding, CLUSTER_BINDINGS, EXECUTION_SPACE_PREFIX};
use plimsoll_kit::{Cluster, Raw, Reference, Resource, Result, Source};
use serde::Deserialize;

use crate::template;

pub type Work = Resource<Spec>;

const WORKS: Source<Work> = Source::new("work.karmada.io/v1alpha1", "Work", &["spec.preserveResourcesOnDeletion"]);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    pub preserve_resources_on_deletion: bool,
    workload: Raw,
}

/// Whether the Work takes over an object that its member already has.
pub fn overwrites(work: &Work) -> Result<bool> {
    if template::overwrites(&work.metadata) {
        return Ok(true);
    }
    // A Namespace's Work has the annotation only in its manifest.
    let manifests: Vec<Resource> = work.spec.workload.at(&["manifests"])?;
    Ok(manifests.iter().any(|manifest| template::overwrites(&manifest.metadata)))
}

/// The binding that the Work was made from, read live. A Namespace's Work has none, as a rule.
pub fn binding_of(work: &Work, cluster: &Cluster) -> Result<Option<Binding>> {
    if let Some((namespace, name)) = karmada::binding_of_work(&work.metadata) {
        return cluster.get(&BINDINGS, &namespace, &name);
    }
    match work.metadata.annotations.get("clusterresourcebinding.karmada.io/name") {
        Some(name) => cluster.get(&CLUSTER_BINDINGS, "", name),
        None => Ok(None),
    }
}

/// The Work that carries a template to a member, read live.
pub fn find(cluster: &Cluster, template: &Reference, namespace: &str, member: &str) -> Result<Option<Work>> {
    let name = karmada::work_name(&template.kind, namespace, &template.name);
    cluster.get(&WORKS, &format!("{EXECUTION_SPACE_PREFIX}{member}"), &name)
}
