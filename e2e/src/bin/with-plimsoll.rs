//! Installs Plimsoll on a running Karmada, runs a command, and uninstalls. `make e2e-karmada RUN=...` runs this.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode};
use std::{env, fs};

use plimsoll_e2e::process::in_checkout;
use plimsoll_e2e::{Installation, Kubectl};
use serde_json::{Value, json};

const RELEASE: &str = "plimsoll-e2e";

fn main() -> ExitCode {
    let mut words = env::args_os().skip(1);
    let (Some(kubeconfig), Some(program)) = (env::var_os("KARMADA_KUBECONFIG"), words.next()) else {
        eprintln!("usage: KARMADA_KUBECONFIG=FILE [VALUES=FILE] with-plimsoll PROGRAM [ARGUMENT]...");
        return ExitCode::from(2);
    };
    let installation = Installation::start(&Kubectl::new(kubeconfig), RELEASE, values());
    let _sweepers = installation.start_sweepers();
    eprintln!("Plimsoll is installed. Its logs are in {}", in_checkout("target/e2e").join(RELEASE).display());

    let status = Command::new(program).args(words).env("SERVER_PID", installation.server_pid().to_string()).status();
    let status = status.expect("cannot run the command");
    ExitCode::from(status.code().or(status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8)
}

fn values() -> Value {
    if let Some(file) = env::var_os("VALUES") {
        return serde_saphyr::from_str(&fs::read_to_string(file).expect("cannot read VALUES")).unwrap();
    }
    let protect = json!({"mode": "protect"});
    json!({"policies": {"federated-quota": protect, "hpa-replicas": protect, "promotion-defaults": protect}})
}
