//! The count that the members' HPAs have reached together.

use plimsoll_kit::karmada::{self, BindingSpec};
use plimsoll_kit::{Cluster, Request, Result, kinds};

use crate::Settings;
use crate::scalers::Scaler;
use crate::settings::SyncFrom;
use crate::workload::Workload;

/// What a retained template's `spec.replicas` should be; `None` if that cannot be told.
pub fn members_count(
    request: &Request<Workload>,
    hpa: &Scaler,
    settings: &Settings,
    cluster: &Cluster,
) -> Result<Option<i64>> {
    let binding_of = |kind, name| karmada::binding_of_template(cluster, kind, request.namespace, name);
    // A Duplicated count is each cluster's, so no sum belongs there.
    let Some(workload) = binding_of(request.kind, request.name)?.filter(|binding| binding.spec.is_divided()) else {
        return Ok(None);
    };
    let Some(hpa) = binding_of(kinds::HPA, &hpa.object.metadata.name)? else { return Ok(None) };
    let reports = hpa.status.read::<karmada::BindingStatus>()?.aggregated_status;
    let counts = workload.spec.clusters.iter().map(|target| {
        let status = &reports.iter().find(|report| report.cluster_name == target.name)?.status;
        let count = match settings.sync_from {
            SyncFrom::Desired => status.desired_replicas,
            SyncFrom::Current => status.current_replicas,
        };
        // An HPA that cannot read its metrics reports 0.
        (count > 0).then_some(u64::from(count))
    });
    let sum: Option<u64> = counts.sum();
    let count = sum.filter(|sum| *sum > 0).map(|sum| sum.max(least_count(&workload.spec)));
    Ok(count.and_then(|count| i32::try_from(count).ok()).map(i64::from))
}

/// Below this, the smallest cluster's share rounds down to 0, which would delete its Work.
fn least_count(binding: &BindingSpec) -> u64 {
    let smallest = binding.clusters.iter().map(|target| target.replicas).filter(|share| *share > 0).min();
    smallest.map_or(0, |share| binding.placed().div_ceil(share.into()))
}
