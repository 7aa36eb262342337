//! Writes of a ResourceBinding, where room is given.

use plimsoll_kit::karmada::{Binding, Target};
use plimsoll_kit::{Cluster, Request, Result, Verdict};
use serde_json::json;

use super::records::{annotate, drop_grant, flag, keep_grant, put_in_bucket, record_grant};
use super::{does_not_fit, sweep};
use crate::granting::{CUT_ANNOTATION, Decision, Granting, Outcome};
use crate::model::companions::{self, is_companion};
use crate::model::proposal;
use crate::model::question::Answer;
use crate::namespace::Namespace;
use crate::workload::Workload;
use crate::{Settings, counting};

/// The placement that the scheduler last carried out. It schedules again while that differs from the policy's.
const APPLIED_PLACEMENT: &str = "policy.karmada.io/applied-placement";

/// Records the binding's grant. Only a placement is ever denied or cut.
pub fn grant_room(request: &Request<Binding>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let namespace = Namespace::new(request.namespace, settings, cluster);
    let unborn = Binding::default();
    let (old, new) = (request.old.unwrap_or(&unborn), request.object);
    let mut verdict = if request.is_sweep && old.spec.is_placed_at(&new.spec.clusters) {
        sweep::renew_and_wake(&namespace, old, new, request.sweep_note)?
    } else {
        match grant(&namespace, old, new) {
            // It gets no more room than it had, so no limit is at stake.
            Err(failure) if !new.spec.gains_on(&old.spec) => {
                let mut verdict = Verdict::warning(format!("Not checked: {failure}"));
                keep_grant(&mut verdict, old, new, counting::is_counted(&old.metadata));
                verdict
            }
            verdict => verdict?,
        }
    };
    put_in_bucket(&mut verdict, &new.metadata, request.namespace);
    flag(&mut verdict, &new.metadata, companions::LABEL, is_companion(new.spec.resource.group_kind()));
    Ok(verdict)
}

fn grant(namespace: &Namespace, old: &Binding, new: &Binding) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    if namespace.limits()?.is_empty() {
        drop_grant(&mut verdict, new);
        annotate(&mut verdict, &new.metadata, CUT_ANNOTATION, None);
        return Ok(verdict);
    }
    let Decision { outcome, grant, answer } = decide(namespace, old, new)?;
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
    let is_counted = counting::is_counted(&old.metadata) && counting::holds_for(namespace, old, &grant);
    record_grant(&mut verdict, new, &grant, is_counted);
    Ok(verdict)
}

/// The prices in a grant may be out of date, so they only ever let a placement pass. Its Works are checked in any case.
fn decide(namespace: &Namespace, old: &Binding, new: &Binding) -> Result<Decision> {
    if let Some(recounted) = Workload::recounted(namespace, new, old)
        && let Some(grant) = Granting::new(&recounted, old)?.grant_if_it_fits()?
    {
        return Ok(Decision { outcome: Outcome::Granted, grant, answer: Answer::default() });
    }
    Granting::new(&Workload::live(namespace, new)?, old)?.decide(&new.spec.clusters)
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
