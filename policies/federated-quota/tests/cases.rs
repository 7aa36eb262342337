//! The cases of `testdata/cases/federated-quota`, and the properties of every policy.

use std::process::ExitCode;

use plimsoll_simulator::Decision;
use plimsoll_testing::{NativePolicy, Suite};

fn main() -> ExitCode {
    Suite::new(NativePolicy::new(env!("CARGO_MANIFEST_DIR"), federated_quota::admit)).failing_open(gives_no_room).run()
}

/// A binding that keeps its grant, and a write that only draws warnings, put no limit at stake.
fn gives_no_room(_usual: &Decision, unchecked: &Decision) -> bool {
    let is_said = unchecked.warning_texts().iter().any(|warning| warning.starts_with("Not checked"));
    let [old, new] = [&unchecked.request.old_object, &unchecked.request.object]
        .map(|object| &object["metadata"]["annotations"]["plimsoll/grant"]);
    is_said && old == new
}
