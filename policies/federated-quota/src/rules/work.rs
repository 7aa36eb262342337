//! Writes of a Work, which is what reaches a member.

use std::rc::Rc;

use plimsoll_kit::{Cluster, Request, Result, Verdict, karmada};
use serde_json::Value;

use super::records::{annotate, label, put_in_bucket};
use crate::Settings;
use crate::dispatch::Dispatch;
use crate::growth::{self, Growth};
use crate::model::bucket;
use crate::model::companions::is_companion;
use crate::model::manifest::Manifest;
use crate::model::work::{self, DISPATCHED_ANNOTATION, PRICED_LABEL, Sent, Work};
use crate::namespace::Namespace;
use crate::price::{WorkloadKinds, count_of, is_only_counted};

/// An object's annotations may hold 256 KB in all, and a longer record would fail the write.
const LONGEST_RECORD: usize = 128 * 1024;

/// Holds a Work that grows beyond its grant, or whose grant has lost a race.
pub fn hold_growth(request: &Request<Work>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (metadata, kinds) = (&request.object.metadata, &settings.workload_kinds);
    let mut verdict = Verdict::allow();
    let Some((namespace, binding)) = karmada::binding_of_work(metadata) else {
        // It belongs to no namespace, but unlabelled it would be in every namespace's list.
        label(&mut verdict, metadata, bucket::LABEL, Some(bucket::NONE));
        return Ok(verdict);
    };
    put_in_bucket(&mut verdict, metadata, &namespace);
    let Some(mut new) = Sent::of(request.object)? else { return Ok(verdict) };
    label(&mut verdict, metadata, PRICED_LABEL, priced_by(kinds, &new.manifest)?);

    let old = request.old.map(Sent::of).transpose()?.flatten();
    if let Some(old) = &old {
        new.dispatched = left_in_member(kinds, old, &new)?;
        let spec = new.dispatched.as_ref().and_then(|manifest| manifest.spec.text());
        annotate(&mut verdict, metadata, DISPATCHED_ANNOTATION, spec.filter(|spec| spec.len() <= LONGEST_RECORD));
    }
    let growth = match &old {
        Some(old) => growth::between(kinds, &old.manifest, &new.manifest)?,
        // An audit sends a stored Work as a CREATE. It has gone out already.
        None if request.old.is_none() && !metadata.resource_version.is_empty() => Growth::None,
        None if is_companion(new.manifest.group_kind()) => Growth::Size,
        None => Growth::Count,
    };
    let namespace = Namespace::new(&namespace, settings, cluster);
    if growth == Growth::None || !is_limited(&namespace, &new.manifest)? {
        return Ok(verdict);
    }

    let lower_count = match &old {
        Some(old) => lower_count(kinds, &old.manifest, &new.manifest)?.or(resumed_count(kinds, old, &new)?),
        None => None,
    };
    let (live, cluster) = (namespace.binding(&binding)?, work::cluster_of(request.namespace));
    let (old, new) = (old.map(Rc::new), Rc::new(new));
    let reason =
        Dispatch { namespace: &namespace, name: &binding, binding: live.as_ref(), cluster, old, new }.hold(growth)?;
    match (reason, lower_count, request.old) {
        (None, ..) => Ok(verdict),
        (Some(reason), Some(count), Some(old)) => send_only_the_reduction(verdict, kinds, old, count, &reason),
        (Some(reason), ..) => Ok(Verdict::deny(reason)),
    }
}

/// The manifest that the member keeps behind a suspended Work, if it may cost more than the new one.
fn left_in_member(kinds: &WorkloadKinds, old: &Sent, new: &Sent) -> Result<Option<Manifest>> {
    let kept = old.dispatched.as_ref().unwrap_or(&old.manifest);
    let is_dearer = new.is_suspended && growth::between(kinds, &new.manifest, kept)? != Growth::None;
    Ok(is_dearer.then(|| kept.clone()))
}

/// The count of a reduction that has waited behind a suspended Work, if this write resumes it.
fn resumed_count(kinds: &WorkloadKinds, old: &Sent, new: &Sent) -> Result<Option<u32>> {
    if old.dispatched.is_none() || new.is_suspended {
        return Ok(None);
    }
    Ok(kinds.replicas(&old.manifest.tree()?))
}

/// A scale-down must not wait behind larger pods that do not fit, so the old pods go out with the new count.
fn send_only_the_reduction(
    mut verdict: Verdict,
    kinds: &WorkloadKinds,
    old: &Work,
    count: u32,
    reason: &str,
) -> Result<Verdict> {
    let mut manifests: Vec<Value> = old.spec.at(&["workload", "manifests"])?;
    manifests.iter_mut().take(1).for_each(|manifest| kinds.set_replicas(manifest, count));
    verdict.set_required(&["spec", "workload", "manifests"], manifests);
    verdict.warn(format!("Only the lower count goes out. {reason}"));
    Ok(verdict)
}

/// The new count, if it is below the old.
fn lower_count(kinds: &WorkloadKinds, old: &Manifest, new: &Manifest) -> Result<Option<u32>> {
    Ok(match (kinds.replicas(&old.tree()?), kinds.replicas(&new.tree()?)) {
        (Some(had), Some(wanted)) if wanted < had => Some(wanted),
        _ => None,
    })
}

/// Whether an enforced limit can concern `manifest`. Few quotas count ConfigMaps and the like.
fn is_limited(namespace: &Namespace, manifest: &Manifest) -> Result<bool> {
    let (kind, limits) = (manifest.group_kind(), namespace.limits()?);
    let mut enforced = limits.iter().filter(|limit| limit.is_enforced);
    if is_only_counted(kind) && !is_companion(kind) {
        let count = count_of(kind);
        return Ok(enforced.any(|limit| count.iter().any(|(key, _)| key == limit.key)));
    }
    Ok(enforced.next().is_some())
}

fn priced_by(kinds: &WorkloadKinds, manifest: &Manifest) -> Result<Option<&'static str>> {
    let kind = manifest.group_kind();
    Ok(if is_companion(kind) || kinds.is_listed(kind) && !is_only_counted(kind) {
        Some(work::BY_TEMPLATE)
    } else if !is_only_counted(kind) && growth::has_pods(kinds, manifest)? {
        Some(work::BY_WORK)
    } else {
        None
    })
}
