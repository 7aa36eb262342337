//! One write, by itself.

use plimsoll_simulator::rehearsal::Engine;
use plimsoll_simulator::{Decision, Request, admit_by, kubectl, validation};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::{self, Field, Place};
use crate::rehearse::{self, verdict};
use crate::settings::Settings;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a request or a manifest")]
pub struct Question {
    request: Option<Value>,
    manifest: Option<Value>,
    namespace: Option<String>,
    #[serde(default)]
    cluster: Value,
    settings: Option<Settings>,
    policy: Option<String>,
    #[serde(default)]
    diff: bool,
}

pub fn answer(question: Question) -> Result<String, String> {
    let namespace = question.namespace.as_deref().unwrap_or("default");
    let settings = question.settings.unwrap_or_default();
    let policies = settings.policies(question.policy.as_deref()).map_err(|fault| fault.reason)?;
    let (is_case, is_manifest) = (question.policy.is_some() && question.request.is_some(), question.manifest.is_some());
    let store = input::store(question.cluster, namespace, is_case);
    let store = store.map_err(|fault| format!("in the cluster: {}", fault.reason))?;
    let request = match (question.request, question.manifest) {
        (Some(review), None) => Request::from_review(review)?,
        (None, Some(manifest)) => {
            Place(Field::Manifests, 0).check(&manifest).map_err(|fault| fault.reason)?;
            kubectl::apply(manifest, &store, namespace)?
        }
        _ => return Err("give either a request or a manifest".to_owned()),
    };
    if !is_case {
        validation::check_request(&request).map_err(|fault| fault.to_string())?;
    }
    if question.policy.is_some() {
        return Ok(verdict(&admit_by(&policies, request, &store), question.diff).to_string());
    }
    if !is_manifest {
        return Ok(verdict(&policies.admit(&store, request), question.diff).to_string());
    }
    let mut rehearsal = rehearse::start(store, &policies, [&*request.namespace])?;
    let mut answer = verdict(&rehearsal.apply(request, Decision::clone)?, question.diff);
    answer["waiting"] = json!(rehearsal.finish()?);
    Ok(answer.to_string())
}
