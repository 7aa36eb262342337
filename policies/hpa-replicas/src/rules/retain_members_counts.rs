//! While an autoscaler runs in the members, Karmada leaves their counts alone.

use plimsoll_kit::{Metadata, Result, Verdict};

use super::pause_retention::pause_retention;
use crate::retention::{self, LABEL, LABEL_PATH, MARK, MARK_PATH, ON, PAUSED};
use crate::write::Write;

/// Returns whether the members keep their own counts after this write.
pub fn retain_members_counts(write: &Write, verdict: &mut Verdict) -> Result<bool> {
    let template = write.metadata();
    let Some(scaler) = write.member_scalers.first() else {
        remove_our_label(template, verdict);
        return Ok(false);
    };
    if !write.settings.is_retained(write.request.kind) {
        verdict.warn(format!(
            "Karmada does not retain the replicas of a {}, so it will undo what {scaler} does in the members. \
             Use a FederatedHPA, or give Karmada a Retain hook and add the kind to retainedKinds.",
            write.request.kind.kind,
        ));
        return Ok(false);
    }
    if pause_retention(write, verdict)? {
        return Ok(false);
    }
    let was_paused = write.stored_version().metadata.annotations.is(MARK, PAUSED);
    let label = template.labels.get(LABEL);
    if label != Some("true") || was_paused {
        verdict.set(LABEL_PATH, "true");
        verdict.set(MARK_PATH, ON);
    }
    if label.is_some_and(|value| value != "true") {
        verdict.explain(format!("Label {LABEL} is set to true, as {scaler} scales this in the members."));
    }
    Ok(true)
}

fn remove_our_label(template: &Metadata, verdict: &mut Verdict) {
    if !retention::is_ours(template) {
        return;
    }
    if template.annotations.is(MARK, ON) {
        verdict.remove(LABEL_PATH);
    }
    verdict.remove(MARK_PATH);
}
