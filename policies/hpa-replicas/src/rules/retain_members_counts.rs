//! The label that stops Karmada from overwriting the count that a member's HPA has set.

use plimsoll_kit::{Cluster, Metadata, Request, Result, Verdict};

use super::pause_retention;
use crate::Settings;
use crate::scalers::Scaler;
use crate::workload::{Workload, is_members_copy};

const LABEL: &str = "resourcetemplate.karmada.io/retain-replicas";
/// `true` marks the label as ours to remove; [`PAUSED`] as ours to put back.
const MARK: &str = "plimsoll/retained";
const PAUSED: &str = "paused";

/// Whether this policy has been managing the label. In a member it is Karmada's copy, and comes and
/// goes with the template's.
pub fn is_ours(template: &Metadata) -> bool {
    template.annotations.has(MARK) && !is_members_copy(template)
}

/// Makes the label follow `hpa`, and returns whether members then keep their own counts.
pub fn retain_members_counts(
    request: &Request<Workload>,
    hpa: Option<&Scaler>,
    settings: &Settings,
    cluster: &Cluster,
    verdict: &mut Verdict,
) -> Result<bool> {
    let template = &request.object.metadata;
    let Some(hpa) = hpa else {
        release(template, verdict);
        return Ok(false);
    };
    if !settings.is_retained(request.kind) {
        verdict.warn(format!(
            "Karmada does not retain the replicas of a {}, so it will undo what {hpa} does in the members. \
             Use a FederatedHPA, or give Karmada a Retain hook and add the kind to retainedKinds.",
            request.kind.kind,
        ));
        return Ok(false);
    }
    let was_paused = request.old.unwrap_or(request.object).metadata.annotations.is(MARK, PAUSED);
    let is_paused = if was_paused {
        !pause_retention::has_ended(request)?
    } else {
        pause_retention::begins(request, cluster, verdict)
    };
    if is_paused {
        withhold(template, verdict);
        return Ok(false);
    }
    match template.labels.get(LABEL) {
        Some(value) if value == "true" && !was_paused => {}
        sent => {
            verdict.set(&["metadata", "labels", LABEL], "true");
            verdict.set(&["metadata", "annotations", MARK], "true");
            if sent.is_some_and(|value| value != "true") {
                verdict.explain(format!("Label {LABEL} is set to true, as {hpa} scales this in the members."));
            }
        }
    }
    Ok(true)
}

fn withhold(template: &Metadata, verdict: &mut Verdict) {
    if template.labels.is(LABEL, "true") && !template.annotations.is(MARK, "true") {
        return verdict.warn(format!("The members keep their own counts, even at 0, until you remove label {LABEL}."));
    }
    verdict.remove(&["metadata", "labels", LABEL]);
    verdict.set(&["metadata", "annotations", MARK], PAUSED);
    if template.labels.has(LABEL) {
        verdict.explain(format!("Label {LABEL} is removed until this runs again, or the members would keep its pods."));
    }
}

/// Removes a label that this policy set.
pub fn release(template: &Metadata, verdict: &mut Verdict) {
    if is_ours(template) {
        if template.annotations.is(MARK, "true") {
            verdict.remove(&["metadata", "labels", LABEL]);
        }
        verdict.remove(&["metadata", "annotations", MARK]);
    }
}
