//! What one policy finds in one namespace.

use std::collections::BTreeSet;

use anyhow::{Error, Result};
use indicatif::ProgressBar;
use plimsoll_kit::{Reply, kinds};
use plimsoll_simulator::karmada::Unchecked;
use plimsoll_simulator::rehearsal::{QUOTA, lagging_works};
use plimsoll_simulator::{Decision, Denial, Evaluator, Lookups, Operation, Request, Store, Subject, Warning};
use serde_json::{Value, json};

use super::finding::{Finding, Kind, without_repeats};
use crate::kept::KeptPolicy;
use crate::parallel;
use crate::policies::Policy;

pub struct Auditor<'a, 's> {
    policy: &'a Policy,
    store: &'s Store,
    lookups: Lookups,
    namespace: &'s str,
}

/// One call of the module, or two.
enum Step<'a> {
    Examine(&'a Subject<'a>),
    Report(&'a Value),
}

impl<'a, 's> Auditor<'a, 's> {
    pub fn new(policy: &'a Policy, store: &'s Store, lookups: Lookups, namespace: &'s str) -> Self {
        Self { policy, store, lookups, namespace }
    }

    /// `has_works` says whether the store's Works are real.
    pub fn audit(&self, subjects: &[Subject], has_works: bool, progress: &ProgressBar) -> Result<Vec<Finding<'a>>> {
        let reports = self.policy.reports_on(QUOTA);
        // A report speaks for the Works, which are most of a fleet.
        let examined = subjects.iter().filter(|subject| !reports || subject.header.group_kind() != kinds::WORK);
        let mut steps: Vec<_> = examined.map(Step::Examine).collect();
        progress.inc((subjects.len() - steps.len()) as u64);
        if reports {
            steps.extend(self.store.of_kind(QUOTA, Some(self.namespace)).map(Step::Report));
        }
        let take = |kept: &KeptPolicy, step: &Step| match step {
            Step::Examine(subject) => self.examine(kept, subject).inspect(|_| progress.inc(1)),
            Step::Report(quota) => self.waiting(kept, quota),
        };
        let found = parallel::map_with(&steps, || KeptPolicy::new(self.policy), take);
        let findings = found.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let mut findings = without_repeats(findings);
        if reports && has_works {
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

    fn examine(&self, kept: &KeptPolicy, subject: &Subject) -> Result<Vec<Finding<'a>>> {
        let is_seen = self.policy.metadata().matches(&subject.header);
        let created = if is_seen { subject.created(kept, &self.lookups) } else { Ok(None) };
        let swept = if self.is_swept(subject) { subject.swept(kept, &self.lookups) } else { Ok(None) };
        let mut findings = Vec::new();
        for (decision, if_edited) in [(swept, Kind::Sweep), (created, Kind::Warning)] {
            let Some(decision) = decision.map_err(Error::msg)? else { continue };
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

    /// Only Plimsoll's own mutating policies have sweeps. Those of Works only label them. A kind that the user
    /// has added to the rules is taken to be swept.
    fn is_swept(&self, Subject { header, object, .. }: &Subject) -> bool {
        let (metadata, update) = (self.policy.metadata(), header.header_for(Operation::Update));
        metadata.mutating
            && self.policy.audit_operation().is_some()
            && header.group_kind() != kinds::WORK
            && metadata.matches(&update)
            && (self.policy.sweeps(header.group_kind()) || !self.policy.module.metadata.matches(&update))
            && !self.policy.module.deploy_spec.leaves_out(object)
    }

    /// What the policy's report on `quota` says is held back.
    fn waiting(&self, kept: &KeptPolicy, quota: &Value) -> Result<Vec<Finding<'a>>> {
        let denied = |object: &Value, code, message| {
            let mut decision = Unchecked::pass(creation_of(object)?);
            decision.denial = Some(Denial { policy: self.policy.name().to_owned(), code, message });
            anyhow::Ok(self.finding(Kind::Waiting, decision))
        };
        let report = match kept.report(quota, &self.lookups) {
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
