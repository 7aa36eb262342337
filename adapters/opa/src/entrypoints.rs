//! What each entrypoint answers: always an AdmissionReview, never an undefined result.

use std::iter;

use plimsoll_catalog::POLICIES;
use plimsoll_kit::{CatalogEntry, Cluster, Resource, Review, Verdict};
use plimsoll_simulator::{Evaluator, Request, admit_by, failed_review, in_admission_order};
use serde_json::{Value, json};

use crate::document::Document;
use crate::policy::Policy;
use crate::rego_text::Parsed;
use crate::replicated::Replicated;
use crate::settings::{self, Settings};

const MAIN: usize = 0;

/// The entrypoints in the order of their ids.
pub fn names() -> impl Iterator<Item = String> {
    let names = iter::once("main").chain(POLICIES.iter().map(|policy| policy.name));
    names.map(|name| format!("plimsoll/{}", name.replace('-', "_")))
}

pub fn evaluate(entrypoint: usize, input: Result<Parsed, String>, data: &Document) -> Value {
    let sent = input.as_ref().map_or(&Value::Null, |(value, _)| value);
    // A Gatekeeper-style host would take an AdmissionReview, even a denial, for "no violations".
    if sent["review"].is_object() {
        return json!([{ "msg": "Plimsoll answers AdmissionReviews: run it in the execution mode \"opa\"." }]);
    }
    let uid = sent.get("request").unwrap_or(sent)["uid"].as_str().unwrap_or_default().to_owned();
    let request = input.and_then(read_request).map_err(|cause| format!("cannot read the input: {cause}"));
    request.and_then(|request| review(entrypoint, request, data)).unwrap_or_else(|cause| failed_review(&uid, &cause))
}

fn read_request((review, loss): Parsed) -> Result<Request, String> {
    loss.map_or_else(|| Request::from_review(review), |loss| Err(loss.to_owned()))
}

fn review(entrypoint: usize, request: Request, data: &Document) -> Result<Value, String> {
    let offered = match entrypoint {
        MAIN => POLICIES,
        id => POLICIES.get(id - 1..id).ok_or_else(|| format!("there is no entrypoint {id}"))?,
    };
    let settings = match Settings::read(&data.value) {
        Ok(Some(settings)) => settings,
        _ if !needs_settings(entrypoint, &request, data)? => Settings::NONE_ENABLED,
        Ok(None) => return Ok(unchecked(request, data)),
        Err(fault) => return Err(format!("cannot read the settings: {fault}")),
    };
    let chosen = offered.iter().filter(|policy| entrypoint != MAIN || settings.enables(policy));
    let link = |policy: &CatalogEntry| Policy::new(*policy, settings.of(policy));
    let mut policies = chosen.map(link).collect::<Result<Vec<_>, _>>()?;
    policies.retain(|policy| entrypoint != MAIN || policy.sees(&request));
    in_admission_order(&mut policies);

    let cluster = Replicated { data, settings: &settings };
    Ok(admit_by(&policies, request, &cluster).admission_review())
}

/// OPA forgets what was sent to it when it restarts. Guessing at the settings then would deny what used to pass.
fn unchecked(request: Request, data: &Document) -> Value {
    let cluster = Replicated { data, settings: &Settings::NONE_ENABLED };
    let mut review = admit_by(iter::empty::<&Policy>(), request, &cluster).admission_review();
    let warning =
        format!("Plimsoll checked nothing, as OPA has no {}. Load them from a file or a bundle.", settings::PATH);
    review["response"]["warnings"] = json!([warning]);
    review
}

/// Missing or faulty settings concern neither deletions, status writes nor the kinds that no policy knows.
fn needs_settings(entrypoint: usize, request: &Request, data: &Document) -> Result<bool, String> {
    let mut is_seen = entrypoint != MAIN;
    for policy in POLICIES {
        is_seen |= Policy::new(*policy, &Value::Null)?.sees(request);
    }
    Ok(is_seen && !always_passes(request, data))
}

/// Whether the kit passes the request even under a rule that denies everything.
fn always_passes(request: &Request, data: &Document) -> bool {
    let (payload, host) =
        (json!({ "request": request }).to_string(), Replicated { data, settings: &Settings::NONE_ENABLED });
    let deny = |review: Review<()>| review.enforce::<Resource>(|_, _, _| Ok(Verdict::deny("")));
    Review::run(&payload, &Cluster::new(&host), None, deny).accepted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faulty_settings_pass_an_update_of_an_object_that_is_being_deleted() {
        let data = Document::of(json!({ "plimsoll": { "settings": { "typo": {} } } }));
        let secret = |metadata| json!({ "apiVersion": "v1", "kind": "Secret", "metadata": metadata });
        for (stored, is_allowed) in [(json!({}), false), (json!({ "deletionTimestamp": "2026-03-02T10:00:00Z" }), true)]
        {
            let request = json!({ "operation": "UPDATE", "object": secret(json!({})), "oldObject": secret(stored) });
            assert_eq!(evaluate(MAIN, Ok((request, None)), &data)["response"]["allowed"], is_allowed);
        }
    }
}
