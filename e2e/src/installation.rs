//! The Karmada set-up on one API server, with the test in place of Helm and of the host cluster.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::chart::{self, find};
use crate::objects::secret;
use crate::pod::Pod;
use crate::process::{Outcome, ProcessGuard, attempt, free_port, run, scratch};
use crate::sweeper::Sweeper;
use crate::{Kubectl, image};

/// A release with one server. It is uninstalled when this is dropped or the tests exit.
pub struct Installation {
    _uninstall: ProcessGuard,
    server: Mutex<Option<ProcessGuard>>,
    server_command: (Command, u16),
    release: Rendered,
}

/// The objects of a release. The Secrets that its steps make are on the API server.
struct Rendered {
    admin: Kubectl,
    name: String,
    objects: Vec<Value>,
    folder: PathBuf,
}

impl Rendered {
    /// The pod of a Deployment or a Job, with its files in `folder`.
    fn pod(&self, kind: &str, name: &str, folder: &str) -> Pod {
        let find_source = |kind: &str, name: &str| {
            let rendered = self.objects.iter().find(|it| it["kind"] == kind && it["metadata"]["name"] == name);
            rendered.cloned().unwrap_or_else(|| self.admin.get(&format!("{kind}/{name}")))
        };
        let spec = &find(&self.objects, kind, name)["spec"]["template"]["spec"];
        Pod::mount(spec, &find_source, self.folder.join(folder)).unwrap()
    }

    fn step(&self, step: &str) -> Command {
        let mut command = self.pod("Job", &format!("{}-{step}", self.name), step).plimsoll();
        command.env("KUBECONFIG", &self.admin.kubeconfig);
        command
    }

    fn deployments(&self) -> Vec<Value> {
        self.objects.iter().filter(|object| object["kind"] == "Deployment").cloned().collect()
    }

    /// The step waits for the Deployments, so they are there for as long as it runs.
    fn activate(&self) {
        self.admin.apply(&self.deployments()).ok();
        let rolled_out = json!({"status": {
            "observedGeneration": i32::MAX, "replicas": 1, "updatedReplicas": 1, "readyReplicas": 1, "availableReplicas": 1,
        }});
        self.admin.patch(&format!("deployment/{}", self.name), rolled_out).with("--subresource=status").ok();
        run(&mut self.step("activate"));
        self.admin.call(&format!("delete deployments --selector app.kubernetes.io/instance={}", self.name)).ok();
    }
}

impl Installation {
    /// Installs the policies that `values` turns on, from `dist/plimsoll`. They run in the policy-server
    /// that `POLICY_SERVER` names, or else in `plimsoll serve`; either way with the chart's token.
    pub fn start(admin: &Kubectl, name: &str, mut values: Value) -> Self {
        let (admin, folder, port) = (admin.create_namespace("plimsoll"), scratch(name), free_port());
        values["registry"] = json!("registry.example/plimsoll");
        values["karmada"] = json!({"kubeconfigSecret": "admin"});
        values["server"]["url"] = json!(format!("https://127.0.0.1:{port}"));
        values["server"]["replicas"] = json!(1);
        let mut objects = chart::render(name, "karmada", &values);
        objects.push(secret("admin", "kubeconfig", &admin.flat_kubeconfig()));
        let release = Rendered { admin, name: name.to_owned(), objects, folder };

        let _uninstall = ProcessGuard::defer(&release.step("remove"), &release.folder.join("uninstall.log"));
        run(&mut release.step("prepare"));
        let server = image::server(&release.pod("Deployment", name, "server"), port);
        let installation = Self { _uninstall, server: Mutex::default(), server_command: (server, port), release };
        installation.restart_server();
        installation.release.activate();
        installation
    }

    /// Kills the server, and leaves its webhooks.
    pub fn stop_server(&self) {
        *self.server.lock().unwrap() = None;
    }

    /// Starts the server again.
    pub fn restart_server(&self) {
        let (command, port) = &self.server_command;
        self.stop_server();
        *self.server.lock().unwrap() =
            Some(ProcessGuard::serve(command, &self.release.folder.join("server.log"), *port));
    }

    /// The server's process id.
    pub fn server_pid(&self) -> u32 {
        self.server.lock().unwrap().as_ref().expect("the server is stopped").pid()
    }

    /// What the server has logged.
    pub fn server_log(&self) -> String {
        fs::read_to_string(self.release.folder.join("server.log")).unwrap()
    }

    /// Starts a replica of a policy's sweeper, under its own account.
    pub fn start_sweeper(&self, policy: &str) -> Sweeper {
        let port = free_port();
        let pod = self.sweeper_pod(policy, &format!("sweep-{policy}-{port}"));
        Sweeper::start(pod.plimsoll(), policy, self.release.folder.join(format!("sweep-{policy}-{port}.log")), port)
    }

    /// Starts every sweeper of the release, and waits until each leads and finds its policy enforcing.
    pub fn start_sweepers(&self) -> Vec<Sweeper> {
        let deployments = self.release.deployments();
        let labels = deployments.iter().map(|deployment| &deployment["spec"]["template"]["metadata"]["labels"]);
        let policies = labels.filter_map(|labels| labels["plimsoll/policy"].as_str());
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
        self.release.pod("Deployment", &format!("{}-sweep-{policy}", self.release.name), folder)
    }
}
