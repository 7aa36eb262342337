//! A case: a request, the cluster around it, and what is expected.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use serde_json::Value;

use crate::bookkeeping::{self, child};
use crate::{Decision, Denial, Request, Store, kubectl, secrets};

/// One document of a file of cases.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// What the case shows.
    pub name: String,
    /// The policy that gets the request, whatever its rules.
    pub policy: String,
    /// `None` leaves the policy's settings as they are.
    pub settings: Option<Value>,
    /// The objects that look-ups find.
    #[serde(skip)]
    pub cluster: Vec<Value>,
    /// An AdmissionReview or an AdmissionRequest.
    pub request: Value,
    /// What must come of it.
    pub expect: Expectation,
}

/// What a case expects.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    /// Whether the request is allowed.
    pub allowed: bool,
    code: Option<u16>,
    message: Option<Vec<Value>>,
    warning: Option<Vec<Value>>,
    absent: Option<Vec<Value>>,
    set: Option<BTreeMap<String, Value>>,
}

impl Case {
    /// Reads a case, and refuses a malformed one.
    pub fn from_value(mut document: Value) -> Result<Self, String> {
        let fields = document.as_object_mut().ok_or("expected a case: a map with name, policy, request and expect")?;
        let cluster = fields.remove("cluster").unwrap_or_default();
        let case: Self = serde_json::from_value(document).map_err(|error| format!("not a valid case: {error}"))?;
        let cluster = match cluster {
            Value::Array(objects) => objects,
            Value::Null => Vec::new(),
            _ => return Err("cluster must be a list of objects".to_owned()),
        };
        cluster.iter().try_for_each(kubectl::check_identity).map_err(|error| format!("in cluster: {error}"))?;
        if let Some((pointer, _)) = case.expect.set().find(|(pointer, _)| !pointer.starts_with('/')) {
            return Err(format!("the keys of expect.set are JSON pointers, such as /spec/replicas, not {pointer}"));
        }
        Request::from_review(case.request.clone())?;
        Ok(Self { cluster, ..case })
    }

    /// The cluster, ready for look-ups.
    pub fn store(&self) -> Store {
        self.cluster.iter().cloned().collect()
    }
}

impl Expectation {
    /// What was expected and did not happen. The case passes if there is nothing.
    pub fn unmet(&self, decision: &Decision) -> Vec<String> {
        [self.unmet_by_verdict(decision), self.unmet_by_object(decision)].concat()
    }

    /// The warnings and edits that happened and are not named. Plimsoll's own cases fail on these too.
    pub fn unnamed(&self, decision: &Decision) -> Vec<String> {
        let is_named = |warning: &&str| texts(&self.warning).any(|text| warning.contains(&text));
        let warnings = decision.warning_texts().into_iter().filter(|warning| !is_named(warning));
        let warnings = warnings.map(|warning| format!("unnamed warning: {warning}"));
        let edits = self.edits(decision).into_iter().filter(|pointer| !self.names(pointer));
        let edits = edits.map(|pointer| {
            let value = decision.request.object.pointer(&pointer).unwrap_or(&Value::Null);
            format!("unnamed edit: {pointer}: {value}")
        });
        warnings.chain(edits).collect()
    }

    fn unmet_by_verdict(&self, decision: &Decision) -> Vec<String> {
        let denial = decision.denial.as_ref();
        if denial.is_some_and(Denial::is_crash) {
            return vec!["the module gave no verdict".to_owned()];
        }
        if self.allowed != denial.is_none() {
            return vec![if self.allowed { "expected it to be allowed" } else { "expected a denial" }.to_owned()];
        }
        let message = denial.map_or("", |denial| &denial.message);
        let is_warned = |text: &str| decision.warnings.iter().any(|warning| warning.text.contains(text));
        let mut problems = Vec::new();
        if let Some(code) = self.code
            && denial.is_none_or(|denial| denial.code != code)
        {
            problems.push(format!("expected code {code}"));
        }
        for text in texts(&self.message).filter(|text| !message.contains(text)) {
            problems.push(format!("the denial lacks \"{text}\""));
        }
        for text in texts(&self.warning).filter(|text| !is_warned(text)) {
            problems.push(format!("no warning has \"{text}\""));
        }
        for text in texts(&self.absent).filter(|text| message.contains(text) || is_warned(text)) {
            problems.push(format!("\"{text}\" should be absent"));
        }
        problems
    }

    fn unmet_by_object(&self, decision: &Decision) -> Vec<String> {
        if self.set().next().is_none() && !self.edits(decision).is_empty() {
            return vec!["expected the object to be unchanged".to_owned()];
        }
        let object = self.without_unnamed_bookkeeping(&decision.request.object);
        let shown = |value: Option<&Value>| value.map_or("absent".to_owned(), Value::to_string);
        let mut problems = Vec::new();
        for (pointer, expected) in self.set() {
            let (found, expected) = (object.pointer(pointer), Some(expected).filter(|value| !value.is_null()));
            if found == expected {
                continue;
            }
            problems.push(if secrets::holds_secret(&object) {
                format!("{pointer} is not as expected")
            } else {
                format!("{pointer} is {}, expected {}", shown(found), shown(expected))
            });
        }
        problems
    }

