//! The cases of `testdata/cases/hpa-replicas`, and the properties of every policy.

use std::process::ExitCode;

use plimsoll_testing::{Decision, NativePolicy, Spy, Suite};

fn main() -> ExitCode {
    Suite::new(NativePolicy::new(env!("CARGO_MANIFEST_DIR"), hpa_replicas::admit)).failing_open(is_scale_to_zero).run()
}

/// A scale to 0 passes, and leaves the pause of retention to the next sweep.
fn is_scale_to_zero(usual: &Decision, decision: &Decision) -> bool {
    usual.request.object["metadata"]["annotations"]["plimsoll/retained"] == "paused"
        && decision.request.object["spec"]["replicas"] == 0
        && Spy::is_cited_by(decision)
}
