//! What one check found, and printing that.

use std::fmt::Display;
use std::io;

use anstyle::Style;
use k8s_openapi::jiff::Timestamp;
use serde::Serialize;

use super::installation::Mode;
use crate::output::table::{self, plain};
use crate::output::{BAD, Format, GOOD, NOTABLE, Printer};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    Ok,
    Failed,
    Unknown,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    /// Such as `policy` or `sweeper`.
    pub check: &'static str,
    pub subject: String,
    /// In a word or two.
    pub state: &'static str,
    #[serde(rename = "result")]
    pub health: Health,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intended: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expires: Option<Timestamp>,
    /// The cause, and what to do.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

/// A check of one subject, which is yet to find something.
#[derive(Clone, Copy)]
pub struct Check<'a>(pub &'static str, pub &'a str);

impl Check<'_> {
    pub fn ok(self, state: &'static str) -> Finding {
        let Self(check, subject) = self;
        let (subject, detail) = (subject.to_owned(), String::new());
        Finding { check, subject, state, health: Health::Ok, intended: None, expires: None, detail }
    }

    pub fn failed(self, state: &'static str, detail: impl Display) -> Finding {
        Finding { health: Health::Failed, detail: format!("{detail:#}"), ..self.ok(state) }
    }

    pub fn unknown(self, cause: impl Display) -> Finding {
        Finding { health: Health::Unknown, detail: format!("{cause:#}"), ..self.ok("unknown") }
    }
}

impl Health {
    fn cell(self) -> (Style, &'static str) {
        match self {
            Self::Ok => (GOOD, "ok"),
            Self::Failed => (BAD, "FAILED"),
            Self::Unknown => (NOTABLE, "UNKNOWN"),
        }
    }
}

impl Finding {
    /// Whether it is about a policy that is in protect mode, or is meant to be.
    pub fn protects(&self) -> bool {
        self.intended == Some(Mode::Protect) || self.state == Mode::Protect.name()
    }

    /// Whether it is about a policy that is meant to be off or, where nothing records that, is off.
    pub fn is_off(&self) -> bool {
        self.intended.map_or(self.state, Mode::name) == Mode::Off.name()
    }

    fn row(&self) -> Vec<table::Cell> {
        let mut state = self.state.to_owned();
        if let Some(intended) = self.intended.filter(|intended| intended.name() != self.state) {
            state += &format!(" (intended: {})", intended.name());
        }
        if let Some(expires) = self.expires {
            state += &format!(" ({})", expires.strftime("ends %Y-%m-%d %H:%M UTC"));
        }
        let (style, result) = self.health.cell();
        vec![(style, result.to_owned()), plain(self.check), plain(&self.subject), plain(state)]
    }
}

pub fn print(findings: &[Finding], format: Format) -> io::Result<()> {
    let mut printer = Printer::new(format);
    if format == Format::Json {
        findings.iter().try_for_each(|finding| printer.json(finding))?;
        return printer.flush();
    }
    let rows = findings.iter().map(Finding::row).collect();
    table::print(&mut printer, 0, &["RESULT", "CHECK", "SUBJECT", "STATE"], rows)?;
    for Finding { check, subject, detail, .. } in findings.iter().filter(|finding| !finding.detail.is_empty()) {
        printer.line(format_args!(""))?;
        printer.paragraph(0, Style::new(), "", &format!("{check} {subject}: {detail}"))?;
    }
    printer.flush()
}
