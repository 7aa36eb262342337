//! The Karmada set-up, installed in the steps of docs/install.md.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Map, Value, json};

use crate::Kubectl;
use crate::chart::{self, find};
use crate::pod::Pod;
use crate::process::{Outcome, Tether, attempt, eventually, free_port, in_checkout, optional_program, scratch};

/// Both releases. The one on the API server is uninstalled when this is dropped or the tests exit.
pub struct Installation {
    _uninstall: Tether,
    server: Option<Tether>,
    release: String,
    folder: PathBuf,
    host_objects: Vec<Value>,
}

impl Installation {
    /// Installs the policies that `values` turns on, from the modules in `dist/`. They run in the policy-server
    /// that `POLICY_SERVER` names, or else in `plimsoll serve`; either way with the chart's token.
    pub fn start(admin: &Kubectl, release: &str, mut values: Value) -> Self {
        let (admin, folder, port) = (admin.create_namespace("plimsoll"), scratch(release), free_port());
        for (name, policy) in values["policies"].as_object_mut().unwrap() {
            policy["module"] = json!(format!("file://{}", in_checkout("dist").join(format!("{name}.wasm")).display()));
        }
        let api_server = admin.call("config view --minify --output jsonpath={.clusters[0].cluster.server}").ok();
        values["karmada"] = json!({"apiServerURL": api_server, "serverURL": format!("https://127.0.0.1:{port}")});

        let uninstall = admin.command(&format!("helm uninstall {release}"));
        let _uninstall = Tether::defer(&uninstall, &folder.join("uninstall.log"));
        chart::install(&admin, release, "karmada-apiserver", &values);

        let mut host_objects = chart::render(release, "karmada-host", &values);
        for account in ["server", "sweep"] {
            let secret = || admin.get(&format!("secret/{release}-{account}"));
            host_objects.push(eventually(secret, |secret| secret["data"]["token"].is_string()));
        }
        let spec = &find(&host_objects, "Deployment", release)["spec"]["template"]["spec"];
        let pod = Pod::mount(spec, &host_objects, folder.join("server"));
        let server = match optional_program("POLICY_SERVER", "Kubewarden's engine; plimsoll serve stands in") {
            Some(program) => policy_server(&pod, program, port),
            None => plimsoll_serve(&pod, &values, port),
        };
        let server = Some(Tether::serve(&server, &folder.join("server.log"), port));

        values["karmada"]["caBundle"] = json!(fs::read_to_string(pod.path("/etc/plimsoll/tls/ca.crt")).unwrap());
        chart::install(&admin, release, "karmada-apiserver", &values);
        Self { _uninstall, server, release: release.to_owned(), folder, host_objects }
    }

    /// Kills the server, and leaves its webhooks.
    pub fn stop_server(&mut self) {
        self.server = None;
    }

    /// What the server has logged.
    pub fn server_log(&self) -> String {
        fs::read_to_string(self.folder.join("server.log")).unwrap()
    }

    /// Runs a policy's CronJob once. Tests run side by side, so each narrows it to its own namespace.
    pub fn try_sweep(&self, policy: &str, namespace: &str) -> Outcome {
        let job = &find(&self.host_objects, "CronJob", &format!("{}-sweep-{policy}", self.release))["spec"];
        let root = self.folder.join(format!("sweep-{namespace}"));
        let pod = Pod::mount(&job["jobTemplate"]["spec"]["template"]["spec"], &self.host_objects, root);
        attempt(pod.command(None).env("NAMESPACES", namespace), "")
    }

    /// The same, which must succeed. Returns the objects swept.
    #[track_caller]
    pub fn sweep(&self, policy: &str, namespace: &str) -> Vec<String> {
        let outcome = self.try_sweep(policy, namespace);
        assert!(outcome.succeeded, "the sweep failed: {}", outcome.stderr);
        outcome.stdout.lines().map(|line| line.trim_end_matches(" annotated").to_owned()).collect()
    }
}

fn policy_server(pod: &Pod, program: PathBuf, port: u16) -> Command {
    let mut server = pod.command(Some(program));
    server.env("KUBEWARDEN_BIND_ADDRESS", "127.0.0.1").env("KUBEWARDEN_PORT", port.to_string());
    server.env("KUBEWARDEN_READINESS_PROBE_PORT", free_port().to_string());
    server
}

fn plimsoll_serve(pod: &Pod, values: &Value, port: u16) -> Command {
    let policies = values["policies"].as_object().unwrap().iter();
    let settings: Map<_, _> =
        policies.filter_map(|(name, policy)| Some((name.clone(), policy.get("settings")?.clone()))).collect();
    fs::write(pod.path("settings.json"), json!(settings).to_string()).unwrap();
    let mut server = Command::new(in_checkout("dist/plimsoll"));
    server.args(["serve", "--listen", &format!("127.0.0.1:{port}")]);
    for (flag, file) in [
        ("--cert-file", "/etc/plimsoll/tls/tls.crt"),
        ("--key-file", "/etc/plimsoll/tls/tls.key"),
        ("--kubeconfig", "/etc/plimsoll/karmada/kubeconfig"),
        ("--settings", "settings.json"),
    ] {
        server.arg(flag).arg(pod.path(file));
    }
    server
}
