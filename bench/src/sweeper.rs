//! The quota's sweeper on a fleet that it has never seen, so that it sweeps every binding and Work. A stand-in
//! for the API server serves the lists and takes each write at once, so the figures are the sweeper's own.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use plimsoll_e2e::process::in_checkout;
use serde_json::{Value, json};

use crate::cost::Cost;
use crate::dump::{Fleet, Format};
use crate::http::Connection;
use crate::measure::file;

pub fn first_pass() {
    for fleet in [Fleet::new(1, 100, 5), Fleet::new(10, 100, 5)] {
        let server = Arc::new(StandIn::holding(&fleet.dump(Format::JsonLines)));
        let kubeconfig = json!({
            "current-context": "c", "contexts": [{ "name": "c", "context": { "cluster": "c" } }],
            "clusters": [{ "name": "c", "cluster": { "server": format!("http://127.0.0.1:{}", server.clone().listen()) } }],
        });
        let mut sweep = Command::new(in_checkout("dist/plimsoll"));
        sweep.args(["sweep", "federated-quota", "--once", "--kubeconfig"]);
        let cost = Cost::of(sweep.arg(file("kubeconfig", kubeconfig.to_string()))).unwrap();
        let (bindings, writes) = (fleet.namespaces * fleet.workloads, server.writes.load(Ordering::Relaxed));
        assert!(writes >= bindings * (1 + fleet.clusters), "only {writes} objects were swept");
        println!("sweep --once, {bindings} bindings in {} clusters: {cost}; {writes} writes", fleet.clusters);
    }
}

#[derive(Default)]
struct StandIn {
    /// The objects as JSON, by their API version and kind.
    objects: BTreeMap<(String, String), Vec<String>>,
    writes: AtomicUsize,
}

impl StandIn {
    fn holding(lines: &str) -> Self {
        let mut server = Self::default();
        for line in lines.lines() {
            let object: Value = serde_json::from_str(line).unwrap();
            let [api_version, kind] = ["apiVersion", "kind"].map(|key| object[key].as_str().unwrap().to_owned());
            server.objects.entry((api_version, kind)).or_default().push(line.to_owned());
        }
        server
    }

    /// Returns its port.
    fn listen(self: Arc<Self>) -> u16 {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        thread::spawn(move || {
            for stream in listener.incoming() {
                let (connection, server) = (Connection::new(stream.unwrap()), self.clone());
                thread::spawn(move || server.serve(connection));
            }
        });
        port
    }

    fn serve(&self, mut connection: Connection) {
        while let Some((request, _)) = connection.receive() {
            // A watch is left waiting.
            if !request.contains("watch=true") {
                connection.send("HTTP/1.1 200 OK\r\nContent-Type: application/json", &self.answer(&request));
            }
        }
    }

    fn answer(&self, request: &str) -> String {
        if request.starts_with("PATCH") {
            self.writes.fetch_add(1, Ordering::Relaxed);
            return json!({ "apiVersion": "v1", "kind": "Swept", "metadata": {} }).to_string();
        }
        let path = request.split([' ', '?']).nth(1).unwrap();
        if let Some((_, objects)) = self.objects.iter().find(|((_, kind), _)| path.ends_with(&plural(kind))) {
            // No object has any of the policy's labels.
            let items = if request.contains("labelSelector=plimsoll") { String::new() } else { objects.join(",") };
            return format!(r#"{{"metadata":{{"resourceVersion":"1"}},"items":[{items}]}}"#);
        }
        self.discovery(path).to_string()
    }

    fn discovery(&self, path: &str) -> Value {
        match path {
            "/version" => json!({}),
            "/apis" => {
                let mut versions = BTreeMap::<_, Vec<_>>::new();
                for (api_version, _) in self.objects.keys() {
                    let (group, version) = api_version.split_once('/').unwrap();
                    versions.entry(group).or_default().push(json!({ "groupVersion": api_version, "version": version }));
                }
                let group = |(name, versions)| json!({ "name": name, "versions": versions });
                json!({ "groups": Vec::from_iter(versions.into_iter().map(group)) })
            }
            _ => {
                let asked = path.trim_start_matches("/apis/").trim_start_matches("/api/");
                let kinds = self.objects.keys().filter(|(api_version, _)| api_version == asked);
                let resource = |(_, kind): &(String, String)| json!({ "kind": kind, "name": plural(kind), "singularName": "", "namespaced": true, "verbs": [] });
                json!({ "groupVersion": asked, "resources": Vec::from_iter(kinds.map(resource)) })
            }
        }
    }
}

fn plural(kind: &str) -> String {
    format!("{}s", kind.to_lowercase())
}
