//! Printing an audit's findings.

use std::collections::BTreeMap;
use std::io;

use anstyle::Style;
use serde_json::json;

use super::finding::{Finding, Kind};
use crate::output::table::{self, plain};
use crate::output::verdicts::{kind_column, name_column, print_details, report_of};
use crate::output::{BAD, CHANGED, HEADING, NOTABLE, Printer, QUIET, count};

/// How many of the workloads that a finding affects are named in text.
const NAMED: usize = 5;

pub fn print_json(printer: &mut Printer, finding: &Finding) -> io::Result<()> {
    let mut line = report_of(&finding.decision);
    line["namespace"] = json!(finding.namespace);
    line["finding"] = json!(finding.kind);
    line["foundBy"] = json!(finding.policy);
    line["affects"] =
        finding.affects.iter().map(|template| json!({ "kind": template.kind, "name": template.name })).collect();
    printer.json(&line)
}

pub fn print_text(printer: &mut Printer, findings: &[Finding], objects: usize, is_complete: bool) -> io::Result<()> {
    let mut rows = BTreeMap::<(&str, &str), [usize; 5]>::new();
    for finding in findings {
        rows.entry((finding.policy, &finding.namespace)).or_default()[finding.kind as usize] += 1;
    }
    let [errors, waiting, violations, sweeps, warnings] =
        [0, 1, 2, 3, 4].map(|kind| rows.values().map(|row| row[kind]).sum());
    let mut totals =
        vec![count(violations, "violation"), count(sweeps, "change") + " on a sweep", count(warnings, "warning")];
    totals.extend((waiting > 0).then(|| format!("{waiting} waiting")));
    totals.extend((errors > 0).then(|| format!("{errors} without a verdict")));
    let caveat = if is_complete { "" } else { " (incomplete: some kinds could not be listed)" };
    let heading = format!("{}: {}{caveat}", count(objects, "object"), totals.join(", "));
    printer.line(format_args!("{}", printer.paint(HEADING, &heading)))?;
    if findings.is_empty() {
        return Ok(());
    }

    let row = |((policy, namespace), [_, waiting, violations, sweeps, warnings]): ((&str, &str), [usize; 5])| {
        let names = [policy, if namespace.is_empty() { "-" } else { namespace }].map(plain);
        names.into_iter().chain([violations, waiting, sweeps, warnings].map(plain)).collect()
    };
    printer.line(format_args!(""))?;
    let header = ["POLICY", "NAMESPACE", "VIOLATIONS", "WAITING", "SWEEP CHANGES", "WARNINGS"];
    table::print(printer, 0, &header, rows.into_iter().map(row).collect())?;
    printer.line(format_args!(""))?;
    findings.iter().try_for_each(|finding| print_finding(printer, finding))
}

fn print_finding(printer: &mut Printer, Finding { kind, decision, affects, .. }: &Finding) -> io::Result<()> {
    let (style, label) = match kind {
        Kind::Error => (BAD, "error"),
        Kind::Waiting => (BAD, "waiting"),
        Kind::Violation => (BAD, "violation"),
        Kind::Sweep => (CHANGED, "sweep"),
        Kind::Warning => (NOTABLE, "warning"),
    };
    let is_hypothetical = *kind == Kind::Warning && decision.is_edited_beyond_bookkeeping();
    let aside = if is_hypothetical { "  (only if it were created today)" } else { "" };
    let subject = format!("{:<24}  {}{aside}", kind_column(&decision.request), name_column(&decision.request));
    printer.line(format_args!("{:<9}  {}", printer.paint(style, label), printer.paint(Style::new(), &subject)))?;
    print_details(printer, 11, decision)?;
    if affects.is_empty() {
        return Ok(());
    }
    let mut names: Vec<_> =
        affects.iter().take(NAMED).map(|template| format!("{} {}", template.kind, template.name)).collect();
    names.extend((affects.len() > NAMED).then(|| format!("and {} more", affects.len() - NAMED)));
    printer.paragraph(11, QUIET, "affects: ", &names.join(", "))
}
