//! A manifest that sets `replicas` beside an autoscaler is pointed out when the second of them is created.

use plimsoll_kit::autoscaler::Autoscaler;
use plimsoll_kit::{Cluster, Reference, Request, Result, Source, Verdict, kinds};

use crate::authorship::manifest_sets_replicas;
use crate::release::is_same_operator;
use crate::retention;
use crate::workload::{DEFAULT_REPLICAS, Workload, is_members_copy, replicas};
use crate::write::Write;

pub enum Created<'a> {
    Workload(&'a Write<'a>),
    Autoscaler(&'a Request<'a, Autoscaler>, &'a Cluster<'a>),
}

pub fn warn_of_replicas_in_manifest(created: Created, verdict: &mut Verdict) {
    let warning = match created {
        Created::Workload(write) => for_workload(write),
        Created::Autoscaler(request, cluster) => for_autoscaler(request, cluster),
    };
    match warning {
        Ok(Some(warning)) => verdict.warn(warning),
        Ok(None) => {}
        // Advice is no reason to deny.
        Err(failure) => verdict.warn(format!("Not checked for replicas beside an autoscaler: {failure}")),
    }
}

fn for_workload(write: &Write) -> Result<Option<String>> {
    if !has_replicas_in_manifest(write.request.object) {
        return Ok(None);
    }
    let scaler = write.first_scaler(|scaler| !is_same_operator(write.metadata(), &scaler.object.metadata))?;
    Ok(scaler.map(|scaler| warning(write.request.kind.kind, write.request.name, &scaler.to_string())))
}

fn for_autoscaler(request: &Request<Autoscaler>, cluster: &Cluster) -> Result<Option<String>> {
    // The policy may read no other kinds.
    let readable = [kinds::DEPLOYMENT, kinds::REPLICA_SET, kinds::STATEFUL_SET];
    let (autoscaler, name) = (request.object, &request.object.spec.target.name);
    let Some(kind) = readable.into_iter().find(|kind| autoscaler.spec.scales(&Reference::to(*kind, name))) else {
        return Ok(None);
    };
    let source = Source::<Workload>::new("apps/v1", kind.kind, &["spec.replicas"]);
    let Some(workload) = cluster.get(&source, request.namespace, name)? else { return Ok(None) };
    if !has_replicas_in_manifest(&workload) || is_same_operator(&workload.metadata, &autoscaler.metadata) {
        return Ok(None);
    }
    Ok(Some(warning(kind.kind, name, &format!("{} {}", request.kind.kind, request.name))))
}

fn has_replicas_in_manifest(workload: &Workload) -> bool {
    let metadata = &workload.metadata;
    if is_members_copy(metadata) {
        return false;
    }
    if let Some(sets_replicas) = manifest_sets_replicas(metadata) {
        return sets_replicas;
    }
    // Otherwise a count other than the default is the manifest's, unless it may have been scaled unrecorded.
    let is_stored_without_history = metadata.creation_timestamp.is_some() && metadata.managed_fields.text().is_none();
    let may_be_scaled = is_stored_without_history || retention::is_ours(metadata);
    !may_be_scaled && replicas(workload).is_ok_and(|count| count.is_some_and(|count| count != DEFAULT_REPLICAS))
}

fn warning(kind: &str, name: &str, scaler: &str) -> String {
    format!(
        "The manifest of {kind} {name} sets spec.replicas, and so does {scaler}. Leave replicas out of the manifest, \
         or every apply will try to reset the count."
    )
}
