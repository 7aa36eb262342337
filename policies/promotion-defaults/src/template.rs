//! The annotation by which `karmadactl promote` makes a template take over a member's object.

use plimsoll_kit::{Cluster, Metadata, Reference, Resource, Result, Source};

/// Whether a template, or the Work made of it, is annotated to overwrite.
pub fn overwrites(object: &Metadata) -> bool {
    object.annotations.is("work.karmada.io/conflict-resolution", "overwrite")
}

/// Whether the template exists and is annotated. It is read live, as it may be milliseconds old.
pub fn is_promoted(cluster: &Cluster, template: &Reference, namespace: &str) -> Result<bool> {
    let source = Source::<Resource>::new(&template.api_version, &template.kind, &["metadata"]);
    Ok(cluster.get(&source, namespace, &template.name)?.is_some_and(|template| overwrites(&template.metadata)))
}
