//! Printing an audit's findings.

use std::collections::BTreeMap;
use std::io;

use anstyle::Style;
use plimsoll_simulator::Report;
use serde::Serialize;

use super::auditor::{Finding, Kind};
use crate::output::verdicts::{kind_column, name_column, print_details};
use crate::output::{BAD, CHANGED, HEADING, NOTABLE, Printer, QUIET, count};

pub fn print_json(printer: &mut Printer, finding: &Finding) -> io::Result<()> {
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

pub fn print_text(printer: &mut Printer, findings: &[Finding], objects: usize, is_complete: bool) -> io::Result<()> {
    let mut rows = BTreeMap::<(&str, &str), [usize; 3]>::new();
    for finding in findings {
        rows.entry((finding.policy, &finding.decision.request.namespace)).or_default()[finding.kind as usize] += 1;
    }
    let [violations, sweeps, warnings] = [0, 1, 2].map(|kind| rows.values().map(|row| row[kind]).sum());
    let totals = [count(violations, "violation"), count(sweeps, "change") + " on a sweep", count(warnings, "warning")];
    let caveat = if is_complete { "" } else { " (incomplete: some kinds could not be listed)" };
    let heading = format!("{}: {}{caveat}", count(objects, "object"), totals.join(", "));
    printer.line(format_args!("{}", printer.paint(HEADING, &heading)))?;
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
