//! One line for each request, with the reasons and edits under it.

use std::io;

use anstyle::Style;
use anyhow::{Result, ensure};
use plimsoll_simulator::rehearsal::Held;
use plimsoll_simulator::{Decision, Denial, Request};
use serde_json::{Value, json};

use super::{BAD, CHANGED, Format, GOOD, HEADING, NOTABLE, Printer, QUIET, count, diff, github};
use crate::outcome::Outcome;
use crate::place::Place;

const INDENT: usize = 13;

/// What there is to say of a write besides its decision.
#[derive(Default)]
pub struct Remarks<'a> {
    pub place: Option<&'a Place>,
    /// What it leaves denied, cut or waiting on its way to the members.
    pub held: &'a [Held],
    /// What had to be assumed.
    pub notes: &'a [String],
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Allow,
    Edit,
    Wait,
    Deny,
    /// There is no verdict.
    Error,
}

impl Status {
    fn of(decision: &Decision, held: &[Held]) -> Self {
        match &decision.denial {
            Some(denial) if denial.is_failure() => Self::Error,
            Some(_) => Self::Deny,
            None if held.iter().any(Held::is_failure) => Self::Error,
            None if !held.is_empty() => Self::Wait,
            None if decision.is_edited_beyond_bookkeeping() => Self::Edit,
            None => Self::Allow,
        }
    }

    fn label(self) -> (Style, &'static str) {
        match self {
            Self::Allow => (GOOD, "allow"),
            Self::Edit => (CHANGED, "edit"),
            Self::Wait => (BAD, "wait"),
            Self::Deny => (BAD, "deny"),
            Self::Error => (BAD, "error"),
        }
    }
}

/// Prints decisions as they are made, and counts them.
pub struct Verdicts {
    pub printer: Printer,
    by_status: [usize; 5],
    unseen: usize,
    pub warned: usize,
}

impl Verdicts {
    pub fn new(format: Format) -> Self {
        Self::on(Printer::new(format))
    }

    pub fn on(printer: Printer) -> Self {
        Self { printer, by_status: [0; 5], unseen: 0, warned: 0 }
    }

    pub fn print(&mut self, decision: &Decision) -> io::Result<()> {
        self.print_with(decision, &Remarks::default())
    }

    pub fn print_with(&mut self, decision: &Decision, remarks: &Remarks) -> io::Result<()> {
        let status = Status::of(decision, remarks.held);
        self.by_status[status as usize] += 1;
        self.unseen += usize::from(decision.seen_by.is_empty());
        self.warned += usize::from(!decision.warnings.is_empty());
        let (number, printer) = (self.by_status.iter().sum(), &mut self.printer);
        printer.progress(number, "done");
        match printer.format {
            Format::Json => printer.json(&to_json(decision, remarks)),
            Format::Text => print_text(printer, number, status, decision, remarks),
            Format::Github => {
                print_text(printer, number, status, decision, remarks)?;
                annotate(printer, decision, remarks)
            }
        }
    }

    /// Prints the summary. It is an error if any write got no verdict.
    pub fn finish(mut self, noun: &str) -> Result<Outcome> {
        let [allowed, edited, waiting, denied, failed] = self.by_status;
        if self.printer.format != Format::Json {
            let total = count(self.by_status.iter().sum(), noun);
            let mut summary = format!("{total}: {} allowed, {denied} denied", allowed + edited);
            let notes = [
                (waiting, "left waiting"),
                (failed, "without a verdict"),
                (edited, "edited"),
                (self.warned, "with warnings"),
                (self.unseen, "seen by no policy"),
            ];
            summary.extend(notes.iter().filter(|note| note.0 > 0).map(|(number, what)| format!(", {number} {what}")));
            self.printer.line(format_args!("\n{}", self.printer.paint(HEADING, &summary)))?;
        }
        self.printer.flush()?;
        ensure!(failed == 0, "{} got no verdict", count(failed, noun));
        Ok(Outcome::refused_if(denied + waiting > 0))
    }
}

fn print_text(
    printer: &mut Printer,
    number: usize,
    status: Status,
    decision: &Decision,
    remarks: &Remarks,
) -> io::Result<()> {
    let ((style, label), request) = (status.label(), &decision.request);
    let seen_by = if decision.seen_by.is_empty() { "no policy".to_owned() } else { decision.seen_by.join(", ") };
    let origin = remarks.place.map(|place| format!("  {place} [{seen_by}]")).unwrap_or_default();
    printer.line(format_args!(
        "{:>4}  {:<5}  {:<6}  {:<24}  {}{}",
        printer.paint(QUIET, &number.to_string()),
        printer.paint(style, label),
        request.operation.as_str(),
        printer.paint(Style::new(), &kind_column(request)),
        printer.paint(Style::new(), &name_column(request)),
        printer.paint(QUIET, &origin),
    ))?;
    print_details(printer, INDENT, decision)?;
    for held in remarks.held.iter().filter(|held| !is_foretold(held, decision)) {
        printer.paragraph(INDENT, BAD, "", &held.to_string())?;
    }
    remarks.notes.iter().try_for_each(|note| printer.paragraph(INDENT, QUIET, "note: ", note))
}

/// Whether a warning has said the same already.
fn is_foretold(held: &Held, decision: &Decision) -> bool {
    let reason = held.hold.to_string();
    let first_sentence = reason.split(". ").next().unwrap_or_default();
    decision.warnings.iter().any(|warning| warning.text.starts_with(first_sentence))
}

fn annotate(printer: &mut Printer, decision: &Decision, remarks: &Remarks) -> io::Result<()> {
    let Some(Place { file, line }) = remarks.place else { return Ok(()) };
    let mut annotate = |level, title: &str, text: &str| github::annotate(printer, level, file, *line, title, text);
    decision.denial.iter().try_for_each(|denial| annotate("error", &denial.policy, &denial.message))?;
    remarks.held.iter().try_for_each(|held| annotate("error", "Left waiting", &held.to_string()))?;
    decision.warnings.iter().try_for_each(|warning| annotate("warning", &warning.policy, &warning.text))
}

fn to_json(decision: &Decision, remarks: &Remarks) -> Value {
    let mut line = report_of(decision);
    line["waiting"] = json!(Vec::from_iter(remarks.held.iter().filter(|held| !held.is_failure())));
    line["notes"] = json!(remarks.notes);
    line["source"] = json!(remarks.place.map(Place::to_string));
    line["seenBy"] = json!(decision.seen_by);
    if let Some(failed) = remarks.held.iter().find(|held| held.is_failure()) {
        (line["allowed"], line["error"]) = (Value::Null, failed.to_string().into());
    }
    line
}

/// The decision as JSON, in which a failure is no denial.
pub fn report_of(decision: &Decision) -> Value {
    let mut report = json!(decision.report());
    report["error"] = Value::Null;
    if let Some(denial @ Denial { policy, message, .. }) = &decision.denial
        && denial.is_failure()
    {
        report["error"] = format!("{policy}: {message}").into();
        ["allowed", "policy", "message"].into_iter().for_each(|key| report[key] = Value::Null);
    }
    report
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
    if !decision.is_edited_beyond_bookkeeping() {
        return Ok(());
    }
    decision.printable_edit().map_or(Ok(()), |(before, after)| diff::print(printer, indent, before, after))
}
