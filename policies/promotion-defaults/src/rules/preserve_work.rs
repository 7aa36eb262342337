//! A Work that takes over because of its template's annotation is preserved, whichever
//! policy claimed the template.

use plimsoll_kit::karmada::{self, BINDINGS, CLUSTER_BINDINGS};
use plimsoll_kit::{Cluster, Request, Resource, Result, Verdict};
use serde::Deserialize;

use crate::preservation::{PRESERVE, is_undecided};
use crate::{Settings, template};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    preserve_resources_on_deletion: bool,
}

pub fn preserve_work(request: &Request<Resource<Spec>>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (work, mut verdict) = (&request.object.metadata, Verdict::allow());
    if request.object.spec.preserve_resources_on_deletion || !template::overwrites(work) || work.is_skipped() {
        return Ok(verdict);
    }
    let binding = match (karmada::binding_of_work(work), work.annotations.get("clusterresourcebinding.karmada.io/name"))
    {
        (Some((namespace, name)), _) => cluster.get(&BINDINGS, &namespace, &name)?,
        (None, Some(name)) => cluster.get(&CLUSTER_BINDINGS, "", &name)?,
        (None, None) => return Ok(verdict),
    };
    // With its binding gone, the Work is about to be deleted, and nobody has chosen otherwise.
    if binding.is_none_or(|binding| is_undecided(&binding.spec)) {
        verdict.set(PRESERVE, true);
        verdict.explain("preserveResourcesOnDeletion is set to true, as this Work takes over the member's own object.");
    }
    Ok(verdict)
}
