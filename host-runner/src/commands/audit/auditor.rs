//! What one policy finds in one namespace.

use std::collections::BTreeSet;

use anyhow::{Error, Result};
use plimsoll_kit::{Reply, kinds};
use plimsoll_simulator::karmada::Unchecked;
use plimsoll_simulator::naming::kind_of;
use plimsoll_simulator::rehearsal::{QUOTA, lagging_works};
use plimsoll_simulator::{Decision, Denial, Evaluator, Lookups, Operation, Request, Store, Warning, admit_by, sweep};
use serde_json::{Value, json};

use super::finding::{Finding, Kind, without_repeats};
use crate::kept::KeptPolicy;
use crate::policies::Policy;

pub struct Auditor<'a, 's> {
    policy: &'a Policy,
    kept: KeptPolicy<'a>,
    store: &'s Store,
    lookups: Lookups,
    namespace: &'s str,
}

impl<'a, 's> Auditor<'a, 's> {
    pub fn new(policy: &'a Policy, store: &'s Store, lookups: Lookups, namespace: &'s str) -> Self {
        Self { policy, kept: KeptPolicy::new(policy), store, lookups, namespace }
    }

    /// `has_works` says whether the store's Works are real.
    pub fn audit(&self, subjects: &[&Value], has_works: bool) -> Result<Vec<Finding<'a>>> {
        let (mut findings, reports) = (Vec::new(), self.policy.reports_on(QUOTA));
        // A report speaks for the Works, which are most of a fleet.
        for object in subjects.iter().filter(|object| !reports || kind_of(object) != kinds::WORK) {
            findings.extend(self.examine(object)?);
        }
        if !reports {
            return Ok(without_repeats(findings));
        }
        for quota in self.store.of_kind(QUOTA, Some(self.namespace)) {
            findings.extend(self.waiting(quota)?);
        }
        let mut findings = without_repeats(findings);
        if has_works {
            let waiting: BTreeSet<_> =
                findings.iter().filter(|it| it.kind == Kind::Waiting).map(Finding::template).collect();
            findings.extend(self.lagging()?.into_iter().filter(|lag| !waiting.contains(&lag.template())));
        }
        Ok(findings)
    }

    fn finding(&self, kind: Kind, decision: Decision) -> Finding<'a> {
        let kind = if decision.denial.as_ref().is_some_and(Denial::is_failure) { Kind::Error } else { kind };
        Finding {
            kind,
            policy: self.policy.name(),
            namespace: self.namespace.to_owned(),
            decision,
            affects: Vec::new(),
        }
    }

    fn examine(&self, object: &Value) -> Result<Vec<Finding<'a>>> {
        let header = Request::header_of(object);
        let created = self.policy.metadata().matches(&header).then(|| creation_of(object)).transpose()?;
        let created = created.map(|request| admit_by([&self.kept], request, &self.lookups));
        let swept = self.is_swept(&header).then(|| sweep(&[&self.kept], object, &self.lookups));
        let mut findings = Vec::new();
        for (decision, if_edited) in [(swept.transpose().map_err(Error::msg)?, Kind::Sweep), (created, Kind::Warning)] {
            let Some(decision) = decision else { continue };
            let kind = if decision.denial.is_some() {
                Kind::Violation
            } else if decision.is_edited_beyond_bookkeeping() {
                if_edited
            } else if !decision.warnings.is_empty() {
                Kind::Warning
            } else {
                continue;
            };
            findings.push(self.finding(kind, decision));
        }
        // What a new object would be told is the plainer account of a violation.
        findings.sort_by_key(|finding| {
            finding.kind == Kind::Violation && finding.decision.request.operation == Operation::Update
        });
        Ok(findings)
    }

    /// Only Plimsoll's own mutating policies have sweeps. Those of Works only label them.
    fn is_swept(&self, header: &Request) -> bool {
        let metadata = self.policy.metadata();
        metadata.mutating
            && self.kept.audit_operation().is_some()
            && header.group_kind() != kinds::WORK
            && metadata.matches(&header.header_for(Operation::Update))
    }

    /// What the policy's report on `quota` says is held back.
    fn waiting(&self, quota: &Value) -> Result<Vec<Finding<'a>>> {
        let denied = |object: &Value, code, message| {
            let mut decision = Unchecked::pass(creation_of(object)?);
            decision.denial = Some(Denial { policy: self.policy.name().to_owned(), code, message });
            anyhow::Ok(self.finding(Kind::Waiting, decision))
        };
        let report = match self.kept.report(quota, &self.lookups) {
            Ok(report) => report,
            Err(error) => return Ok(vec![denied(quota, Reply::FAILED, error.root_cause().to_string())?]),
        };
        let mut findings = Vec::new();
        for event in report.events {
            let object = &event.object;
            findings.push(denied(
                &named(&object.api_version, &object.kind, &object.namespace, &object.name),
                Reply::DENIED,
                event.message,
            )?);
        }
        Ok(findings)
    }

    fn lagging(&self) -> Result<Vec<Finding<'a>>> {
        let mut findings = Vec::new();
        for (binding, lags) in lagging_works(self.store, self.namespace).map_err(Error::msg)? {
            let mut decision = Unchecked::pass(creation_of(binding)?);
            decision
                .warnings
                .extend(lags.into_iter().map(|text| Warning { policy: self.policy.name().to_owned(), text }));
            findings.push(self.finding(Kind::Warning, decision));
        }
        Ok(findings)
    }
}

fn creation_of(object: &Value) -> Result<Request> {
    Request::write(object.clone(), None).map_err(Error::msg)
}

fn named(api_version: &str, kind: &str, namespace: &str, name: &str) -> Value {
    json!({ "apiVersion": api_version, "kind": kind, "metadata": { "namespace": namespace, "name": name } })
}
