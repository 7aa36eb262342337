//! Writes of a ResourceBinding, where room is given.

use plimsoll_kit::karmada::{Binding, Target};
use plimsoll_kit::{Cluster, Request, Result, Verdict};
use serde_json::json;

use super::{annotate, does_not_fit, sweep};
use crate::Settings;
use crate::granting::{CUT_ANNOTATION, Decision, Granting, Outcome};
use crate::model::{grant, proposal};
use crate::namespace::Namespace;
use crate::workload::Workload;

/// The placement that the scheduler last carried out. It schedules again while that differs from the policy's.
const APPLIED_PLACEMENT: &str = "policy.karmada.io/applied-placement";

/// Records the binding's grant. Only a placement is ever denied or cut.
pub fn grant_room(request: &Request<Binding>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let namespace = Namespace::new(request.namespace, settings, cluster);
    let unborn = Binding::default();
    let (old, new) = (request.old.unwrap_or(&unborn), request.object);
    if request.is_sweep && old.spec.is_placed_at(&new.spec.clusters) {
        return sweep::renew_and_wake(&namespace, old, new);
    }
    let is_placement = new.spec.gains_on(&old.spec);
    match grant(&namespace, old, new) {
        // It gets no more room than it had, so no limit is at stake.
        Err(failure) if !is_placement => {
            let mut verdict = Verdict::warning(format!("Not checked: {failure}"));
            annotate(&mut verdict, &new.metadata, grant::ANNOTATION, old.metadata.annotations.get(grant::ANNOTATION));
            Ok(verdict)
        }
        verdict => verdict,
    }
}

fn grant(namespace: &Namespace, old: &Binding, new: &Binding) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    if namespace.limits()?.is_empty() {
        annotate(&mut verdict, &new.metadata, grant::ANNOTATION, None);
        annotate(&mut verdict, &new.metadata, CUT_ANNOTATION, None);
        return Ok(verdict);
    }
    let workload = Workload::live(namespace, new)?;
    let Decision { outcome, grant, answer } = Granting::new(&workload, old)?.decide(&new.spec.clusters)?;
    let explain = |more: &str| does_not_fit(namespace, &new.spec.resource.to_string(), &answer, more);
    match &outcome {
        Outcome::Denied => {
            return Ok(Verdict::deny(format!("{} {}", explain("")?, proposal::for_denial(&new.spec.clusters))));
        }
        Outcome::Cut(clusters) => {
            verdict.warn(explain(&format!(" The placement is cut to [{}].", proposal::written(clusters)))?);
            cut_placement(&mut verdict, old, new, clusters);
        }
        Outcome::Held => verdict.warn(explain(" The members keep what they have.")?),
        Outcome::Granted if !answer.fits() => verdict.warn(explain("")?),
        Outcome::Granted => {}
    }
    if !matches!(outcome, Outcome::Cut(_)) && ends_cut(old, new) {
        annotate(&mut verdict, &new.metadata, CUT_ANNOTATION, None);
    }
    annotate(&mut verdict, &new.metadata, grant::ANNOTATION, Some(&grant.written()));
    Ok(verdict)
}

/// Leaves the scheduler with work to do, so that it proposes the rest again when it is woken.
fn cut_placement(verdict: &mut Verdict, old: &Binding, new: &Binding, clusters: &[Target]) {
    let written = |target: &Target| match target.replicas {
        0 => json!({ "name": target.name }),
        _ => json!(target),
    };
    if old.spec.is_placed_at(clusters) {
        // In their stored order, so that a cut that gets no further stores nothing.
        verdict.set_required(&["spec", "clusters"], old.spec.clusters.iter().map(written).collect::<Vec<_>>());
    } else {
        verdict.set_required(&["spec", "clusters"], clusters.iter().map(written).collect::<Vec<_>>());
    }
    annotate(verdict, &new.metadata, CUT_ANNOTATION, Some(&proposal::written(&new.spec.clusters)));
    annotate(verdict, &new.metadata, APPLIED_PLACEMENT, old.metadata.annotations.get(APPLIED_PLACEMENT));
}

/// Whether this write outdates a proposal that was cut: it is the next one, or it changes what the scheduler is asked.
fn ends_cut(old: &Binding, new: &Binding) -> bool {
    let changes = |key| old.metadata.annotations.get(key) != new.metadata.annotations.get(key);
    let is_placement = !old.spec.is_placed_at(&new.spec.clusters) || changes(APPLIED_PLACEMENT);
    let is_new_demand = old.spec.replicas != new.spec.replicas || old.spec.placement != new.spec.placement;
    (is_placement || is_new_demand) && !changes(CUT_ANNOTATION)
}
