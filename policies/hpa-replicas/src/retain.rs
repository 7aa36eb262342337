//! The label that stops Karmada from overwriting the count that a member's HPA has set.

use plimsoll_kit::{Metadata, Request, Verdict};

use crate::Settings;
use crate::scalers::Scaler;
use crate::workload::Workload;

const LABEL: &str = "resourcetemplate.karmada.io/retain-replicas";
/// Marks the label as ours to remove.
const MARK: &str = "plimsoll/retained";

/// Makes the label follow `hpa`, and returns whether members then keep their own counts.
pub fn follow(request: &Request<Workload>, hpa: Option<&Scaler>, settings: &Settings, verdict: &mut Verdict) -> bool {
    let template = &request.object.metadata;
    let Some(hpa) = hpa else {
        release(template, verdict);
        return false;
    };
    if !settings.is_retained(request.kind) {
        verdict.warn(format!(
            "Karmada does not retain the replicas of a {}, so it will undo what {hpa} does in the members. \
             Use a FederatedHPA, or give Karmada a Retain hook and add the kind to retainedKinds.",
            request.kind.kind,
        ));
        return false;
    }
    match template.labels.get(LABEL) {
        Some(value) if value == "true" => {}
        sent => {
            verdict.set(&["metadata", "labels", LABEL], "true");
            verdict.set(&["metadata", "annotations", MARK], "true");
            if sent.is_some() {
                verdict.explain(format!("Label {LABEL} is set to true, as {hpa} scales this in the members."));
            }
        }
    }
    true
}

/// Removes a label that this policy set.
pub fn release(template: &Metadata, verdict: &mut Verdict) {
    // In a member the label is Karmada's copy, and comes and goes with the template's.
    if template.annotations.is(MARK, "true") && !template.labels.is("karmada.io/managed", "true") {
        verdict.remove(&["metadata", "labels", LABEL]);
        verdict.remove(&["metadata", "annotations", MARK]);
    }
}
