//! A stand-in for the API server, for fleets that a real one would take many minutes to fill.
//! policy-server answers lists from its own copy, so only its gets are faster than in life.

use std::collections::BTreeMap;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;

use plimsoll_kit::{Host, Query};
use plimsoll_simulator::Store;
use serde_json::{Value, json};

use crate::http::Connection;
use crate::measure::file;
use crate::policy_server::policies;

/// Serves `store` for good, and returns a kubeconfig for it. A kind is also the name of its resource.
pub fn serve(store: Store) -> PathBuf {
    let (listener, served) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new((store, resources())));
    let server = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming() {
            let (mut connection, served) = (Connection::new(stream.unwrap()), served.clone());
            thread::spawn(move || {
                while let Some((request, _)) = connection.receive() {
                    // A watch is left waiting.
                    if !request.contains("watch=true") {
                        let (status, body) = answer(&served.0, &served.1, request.split(' ').nth(1).unwrap());
                        connection.send(&format!("HTTP/1.1 {status}\r\nContent-Type: application/json"), &body);
                    }
                }
            });
        }
    });
    let kubeconfig = json!({
        "current-context": "c", "contexts": [{ "name": "c", "context": { "cluster": "c" } }],
        "clusters": [{ "name": "c", "cluster": { "server": server } }],
    });
    file("kubeconfig", kubeconfig.to_string())
}

/// Every kind that a policy reads, as discovery lists it.
fn resources() -> Value {
    let policies = policies();
    let kinds = policies.iter().flat_map(|(_, metadata)| metadata["contextAwareResources"].as_array().unwrap());
    let resource =
        |kind: &Value| json!({ "kind": kind, "name": kind, "singularName": "", "namespaced": true, "verbs": [] });
    kinds.map(|granted| resource(&granted["kind"])).collect()
}

fn answer(store: &Store, resources: &Value, url: &str) -> (&'static str, String) {
    let (path, parameters) = url.split_once('?').unwrap_or((url, ""));
    let parameters: BTreeMap<_, _> = form_urlencoded::parse(parameters.as_bytes()).collect();
    let segments: Vec<&str> = path.split('/').skip(2).collect();
    let (group_version, rest) = segments.split_at(if path.starts_with("/api/") { 1 } else { 2 });
    let api_version = group_version.join("/");
    let (namespace, kind, name) = match *rest {
        [] => return ("200 OK", json!({ "groupVersion": api_version, "resources": resources }).to_string()),
        ["namespaces", namespace, kind] => (Some(namespace), kind, None),
        ["namespaces", namespace, kind, name] => (Some(namespace), kind, Some(name)),
        [kind, ..] => (None, kind, rest.get(1).copied()),
    };
    let label_selector = parameters.get("labelSelector").map(AsRef::as_ref);
    match store.look_up(&Query { namespace, name, label_selector, ..Query::all(&api_version, kind) }) {
        Ok(found) => {
            let found = String::from_utf8(found).unwrap();
            ("200 OK", found.replacen(r#""metadata":{},"items""#, r#""metadata":{"resourceVersion":"1"},"items""#, 1))
        }
        Err(_) => ("404 Not Found", json!({ "status": "Failure", "reason": "NotFound", "code": 404 }).to_string()),
    }
}
