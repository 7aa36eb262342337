//! One function for each rule of the README, and the order in which they apply.

mod deny_second_autoscaler;
mod keep_count;
mod pause_retention;
mod restore_requested_count;
mod retain_members_counts;
mod start_stopped_member;
mod sync_count;
mod wait_for_lazy_policy;
mod warn_of_replicas_in_manifest;

use plimsoll_kit::autoscaler::Autoscaler;
use plimsoll_kit::{Cluster, Request, Result, Verdict, kinds};

use self::deny_second_autoscaler::deny_second_autoscaler;
use self::keep_count::keep_count;
use self::restore_requested_count::restore_requested_count;
use self::retain_members_counts::retain_members_counts;
pub use self::start_stopped_member::start_stopped_member;
use self::sync_count::sync_count;
use self::wait_for_lazy_policy::wait_for_lazy_policy;
use self::warn_of_replicas_in_manifest::{Created, warn_of_replicas_in_manifest};
use crate::Settings;
use crate::scaler::cannot_find_target;
use crate::workload::Workload;
use crate::write::Write;

pub fn admit_workload(request: &Request<Workload>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut verdict = Verdict::allow();
    let Some(write) = Write::of(request, settings, cluster)? else { return Ok(verdict) };

    // A restored count is the user's own write, which was to activate a Lazy policy.
    let is_restored = restore_requested_count(&write, &mut verdict)?;
    if !is_restored && let Some(unchanged) = wait_for_lazy_policy(&write)? {
        return Ok(unchanged);
    }
    let is_retained = retain_members_counts(&write, &mut verdict)?;
    let is_synced = is_retained && sync_count(&write, &mut verdict)?;
    if request.old.is_none() {
        warn_of_replicas_in_manifest(Created::Workload(&write), &mut verdict);
    } else if !is_synced {
        keep_count(&write, &mut verdict)?;
    }
    Ok(verdict)
}

pub fn admit_autoscaler(request: &Request<Autoscaler>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (autoscaler, mut verdict) = (request.object, Verdict::allow());
    let keeps_its_target = request.old.is_some_and(|old| old.spec.scales(&autoscaler.spec.target));
    // The ScaledObject was admitted in its place.
    let is_made_by_keda = autoscaler.metadata.owner(kinds::SCALED_OBJECT).is_some();
    // An audit's objects come with their status.
    let is_idle = request.old.is_none() && cannot_find_target(autoscaler);
    if keeps_its_target || is_made_by_keda || is_idle {
        return Ok(verdict);
    }
    if let Some(denial) = deny_second_autoscaler(request, cluster, &mut verdict)? {
        return Ok(denial);
    }
    warn_of_replicas_in_manifest(Created::Autoscaler(request, cluster), &mut verdict);
    Ok(verdict)
}
