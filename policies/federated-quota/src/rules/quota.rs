//! Writes of a FederatedResourceQuota.

use plimsoll_kit::{Cluster, Request, Result, Verdict};

use super::or_unchecked;
use super::records::{annotate, flag, put_in_bucket};
use crate::counting::{ONLY_COUNT, tally_for, tally_with_uncounted};
use crate::model::bucket;
use crate::model::charge::Charge;
use crate::model::limits::{self, Quota};
use crate::model::question::Question;
use crate::model::tally::{self, Tally};
use crate::namespace::Namespace;
use crate::{Settings, booking};

/// Warns of a limit below the usage, and keeps the quota's bucket and tally.
pub fn warn_and_tally(request: &Request<Quota>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut verdict = or_unchecked(warn_of_excess(request, settings, cluster));
    let (new, old) = (&request.object.metadata, request.old.map(|old| &old.metadata));
    put_in_bucket(&mut verdict, new, request.namespace);
    let was_in_bucket = old.is_none_or(|old| old.labels.is(bucket::LABEL, &bucket::of(request.namespace)));
    flag(&mut verdict, new, bucket::SETTLED_LABEL, was_in_bucket);

    let mut tally = old.and_then(Tally::on);
    if let Some(old) = old
        && request.is_sweep
    {
        let renew = if request.sweep_note == Some(ONLY_COUNT) { tally_with_uncounted } else { tally_for };
        match renew(&Namespace::new(request.namespace, settings, cluster), old) {
            Ok(renewed) => tally = renewed,
            Err(failure) => verdict.warn(format!("Not checked: {failure}")),
        }
    }
    // While a namespace has no limits, its bindings change uncounted.
    if limits::of_quota(request.namespace, request.object, settings.missing_requests).is_empty() {
        tally = None;
    }
    annotate(&mut verdict, new, tally::ANNOTATION, tally.map(|tally| tally.written()).as_deref());
    Ok(verdict)
}

/// A limit may be set below the usage. Nothing is evicted for it.
fn warn_of_excess(request: &Request<Quota>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let mut limits = limits::of_quota(request.namespace, request.object, settings.missing_requests);
    let earlier = request.old.map(|old| limits::of_quota(request.namespace, old, settings.missing_requests));
    if limits.is_empty() || earlier.as_ref() == Some(&limits) {
        return Ok(Verdict::allow());
    }
    limits.sort();
    let ledger = booking::ledger(&Namespace::new(request.namespace, settings, cluster))?;
    let question = Question { limits: &limits, used: &ledger.used, booked: &ledger.used, before: &Charge::default() };
    let answer = question.ask(&ledger.used);
    if answer.fits() {
        return Ok(Verdict::allow());
    }
    let consequence = if answer.is_refusal() { " What runs stays, and can only shrink." } else { "" };
    Ok(Verdict::warning(format!("The namespace is over its limit: {}.{consequence}", answer.limits("usage is"))))
}

/// Karmada erases `status.overallUsed` after every write of it, so each write of the status gets it back.
pub fn keep_usage(request: &Request<Quota>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let ledger = booking::ledger(&Namespace::new(request.namespace, settings, cluster))?;
    // A write of the status cannot change the spec, whatever it carries.
    let quota = request.old.unwrap_or(request.object);
    let mut verdict = Verdict::allow();
    verdict.set_required(&["status", "overallUsed"], limits::as_in_quota(quota, &ledger.used.total()));
    Ok(verdict)
}
