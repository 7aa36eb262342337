//! `plimsoll test`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anstyle::Style;
use anyhow::{Context, Error, Result, ensure};
use plimsoll_simulator::{Case, Decision, Lookups, Report, Request, admit_by};
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use crate::input::{self, Content, Document};
use crate::options::Common;
use crate::outcome::Outcome;
use crate::output::Format;
use crate::output::verdicts::print_details;
use crate::output::{BAD, GOOD, HEADING, Printer, QUIET, inert};
use crate::policies::Policies;

struct CaseResult {
    name: String,
    policy: String,
    decision: Decision,
    /// Empty if the case passed.
    problems: Vec<String>,
}

pub fn run(common: &Common, paths: &[PathBuf], junit: Option<&Path>) -> Result<Outcome> {
    let mut report = quick_junit::Report::new("plimsoll");
    let outcome = run_cases(common, paths, &mut report);
    let Some(file) = junit else { return outcome };
    // Written whatever happened, or a CI job would publish the results of its last run.
    if let Err(error) = &outcome {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(&*inert(&format!("{error:#}")));
        let mut suite = TestSuite::new("input");
        suite.add_test_case(TestCase::new("read the cases", status));
        report.add_test_suite(suite);
    }
    let written = fs::write(file, report.to_string()?).with_context(|| file.display().to_string());
    outcome.and_then(|outcome| written.map(|()| outcome))
}

fn run_cases(common: &Common, paths: &[PathBuf], report: &mut quick_junit::Report) -> Result<Outcome> {
    let policies = common.unchecked_policies(false)?;
    let mut printer = Printer::new(common.output);
    for file in input::files_in(paths, &[])? {
        let file_name = file.to_string_lossy();
        let mut suite = TestSuite::new(&*inert(&file_name));
        input::read(&file, &mut |Document { value, source }| {
            Content::Cases.expect(&value)?;
            let result = run_case(Case::from_value(value).map_err(Error::msg)?, &policies)?;
            printer.progress(report.tests + suite.tests, "cases run");
            print(&mut printer, &result, &format!("{file_name}:{}", source.line()))?;
            suite.add_test_case(junit_case(&result));
            Ok(())
        })?;
        report.add_test_suite(suite);
    }
    ensure!(report.tests > 0, "the files hold no case");
    if common.output != Format::Json {
        let summary = format!("{} passed, {} failed", report.tests - report.failures, report.failures);
        printer.line(format_args!("\n{}", printer.paint(HEADING, &summary)))?;
    }
    printer.flush()?;
    Ok(Outcome::refused_if(report.failures > 0))
}

/// Runs the named policy alone, whatever its rules.
fn run_case(case: Case, policies: &Policies) -> Result<CaseResult> {
    let lookups: Lookups = Arc::new(case.store());
    let policy = policies.named(&case.policy)?;
    let configured = case.settings.map(|settings| policy.with_settings(settings)).transpose()?;
    let request = Request::from_review(case.request).map_err(Error::msg)?;
    let decision = admit_by([configured.as_ref().unwrap_or(policy)], request, &lookups);
    Ok(CaseResult { name: case.name, policy: case.policy, problems: case.expect.unmet(&decision), decision })
}

fn print(printer: &mut Printer, result: &CaseResult, place: &str) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        #[serde(flatten)]
        report: Report<'a>,
        case: &'a str,
        passed: bool,
        problems: &'a [String],
    }
    let CaseResult { name, policy, decision, problems } = result;
    let passed = problems.is_empty();
    if printer.format == Format::Json {
        return printer.json(&Line { report: decision.report(), case: name, passed, problems });
    }
    let status = if passed { printer.paint(GOOD, "ok") } else { printer.paint(BAD, "FAIL") };
    printer.line(format_args!(
        "{status:<4}  {:<18}  {}",
        printer.paint(QUIET, policy),
        printer.paint(Style::new(), name)
    ))?;
    if passed {
        return Ok(());
    }
    problems.iter().try_for_each(|problem| printer.paragraph(6, HEADING, &format!("{place}: "), problem))?;
    print_details(printer, 6, decision)
}

fn junit_case(result: &CaseResult) -> TestCase {
    let mut status = TestCaseStatus::success();
    if !result.problems.is_empty() {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(&*inert(&result.problems.join("; ")));
        if let Some(denial) = &result.decision.denial {
            status.set_description(&*inert(&denial.message));
        }
    }
    let mut case = TestCase::new(&*inert(&result.name), status);
    case.set_classname(&*inert(&result.policy));
    case
}
