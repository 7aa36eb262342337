//! The cases of `testdata/cases` on the built modules. Each policy's own tests run them natively.

use plimsoll_testing::properties;

use crate::support::{cases, plimsoll};

#[test]
fn the_command_passes_every_case() {
    let run = plimsoll(&["test", "testdata/cases"], "");
    let failures: Vec<_> = run.stdout.lines().filter(|line| !line.starts_with("ok ")).collect();
    assert_eq!(run.status, 0, "{}\n{}", failures.join("\n"), run.stderr);
}

#[test]
fn no_module_warns_or_edits_beyond_what_its_cases_name() {
    for loaded in cases() {
        assert_eq!(loaded.check(), Ok(()), "{}", loaded.case.name);
    }
}

/// A module's JSON library is built with other features than a test's.
#[test]
fn edits_keep_unknown_fields_and_a_second_pass_changes_nothing() {
    properties::edits_are_exact_and_idempotent(&cases());
}

/// A module has a 32-bit `usize` and a small stack.
#[test]
fn no_request_or_stored_object_makes_a_module_crash() {
    properties::nothing_crashes(&cases());
}
