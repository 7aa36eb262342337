//! A scheduler and a kubelet, which run a cluster's pods as local processes.

use std::collections::HashMap;
use std::fs;
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Deserializer, Value, json};

use crate::network::Network;
use crate::objects::text;
use crate::pod::Pod;
use crate::process::{ProcessGuard, attempt, free_port, scratch};
use crate::{Kubectl, image};

const PERIOD: Duration = Duration::from_millis(500);

/// Runs the pods of some namespaces, until it is dropped.
pub struct Kubelet {
    /// The Services in front of those pods.
    pub network: Arc<Network>,
    folder: PathBuf,
    watch: Child,
    thread: Option<JoinHandle<()>>,
}

impl Kubelet {
    /// The pods' files and logs go to the scratch folder `name`.
    pub fn start(cluster: &Kubectl, namespaces: &[&str], name: &str) -> Self {
        let (network, folder) = (Network::new(cluster), scratch(name));
        let mut watch =
            cluster.command("kubectl get pods --all-namespaces --watch --output-watch-events --output json");
        let mut watch = watch.stdout(Stdio::piped()).spawn().unwrap();
        let events = Deserializer::from_reader(std::io::BufReader::new(watch.stdout.take().unwrap())).into_iter();
        let node = Node {
            cluster: cluster.clone(),
            namespaces: namespaces.iter().map(ToString::to_string).collect(),
            network: network.clone(),
            folder: folder.clone(),
        };
        let thread = thread::spawn(move || node.follow(events.map_while(Result::ok)));
        Self { network, folder, watch, thread: Some(thread) }
    }

    /// What all containers whose name begins with `container` have printed.
    pub fn log(&self, container: &str) -> String {
        let files = fs::read_dir(&self.folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let logs = files.filter(|name| name.starts_with(container) && name.ends_with(".log"));
        logs.map(|name| fs::read_to_string(self.folder.join(name)).unwrap()).collect()
    }
}

impl Drop for Kubelet {
    fn drop(&mut self) {
        self.watch.kill().ok();
        self.watch.wait().ok();
        self.thread.take().map(JoinHandle::join);
    }
}

struct Node {
    cluster: Kubectl,
    namespaces: Vec<String>,
    network: Arc<Network>,
    folder: PathBuf,
}

impl Node {
    fn follow(&self, events: impl Iterator<Item = Value>) {
        thread::scope(|scope| {
            // Dropping its sender tells a pod's thread to end it.
            let mut running = HashMap::new();
            for event in events {
                let (pod, metadata) = (event["object"].clone(), &event["object"]["metadata"]);
                let is_here = self.namespaces.iter().any(|namespace| metadata["namespace"] == *namespace);
                if !is_here || pod["spec"]["schedulerName"] != "default-scheduler" {
                    continue;
                }
                let uid = text(&metadata["uid"]).to_owned();
                if event["type"] == "DELETED" || metadata["deletionTimestamp"].is_string() {
                    running.remove(&uid);
                } else if event["type"] == "ADDED" {
                    let (sender, deleted) = mpsc::channel();
                    running.insert(uid, sender);
                    let cluster = self.cluster.within(text(&metadata["namespace"]));
                    scope.spawn(move || PodWorker { node: self, cluster, pod, deleted }.run());
                }
            }
        });
    }
}

struct PodWorker<'a> {
    node: &'a Node,
    cluster: Kubectl,
    pod: Value,
    deleted: Receiver<()>,
}

impl PodWorker<'_> {
    fn run(&self) {
        // Only a pod on a node is deleted gracefully.
        let target = json!({"kind": "Node", "name": "local"});
        let binding =
            json!({"apiVersion": "v1", "kind": "Binding", "metadata": {"name": self.name()}, "target": target});
        self.cluster.create(&[binding]).with("--validate=false").attempt();
        let Some(pod) = self.mount() else { return self.delete() };
        if self.pod["spec"]["restartPolicy"] == "Never" {
            // The API server deletes a finished pod by itself.
            self.run_once(&pod);
        } else {
            self.serve(&pod);
            self.delete();
        }
    }

    /// Waits for the pod's volumes and its account. None if it is deleted first.
    fn mount(&self) -> Option<Pod> {
        loop {
            let pod = self.try_mount();
            if pod.is_some() || !self.outlives_a_period() {
                return pod;
            }
        }
    }

    fn try_mount(&self) -> Option<Pod> {
        let (spec, find) = (&self.pod["spec"], |kind: &str, name: &str| self.cluster.get(&format!("{kind}/{name}")));
        let pod = Pod::mount(spec, &find, self.node.folder.join(text(&self.pod["metadata"]["uid"]))).ok()?;
        if spec["automountServiceAccountToken"] != false {
            let account = spec["serviceAccountName"].as_str().unwrap_or("default");
            fs::write(pod.kubeconfig(), self.cluster.kubeconfig_of(account)?).unwrap();
        }
        Some(pod)
    }

    fn run_once(&self, pod: &Pod) {
        let outcome = attempt(&mut pod.plimsoll(), "");
        fs::write(self.log(), outcome.stdout + &outcome.stderr).unwrap();
        self.set_status(json!({"phase": if outcome.succeeded { "Succeeded" } else { "Failed" }}));
    }

    fn serve(&self, pod: &Pod) {
        let port = free_port();
        let process = ProcessGuard::start(&image::server(pod, port), &self.log());
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            if !process.is_running() {
                let state = json!({"waiting": {"reason": "CrashLoopBackOff"}});
                let status = json!({"name": self.container()["name"], "image": pod.image(), "state": state});
                self.set_status(json!({"containerStatuses": [status]}));
                return self.await_deletion();
            } else if !self.outlives_a_period() {
                return;
            }
        }
        self.node.network.add_endpoint(port, &self.pod);
        self.set_status(json!({"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}));
        self.await_deletion();
        self.node.network.remove_endpoint(port);
        let pause = self.container()["lifecycle"]["preStop"]["sleep"]["seconds"].as_u64();
        thread::sleep(Duration::from_secs(pause.unwrap_or_default()));
    }

    fn outlives_a_period(&self) -> bool {
        self.deleted.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout)
    }

    fn await_deletion(&self) {
        self.deleted.recv().ok();
    }

    fn set_status(&self, status: Value) {
        let pod = format!("pod/{}", self.name());
        self.cluster.patch(&pod, json!({"status": status})).with("--subresource=status").attempt();
    }

    fn delete(&self) {
        self.cluster.call(&format!("delete pod/{} --force --wait=false", self.name())).attempt();
    }

    fn log(&self) -> PathBuf {
        let uid = text(&self.pod["metadata"]["uid"]);
        self.node.folder.join(format!("{}-{uid}.log", text(&self.container()["name"])))
    }

    fn name(&self) -> &str {
        text(&self.pod["metadata"]["name"])
    }

    fn container(&self) -> &Value {
        &self.pod["spec"]["containers"][0]
    }
}
