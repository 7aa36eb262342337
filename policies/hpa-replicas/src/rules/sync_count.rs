//! A Divided template follows the count that the members' HPAs have reached together.

use plimsoll_kit::karmada::{BindingSpec, Report};
use plimsoll_kit::{Result, Verdict, kinds};

use crate::requested_count::RequestedCount;
use crate::settings::SyncFrom;
use crate::workload::REPLICAS;
use crate::write::Write;

/// Returns whether the template has the members' count after this write.
pub fn sync_count(write: &Write, verdict: &mut Verdict) -> Result<bool> {
    let is_paused = write.stored == Some(0) || write.sent == Some(0);
    if is_paused || !(write.request.is_sweep || write.changes_count()) {
        return Ok(false);
    }
    let Some(count) = members_count(write)? else { return Ok(false) };
    if write.sent == Some(count) {
        return Ok(true);
    }
    if write.request.is_sweep {
        verdict.set(REPLICAS, count);
        RequestedCount::forget(verdict);
        verdict
            .explain(format!("spec.replicas is now {count}, to follow what autoscaling has reached in the members."));
    }
    Ok(write.request.is_sweep)
}

/// `None` if that cannot be told.
fn members_count(write: &Write) -> Result<Option<i64>> {
    // A ScaledObject reports no count.
    if write.member_scalers.iter().any(|scaler| scaler.kind != kinds::HPA) {
        return Ok(None);
    }
    let Some(binding) = write.binding()? else { return Ok(None) };
    // A Duplicated count is each cluster's, so no sum belongs there.
    if !binding.spec.is_divided() {
        return Ok(None);
    }
    let mut reports = Vec::new();
    for hpa in &write.member_scalers {
        reports.extend(hpa.member_reports(write.cluster, write.request.namespace)?);
    }
    let mut sum = 0;
    for target in &binding.spec.clusters {
        let count = reported_count(&reports, &target.name, write.settings.sync_from);
        // An HPA that cannot read its metrics reports 0.
        if count == 0 && target.replicas > 0 {
            return Ok(None);
        }
        sum += u64::from(count);
    }
    if sum == 0 {
        return Ok(None);
    }
    Ok(i32::try_from(sum.max(least_count(&binding.spec))).ok().map(i64::from))
}

fn reported_count(reports: &[Report], cluster: &str, sync_from: SyncFrom) -> u32 {
    let counts = reports.iter().filter(|report| report.cluster_name == cluster).map(|report| match sync_from {
        SyncFrom::Desired => report.status.desired_replicas,
        SyncFrom::Current => report.status.current_replicas,
    });
    counts.max().unwrap_or(0)
}

/// Below this the scheduler leaves the smallest cluster no replica, which would delete its Work.
fn least_count(binding: &BindingSpec) -> u64 {
    let shares = binding.clusters.iter().map(|target| u64::from(target.replicas));
    let Some(smallest) = shares.filter(|share| *share > 0).min() else { return 0 };
    if binding.is_aggregated() {
        // It fills the larger clusters first.
        binding.placed() - smallest + 1
    } else {
        binding.placed().div_ceil(smallest)
    }
}
