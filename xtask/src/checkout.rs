//! The checkout's files and programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// A file that `make build` leaves in `dist/`.
pub fn read_built(name: &str) -> Result<Vec<u8>> {
    fs::read(in_checkout("dist").join(name)).with_context(|| format!("cannot read dist/{name}: run `make build` first"))
}

/// What a command prints. It must succeed.
pub fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8(output.stdout)?)
}
