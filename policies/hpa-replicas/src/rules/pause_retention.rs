//! Retention pauses, so that a preserved workload can stop and start.
//!
//! At 0 an ordinary workload leaves its clusters. A preserved one stays there with 0 replicas, and
//! retention would keep the members' counts: first the pods, and afterwards the 0.

use plimsoll_kit::{Result, Verdict, kinds};
use serde::Deserialize;

use crate::retention::{LABEL, LABEL_PATH, MARK, MARK_PATH, ON, PAUSED};
use crate::workload::DEFAULT_REPLICAS;
use crate::write::Write;

/// What Karmada gathers from the members.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TemplateStatus {
    replicas: i64,
    observed_generation: Option<i64>,
}

/// Returns whether retention is paused.
pub fn pause_retention(write: &Write, verdict: &mut Verdict) -> Result<bool> {
    let was_paused = write.stored_version().metadata.annotations.is(MARK, PAUSED);
    let is_paused = if was_paused { !runs_again(write)? } else { stays_in_clusters_at_zero(write, verdict) };
    if !is_paused {
        return Ok(false);
    }
    let template = write.metadata();
    if template.labels.is(LABEL, "true") && !template.annotations.is(MARK, ON) {
        verdict.warn(format!("The members keep their own counts, even at 0, until you remove label {LABEL}."));
        return Ok(true);
    }
    verdict.remove(LABEL_PATH);
    verdict.set(MARK_PATH, PAUSED);
    if template.labels.has(LABEL) {
        verdict.explain(format!("Label {LABEL} is removed until this runs again, or the members would keep its pods."));
    }
    Ok(true)
}

fn stays_in_clusters_at_zero(write: &Write, verdict: &mut Verdict) -> bool {
    // Under KEDA, an update to 0 is overruled.
    let is_overruled =
        write.changes_count() && write.member_scalers.iter().any(|scaler| scaler.kind == kinds::SCALED_OBJECT);
    if write.sent != Some(0) || is_overruled {
        return false;
    }
    match write.binding() {
        Ok(Some(binding)) => {
            let is_stopped_in_place = !binding.spec.clusters.is_empty() && binding.spec.is_stopped();
            binding.spec.preserve_resources_on_deletion == Some(true) || is_stopped_in_place
        }
        Ok(None) => false,
        // A failed look-up must not block a scale-down.
        Err(failure) => {
            verdict.warn(format!("If this workload is preserved, its pods run until the next sweep: {failure}"));
            false
        }
    }
}

/// Whether the members run the stored template's count.
fn runs_again(write: &Write) -> Result<bool> {
    let stored = write.stored_version();
    let (count, status) = (write.stored.unwrap_or(DEFAULT_REPLICAS), stored.status.read::<TemplateStatus>()?);
    let is_current = status.observed_generation.is_none_or(|seen| seen >= stored.metadata.generation);
    Ok(is_current && count > 0 && status.replicas >= count && write.sent != Some(0))
}
