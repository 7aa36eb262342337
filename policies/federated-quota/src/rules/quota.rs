//! A FederatedResourceQuota may not promise what nothing enforces.

use std::rc::Rc;

use plimsoll_kit::{Cluster, Request, Result, Verdict};

use crate::Settings;
use crate::ledger::Ledger;
use crate::limits::{self, Breaches, Quota, QuotaSpec, charged_resource};

pub fn judge(request: &Request<Quota>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let absent = QuotaSpec::default();
    let (old, new) = (request.old.map_or(&absent, |old| &old.spec), &request.object.spec);
    let unenforced = new.overall.keys().map(String::as_str).filter(|key| !is_enforced(new, key));
    let (kept, added): (Vec<&str>, Vec<&str>) = unenforced.partition(|key| old.overall.contains_key(*key));
    if !added.is_empty() {
        return Ok(Verdict::deny(format!(
            "Nothing would enforce {} in spec.overall: bindings carry only requests and pod counts. \
             Limit those instead, or give each cluster its share in staticAssignments.",
            added.join(", "),
        )));
    }

    let mut verdict = Verdict::allow();
    for key in kept.into_iter().filter(|key| is_enforced(old, key)) {
        verdict.warn(format!("Without a static assignment, nothing enforces {key} in spec.overall."));
    }
    let [before, after] = [old, new].map(|spec| limits::of_quota(request.namespace, request.name, spec));
    if after != before && !after.is_empty() {
        let ledger = Ledger::with_limits(cluster, request.namespace, settings, Rc::new(after));
        match ledger.sum_bindings().map(|usage| Breaches::among(ledger.limits.iter().zip(usage))) {
            Ok(None) => {}
            Ok(Some(breaches)) => verdict.warn(format!(
                "The namespace is over its limit: {}. What runs stays, and can only shrink.",
                breaches.describe("usage is"),
            )),
            Err(failure) => verdict.warn(format!("The usage was not checked: {failure}")),
        }
    }
    Ok(verdict)
}

/// By this policy, or by the ResourceQuota that a static assignment puts in a member.
fn is_enforced(quota: &QuotaSpec, key: &str) -> bool {
    charged_resource(key).is_some()
        || quota.static_assignments.iter().any(|assignment| assignment.hard.contains_key(key))
}
