//! A write to a workload leaves the count to its autoscaler.

use plimsoll_kit::autoscaler::{FEDERATED_HPAS, HPAS};
use plimsoll_kit::{Cluster, Lazy, Metadata, Request, Resource, Result, Verdict, karmada, kinds};
use serde::Deserialize;

use crate::scalers::Scaler;
use crate::settings::OnConflict;
use crate::{Settings, retain, sync};

pub type Workload = Resource<Spec>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Spec {
    /// Lazy, as a kind that is no workload may keep anything here.
    replicas: Lazy<Option<i64>>,
}

const REPLICAS: &[&str] = &["spec", "replicas"];

pub fn judge(request: &Request<Workload>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    let Some((stored, sent)) = counts(request) else { return Ok(verdict) };
    // A replace drops the claim until Karmada renews it.
    let is_template = request.old.into_iter().chain([request.object]).any(|version| is_template(&version.metadata));
    if !is_template {
        retain::release(&request.object.metadata, &mut verdict);
        if sent == stored || is_rolled_by_deployment(request)? {
            return Ok(verdict);
        }
    }

    let workload = request.reference();
    let hpas = Scaler::find(cluster, &HPAS, request.namespace, &workload)?;
    let hpa = hpas.into_iter().find(|hpa| !is_template || hpa.is_propagated());
    let is_retained = is_template && retain::follow(request, hpa.as_ref(), settings, &mut verdict);
    if let Some(hpa) =
        hpa.as_ref().filter(|_| is_retained && (request.is_sweep || sent != stored) && !pauses_or_wakes(stored, sent))
        && let Some(count) = sync::members_count(request, hpa, settings, cluster)?
    {
        if sent == Some(count) {
            return Ok(verdict);
        }
        if request.is_sweep && sent != Some(0) {
            verdict.set(REPLICAS, count);
            verdict.explain(format!("spec.replicas is now {count}, the sum that {hpa} has reached in the members."));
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
        Some(scaler) => conflict(&scaler, stored, sent, settings, verdict),
        None => verdict,
    })
}

/// The stored and the sent count, which are the same on a CREATE. `None` if this is no workload.
fn counts(request: &Request<Workload>) -> Option<(Option<i64>, Option<i64>)> {
    let sent = request.object.spec.replicas.read().ok()?;
    let stored = request.old.map_or(Ok(sent), |old| old.spec.replicas.read()).ok()?;
    let is_known = matches!(request.kind, kinds::DEPLOYMENT | kinds::STATEFUL_SET | kinds::REPLICA_SET);
    (is_known || sent.is_some() || stored.is_some()).then_some((stored, sent))
}

/// The copy in a member carries its template's claim too.
fn is_template(workload: &Metadata) -> bool {
    karmada::is_claimed(workload) && !workload.labels.is("karmada.io/managed", "true")
}

/// Every rollout resizes these, and no autoscaler should target them.
fn is_rolled_by_deployment(request: &Request<Workload>) -> Result<bool> {
    Ok(request.kind == kinds::REPLICA_SET && request.object.metadata.owner(kinds::DEPLOYMENT)?.is_some())
}

fn pauses_or_wakes(stored: Option<i64>, sent: Option<i64>) -> bool {
    stored != sent && (stored == Some(0) || sent == Some(0))
}

fn conflict(
    scaler: &Scaler,
    stored: Option<i64>,
    sent: Option<i64>,
    settings: &Settings,
    mut verdict: Verdict,
) -> Verdict {
    let [from, to] = [stored, sent].map(|count| count.map_or("unset".to_owned(), |count| count.to_string()));
    let advice = "Leave replicas out of the manifest and change the autoscaler, or use kubectl scale.";
    if let OnConflict::Deny = settings.on_conflict {
        return Verdict::deny(format!("spec.replicas cannot go from {from} to {to}, as {scaler} sets it. {advice}"));
    }
    match stored {
        Some(count) => verdict.set(REPLICAS, count),
        None => verdict.remove(REPLICAS),
    }
    verdict.explain(format!("spec.replicas stays {from} and not {to}, as {scaler} sets it. {advice}"));
    verdict
}
