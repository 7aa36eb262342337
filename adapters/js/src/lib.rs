//! Every policy in one module for Node and browsers. `package/` wraps it, and `package/index.d.ts`
//! describes the question and the answer.

#![cfg(target_arch = "wasm32")]

use std::collections::{BTreeMap, BTreeSet};

use plimsoll_catalog::POLICIES;
use plimsoll_kit::CatalogEntry;
use plimsoll_simulator::naming::key_of;
use plimsoll_simulator::rehearsal::{Engine, Held, QUOTA, Rehearsal};
use plimsoll_simulator::{Decision, Linked, Report, Request, Store, admit_by, in_admission_order, kubectl, validation};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a request or a manifest")]
struct Question {
    request: Option<Value>,
    manifest: Option<Value>,
    namespace: Option<String>,
    #[serde(default)]
    cluster: Value,
    settings: Option<BTreeMap<String, Value>>,
    policy: Option<String>,
    #[serde(default)]
    diff: bool,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    verdict: Report<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting: Option<Vec<Held>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    diff: Option<Diff>,
}

#[derive(Serialize)]
struct Diff {
    before: Value,
    after: Value,
}

/// Answers a question. Both are JSON text, which crosses the boundary faster than objects do.
#[wasm_bindgen]
pub fn admit(question: &str) -> Result<String, JsError> {
    answer(serde_json::from_str(question)?).map_err(|message| JsError::new(&message))
}

fn answer(question: Question) -> Result<String, String> {
    let namespace = question.namespace.as_deref().unwrap_or("default");
    let settings = question.settings.unwrap_or_default();
    settings.keys().try_for_each(|name| named(name).map(drop))?;
    let link = |policy: &CatalogEntry| Linked::new(*policy, settings.get(policy.name).unwrap_or(&Value::Null));

    let is_case = question.policy.is_some() && question.request.is_some();
    let mut store = Store::default();
    fill(&mut store, question.cluster, namespace, is_case).map_err(|fault| format!("in the cluster: {fault}"))?;
    let mut policies = match &question.policy {
        Some(name) => vec![link(named(name)?)?],
        None => POLICIES.iter().map(link).collect::<Result<_, _>>()?,
    };
    in_admission_order::<Store>(&mut policies);

    let is_manifest = question.manifest.is_some();
    let request = match (question.request, question.manifest) {
        (Some(review), None) => Request::from_review(review)?,
        (None, Some(manifest)) => {
            validation::check_object(&manifest).map_err(|fault| fault.to_string())?;
            kubectl::apply(manifest, &store, namespace)?
        }
        _ => return Err("give either a request or a manifest".to_owned()),
    };
    if !is_case {
        validation::check_request(&request).map_err(|fault| fault.to_string())?;
    }
    let (decision, waiting) = if question.policy.is_some() {
        (admit_by(&policies, request, &store), None)
    } else if is_manifest {
        let (decision, waiting) = rehearse(&policies, store, request)?;
        (decision, Some(waiting))
    } else {
        (policies.admit(&store, request), None)
    };
    let edit = question.diff.then(|| decision.printable_edit()).flatten();
    let answer =
        Answer { verdict: decision.report(), waiting, diff: edit.map(|(before, after)| Diff { before, after }) };
    serde_json::to_string(&answer).map_err(|error| error.to_string())
}

/// Admits a manifest, and plays Karmada's part after it.
fn rehearse(policies: &impl Engine, store: Store, request: Request) -> Result<(Decision, Vec<Held>), String> {
    let namespaces: BTreeSet<_> = match &*request.namespace {
        "" => store.of_kind(QUOTA, None).map(|quota| key_of(quota).0.to_owned()).collect(),
        namespace => [namespace.to_owned()].into(),
    };
    let mut rehearsal = Rehearsal::new(store, policies);
    namespaces.iter().try_for_each(|namespace| rehearsal.open(namespace))?;
    let decision = rehearsal.apply(request, Decision::clone)?;
    Ok((decision, rehearsal.finish()?))
}

fn named(name: &str) -> Result<&'static CatalogEntry, String> {
    POLICIES.iter().find(|policy| policy.name == name).ok_or_else(|| {
        let names: Vec<_> = POLICIES.iter().map(|policy| policy.name).collect();
        format!("there is no policy {name:?}, only {}", names.join(", "))
    })
}

/// Stores an object, or those of an array or a List. Those of a case may be malformed on purpose.
fn fill(store: &mut Store, mut value: Value, namespace: &str, is_case: bool) -> Result<(), String> {
    if let Some(items) = kubectl::take_items(&mut value)? {
        return items.into_iter().try_for_each(|item| fill(store, item, namespace, is_case));
    }
    if !value.is_null() {
        if !is_case {
            validation::check_object(&value).map_err(|fault| fault.to_string())?;
        }
        kubectl::check_identity(&value)?;
        kubectl::default_namespace(&mut value, namespace);
        store.insert(value);
    }
    Ok(())
}
