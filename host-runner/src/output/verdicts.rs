//! One line for each request, with the reasons and edits under it.

use std::io;

use anstyle::Style;
use plimsoll_kit::Reply;
use plimsoll_simulator::{Decision, Request};

use super::{BAD, CHANGED, Format, GOOD, HEADING, NOTABLE, Printer, QUIET, count, diff};
use crate::outcome::Outcome;

/// Prints decisions as they are made, and counts them.
pub struct Verdicts {
    pub printer: Printer,
    total: usize,
    denied: usize,
    edited: usize,
    warned: usize,
}

impl Verdicts {
    pub fn new(format: Format) -> Self {
        Self { printer: Printer::new(format), total: 0, denied: 0, edited: 0, warned: 0 }
    }

    pub fn print(&mut self, decision: &Decision) -> io::Result<()> {
        self.total += 1;
        self.denied += usize::from(decision.denial.is_some());
        self.edited += usize::from(decision.is_edited());
        self.warned += usize::from(!decision.warnings.is_empty());
        let printer = &mut self.printer;
        printer.progress(self.total, "judged");
        if printer.format == Format::Json {
            return printer.json(&decision.report());
        }
        let (style, verdict) = match &decision.denial {
            Some(denial) if denial.code == Reply::FAILED => (BAD, "error"),
            Some(_) => (BAD, "deny"),
            None if decision.is_edited() => (CHANGED, "edit"),
            None => (GOOD, "allow"),
        };
        let request = &decision.request;
        printer.line(format_args!(
            "{:>4}  {:<5}  {:<6}  {:<24}  {}",
            printer.paint(QUIET, &self.total.to_string()),
            printer.paint(style, verdict),
            request.operation.as_str(),
            printer.paint(Style::new(), &kind_column(request)),
            printer.paint(Style::new(), &name_column(request)),
        ))?;
        print_details(printer, 13, decision)
    }

    /// Prints the summary.
    pub fn finish(mut self, noun: &str) -> io::Result<Outcome> {
        if self.printer.format == Format::Text {
            let Self { total, denied, edited, warned, .. } = self;
            let notes = [(edited, "edited"), (warned, "with warnings")].into_iter().filter(|note| note.0 > 0);
            let notes: String = notes.map(|(number, what)| format!(", {number} {what}")).collect();
            let summary = format!("{}: {} allowed, {denied} denied{notes}", count(total, noun), total - denied);
            self.printer.line(format_args!("\n{}", self.printer.paint(HEADING, &summary)))?;
        }
        self.printer.flush()?;
        Ok(Outcome::refused_if(self.denied > 0))
    }
}

pub fn kind_column(request: &Request) -> String {
    match &*request.sub_resource {
        "" => request.kind.kind.clone(),
        part => format!("{}/{part}", request.resource.resource),
    }
}

pub fn name_column(request: &Request) -> String {
    if request.namespace.is_empty() { request.name.clone() } else { format!("{}/{}", request.namespace, request.name) }
}

/// The denial, the warnings and the diff.
pub fn print_details(printer: &mut Printer, indent: usize, decision: &Decision) -> io::Result<()> {
    if let Some(denial) = &decision.denial {
        printer.paragraph(indent, BAD, &format!("{}: ", denial.policy), &denial.message)?;
    }
    for warning in &decision.warnings {
        printer.paragraph(indent, NOTABLE, &format!("{}: warning: ", warning.policy), &warning.text)?;
    }
    decision.printable_edit().map_or(Ok(()), |(before, after)| diff::print(printer, indent, before, after))
}
