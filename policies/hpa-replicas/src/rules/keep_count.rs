//! An update leaves the count to the workload's autoscaler.

use jiff::{SignedDuration, Timestamp};
use plimsoll_kit::{Result, Verdict, kinds};

use crate::authorship::{ManagedFields, manifest_sets_replicas};
use crate::release::{is_same_operator, is_same_release};
use crate::requested_count::{LIFETIME, RequestedCount};
use crate::scaler::Scaler;
use crate::settings::OnConflict;
use crate::workload::{DEFAULT_REPLICAS, REPLICAS, is_members_copy};
use crate::write::Write;

const ADVICE: &str = "Leave replicas out of the manifest and change the autoscaler, or use kubectl scale.";

/// The most that passes between two neighbouring writes of one release.
const ONE_STEP: SignedDuration = SignedDuration::from_secs(5);

pub fn keep_count(write: &Write, verdict: &mut Verdict) -> Result<()> {
    if !write.changes_count() {
        return Ok(());
    }
    let Some(scaler) = write.first_scaler(|scaler| conflicts_with(scaler, write))? else { return Ok(()) };
    let [from, to] =
        [write.stored, write.sent].map(|count| count.map_or("unset".to_owned(), |count| count.to_string()));

    // A release that turns autoscaling off sets the count first. Denied, it would never get to its deletion.
    if write.settings.on_conflict == OnConflict::Deny && !is_same_release(write.metadata(), &scaler.object.metadata) {
        *verdict = Verdict::deny(format!("spec.replicas cannot go from {from} to {to}, as {scaler} sets it. {ADVICE}"));
        return Ok(());
    }
    match write.stored {
        Some(count) => verdict.set(REPLICAS, count),
        None => verdict.remove(REPLICAS),
    }
    let mut explanation = format!("spec.replicas stays {from} and not {to}, as {scaler} sets it. {ADVICE}");
    if let Some(requested) = requested_count(write, &scaler) {
        requested.record(verdict);
        let minutes = LIFETIME.as_mins();
        explanation += &format!(" If the autoscaler is deleted within {minutes} minutes, the count becomes {to}.");
    }
    verdict.explain(explanation);
    Ok(())
}

fn conflicts_with(scaler: &Scaler, write: &Write) -> bool {
    // An operator knows of its own autoscaler, and sets the count just before deleting it.
    if is_same_operator(&write.stored_version().metadata, &scaler.object.metadata) {
        return false;
    }
    match (write.stored, write.sent) {
        // KEDA would start the pods again at once. Any other autoscaler leaves them stopped.
        (_, Some(0)) => scaler.kind == kinds::SCALED_OBJECT,
        (Some(0), _) => scaler.scales_to_zero(),
        _ => true,
    }
}

/// `None` if no count was asked for, or if there is no telling when, so that it could never expire.
fn requested_count(write: &Write, scaler: &Scaler) -> Option<RequestedCount> {
    let replicas = write.sent?;
    let now = ManagedFields::of(write.metadata()).last_write()?;
    // Karmada sends a member's count again by itself.
    if is_members_copy(write.metadata()) || replicas == DEFAULT_REPLICAS && drops_replicas(write, scaler, now) {
        return None;
    }
    Some(RequestedCount { replicas, kept: write.stored, time: now.to_string() })
}

/// Whether a count of 1 is only the default, because the manifest no longer has one.
fn drops_replicas(write: &Write, scaler: &Scaler, now: Timestamp) -> bool {
    if let Some(sets_replicas) = manifest_sets_replicas(write.metadata()) {
        return !sets_replicas;
    }
    // The release that turns autoscaling on drops it, right after creating the autoscaler.
    let created = scaler.object.metadata.creation_timestamp.as_deref().and_then(|time| time.parse().ok());
    let is_new = created.is_some_and(|created| now.duration_since(created) <= ONE_STEP);
    is_new && !ManagedFields::of(&write.stored_version().metadata).is_count_set_through_scale()
}
