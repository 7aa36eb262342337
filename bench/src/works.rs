//! A fleet whose Works have no labels yet, as before the first sweep. A stand-in for the API server serves
//! the lists, as policy-server answers from its own copy and a real one would take many minutes to fill.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::sync::Arc;
use std::thread;

use serde_json::{Value, json};

use crate::fleet;
use crate::http::Connection;
use crate::measure::{file, high_water_mark, interleaved, module, shown, time};
use crate::policy_server::{PolicyServer, policies};

/// The items of each kind, as JSON. A kind is also the name of its resource.
type Lists = BTreeMap<String, String>;

pub fn fleet_wide_list() {
    for count in [1_000, 10_000, 25_000, 50_000] {
        let port = serve(lists(count));
        let kubeconfig = json!({
            "current-context": "c", "contexts": [{ "name": "c", "context": { "cluster": "c" } }],
            "clusters": [{ "name": "c", "cluster": { "server": format!("http://127.0.0.1:{port}") } }],
        });
        let (quota, kubeconfig) =
            ([("federated-quota".to_owned(), module("federated-quota"))], file("kubeconfig", kubeconfig.to_string()));
        let started = PolicyServer::start(&quota, |command| {
            command.env("KUBECONFIG", kubeconfig).args(["--policy-timeout", "30"])
        });
        let Some(server) = started else { return };
        let (mut connection, request) = (Connection::to(server.port), fleet::grant("team0", 0).to_string());
        let mut judge = |_| {
            time(|| {
                assert!(connection.call("POST", "/validate/federated-quota", &request).contains("\"allowed\":true"))
            })
        };
        let first = judge(0);
        let (each, memory) = (interleaved(7, 1, judge)[0], high_water_mark(&server.process.0).unwrap());
        println!(
            "{count:6} Works: {} a request, {} for the first; policy-server holds {memory:.0} MB",
            shown(each),
            shown(first)
        );
    }
}

/// Namespaces of 50 workloads. No binding has a grant, so the Works are read.
fn lists(works: usize) -> Lists {
    let (_, metadata) = policies().into_iter().find(|(name, _)| name == "federated-quota").unwrap();
    let kinds = metadata["contextAwareResources"].as_array().unwrap().iter();
    let mut lists: Lists = kinds.map(|kind| (kind["kind"].as_str().unwrap().to_owned(), String::new())).collect();
    let team = (0..50).flat_map(|index| [fleet::deployment("team0", index), fleet::binding("team0", index)]);
    let works = (0..works / 2).flat_map(|index| fleet::works(&format!("team{}", index / 50), index % 50));
    for object in team.chain(works).chain([fleet::quota("team0")]) {
        let items = lists.get_mut(object["kind"].as_str().unwrap()).unwrap();
        if !items.is_empty() {
            items.push(',');
        }
        items.push_str(&object.to_string());
    }
    lists
}

fn serve(lists: Lists) -> u16 {
    let (listener, lists) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(lists));
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for stream in listener.incoming() {
            let (mut connection, lists) = (Connection::new(stream.unwrap()), lists.clone());
            thread::spawn(move || {
                while let Some((request, _)) = connection.receive() {
                    // A watch is left waiting.
                    if !request.contains("watch=true") {
                        connection.send("HTTP/1.1 200 OK\r\nContent-Type: application/json", &answer(&lists, &request));
                    }
                }
            });
        }
    });
    port
}

/// The list or template that is asked for, or else a discovery document with every kind.
fn answer(lists: &Lists, request: &str) -> String {
    let path = request.split([' ', '?']).nth(1).unwrap();
    if let Some(items) = lists.get(path.rsplit('/').next().unwrap()) {
        let items = if request.contains("labelSelector=plimsoll") { "" } else { items };
        return format!(r#"{{"metadata":{{"resourceVersion":"1"}},"items":[{items}]}}"#);
    }
    if path.contains("/Deployment/") {
        return fleet::deployment("team0", 0).to_string();
    }
    let resources = lists
        .keys()
        .map(|kind| json!({ "kind": kind, "name": kind, "singularName": "", "namespaced": true, "verbs": [] }));
    let group_version = path.trim_start_matches("/apis/").trim_start_matches("/api/");
    json!({ "groupVersion": group_version, "resources": resources.collect::<Value>() }).to_string()
}
