//! The cases of `testdata/cases/promotion-defaults`, and the properties of every policy.

use std::process::ExitCode;

use plimsoll_testing::{Decision, NativePolicy, Spy, Suite};

fn main() -> ExitCode {
    Suite::new(NativePolicy::new(env!("CARGO_MANIFEST_DIR"), promotion_defaults::admit))
        .failing_open(errs_on_the_safe_side)
        .run()
}

/// In doubt a binding keeps its clusters, and a propagation policy passes with the cause as a warning.
fn errs_on_the_safe_side(_: &Decision, decision: &Decision) -> bool {
    match &*decision.request.kind.kind {
        "ResourceBinding" => decision.is_edited(),
        kind => kind.ends_with("PropagationPolicy") && Spy::is_cited_by(decision),
    }
}
