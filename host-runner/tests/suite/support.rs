//! Running the built modules, in process and through the command.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use plimsoll::engine::Lookups;
use plimsoll::input;
use plimsoll::policies::{Policies, Policy};
use plimsoll_kit::{Host, Query};
use plimsoll_simulator::{Decision, Request, Store, admit_by, errors};
use serde_json::{Value, json};

/// Long enough that a busy machine cannot fail a test.
const TIMEOUT: Duration = Duration::from_secs(120);

/// A built-in module with these settings; null for the defaults.
pub fn policy(name: &str, settings: Value) -> Policy {
    // An engine for each thread, as one has room for only so many instances.
    thread_local!(static POLICIES: Policies = Policies::load(TIMEOUT, &[] as &[&Path], None).unwrap());
    POLICIES.with(|policies| policies.named(name).unwrap().with_settings(settings).unwrap())
}

pub fn store(objects: impl IntoIterator<Item = Value>) -> Store {
    let mut store = Store::default();
    objects.into_iter().for_each(|object| store.insert(object));
    store
}

pub fn cluster(objects: impl IntoIterator<Item = Value>) -> Lookups {
    Arc::new(store(objects))
}

/// Runs one module on an AdmissionRequest, in a fresh instance.
pub fn judge(policy: &Policy, cluster: &Lookups, request: Value) -> Decision {
    admit_by([policy], Request::from_review(request).unwrap(), cluster)
}

pub fn create(object: &Value) -> Value {
    json!({ "operation": "CREATE", "object": object })
}

pub fn update(old: &Value, object: &Value) -> Value {
    json!({ "operation": "UPDATE", "oldObject": old, "object": object })
}

/// A cluster that notes each look-up, and can fail one.
pub struct Spy {
    cluster: Lookups,
    failing: Option<usize>,
    calls: Mutex<Vec<String>>,
}

impl Spy {
    /// `failing` counts look-ups from 0.
    pub fn new(cluster: Lookups, failing: Option<usize>) -> (Arc<Self>, Lookups) {
        let spy = Arc::new(Self { cluster, failing, calls: Mutex::default() });
        (spy.clone(), spy)
    }

    /// Each as operation and kind, such as `get_resource Secret`.
    pub fn calls(&self) -> Vec<String> {
        self.calls.lock().unwrap().clone()
    }
}

impl Host for Spy {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let mut calls = self.calls.lock().unwrap();
        calls.push(format!("{} {}", query.operation(), query.kind));
        if self.failing == Some(calls.len() - 1) {
            return Err(errors::failed("ApiError: etcd is down"));
        }
        self.cluster.look_up(query)
    }
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn testdata(path: &str) -> PathBuf {
    root().join("testdata").join(path)
}

/// A case of `testdata/cases`, ready to run.
pub struct Case {
    pub name: String,
    pub policy: Policy,
    pub objects: Vec<Value>,
    pub request: Value,
    pub expect: Value,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let mut cases = Vec::new();
        for file in input::files_in(&[testdata("cases")]).unwrap() {
            let read = input::read(&file, &mut |document| {
                let mut case = document.value;
                cases.push(Self {
                    name: case["name"].as_str().unwrap().to_owned(),
                    policy: policy(case["policy"].as_str().unwrap(), case["settings"].clone()),
                    objects: case["cluster"].as_array().cloned().unwrap_or_default(),
                    request: case["request"].take(),
                    expect: case["expect"].take(),
                });
                Ok(())
            });
            read.unwrap();
        }
        cases
    }

    pub fn cluster(&self) -> Lookups {
        cluster(self.objects.iter().cloned())
    }

    pub fn run(&self) -> Decision {
        judge(&self.policy, &self.cluster(), self.request.clone())
    }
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
