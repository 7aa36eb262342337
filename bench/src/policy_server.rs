//! Starting Kubewarden's own programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use plimsoll_e2e::process::{free_port, in_checkout, optional_program, run};
use serde_json::{Map, Value, json};

use crate::measure::{Running, file};

/// The name and metadata of each built-in policy.
pub fn policies() -> Vec<(String, Value)> {
    let listed = run(Command::new(in_checkout("dist/plimsoll")).args(["policies", "--output", "json"]));
    let parsed = listed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    parsed.map(|mut policy| (policy["name"].as_str().unwrap().to_owned(), policy["metadata"].take())).collect()
}

fn offline(command: &mut Command) -> &mut Command {
    // The empty file draws a warning, and a backtrace for that takes longer than all else in `kwctl run`.
    command.arg("--sigstore-trust-config").arg(file("trust.json", "{}")).env_remove("RUST_BACKTRACE")
}

pub fn kwctl(program: &Path, verb: &str, request: &Path, module: &Path) -> Command {
    let mut command = Command::new(program);
    offline(command.arg(verb)).arg("--request-path").arg(request).arg(module).env("NO_COLOR", "1");
    command
}

pub struct PolicyServer {
    pub process: Running,
    pub port: u16,
}

impl PolicyServer {
    /// `None` if `POLICY_SERVER` is not set.
    pub fn start(modules: &[(String, PathBuf)], configure: impl FnOnce(&mut Command) -> &mut Command) -> Option<Self> {
        let mut command = Command::new(optional_program("POLICY_SERVER", "this benchmark")?);
        let grants: Map<String, Value> = policies().into_iter().collect();
        let entry = |(name, module): &(String, PathBuf)| {
            let kinds = grants.get(name).map_or(json!([]), |metadata| metadata["contextAwareResources"].clone());
            let module = format!("file://{}", module.display());
            (
                name.clone(),
                json!({ "module": module, "allowedToMutate": true, "hostCapabilities": ["*"], "contextAwareResources": kinds }),
            )
        };
        let (config, port) = (modules.iter().map(entry).collect::<Value>(), free_port());
        offline(&mut command)
            .arg("--policies")
            .arg(file("policies.json", config.to_string()))
            .current_dir(file("trust.json", "{}").parent()?);
        command.args([
            "--addr",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            "--readiness-probe-port",
            &free_port().to_string(),
        ]);
        command.args(["--log-level", "warn", "--ignore-kubernetes-connection-failure"]).env("KUBECONFIG", "/dev/null");
        // As in the chart.
        command.env("TOKIO_WORKER_THREADS", "1");
        Some(Self { process: Running::start(configure(&mut command)), port })
    }
}
