//! What the quota adds to a binding update on a running Karmada, installed by the chart and with its
//! sweeper, beside Karmada's own webhook.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, thread};

use plimsoll_e2e::process::{eventually, free_port, optional_program, run};
use plimsoll_e2e::{Installation, Kubectl, certify_loopback};
use serde_json::{Value, json};

use crate::fleet;
use crate::http::Connection;
use crate::measure::{Running, file, interleaved, shown, time};
use crate::policy_server::PolicyServer;

const LABEL: &str = "plimsoll-bench";
const CLIENTS: usize = 10;
/// Lets Karmada finish with one write before the next is timed.
const PAUSE: Duration = Duration::from_millis(100);
const BURST: Duration = Duration::from_secs(5);
/// Each namespace's first workload has replicas of this many cpu, so that a few of them fill a quota.
const LARGE_CPU: u32 = 10_000;

/// One side of the comparison, with a namespace of its own.
struct Arm {
    name: &'static str,
    namespace: String,
    workloads: usize,
    replicas: u32,
}

pub fn binding_updates() {
    let Some(kubeconfig) = optional_program("KARMADA_KUBECONFIG", "this benchmark") else { return };
    let (kubectl, port) = (Kubectl::new(&kubeconfig), free_port());
    let _proxy = Running::start(&mut kubectl.command(&format!("kubectl proxy --address 127.0.0.1 --port {port}")));
    let baseline = start_baseline(&kubectl, &kubeconfig);
    let names = ["none", "karmada", "plimsoll"].into_iter().chain(baseline.is_some().then_some("baseline"));
    let mut arms: Vec<_> = names.map(|name| Arm::new(name, &kubectl)).collect();
    let others: Vec<_> = arms.iter().filter(|arm| arm.name != "plimsoll").map(|arm| &arm.namespace).collect();
    let values = json!({ "policies": { "federated-quota": { "mode": "protect" } }, "excludedNamespaces": others });
    let installation = Installation::start(&kubectl, LABEL, values);
    let _sweepers = installation.start_sweepers();

    let mut api = Connection::to(port);
    for workloads in [10, 100, 1000] {
        arms.iter_mut().for_each(|arm| arm.fill(workloads, &kubectl, &mut api));
        let times = interleaved(101, arms.len(), |arm| arms[arm].grow(&mut api));
        let ratio = (times[2] - times[0]) / (times[1] - times[0]);
        println!("{workloads:4} workloads, with room: {}; Plimsoll adds {ratio:.2} x Karmada's", listed(&arms, &times));
        let limited = &mut arms[1..];
        let times = interleaved(21, limited.len(), |arm| limited[arm].overfill(&mut api));
        println!("{workloads:4} workloads, denied: {}", listed(limited, &times));
        let times = interleaved(9, limited.len(), |arm| limited[arm].nearly_fill(&mut api));
        println!("{workloads:4} workloads, nearly full: {}", listed(limited, &times));
    }
    for arm in &arms {
        arm.await_rest(&kubectl);
        let (rate, failures) = arm.burst(port);
        println!("{CLIENTS} clients, {}: {rate:.0} writes a second, {failures} failures", arm.name);
    }
    kubectl.call(&format!("delete namespaces,validatingwebhookconfigurations --wait=false --selector {LABEL}")).ok();
}

fn listed(arms: &[Arm], times: &[f64]) -> String {
    arms.iter().zip(times).map(|(arm, time)| format!("{} {}", arm.name, shown(*time))).collect::<Vec<_>>().join(", ")
}

impl Arm {
    fn new(name: &'static str, kubectl: &Kubectl) -> Self {
        let opt_out = env::var("KARMADA_OPT_OUT_LABEL")
            .expect("KARMADA_OPT_OUT_LABEL must name the label that Karmada's webhook skips");
        let namespace = format!("bench-{name}-{}", std::process::id());
        let labels = if name == "karmada" { json!({ LABEL: name }) } else { json!({ LABEL: name, opt_out: "true" }) };
        let metadata = json!({ "name": namespace, "labels": labels });
        kubectl.apply(&[json!({ "apiVersion": "v1", "kind": "Namespace", "metadata": metadata })]).ok();
        kubectl.within(&namespace).apply(&[fleet::quota(&namespace)]).ok();
        Self { name, namespace, workloads: 0, replicas: 2 }
    }

    fn fill(&mut self, workloads: usize, kubectl: &Kubectl, api: &mut Connection) {
        let namespace = &self.namespace;
        for index in self.workloads..workloads {
            let (template, binding) = workload(namespace, index);
            // Only Plimsoll reads templates. Without one Karmada makes no Work, which spares it many minutes.
            if self.name == "plimsoll" || index <= CLIENTS {
                api.call("POST", &format!("/apis/apps/v1/namespaces/{namespace}/deployments"), &template.to_string());
            }
            api.call("POST", &self.bindings(), &binding.to_string());
        }
        self.workloads = workloads;
        assert!(self.place(api, 0, 2));
        // Karmada counts the bindings again when their quota changes.
        let limit = json!({ "spec": { "overall": { "memory": format!("{workloads}Pi") } } });
        kubectl.within(namespace).patch("federatedresourcequota quota", limit).ok();
        self.await_rest(kubectl);
    }

