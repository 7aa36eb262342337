//! What one policy finds in one stored object.

use std::cell::RefCell;

use plimsoll_kit::{Reply, sweep};
use plimsoll_simulator::{Decision, Evaluator, ModuleMetadata, Operation, Request, admit_by};
use serde::Serialize;
use serde_json::Value;

use crate::engine::{Instance, Lookups};
use crate::policies::Policy;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// It would be denied if it were created today.
    Violation,
    /// A sweep would change it.
    Sweep,
    /// It draws a warning, or would be edited if it were created today.
    Warning,
}

pub struct Finding<'a> {
    pub kind: Kind,
    pub policy: &'a str,
    pub decision: Decision,
}

/// A policy that keeps its instance, if its module offers an operation for a cluster that stands
/// still. The module then reads each list once, not once for each object in it.
pub struct Auditor<'a> {
    policy: &'a Policy,
    instance: RefCell<Option<Instance>>,
}

impl<'a> Auditor<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, instance: RefCell::default() }
    }

    fn operation(&self) -> Option<&str> {
        self.metadata().annotations.get("plimsoll/audit-operation").map(String::as_str)
    }

    pub fn examine(&self, create: &Request, lookups: &Lookups) -> Vec<Finding<'a>> {
        let policy = self.policy.name();
        let finding = |kind, decision| Finding { kind, policy, decision };
        let created = self.metadata().matches(create).then(|| admit_by([self], create.clone(), lookups));
        let is_notable = |decision: &Decision| !decision.warnings.is_empty() || decision.is_edited();
        match (created, self.sweep(create, lookups)) {
            (Some(created), swept) if created.denial.is_some() => {
                let swept = swept.filter(Decision::is_edited).map(|swept| finding(Kind::Sweep, swept));
                [finding(Kind::Violation, created)].into_iter().chain(swept).collect()
            }
            (_, Some(swept)) if swept.denial.is_some() => vec![finding(Kind::Violation, swept)],
            (_, Some(swept)) if swept.is_edited() => vec![finding(Kind::Sweep, swept)],
            (created, swept) => swept
                .into_iter()
                .chain(created)
                .find(is_notable)
                .map(|it| finding(Kind::Warning, it))
                .into_iter()
                .collect(),
        }
    }

    /// What a sweep would make of the object. Only Plimsoll's own mutating policies have sweeps.
    fn sweep(&self, create: &Request, lookups: &Lookups) -> Option<Decision> {
        let update = create.header_for(Operation::Update);
        if !self.metadata().mutating || self.operation().is_none() || !self.metadata().matches(&update) {
            return None;
        }
        let (stored, mut object) = (&create.object, create.object.clone());
        let annotations = &mut object["metadata"]["annotations"];
        if !annotations.is_object() {
            *annotations = Value::Null;
        }
        annotations[format!("{}{}", sweep::ANNOTATION_PREFIX, self.name())] = "audit".into();
        let mut decision = admit_by([self], Request { object, old_object: stored.clone(), ..update }, lookups);
        if decision.denial.is_none() {
            decision.compare_with(Some(without_empty_annotations(stored.clone())));
        }
        Some(decision)
    }
}

/// An API server never stores them, but a hand-written file may have them.
fn without_empty_annotations(mut object: Value) -> Value {
    if let Some(metadata) = object["metadata"].as_object_mut() {
        metadata.retain(|key, value| key != "annotations" || value.as_object().is_some_and(|map| !map.is_empty()));
    }
    object
}

impl Evaluator<Lookups> for Auditor<'_> {
    fn name(&self) -> &str {
        self.policy.name()
    }

    fn metadata(&self) -> &ModuleMetadata {
        self.policy.metadata()
    }

    fn settings(&self) -> &Value {
        self.policy.settings()
    }

    fn validate(&self, payload: &str, lookups: &Lookups) -> Reply {
        let kept = self.operation().and_then(|operation| {
            let mut instance = self.instance.take().or_else(|| self.policy.instantiate(lookups).ok())?;
            let reply = instance.call(operation, payload).ok()?;
            self.instance.replace(Some(instance));
            Some(reply)
        });
        // What an instance remembers can fill its memory, so a crash counts only in a fresh one.
        kept.unwrap_or_else(|| self.policy.validate(payload, lookups))
    }
}
