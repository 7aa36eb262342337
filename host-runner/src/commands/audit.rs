//! `plimsoll audit`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

use anstyle::Style;
use anyhow::{Error, Result};
use plimsoll_admission::{Decision, Evaluator, ModuleMetadata, Operation, Report, Request, admit_by};
use plimsoll_kit::{Query, Reply, sweep};
use serde::Serialize;
use serde_json::Value;

use super::Outcome;
use crate::cli::{ClusterArgs, Common, Format};
use crate::cluster::Cluster;
use crate::engine::{Instance, Lookups};
use crate::live::Live;
use crate::output::verdicts::{kind_column, name_column, print_details};
use crate::output::{BAD, CHANGED, HEADING, NOTABLE, Printer, QUIET, count};
use crate::policies::{Policies, Policy};

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    /// It would be denied if it were created today.
    Violation,
    /// A sweep would change it.
    Sweep,
    /// It draws a warning, or would be edited if it were created today.
    Warning,
}

struct Finding<'a> {
    kind: Kind,
    policy: &'a str,
    decision: Decision,
}

pub fn run(common: &Common, cluster: &ClusterArgs) -> Result<Outcome> {
    let cluster = cluster.open("")?;
    let policies = common.policies(cluster.live().is_some())?;
    if let Some(live) = cluster.live() {
        fetch_subjects(&cluster, live, &policies)?;
    }
    let subjects: Vec<_> = cluster.store().objects().collect();
    let lookups = cluster.lookups();
    let auditors: Vec<_> =
        policies.all().iter().map(|policy| Auditor { policy, instance: RefCell::default() }).collect();
    let mut printer = Printer::new(common.output);
    let mut findings = Vec::new();
    for (done, object) in subjects.iter().enumerate() {
        printer.progress(done, "objects audited");
        let create = Request::write(Value::clone(object), None).map_err(Error::msg)?;
        findings.extend(auditors.iter().flat_map(|auditor| auditor.examine(&create, &lookups)));
    }
    findings.sort_by(|a, b| (a.policy, &a.decision.request.namespace).cmp(&(b.policy, &b.decision.request.namespace)));
    match common.output {
        Format::Text => print_text(&mut printer, &findings, subjects.len())?,
        Format::Json => findings.iter().try_for_each(|finding| print_json(&mut printer, finding))?,
    }
    printer.flush()?;
    Ok(Outcome::refused_if(findings.iter().any(|finding| matches!(finding.kind, Kind::Violation))))
}

/// Copies the objects of every resource that a policy's rules name.
fn fetch_subjects(cluster: &Cluster, live: &Live, policies: &Policies) -> Result<()> {
    let mut resources = BTreeSet::new();
    for rule in policies.all().iter().flat_map(|policy| &policy.metadata().rules) {
        let (Some(version), plurals) = (rule.api_versions.last(), rule.resources.iter()) else { continue };
        for plural in plurals.filter(|plural| !plural.contains(['/', '*'])) {
            resources.extend(rule.api_groups.iter().map(|group| (group, version, plural)));
        }
    }
    for (group, version, plural) in resources {
        if let Some((api_version, kind)) = live.kind_of(group, version, plural)? {
            cluster.fetch(&Query::all(&api_version, &kind)).map_err(Error::msg)?;
        }
    }
    Ok(())
}

/// A policy that keeps its instance, if its module offers an operation for a cluster that stands
/// still. The module then reads each list once, not once for each object in it.
struct Auditor<'a> {
    policy: &'a Policy,
    instance: RefCell<Option<Instance>>,
}

impl<'a> Auditor<'a> {
    fn operation(&self) -> Option<&str> {
        self.metadata().annotations.get("plimsoll/audit-operation").map(String::as_str)
    }

    fn examine(&self, create: &Request, lookups: &Lookups) -> Vec<Finding<'a>> {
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
            let mut instance = self.instance.take().or_else(|| self.policy.module.instantiate(Some(lookups)).ok())?;
            let reply = instance.call(operation, payload).ok()?;
            self.instance.replace(Some(instance));
            Some(reply)
        });
        // What an instance remembers can fill its memory, so a crash counts only in a fresh one.
        kept.unwrap_or_else(|| self.policy.validate(payload, lookups))
    }
}

fn print_json(printer: &mut Printer, finding: &Finding) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Line<'a> {
        #[serde(flatten)]
        report: Report<'a>,
        finding: Kind,
        found_by: &'a str,
    }
    printer.json(&Line { report: finding.decision.report(), finding: finding.kind, found_by: finding.policy })
}

fn print_text(printer: &mut Printer, findings: &[Finding], objects: usize) -> io::Result<()> {
    let mut rows = BTreeMap::<(&str, &str), [usize; 3]>::new();
    for finding in findings {
        rows.entry((finding.policy, &finding.decision.request.namespace)).or_default()[finding.kind as usize] += 1;
    }
    let [violations, sweeps, warnings] = [0, 1, 2].map(|kind| rows.values().map(|row| row[kind]).sum());
    let totals = [count(violations, "violation"), count(sweeps, "change") + " on a sweep", count(warnings, "warning")];
    printer.line(format_args!(
        "{}",
        printer.paint(HEADING, &format!("{}: {}", count(objects, "object"), totals.join(", ")))
    ))?;
    if findings.is_empty() {
        return Ok(());
    }

    let policy_width = rows.keys().map(|key| key.0.len()).fold("POLICY".len(), usize::max);
    let namespace_width = rows.keys().map(|key| key.1.len()).fold("NAMESPACE".len(), usize::max);
    let header =
        format!("{:policy_width$}  {:namespace_width$}  VIOLATIONS  SWEEP CHANGES  WARNINGS", "POLICY", "NAMESPACE");
    printer.line(format_args!("\n{}", printer.paint(QUIET, &header)))?;
    for ((policy, namespace), [violations, sweeps, warnings]) in rows {
        let namespace = if namespace.is_empty() { "-" } else { namespace };
        let row = format!(
            "{policy:policy_width$}  {namespace:namespace_width$}  {violations:>10}  {sweeps:>13}  {warnings:>8}"
        );
        printer.line(format_args!("{}", printer.paint(Style::new(), &row)))?;
    }
    printer.line(format_args!(""))?;
    for Finding { kind, decision, .. } in findings {
        let (style, label) = match kind {
            Kind::Violation => (BAD, "violation"),
            Kind::Sweep => (CHANGED, "sweep"),
            Kind::Warning => (NOTABLE, "warning"),
        };
        let aside = if matches!(kind, Kind::Warning) && decision.is_edited() {
            "  (only if it were created today)"
        } else {
            ""
        };
        let subject = format!("{:<24}  {}{aside}", kind_column(&decision.request), name_column(&decision.request));
        printer.line(format_args!("{:<9}  {}", printer.paint(style, label), printer.paint(Style::new(), &subject)))?;
        print_details(printer, 11, decision)?;
    }
    Ok(())
}
