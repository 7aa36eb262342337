//! A write to a workload leaves the count to its autoscaler.

use plimsoll_kit::Verdict;

use crate::scalers::Scaler;
use crate::settings::{OnConflict, Settings};
use crate::workload::REPLICAS;

pub fn keep_count(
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
