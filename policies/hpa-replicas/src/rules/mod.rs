//! One function for each rule of the README.

mod deny_second_autoscaler;
mod keep_count;
mod pause_retention;
mod retain_members_counts;
mod sync_count;

pub use deny_second_autoscaler::deny_second_autoscaler;
use plimsoll_kit::autoscaler::{FEDERATED_HPAS, HPAS};
use plimsoll_kit::{Cluster, GroupKind, Request, Result, Verdict, karmada, kinds};

use crate::Settings;
use crate::scalers::Scaler;
use crate::workload::{REPLICAS, Workload, is_members_copy};

pub fn admit_workload(request: &Request<Workload>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    let Some((stored, sent)) = counts(request) else { return Ok(verdict) };
    let is_template = is_template(request, cluster)?;
    if !is_template {
        retain_members_counts::release(&request.object.metadata, &mut verdict);
        if sent == stored || is_rolled_by_deployment(request)? {
            return Ok(verdict);
        }
    }

    let workload = request.reference();
    let hpas = Scaler::find(cluster, &HPAS, request.namespace, &workload)?;
    let hpa = if is_template { first_in_members(hpas, request, cluster)? } else { hpas.into_iter().next() };
    let is_retained = is_template
        && retain_members_counts::retain_members_counts(request, hpa.as_ref(), settings, cluster, &mut verdict)?;
    if let Some(hpa) =
        hpa.as_ref().filter(|_| is_retained && (request.is_sweep || sent != stored) && !pauses_or_wakes(stored, sent))
        && let Some(count) = sync_count::members_count(request, hpa, settings, cluster)?
    {
        if sent == Some(count) {
            return Ok(verdict);
        }
        if request.is_sweep && sent != Some(0) {
            verdict.set(REPLICAS, count);
            verdict.explain(format!("spec.replicas is now {count}, to follow what {hpa} has reached in the members."));
            return Ok(verdict);
        }
    }

    let is_keda = hpa.as_ref().is_some_and(|hpa| hpa.kind == kinds::SCALED_OBJECT);
    if sent == stored || pauses_or_wakes(stored, sent) && !is_keda {
        return Ok(verdict);
    }
    let scaler = match hpa {
        None if is_template => Scaler::find(cluster, &FEDERATED_HPAS, request.namespace, &workload)?.into_iter().next(),
        hpa => hpa,
    };
    Ok(match scaler {
        Some(scaler) => keep_count::keep_count(&scaler, stored, sent, settings, verdict),
        None => verdict,
    })
}

/// The stored and the sent count, which are the same on a CREATE. `None` if this is no workload.
fn counts(request: &Request<Workload>) -> Option<(Option<i64>, Option<i64>)> {
    let sent = request.object.spec.replicas.read::<Option<i64>>().ok()?;
    let stored = request.old.map_or(Ok(sent), |old| old.spec.replicas.read::<Option<i64>>()).ok()?;
    let is_known = matches!(request.kind, kinds::DEPLOYMENT | kinds::STATEFUL_SET | kinds::REPLICA_SET);
    (is_known || sent.is_some() || stored.is_some()).then_some((stored, sent))
}

fn is_template(request: &Request<Workload>, cluster: &Cluster) -> Result<bool> {
    let is_claimed = |version: &Workload| karmada::is_claimed(&version.metadata) && !is_members_copy(&version.metadata);
    // A replace drops the claim until Karmada renews it.
    Ok(request.old.into_iter().chain([request.object]).any(is_claimed)
        || outlives_its_claim(request.kind, request.name, request, cluster)?)
}

/// On Karmada's control plane an HPA does nothing until it is propagated.
fn first_in_members(hpas: Vec<Scaler>, request: &Request<Workload>, cluster: &Cluster) -> Result<Option<Scaler>> {
    for hpa in hpas {
        let found = &hpa.object.metadata;
        if karmada::is_claimed(found) || outlives_its_claim(kinds::HPA, &found.name, request, cluster)? {
            return Ok(Some(hpa));
        }
    }
    Ok(None)
}

/// Deleting a propagation policy takes its claims, and leaves what it placed running. Only a
/// workload that we retain is worth the look-up.
fn outlives_its_claim(kind: GroupKind, name: &str, request: &Request<Workload>, cluster: &Cluster) -> Result<bool> {
    if !retain_members_counts::is_ours(&request.object.metadata) {
        return Ok(false);
    }
    let binding = karmada::binding_of_template(cluster, kind, request.namespace, name)?;
    Ok(binding.is_some_and(|binding| !binding.spec.clusters.is_empty()))
}

/// Every rollout resizes these, and no autoscaler should target them.
fn is_rolled_by_deployment(request: &Request<Workload>) -> Result<bool> {
    Ok(request.kind == kinds::REPLICA_SET && request.object.metadata.owner(kinds::DEPLOYMENT).is_some())
}

fn pauses_or_wakes(stored: Option<i64>, sent: Option<i64>) -> bool {
    stored != sent && (stored == Some(0) || sent == Some(0))
}
