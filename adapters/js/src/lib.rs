//! Every policy in one module for Node and browsers. `package/` wraps it, and `package/index.d.ts`
//! describes the question and the answer.

#![cfg(target_arch = "wasm32")]

use std::collections::BTreeMap;

use plimsoll_catalog::POLICIES;
use plimsoll_kit::CatalogEntry;
use plimsoll_simulator::{Linked, Report, Request, Store, admit_by, in_admission_order, kubectl};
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
    let mut store = Store::default();
    fill(&mut store, question.cluster, namespace).map_err(|fault| format!("in the cluster: {fault}"))?;
    let request = match (question.request, question.manifest) {
        (Some(review), None) => Request::from_review(review)?,
        (None, Some(manifest)) => kubectl::apply(manifest, &store, namespace)?,
        _ => return Err("give either a request or a manifest".to_owned()),
    };
    let settings = question.settings.unwrap_or_default();
    settings.keys().try_for_each(|name| named(name).map(drop))?;
    let link = |policy: &CatalogEntry| Linked::new(*policy, settings.get(policy.name).unwrap_or(&Value::Null));

    let decision = if let Some(name) = question.policy {
        admit_by([&link(named(&name)?)?], request, &store)
    } else {
        let mut policies = POLICIES.iter().map(link).collect::<Result<Vec<_>, _>>()?;
        in_admission_order::<Store>(&mut policies);
        plimsoll_simulator::admit(&policies, request, &store)
    };
    let edit = question.diff.then(|| decision.printable_edit()).flatten();
    let answer = Answer { verdict: decision.report(), diff: edit.map(|(before, after)| Diff { before, after }) };
    serde_json::to_string(&answer).map_err(|error| error.to_string())
}

fn named(name: &str) -> Result<&'static CatalogEntry, String> {
    POLICIES.iter().find(|policy| policy.name == name).ok_or_else(|| {
        let names: Vec<_> = POLICIES.iter().map(|policy| policy.name).collect();
        format!("there is no policy {name:?}, only {}", names.join(", "))
    })
}

/// Stores an object, or those of an array or a List.
fn fill(store: &mut Store, mut value: Value, namespace: &str) -> Result<(), String> {
    if let Some(items) = kubectl::take_items(&mut value)? {
        return items.into_iter().try_for_each(|item| fill(store, item, namespace));
    }
    if !value.is_null() {
        kubectl::check_identity(&value)?;
        kubectl::default_namespace(&mut value, namespace);
        store.insert(value);
    }
    Ok(())
}
