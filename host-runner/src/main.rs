//! The `plimsoll` command.

use std::process::ExitCode;

use clap::Parser;

// Most of a replay's own time goes to building and dropping JSON trees.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    plimsoll::Cli::parse().run()
}
