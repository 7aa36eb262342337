//! Running the built modules, in process and through the command.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use plimsoll::policies::{Policies, Policy};
use plimsoll_simulator::Evaluator;
use plimsoll_testing::{LoadedCase, read_cases};
use serde_json::Value;
use tempfile::NamedTempFile;

/// Long enough that a busy machine cannot fail a test.
const TIMEOUT: Duration = Duration::from_secs(120);

// An engine for each thread, as one has room for only so many instances.
thread_local!(static POLICIES: Policies = Policies::load(TIMEOUT, &[] as &[&Path], None).unwrap());

/// A built-in module with these settings; null for the defaults.
pub fn policy(name: &str, settings: Value) -> Policy {
    POLICIES.with(|policies| policies.named(name).unwrap().with_settings(settings).unwrap())
}

/// The cases of every built-in module.
pub fn cases() -> Vec<LoadedCase<Policy>> {
    let of = |module: &Policy| read_cases(module.name(), |settings| Ok(policy(module.name(), settings)));
    POLICIES.with(|policies| policies.all().iter().flat_map(of).collect())
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn testdata(path: &str) -> PathBuf {
    root().join("testdata").join(path)
}

/// What a run of the command left.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// The output of `--output json`.
    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs the command in the repository's root, with `input` as standard input.
pub fn plimsoll(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plimsoll"));
    command.args(args).current_dir(root()).env("NO_COLOR", "1");
    // No test may find the cluster of whoever runs it.
    command.env("KUBECONFIG", testdata("no-such-kubeconfig"));
    if !args.contains(&"--timeout") {
        command.args(["--timeout", &TIMEOUT.as_secs().to_string()]);
    }
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    // The command may stop reading at an error.
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// A file with this content, for as long as it is held, and its path.
pub fn file(content: &str) -> (NamedTempFile, String) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, content).unwrap();
    let path = file.path().to_str().unwrap().to_owned();
    (file, path)
}
