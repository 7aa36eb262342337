//! One rule for each kind of request.

pub mod autoscaler;
mod autoscaler_work;
pub mod binding;
pub mod quota;
pub mod template;
pub mod work;

use plimsoll_kit::autoscaler::AutoscalerSpec;
use plimsoll_kit::{Reference, Verdict};

use crate::limits::Breaches;

const MAKE_ROOM: &str = "Ask for less, free some room, or raise the quota.";

fn does_not_fit(template: &Reference, breaches: &Breaches) -> String {
    format!("{} {} does not fit: {}.", template.kind, template.name, breaches.describe("usage would be"))
}

fn deny_growth(template: &Reference, breaches: &Breaches) -> Verdict {
    Verdict::deny(format!("{} {MAKE_ROOM}", does_not_fit(template, breaches)))
}

fn deny_ceiling(hpa: &AutoscalerSpec, breaches: &Breaches) -> Verdict {
    Verdict::deny(format!(
        "maxReplicas {} does not fit, as each cluster may scale {} {} that far: {}. \
         Lower it, use a FederatedHPA, or raise the quota.",
        hpa.max_replicas,
        hpa.target.kind,
        hpa.target.name,
        breaches.describe("usage could reach"),
    ))
}
