//! A workload has one autoscaler.

use plimsoll_kit::autoscaler::{Autoscaler, FEDERATED_HPAS, HPAS, SCALED_OBJECTS};
use plimsoll_kit::{Cluster, Request, Result, Verdict, kinds};

use crate::Settings;
use crate::scalers::Scaler;

pub fn deny_second_autoscaler(request: &Request<Autoscaler>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let target = &request.object.spec.target;
    if request.old.is_some_and(|old| old.spec.target.is_same(target)) {
        return Ok(Verdict::allow());
    }
    let owner = request.object.metadata.owner(kinds::SCALED_OBJECT);
    // KEDA can be told to take an existing HPA over.
    let adopts_hpa = request.kind == kinds::SCALED_OBJECT
        && request.object.metadata.annotations.is("scaledobject.keda.sh/transfer-hpa-ownership", "true");
    for source in [&HPAS, &FEDERATED_HPAS, &SCALED_OBJECTS] {
        // A ScaledObject and the HPA that KEDA makes of it are one autoscaler.
        let is_itself = |other: &Scaler| {
            (request.kind, request.name) == (source.kind().group_kind(), &other.object.metadata.name)
                || (request.kind, request.name) == (other.kind, &other.name)
                || other.kind == kinds::SCALED_OBJECT && owner == Some(&other.name)
        };
        let mut others = Scaler::find(cluster, source, request.namespace, target)?.into_iter();
        if let Some(first) = others.find(|other| !(is_itself(other) || adopts_hpa && other.kind == kinds::HPA)) {
            return Ok(Verdict::deny(format!(
                "{} {} is already scaled by {first}, and two autoscalers would fight over it. Delete {first} first, or edit it instead.",
                target.kind, target.name,
            )));
        }
    }
    Ok(Verdict::allow())
}
