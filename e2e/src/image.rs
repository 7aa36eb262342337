//! The local programs that stand for the images of pods that serve.

use std::env;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Map, Value, json};

use crate::pod::Pod;
use crate::process::{free_port, in_checkout, optional_program};

/// The command of `pod`, which is to serve on `port` of loopback.
pub fn server(pod: &Pod, port: u16) -> Command {
    if pod.image().contains("/policy-server:") {
        match optional_program("POLICY_SERVER", "Kubewarden's engine; plimsoll serve stands in") {
            Some(program) => policy_server(pod, program, port),
            None => plimsoll_serve(pod, port),
        }
    } else if pod.image().contains("/controller:") {
        kubewarden_controller(pod, port)
    } else {
        let mut sweeper = pod.plimsoll();
        sweeper.env("PLIMSOLL_METRICS", format!("127.0.0.1:{port}"));
        sweeper
    }
}

fn policy_server(pod: &Pod, program: PathBuf, port: u16) -> Command {
    let mut server = pod.command(&program);
    server.env("KUBEWARDEN_BIND_ADDRESS", "127.0.0.1").env("KUBEWARDEN_PORT", port.to_string());
    server.env("KUBEWARDEN_READINESS_PROBE_PORT", free_port().to_string());
    server
}

/// It has no monitor mode.
fn plimsoll_serve(pod: &Pod, port: u16) -> Command {
    let policies = fs::read_to_string(pod.path("/etc/plimsoll/config/policies.yml")).unwrap();
    let policies: Map<String, Value> = serde_saphyr::from_str(&policies).unwrap();
    let settings = Map::from_iter(policies.into_iter().map(|(name, policy)| (name, policy["settings"].clone())));
    fs::write(pod.path("settings.json"), json!(settings).to_string()).unwrap();

    let karmada = Some(pod.path("/etc/plimsoll/karmada/kubeconfig")).filter(|file| file.exists());
    let mut server = Command::new(in_checkout("dist/plimsoll"));
    server.args(["serve", "--listen", &format!("127.0.0.1:{port}")]);
    server.arg("--cert-file").arg(pod.path("/etc/plimsoll/tls/tls.crt"));
    server.arg("--key-file").arg(pod.path("/etc/plimsoll/tls/tls.key"));
    server.arg("--settings").arg(pod.path("settings.json"));
    server.arg("--kubeconfig").arg(karmada.unwrap_or_else(|| pod.kubeconfig()));
    server
}

/// It has no flag for the address of its webhooks, and serves them on all.
fn kubewarden_controller(pod: &Pod, port: u16) -> Command {
    let mut controller = pod.command(&PathBuf::from(env::var_os("KUBEWARDEN_CONTROLLER").unwrap()));
    // The last of a flag counts. An election needs the files of a real pod.
    controller.args(["--leader-elect=false", "--health-probe-bind-address=0"]);
    controller.arg(format!("--webhook-server-port={port}"));
    controller
}