    /// Waits until nothing has written its bindings for a while.
    fn await_rest(&self, kubectl: &Kubectl) {
        let team = kubectl.within(&self.namespace);
        let versions = || team.call("get resourcebindings --output jsonpath={..metadata.resourceVersion}").ok();
        let mut seen = String::new();
        while std::mem::replace(&mut seen, versions()) != seen {
            thread::sleep(Duration::from_secs(5));
        }
        eventually(|| team.field("federatedresourcequota quota", "/status/overallUsed"), Value::is_object);
    }

    fn grow(&mut self, api: &mut Connection) -> f64 {
        self.replicas += 1;
        thread::sleep(PAUSE);
        time(|| assert!(self.place(api, 1, self.replicas)))
    }

    fn overfill(&self, api: &mut Connection) -> f64 {
        time(|| assert!(!self.place(api, 0, 1000)))
    }

    /// The last step to 98% of the quota.
    fn nearly_fill(&self, api: &mut Connection) -> f64 {
        assert!(self.place(api, 0, 97));
        // The sweeper's tally then has it, and so leaves no room to spare.
        thread::sleep(Duration::from_secs(1));
        time(|| assert!(self.place(api, 0, 98)))
    }

    /// The writes a second of clients that each grow a binding, and how many failed.
    fn burst(&self, port: u16) -> (f64, usize) {
        assert!(self.place(&mut Connection::to(port), 0, 2));
        thread::sleep(BURST);
        let client = |index| {
            let (mut api, started) = (Connection::to(port), Instant::now());
            let counts = (self.replicas + 1..).take_while(|_| started.elapsed() < BURST);
            counts.map(|replicas| self.place(&mut api, index, replicas)).collect::<Vec<_>>()
        };
        let passed: Vec<bool> = thread::scope(|scope| {
            let clients: Vec<_> = (1..=CLIENTS).map(|index| scope.spawn(move || client(index))).collect();
            clients.into_iter().flat_map(|client| client.join().unwrap()).collect()
        });
        let failures = passed.iter().filter(|passed| !**passed).count();
        ((passed.len() - failures) as f64 / BURST.as_secs_f64(), failures)
    }

    /// Writes what the scheduler would. Returns whether that passed.
    fn place(&self, api: &mut Connection, index: usize, replicas: u32) -> bool {
        let binding = format!("{}/{}-app{index}-deployment", self.bindings(), self.namespace);
        let patch = json!({ "spec": { "clusters": [{ "name": "member1", "replicas": replicas }] } });
        api.attempt("PATCH", &binding, &patch.to_string()).is_ok()
    }

    fn bindings(&self) -> String {
        format!("/apis/work.karmada.io/v1alpha2/namespaces/{}/resourcebindings", self.namespace)
    }
}

/// A template that the detector leaves alone, and a binding that no scheduler writes to and no
/// garbage collector takes for an orphan.
fn workload(namespace: &str, index: usize) -> (Value, Value) {
    let (mut template, mut binding) = (fleet::deployment(namespace, index), fleet::binding(namespace, index));
    template["metadata"] = json!({ "name": template["metadata"]["name"] });
    // Its members then make no pods, which would keep every core busy.
    template["spec"]["paused"] = json!(true);
    binding["spec"]["schedulerName"] = json!("none");
    binding["spec"]["clusters"] = json!([{ "name": "member1", "replicas": 2 }]);
    binding["metadata"]["resourceVersion"].take();
    binding["metadata"]["ownerReferences"][0]["apiVersion"] = json!("bench.example.com/v1");
    if index == 0 {
        let cpu = json!(LARGE_CPU.to_string());
        template["spec"]["template"]["spec"]["containers"][0]["resources"]["requests"]["cpu"] = cpu.clone();
        binding["spec"]["replicaRequirements"]["resourceRequest"]["cpu"] = cpu;
    }
    (template, binding)
}

/// Serves the validating module of version 0.2.0, if `BASELINE_MODULE` names it.
fn start_baseline(kubectl: &Kubectl, kubeconfig: &Path) -> Option<PolicyServer> {
    let module = optional_program("BASELINE_MODULE", "the comparison with an earlier version")?;
    let (certificate, key) = (file("tls.crt", ""), file("tls.key", ""));
    certify_loopback(&certificate, &key);
    let server = PolicyServer::start(&[("federated-quota".to_owned(), module)], |command| {
        command.env("KUBECONFIG", kubeconfig).arg("--cert-file").arg(&certificate).arg("--key-file").arg(&key)
    })?;
    drop(Connection::to(server.port));
    let url = format!("https://127.0.0.1:{}/validate/federated-quota", server.port);
    let ca_bundle = run(Command::new("base64").arg("-w0").arg(&certificate));
    let rule = json!({ "apiGroups": ["work.karmada.io"], "apiVersions": ["v1alpha2"], "resources": ["resourcebindings"], "operations": ["UPDATE"] });
    let webhook = json!({
        "name": "baseline.plimsoll.test", "admissionReviewVersions": ["v1"], "sideEffects": "None", "rules": [rule],
        "namespaceSelector": { "matchLabels": { LABEL: "baseline" } }, "clientConfig": { "url": url, "caBundle": ca_bundle },
    });
    let configuration = json!({
        "apiVersion": "admissionregistration.k8s.io/v1", "kind": "ValidatingWebhookConfiguration",
        "metadata": { "name": LABEL, "labels": { LABEL: "baseline" } }, "webhooks": [webhook],
    });
    kubectl.apply(&[configuration]).ok();
    Some(server)
}
