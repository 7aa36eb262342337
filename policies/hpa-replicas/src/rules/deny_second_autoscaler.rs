//! A workload has one autoscaler.

use plimsoll_kit::autoscaler::{Autoscaler, FEDERATED_HPAS, HPAS, SCALED_OBJECTS};
use plimsoll_kit::{Cluster, Request, Result, Verdict, karmada, kinds};

use crate::release::{is_same_operator, is_same_release};
use crate::scaler::Scaler;
use crate::workload::is_claimed_template;

/// Returns the denial. A second autoscaler that may be harmless only adds a warning to `verdict`.
pub fn deny_second_autoscaler(
    request: &Request<Autoscaler>,
    cluster: &Cluster,
    verdict: &mut Verdict,
) -> Result<Option<Verdict>> {
    // It sets a count once, and is meant to be used beside others.
    if request.kind == kinds::CRON_FEDERATED_HPA {
        return Ok(None);
    }
    let (new, target) = (&request.object.metadata, &request.object.spec.target);
    let mut first_warning = None;
    for source in [&HPAS, &FEDERATED_HPAS, &SCALED_OBJECTS] {
        for other in Scaler::find(cluster, source, request.namespace, target)? {
            let is_itself = (request.kind, request.name) == (other.kind, &other.name);
            if is_itself || keda_allows(request, &other) {
                continue;
            }
            let problem = format!("{} {} is already scaled by {other}", target.kind, target.name);
            if is_same_release(new, &other.object.metadata) || is_same_operator(new, &other.object.metadata) {
                first_warning.get_or_insert(format!(
                    "{problem}. Unless this release deletes that, two autoscalers will fight over it."
                ));
            } else if may_go_to_other_clusters(request, &other, cluster)? {
                first_warning.get_or_insert(format!(
                    "{problem}. Propagate the two to different clusters, or they will fight over it."
                ));
            } else {
                return Ok(Some(Verdict::deny(format!(
                    "{problem}, and two autoscalers would fight over it. Delete {other} first, or edit it instead."
                ))));
            }
        }
    }
    if let Some(warning) = first_warning {
        verdict.warn(warning);
    }
    Ok(None)
}

/// Whether these are a ScaledObject and an HPA that it is told to take over, or to ignore.
fn keda_allows(request: &Request<Autoscaler>, other: &Scaler) -> bool {
    let opts_out = |hpa: &Autoscaler| hpa.metadata.annotations.is("validations.keda.sh/hpa-ownership", "false");
    let takes_over = request.object.metadata.annotations.is("scaledobject.keda.sh/transfer-hpa-ownership", "true");
    match (request.kind, other.kind) {
        (kinds::SCALED_OBJECT, kinds::HPA) => takes_over || opts_out(&other.object),
        (kinds::HPA, kinds::SCALED_OBJECT) => opts_out(request.object),
        _ => false,
    }
}

/// Whether both run in Karmada's members, where each may be propagated on its own.
fn may_go_to_other_clusters(request: &Request<Autoscaler>, other: &Scaler, cluster: &Cluster) -> Result<bool> {
    if request.kind == kinds::FEDERATED_HPA || other.kind == kinds::FEDERATED_HPA {
        return Ok(false);
    }
    if is_claimed_template(&request.object.metadata) || is_claimed_template(&other.object.metadata) {
        return Ok(true);
    }
    let target = &request.object.spec.target;
    let name = karmada::binding_name(&target.kind, &target.name);
    let binding = cluster.get(&karmada::BINDINGS, request.namespace, &name)?;
    Ok(binding.is_some_and(|binding| request.object.spec.scales(&binding.spec.resource)))
}
