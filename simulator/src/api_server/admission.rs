//! Running policies one after another, as an API server does.

use plimsoll_kit::Reply;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Decision, Denial, ModuleMetadata, Request, Warning, crash};

/// A policy with its settings, in whatever engine runs it. Its look-ups go to a `Lookups`.
pub trait Evaluator<Lookups: ?Sized> {
    /// The policy's name.
    fn name(&self) -> &str;
    /// Its rules and grants.
    fn metadata(&self) -> &ModuleMetadata;
    /// Its settings.
    fn settings(&self) -> &Value;
    /// Whether an API server would send it `request`.
    fn sees(&self, request: &Request) -> bool {
        self.metadata().matches(request)
    }
    /// Answers `{"request":…,"settings":…}`. A crash is a [`Reply::failure`].
    fn validate(&self, payload: &str, lookups: &Lookups) -> Reply;
}

/// What a policy is given for `settings`. Null, as from a bare key in YAML, stands for the defaults.
pub fn settings_or_defaults(settings: Value) -> Value {
    if settings.is_null() { json!({}) } else { settings }
}

/// Sorts mutating policies first, with those that ask to run last at their end, and otherwise by name.
pub fn in_admission_order<L: ?Sized>(policies: &mut [impl Evaluator<L>]) {
    policies.sort_by_cached_key(|policy| {
        let runs_last = policy.metadata().deploy_spec().is_ok_and(|spec| spec.runs_last);
        (!policy.metadata().mutating, runs_last, policy.name().to_owned())
    });
}

/// Runs those of `policies`, given [in admission order](in_admission_order), whose rules match.
pub fn admit<L: ?Sized>(policies: &[impl Evaluator<L>], request: Request, lookups: &L) -> Decision {
    let matching: Vec<_> = policies.iter().filter(|policy| policy.sees(&request)).collect();
    admit_by(matching, request, lookups)
}

/// Runs `policies` whatever their rules say, each on the last one's output, until one denies.
pub fn admit_by<'a, L: ?Sized, E: Evaluator<L> + 'a>(
    policies: impl IntoIterator<Item = &'a E>,
    request: Request,
    lookups: &L,
) -> Decision {
    let mut decision = Decision::new(request);
    // Written once for all the policies that leave it alone.
    let mut written = None;
    for policy in policies {
        let request = written.get_or_insert_with(|| to_json(&decision.request));
        let reply = policy.validate(&payload_for(policy, request), lookups);
        if record(&mut decision, policy, reply) {
            written = None;
        }
        if decision.denial.is_some() {
            break;
        }
    }
    decision
}

/// What `policy` is sent for a `request` in JSON.
fn payload_for<L: ?Sized>(policy: &impl Evaluator<L>, request: &str) -> String {
    ["{\"request\":", request, ",\"settings\":", &to_json(policy.settings()), "}"].concat()
}

/// Adds the policy's reply to the decision, and says whether that changed the object.
pub(crate) fn record<L: ?Sized>(decision: &mut Decision, policy: &impl Evaluator<L>, mut reply: Reply) -> bool {
    decision.seen_by.push(policy.name().to_owned());
    let warnings = reply.warnings.take().into_iter().flatten();
    decision.warnings.extend(warnings.map(|text| Warning { policy: policy.name().to_owned(), text }));
    match edited_object(policy, &reply, &decision.request) {
        Ok(None) => false,
        Ok(Some(object)) => {
            decision.edit(object, policy.metadata().secret_use().keys());
            decision.edited_by.push(policy.name().to_owned());
            true
        }
        Err((code, message)) => {
            decision.deny(Denial { policy: policy.name().to_owned(), code, message });
            false
        }
    }
}

/// The object if the policy changed it, or the code and message of a denial.
fn edited_object<L: ?Sized>(
    policy: &impl Evaluator<L>,
    reply: &Reply,
    request: &Request,
) -> Result<Option<Value>, (u16, String)> {
    if !reply.accepted {
        return Err((reply.code.unwrap_or(400), reply.message.clone().unwrap_or_default()));
    }
    let Some(text) = &reply.mutated_object else { return Ok(None) };
    let object: Value = serde_json::from_str(text.get())
        .map_err(|error| (Reply::FAILED, crash::internal(format_args!("cannot read the mutated object: {error}"))))?;
    if object == request.object {
        Ok(None)
    } else if policy.metadata().mutating && request.object.is_object() && object.is_object() {
        Ok(Some(object))
    } else {
        let refusal =
            "The policy attempted to mutate the request, but it is currently configured to not allow mutations.";
        Err((Reply::FAILED, format!("Request rejected by policy {}. {refusal}", policy.name())))
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("requests and settings hold only JSON")
}
