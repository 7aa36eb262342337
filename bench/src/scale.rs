//! The quota in real policy-server, in large namespaces and large fleets.

use std::process::Command;
use std::{fs, thread};

use plimsoll_e2e::process::run;
use plimsoll_kit::kinds;
use plimsoll_simulator::{Request, Store};
use serde_json::{Value, json};

use crate::http::Connection;
use crate::measure::{high_water_mark, interleaved, module, shown, time};
use crate::policy_server::PolicyServer;
use crate::{fleet, stand_in, swept};

const QUOTA: &str = "federated-quota";
const CLIENTS: usize = 10;

pub fn large_namespaces() {
    for workloads in [10, 100, 1_000, 10_000] {
        let store = swept::teams(1, workloads, &[]);
        let Some(server) = start(&store, &[QUOTA]) else { return };
        let (mut connection, writes) = (Connection::to(server.port), Writes::of(&store, "team0"));
        let requests = [&writes.template, &writes.binding, &writes.placement, &writes.work];
        let times =
            interleaved(101, 4, |which| time(|| assert_eq!(code_of(&mut connection, QUOTA, requests[which]), 200)));
        let denial = interleaved(7, 1, |_| time(|| assert_eq!(code_of(&mut connection, QUOTA, &writes.too_many), 403)));
        let [template, binding, placement, work, denial] =
            [times[0], times[1], times[2], times[3], denial[0]].map(shown);
        println!(
            "{workloads:6} workloads: template {template}, binding {binding}, placement {placement}, Work {work}; a denial {denial}"
        );
    }
}

pub fn many_works() {
    let shared = [resizing_override()];
    for works in [1_000, 100_000] {
        let teams = swept::teams(works / 200, 100, &shared);
        time_after_start(&format!("{works:6} Works"), &teams);
    }
}

/// As in monitor mode, or before the first sweep.
pub fn unlabelled_works() {
    for works in [1_000, 10_000, 25_000] {
        let teams = (0..works / 200).flat_map(|team| fleet::namespace(&format!("team{team}"), 100).collect::<Vec<_>>());
        let store: Store = teams.collect();
        let Some(server) = start(&store, &[QUOTA]) else { return };
        let (mut connection, placement) = (Connection::to(server.port), Writes::of(&store, "team0").placement);
        let mut judge = |_| time(|| assert_eq!(code_of(&mut connection, QUOTA, &placement), 200));
        let (first, each) = (judge(0), interleaved(7, 1, judge)[0]);
        let memory = high_water_mark(&server.process.0).unwrap();
        println!("{works:6} Works: {} a request, {} for the first; {memory:.0} MB", shown(each), shown(first));
    }
}

/// hpa-replicas reads the autoscalers of all namespaces from one list.
pub fn many_autoscalers() {
    for count in [100, 1_000, 10_000] {
        let mut store = swept::teams(1, 1, &[]);
        let target = json!({ "apiVersion": "apps/v1", "kind": "Deployment", "name": "web" });
        for index in 0..count {
            let mut metadata = fleet::binding("other", 0)["metadata"].take();
            (metadata["namespace"], metadata["name"]) = (json!(format!("other{index}")), json!("web"));
            let spec = json!({ "maxReplicas": 9, "scaleTargetRef": target });
            store.insert(
                json!({ "apiVersion": "autoscaling/v2", "kind": kinds::HPA.kind, "metadata": metadata, "spec": spec }),
            );
        }
        let Some(server) = start(&store, &["hpa-replicas"]) else { return };
        let (mut connection, template) = (Connection::to(server.port), Writes::of(&store, "team0").template);
        let each =
            interleaved(21, 1, |_| time(|| assert_eq!(code_of(&mut connection, "hpa-replicas", &template), 200)));
        println!("{count:6} HPAs in other namespaces: {} for a change of replicas", shown(each[0]));
    }
}

pub fn many_namespaces() {
    let names: Vec<_> = (0..2_000).map(|team| format!("team{team}")).collect();
    let store = swept::teams(names.len(), 2, &[]);
    let Some(server) = start(&store, &[QUOTA, "hpa-replicas"]) else { return };
    let pid = server.process.0.id().to_string();
    run(Command::new("prlimit").args(["--nofile=1024", "--pid", &pid]));
    let write_to = |names: &[String]| {
        let (mut connection, mut failures) = (Connection::to(server.port), 0);
        for name in names {
            let Writes { template, binding, placement, work, too_many } = Writes::of(&store, name);
            failures += usize::from(code_of(&mut connection, "hpa-replicas", &template) != 200);
            for (request, code) in [(template, 200), (binding, 200), (placement, 200), (work, 200), (too_many, 403)] {
                failures += usize::from(code_of(&mut connection, QUOTA, &request) != code);
            }
        }
        failures
    };
    let failures: usize = thread::scope(|scope| {
        let clients: Vec<_> =
            names.chunks(names.len() / CLIENTS).map(|names| scope.spawn(|| write_to(names))).collect();
        clients.into_iter().map(|client| client.join().unwrap()).sum()
    });
    let files = fs::read_dir(format!("/proc/{pid}/fd")).unwrap().count();
    let memory = high_water_mark(&server.process.0).unwrap();
    println!("{} namespaces, 6 requests each: {failures} failures, {files} open files, {memory:.0} MB", names.len());
}

