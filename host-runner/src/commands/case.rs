//! A case: a request, the cluster around it, and what is expected.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Error, Result, ensure};
use plimsoll_simulator::{Decision, Request, Store, admit_by, manifest, secrets};
use serde::Deserialize;
use serde_json::Value;

use crate::engine::{Crash, Lookups};
use crate::policies::Policies;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    name: String,
    policy: String,
    settings: Option<Value>,
    #[serde(default)]
    cluster: Value,
    request: Value,
    expect: Expectation,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Expectation {
    allowed: bool,
    code: Option<u16>,
    message: Option<Vec<Value>>,
    warning: Option<Vec<Value>>,
    absent: Option<Vec<Value>>,
    set: Option<BTreeMap<String, Value>>,
}

pub struct CaseResult {
    pub name: String,
    pub policy: String,
    pub decision: Decision,
    /// Empty if the case passed.
    pub problems: Vec<String>,
}

impl Case {
    /// Runs the named policy alone, whatever its rules. An error means that the case is malformed.
    pub fn run(self, policies: &Policies) -> Result<CaseResult> {
        let Self { name, policy, settings, cluster, request, expect } = self;
        let configured = settings.map(|settings| policies.named(&policy)?.with_settings(settings)).transpose()?;
        let evaluator = configured.as_ref().map_or_else(|| policies.named(&policy), Ok)?;
        let objects =
            serde_json::from_value::<Option<Vec<Value>>>(cluster).ok().context("cluster must be a list of objects")?;
        let mut store = Store::default();
        for object in objects.unwrap_or_default() {
            manifest::check_identity(&object).map_err(Error::msg).context("in cluster")?;
            store.insert(object);
        }
        for pointer in expect.set.iter().flat_map(BTreeMap::keys) {
            ensure!(
                pointer.starts_with('/'),
                "the keys of expect.set are JSON pointers, such as /spec/replicas, not {pointer}"
            );
        }
        let lookups: Lookups = Arc::new(store);
        let decision = admit_by([evaluator], Request::from_review(request).map_err(Error::msg)?, &lookups);
        let mut problems = expect.unmet_by_verdict(&decision);
        problems.extend(expect.unmet_by_object(&decision));
        Ok(CaseResult { name, policy, decision, problems })
    }
}

/// YAML makes a number of a bare `10`.
fn texts(values: &Option<Vec<Value>>) -> impl Iterator<Item = String> {
    values.iter().flatten().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

impl Expectation {
    fn unmet_by_verdict(&self, decision: &Decision) -> Vec<String> {
        let message = decision.denial.as_ref().map_or("", |denial| &denial.message);
        if Crash::caused(message) {
            return vec!["the module gave no verdict".to_owned()];
        }
        if self.allowed != decision.denial.is_none() {
            return vec![if self.allowed { "expected it to be allowed" } else { "expected a denial" }.to_owned()];
        }
        let is_warned = |text: &str| decision.warnings.iter().any(|warning| warning.text.contains(text));
        let code = decision.denial.as_ref().map(|denial| denial.code);
        let wrong_code =
            self.code.filter(|expected| Some(*expected) != code).map(|code| format!("expected code {code}"));
        let unsaid = texts(&self.message)
            .filter(|text| !message.contains(text))
            .map(|text| format!("the denial lacks \"{text}\""));
        let unwarned =
            texts(&self.warning).filter(|text| !is_warned(text)).map(|text| format!("no warning has \"{text}\""));
        let said = texts(&self.absent).filter(|text| message.contains(text) || is_warned(text));
        wrong_code
            .into_iter()
            .chain(unsaid)
            .chain(unwarned)
            .chain(said.map(|text| format!("\"{text}\" should be absent")))
            .collect()
    }

    fn unmet_by_object(&self, decision: &Decision) -> Vec<String> {
        let object = &decision.request.object;
        let Some(set) = self.set.as_ref().filter(|set| !set.is_empty()) else {
            return decision
                .is_edited()
                .then(|| "expected the object to be unchanged".to_owned())
                .into_iter()
                .collect();
        };
        let unmet = set.iter().filter_map(|(pointer, expected)| {
            let found = object.pointer(pointer);
            let shown = |value: Option<&Value>| value.map_or("absent".to_owned(), Value::to_string);
            let expected = Some(expected).filter(|value| !value.is_null());
            (found != expected).then(|| match secrets::holds_secret(object) {
                true => format!("{pointer} is not as expected"),
                false => format!("{pointer} is {}, expected {}", shown(found), shown(expected)),
            })
        });
        unmet.collect()
    }
}
