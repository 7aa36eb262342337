//! The cases of `testdata/cases/federated-quota`, and the properties of every policy.

use std::process::ExitCode;

use plimsoll_testing::{NativePolicy, Suite};

fn main() -> ExitCode {
    Suite::new(NativePolicy::new(env!("CARGO_MANIFEST_DIR"), federated_quota::admit)).run()
}