/// Times a burst of first requests, each in a namespace of its own where there are enough, and then single ones.
fn time_after_start(what: &str, store: &Store) {
    let Some(server) = start(store, &[QUOTA]) else { return };
    let mut clients: Vec<_> = (0..CLIENTS)
        .map(|client| (Connection::to(server.port), Writes::of(store, &format!("team{}", client % 5))))
        .collect();
    let write = |(connection, writes): &mut (Connection, Writes)| {
        for request in [&writes.template, &writes.binding, &writes.placement, &writes.work] {
            assert_eq!(code_of(connection, QUOTA, request), 200);
        }
    };
    let burst =
        time(|| thread::scope(|scope| clients.iter_mut().for_each(|client| drop(scope.spawn(|| write(client))))));
    let each = interleaved(101, 1, |_| time(|| write(&mut clients[0])))[0];
    let memory = high_water_mark(&server.process.0).unwrap();
    println!(
        "{what}: {} for a scale-up's four writes, {} for the first {CLIENTS} at once; {memory:.0} MB",
        shown(each),
        shown(burst)
    );
}

fn start(store: &Store, policies: &[&str]) -> Option<PolicyServer> {
    let modules: Vec<_> = policies.iter().map(|&policy| (policy.to_owned(), module(policy))).collect();
    PolicyServer::start(&modules, |command| {
        command.env("KUBECONFIG", stand_in::serve(store.clone())).args(["--policy-timeout", "30", "--workers", "8"])
    })
}

/// The writes that scale a namespace's first workload up, as AdmissionReviews.
struct Writes {
    template: String,
    /// The detector's, for the new version of the template.
    binding: String,
    placement: String,
    work: String,
    /// A placement that does not fit.
    too_many: String,
}

impl Writes {
    fn of(store: &Store, namespace: &str) -> Self {
        let name = format!("{namespace}-app0");
        let template = store.find(kinds::DEPLOYMENT, namespace, &name).unwrap();
        let binding = store.find(kinds::BINDING, namespace, &format!("{name}-deployment")).unwrap();
        let [work, _] = fleet::works(namespace, 0);
        let replicas = "/spec/workload/manifests/0/spec/replicas";
        Self {
            template: review(template, &with(template, "/spec/replicas", json!(9))),
            binding: review(binding, &with(binding, "/spec/resource/resourceVersion", json!("next"))),
            placement: review(binding, &with(binding, "/spec/clusters/0/replicas", json!(9))),
            work: review(&with(&work, replicas, json!(1)), &with(&work, replicas, json!(2))),
            too_many: review(binding, &with(binding, "/spec/clusters/0/replicas", json!(9_000_000))),
        }
    }
}

fn with(object: &Value, pointer: &str, value: Value) -> Value {
    let mut changed = object.clone();
    *changed.pointer_mut(pointer).unwrap() = value;
    changed
}

fn review(old: &Value, new: &Value) -> String {
    let mut request = json!(Request::write(new.clone(), Some(old.clone())).unwrap());
    (request["uid"], request["userInfo"]) = (json!("1"), json!({}));
    json!({ "apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request }).to_string()
}

/// 200 if the request passes with no failed look-up, 403 for a denial, and 500 for a failure.
fn code_of(connection: &mut Connection, policy: &str, review: &str) -> u64 {
    let answer = connection.call("POST", &format!("/validate/{policy}"), review);
    let response = &serde_json::from_str::<Value>(&answer).unwrap()["response"];
    match response["status"]["code"].as_u64() {
        _ if answer.contains("Not checked") => 500,
        _ if response["allowed"] == true => 200,
        code => code.unwrap_or(500),
    }
}

fn resizing_override() -> Value {
    let path = "/spec/template/spec/containers/0/resources/requests/cpu";
    let rule = json!({ "overriders": { "plaintext": [{ "operator": "replace", "path": path, "value": "600m" }] } });
    json!({
        "apiVersion": "policy.karmada.io/v1alpha1", "kind": "ClusterOverridePolicy", "metadata": { "name": "resize" },
        "spec": { "resourceSelectors": [{ "apiVersion": "apps/v1", "kind": "Deployment" }], "overrideRules": [rule] },
    })
}
