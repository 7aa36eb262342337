//! A member whose copy is at 0 starts again when the scheduler gives it replicas.
//!
//! Retention copies a member's 0 like any other count, and an HPA never wakes a workload at 0. So the
//! label is left out of that cluster's Work until the member has a pod. The others keep their counts.

use plimsoll_kit::autoscaler::{HPAS, SCALED_OBJECTS};
use plimsoll_kit::karmada::EXECUTION_SPACE_PREFIX;
use plimsoll_kit::{Cluster, GroupKind, Metadata, Raw, Reference, Request, Resource, Result, Verdict};
use serde::Deserialize;

use crate::Settings;
use crate::retention::{LABEL, MARK, MARK_PATH, ON, PAUSED};
use crate::scaler::Scaler;
use crate::workload::DEFAULT_REPLICAS;

const LABEL_IN_MANIFEST: &[&str] = &["spec", "workload", "manifests", "0", "metadata", "labels", LABEL];

type Work = Resource<Raw, Raw>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Manifest {
    api_version: String,
    kind: String,
    metadata: Metadata,
    spec: Raw,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ManifestStatus {
    status: MemberStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MemberStatus {
    replicas: i64,
    unavailable_replicas: i64,
    generation: i64,
    observed_generation: i64,
}

pub fn start_stopped_member(request: &Request<Work>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (work, mut verdict) = (request.object, Verdict::allow());
    let stored = request.old.unwrap_or(work);
    let manifest = manifest_of(work)?;
    let is_retained = manifest.metadata.annotations.is(MARK, ON);

    if is_retained && must_start(&manifest, stored, request.namespace, cluster)? {
        verdict.remove(LABEL_IN_MANIFEST);
        verdict.set(MARK_PATH, PAUSED);
        if manifest.metadata.labels.has(LABEL) {
            verdict.explain(format!("Label {LABEL} is left out until this member has a pod, or it would stay at 0."));
        }
    } else if stored.metadata.annotations.is(MARK, PAUSED) {
        if is_retained {
            verdict.set(LABEL_IN_MANIFEST, "true");
        }
        verdict.remove(MARK_PATH);
    }
    Ok(verdict)
}

fn must_start(manifest: &Manifest, stored: &Work, work_namespace: &str, cluster: &Cluster) -> Result<bool> {
    let statuses: Vec<ManifestStatus> = stored.status.at(&["manifestStatuses"])?;
    let member = statuses.into_iter().next().unwrap_or_default().status;
    if share(manifest)? == 0 || member.replicas > 0 {
        return Ok(false);
    }
    if stored.metadata.annotations.is(MARK, PAUSED) || share(&manifest_of(stored)?)? == 0 {
        return Ok(true);
    }
    // The share is not new, so the member may be starting by itself, or be short of room.
    let has_settled = member.observed_generation > 0 && member.observed_generation >= member.generation;
    let member_name = work_namespace.trim_start_matches(EXECUTION_SPACE_PREFIX);
    Ok(has_settled && member.unavailable_replicas == 0 && is_given_up_by_hpa(manifest, member_name, cluster)?)
}

/// Whether only HPAs scale the workload, and none sees a replica in this member. One does in the middle of a
/// Recreate rollout, when there is no pod either.
fn is_given_up_by_hpa(manifest: &Manifest, member_name: &str, cluster: &Cluster) -> Result<bool> {
    let Metadata { namespace, name, .. } = &manifest.metadata;
    let workload = Reference::to(GroupKind::of(&manifest.api_version, &manifest.kind), name);
    for source in [&HPAS, &SCALED_OBJECTS] {
        for scaler in Scaler::find(cluster, source, namespace, &workload)? {
            if scaler.scales_to_zero() {
                return Ok(false);
            }
            let reports = scaler.member_reports(cluster, namespace)?;
            if reports.iter().any(|report| report.cluster_name == member_name && report.status.current_replicas > 0) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

fn manifest_of(work: &Work) -> Result<Manifest> {
    let manifests: Vec<Manifest> = work.spec.at(&["workload", "manifests"])?;
    Ok(manifests.into_iter().next().unwrap_or_default())
}

/// The replicas that the scheduler gave this cluster.
fn share(manifest: &Manifest) -> Result<i64> {
    Ok(manifest.spec.at::<Option<i64>>(&["replicas"])?.unwrap_or(DEFAULT_REPLICAS))
}
