//! The Karmada set-up, installed in the steps of docs/install.md.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use serde_json::{Map, Value, json};

use crate::Kubectl;
use crate::chart::{self, find};
use crate::pod::Pod;
use crate::process::{Outcome, ProcessGuard, attempt, eventually, free_port, in_checkout, optional_program, scratch};
use crate::sweeper::Sweeper;

/// Both releases. The one on the API server is uninstalled when this is dropped or the tests exit.
pub struct Installation {
    _uninstall: ProcessGuard,
    server: Mutex<Option<ProcessGuard>>,
    server_command: (Command, u16),
    release: String,
    folder: PathBuf,
    host_objects: Vec<Value>,
}

impl Installation {
    /// Installs the policies that `values` turns on, from `dist/plimsoll`. They run in the policy-server
    /// that `POLICY_SERVER` names, or else in `plimsoll serve`; either way with the chart's token.
    pub fn start(admin: &Kubectl, release: &str, mut values: Value) -> Self {
        let (admin, folder, port) = (admin.create_namespace("plimsoll"), scratch(release), free_port());
        values["registry"] = json!("registry.example/plimsoll");
        let api_server = admin.call("config view --minify --output jsonpath={.clusters[0].cluster.server}").ok();
        values["karmada"] = json!({"apiServerURL": api_server, "serverURL": format!("https://127.0.0.1:{port}")});

        let uninstall = admin.command(&format!("helm uninstall {release}"));
        let _uninstall = ProcessGuard::defer(&uninstall, &folder.join("uninstall.log"));
        chart::install(&admin, release, "karmada-apiserver", &values);

        let mut host_objects = chart::render(release, "karmada-host", &values);
        let tokens = || admin.list(&format!("secrets --selector app.kubernetes.io/instance={release}"));
        let have_tokens = || tokens().iter().all(|secret| secret["data"]["token"].is_string());
        eventually(have_tokens, |have| *have);
        host_objects.extend(tokens());
        // A killed sweeper of an earlier run would hold its Lease for a while.
        let leases = chart::policies().into_iter().map(|policy| format!(" lease/{release}-sweep-{policy}"));
        admin.call(&format!("delete --ignore-not-found{}", String::from_iter(leases))).ok();
        let spec = &find(&host_objects, "Deployment", release)["spec"]["template"]["spec"];
        let pod = Pod::mount(spec, &host_objects, folder.join("server"));
        let server = match optional_program("POLICY_SERVER", "Kubewarden's engine; plimsoll serve stands in") {
            Some(program) => policy_server(&pod, program, port),
            None => plimsoll_serve(&pod, &values, port),
        };
        let server_command = (server, port);
        let server = Mutex::new(Some(ProcessGuard::serve(&server_command.0, &folder.join("server.log"), port)));

        values["karmada"]["caBundle"] = json!(fs::read_to_string(pod.path("/etc/plimsoll/tls/ca.crt")).unwrap());
        chart::install(&admin, release, "karmada-apiserver", &values);
        Self { _uninstall, server, server_command, release: release.to_owned(), folder, host_objects }
    }

    /// Kills the server, and leaves its webhooks.
    pub fn stop_server(&self) {
        *self.server.lock().unwrap() = None;
    }

    /// Starts the server again.
    pub fn restart_server(&self) {
        let (command, port) = &self.server_command;
        self.stop_server();
        *self.server.lock().unwrap() = Some(ProcessGuard::serve(command, &self.folder.join("server.log"), *port));
    }

    /// The server's process id.
    pub fn server_pid(&self) -> u32 {
        self.server.lock().unwrap().as_ref().expect("the server is stopped").pid()
    }

    /// What the server has logged.
    pub fn server_log(&self) -> String {
        fs::read_to_string(self.folder.join("server.log")).unwrap()
    }

    /// Starts a replica of a policy's sweeper, under its own account.
    pub fn start_sweeper(&self, policy: &str) -> Sweeper {
        let port = free_port();
        let pod = self.sweeper_pod(policy, &format!("sweep-{policy}-{port}"));
        Sweeper::start(pod.plimsoll(), policy, self.folder.join(format!("sweep-{policy}-{port}.log")), port)
    }

    /// Starts every sweeper of the release, and waits until each leads and finds its policy enforcing.
    pub fn start_sweepers(&self) -> Vec<Sweeper> {
        let deployments = self.host_objects.iter().map(|object| &object["spec"]["template"]["metadata"]["labels"]);
        let policies = deployments.filter_map(|labels| labels["plimsoll/policy"].as_str());
        let sweepers: Vec<_> = policies.map(|policy| self.start_sweeper(policy)).collect();
        sweepers.iter().for_each(Sweeper::await_ready);
        sweepers
    }

    /// Runs a policy's sweeper with `--once`. Tests run side by side, so each narrows it to its own namespace.
    pub fn try_sweep(&self, policy: &str, namespace: &str) -> Outcome {
        let pod = self.sweeper_pod(policy, &format!("sweep-{namespace}"));
        attempt(pod.plimsoll().args(["--once", "--namespace", namespace]), "")
    }

    /// The same, which must succeed. Returns the objects that it changed, such as `deployments.apps shop/web`.
    #[track_caller]
    pub fn sweep(&self, policy: &str, namespace: &str) -> Vec<String> {
        let outcome = self.try_sweep(policy, namespace);
        assert!(outcome.succeeded, "the sweep failed: {}", outcome.stderr);
        let prefix = format!("{policy}: swept ");
        outcome.stdout.lines().filter_map(|line| Some(line.strip_prefix(&prefix)?.to_owned())).collect()
    }

    fn sweeper_pod(&self, policy: &str, folder: &str) -> Pod {
        let deployment = find(&self.host_objects, "Deployment", &format!("{}-sweep-{policy}", self.release));
        Pod::mount(&deployment["spec"]["template"]["spec"], &self.host_objects, self.folder.join(folder))
    }
}

fn policy_server(pod: &Pod, program: PathBuf, port: u16) -> Command {
    let mut server = pod.command(&program);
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
