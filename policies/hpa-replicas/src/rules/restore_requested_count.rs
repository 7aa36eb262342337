//! A count that was overruled takes effect if the autoscaler goes moments later.

use plimsoll_kit::{Result, Verdict};

use crate::requested_count::RequestedCount;
use crate::workload::REPLICAS;
use crate::write::Write;

/// Returns whether it has set the count.
pub fn restore_requested_count(write: &Write, verdict: &mut Verdict) -> Result<bool> {
    if write.request.old.is_none() || !RequestedCount::is_on(write.metadata()) {
        return Ok(false);
    }
    let requested = match RequestedCount::pending(write.metadata(), write.stored) {
        Some(requested) if !write.changes_count() => requested,
        _ => {
            RequestedCount::forget(verdict);
            return Ok(false);
        }
    };
    // Another write may change nothing, and then carries no time by which the request could expire.
    if !write.request.is_sweep || write.first_scaler(|_| true)?.is_some() {
        return Ok(false);
    }
    RequestedCount::forget(verdict);
    verdict.set(REPLICAS, requested.replicas);
    verdict.explain(format!(
        "spec.replicas is now {}, as was asked for at {}: its autoscaler has gone.",
        requested.replicas, requested.time,
    ));
    Ok(true)
}
