//! A finding, and telling each problem once.

use std::collections::{BTreeMap, BTreeSet};

use plimsoll_kit::kinds;
use plimsoll_simulator::karmada::Template;
use plimsoll_simulator::naming::kind_of;
use plimsoll_simulator::rehearsal::QUOTA;
use plimsoll_simulator::{Decision, Denial};
use serde::Serialize;
use serde_json::Value;

/// The gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The policy gave no verdict.
    Error,
    /// Some of it is kept from the members.
    Waiting,
    /// It would be denied if it were created today.
    Violation,
    /// A sweep would change it.
    Sweep,
    /// It draws a warning, would be edited if it were created today, or its Works lag.
    Warning,
}

pub struct Finding<'a> {
    pub kind: Kind,
    pub policy: &'a str,
    /// Whose problem it is. For a Work, the namespace of its binding.
    pub namespace: String,
    pub decision: Decision,
    /// The workloads whose own findings only repeat this one.
    pub affects: Vec<Template>,
}

impl Finding<'_> {
    /// A binding and its Works stand for their template.
    pub fn template(&self) -> Template {
        template_of(&self.decision.request.object)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.decision.denial.iter().map(|denial| &*denial.message).chain(self.decision.warning_texts())
    }
}

fn template_of(object: &Value) -> Template {
    match kind_of(object) {
        kinds::BINDING => Template::of_binding(object),
        kinds::WORK if object["spec"]["workload"]["manifests"][0].is_object() => {
            Template::of(&object["spec"]["workload"]["manifests"][0])
        }
        _ => Template::of(object),
    }
}

/// Of one policy's findings in one namespace, those that say something new.
pub fn without_repeats(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by_key(|finding| finding.kind);
    let mut by_template = BTreeMap::new();
    for finding in findings {
        // What a sweep would do about a problem is worth knowing beside it.
        by_template.entry((finding.template(), finding.kind == Kind::Sweep)).or_insert(finding);
    }
    let swept: Vec<_> =
        by_template.keys().filter(|(_, is_sweep)| *is_sweep).map(|(template, _)| (template.clone(), false)).collect();
    for key in swept {
        if by_template.get(&key).is_some_and(|finding| finding.kind == Kind::Warning) {
            by_template.remove(&key);
        }
    }
    let is_exceeded_quota =
        |finding: &Finding| finding.kind == Kind::Warning && finding.decision.request.group_kind() == QUOTA;
    let (mut quotas, mut others): (Vec<_>, Vec<_>) = by_template.into_values().partition(is_exceeded_quota);
    others.retain(|finding| !quotas.iter_mut().any(|quota| absorb(quota, finding)));
    // A workload and its autoscaler are told the same thing.
    let mut told = BTreeSet::new();
    others.retain(|finding| {
        let is_only_told = finding.kind == Kind::Warning && !finding.decision.is_edited_beyond_bookkeeping();
        let text = finding.decision.warning_texts().concat();
        let Template { kind, name, .. } = finding.template();
        let names_its_object = text.contains(&format!("{kind} {name}"));
        !is_only_told || !names_its_object || told.insert(text)
    });
    quotas.into_iter().chain(others).collect()
}

/// In a namespace that is over its quota, nothing would fit if it were created today. That is the quota's one finding.
fn absorb(quota: &mut Finding, finding: &Finding) -> bool {
    let name = format!("quota {}/{} ", quota.namespace, quota.decision.request.name);
    if !matches!(finding.kind, Kind::Violation | Kind::Warning) || !finding.texts().any(|text| text.contains(&name)) {
        return false;
    }
    quota.affects.push(finding.template());
    if finding.kind == Kind::Violation && quota.kind == Kind::Warning {
        quota.kind = Kind::Violation;
        let message = quota.decision.warning_texts().join(" ");
        quota.decision.warnings.clear();
        quota.decision.denial = finding.decision.denial.clone().map(|denial| Denial { message, ..denial });
    }
    true
}