    /// The pointers of the values that changed.
    fn edits(&self, decision: &Decision) -> Vec<String> {
        let [sent, stored] =
            [decision.sent(), &decision.request.object].map(|object| self.without_unnamed_bookkeeping(object));
        differences("", Some(&sent), Some(&stored))
    }

    /// So that a stored case outlives a change in what the policies record.
    fn without_unnamed_bookkeeping(&self, object: &Value) -> Value {
        bookkeeping::without(object, |pointer| match self.expected_at(pointer) {
            // A map that is expected to be absent counts as absent when it holds nothing else.
            Some(Value::Null) => !matches!(pointer, "/metadata/labels" | "/metadata/annotations"),
            expected => expected.is_some(),
        })
    }

    fn expected_at(&self, pointer: &str) -> Option<&Value> {
        self.set().find_map(|(named, value)| value.pointer(pointer.strip_prefix(named)?))
    }

    /// Whether `set` has `pointer`, or one that leads to it.
    fn names(&self, pointer: &str) -> bool {
        let is_above =
            |named: &str| pointer.strip_prefix(named).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'));
        self.set().any(|(named, _)| is_above(named))
    }

    fn set(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.set.iter().flatten()
    }
}

/// YAML makes a number of a bare `10`.
fn texts(values: &Option<Vec<Value>>) -> impl Iterator<Item = String> {
    values.iter().flatten().map(|value| value.as_str().map_or_else(|| value.to_string(), str::to_owned))
}

/// The innermost pointers at which two values differ.
fn differences(pointer: &str, before: Option<&Value>, after: Option<&Value>) -> Vec<String> {
    if before == after {
        return Vec::new();
    }
    let keys = |value: &Value| match value {
        Value::Object(fields) => fields.keys().map(|key| child("", key)).collect(),
        Value::Array(items) => (0..items.len()).map(|index| format!("/{index}")).collect(),
        _ => Vec::new(),
    };
    let mut found = Vec::new();
    for key in before.into_iter().chain(after).flat_map(keys).collect::<BTreeSet<_>>() {
        let [before, after] = [before, after].map(|value| value?.pointer(&key));
        found.extend(differences(&format!("{pointer}{key}"), before, after));
    }
    if found.is_empty() { vec![pointer.to_owned()] } else { found }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::Warning;

    fn edited(metadata: Value, replicas: u8) -> Decision {
        let object = |metadata: Value, replicas: u8| json!({ "apiVersion": "apps/v1", "kind": "Deployment", "metadata": metadata, "spec": { "replicas": replicas } });
        let mut decision = Decision::new(Request::write(object(json!({}), 1), None).unwrap());
        decision.edit(object(metadata, replicas), [].into_iter());
        decision
    }

    fn expecting(set: Value) -> Expectation {
        serde_json::from_value(json!({ "allowed": true, "set": set })).unwrap()
    }

    #[test]
    fn bookkeeping_is_compared_only_where_it_is_named() {
        let decision = edited(json!({ "labels": { "plimsoll/a": "1" }, "annotations": { "plimsoll/b": "2" } }), 1);
        for (set, passes) in [
            (json!(null), true),
            (json!({ "/metadata/labels": null, "/metadata/annotations": {} }), true),
            (json!({ "/metadata/labels/plimsoll~1a": "1" }), true),
            (json!({ "/metadata/labels": { "plimsoll/a": "1" } }), true),
            (json!({ "/metadata/labels": { "plimsoll/a": "2" } }), false),
            (json!({ "/metadata/annotations/plimsoll~1b": null }), false),
        ] {
            let expect = expecting(set.clone());
            assert_eq!(expect.unmet(&decision).is_empty(), passes, "{set}");
            assert_eq!(expect.unnamed(&decision), [""; 0], "{set}");
        }
    }

    #[test]
    fn what_a_case_does_not_name_is_told_apart_from_what_it_misses() {
        let mut decision = edited(json!({ "labels": { "team": "shop" } }), 2);
        decision.warnings.push(Warning { policy: "any".to_owned(), text: "look out".to_owned() });
        let expect = expecting(json!({ "/spec/replicas": 2 }));
        assert_eq!(expect.unmet(&decision), [""; 0]);
        assert_eq!(
            expect.unnamed(&decision),
            ["unnamed warning: look out", "unnamed edit: /metadata/labels/team: \"shop\""]
        );
        assert_eq!(expecting(json!(null)).unmet(&decision), ["expected the object to be unchanged"]);
    }
}
