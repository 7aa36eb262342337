//! Services, as kube-proxy would provide them: each new connection goes to the next ready pod, and stays there.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

use crate::Kubectl;

/// The Services of one cluster.
pub struct Network {
    cluster: Kubectl,
    /// The ready pods, by their local port.
    endpoints: Mutex<BTreeMap<u16, Value>>,
    /// By name or by cluster IP. Asking again would slow each connection.
    services: Mutex<HashMap<String, Value>>,
    connections: AtomicUsize,
}

impl Network {
    pub(crate) fn new(cluster: &Kubectl) -> Arc<Self> {
        let (endpoints, services, connections) = Default::default();
        Arc::new(Self { cluster: cluster.clone(), endpoints, services, connections })
    }

    pub(crate) fn add_endpoint(&self, port: u16, pod: &Value) {
        self.endpoints.lock().unwrap().insert(port, pod.clone());
    }

    pub(crate) fn remove_endpoint(&self, port: u16) {
        self.endpoints.lock().unwrap().remove(&port);
    }

    /// The URL at which another cluster's API server reaches the Service called `name`.
    pub fn expose(self: &Arc<Self>, name: &str) -> String {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (url, network, name) =
            (format!("https://{}", listener.local_addr().unwrap()), self.clone(), name.to_owned());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let (network, name) = (network.clone(), name.clone());
                thread::spawn(move || {
                    client.set_nodelay(true)?;
                    splice(&client, &network.connect(&name)?, || client.shutdown(Shutdown::Both));
                    io::Result::Ok(())
                });
            }
        });
        url
    }

    /// Answers the cluster's own API server, which asks on `socket` for a tunnel to a Service's cluster IP.
    pub(crate) fn serve_tunnels(self: &Arc<Self>, socket: &Path) {
        let (listener, network) = (UnixListener::bind(socket).unwrap(), self.clone());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let network = network.clone();
                thread::spawn(move || network.tunnel(&client));
            }
        });
    }

    fn tunnel(&self, mut client: &UnixStream) -> io::Result<()> {
        let head = BufReader::new(client).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
        // CONNECT 10.96.0.7:443 HTTP/1.1
        let request = Vec::from_iter(head).concat();
        let pod = self.connect(request.split([' ', ':']).nth(1).unwrap_or_default())?;
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        splice(client, &pod, || client.shutdown(Shutdown::Both));
        Ok(())
    }

    fn connect(&self, address: &str) -> io::Result<TcpStream> {
        let service = self.service(address).ok_or(io::ErrorKind::NotFound)?;
        let is_selected = |pod: &Value| {
            let mut selector = service["spec"]["selector"].as_object().into_iter().flatten();
            pod["metadata"]["namespace"] == service["metadata"]["namespace"]
                && selector.all(|(key, value)| pod["metadata"]["labels"][key] == *value)
        };
        let endpoints = self.endpoints.lock().unwrap();
        let ports = Vec::from_iter(endpoints.iter().filter(|(_, pod)| is_selected(pod)).map(|(port, _)| *port));
        let turn = self.connections.fetch_add(1, Ordering::Relaxed).checked_rem(ports.len());
        let pod = TcpStream::connect(("127.0.0.1", ports[turn.ok_or(io::ErrorKind::ConnectionRefused)?]))?;
        pod.set_nodelay(true)?;
        Ok(pod)
    }

    fn service(&self, address: &str) -> Option<Value> {
        let mut known = self.services.lock().unwrap();
        if !known.contains_key(address) {
            let has_address = |it: &Value| it["metadata"]["name"] == address || it["spec"]["clusterIP"] == address;
            let service = self.cluster.list("services --all-namespaces").into_iter().find(has_address)?;
            known.insert(address.to_owned(), service);
        }
        known.get(address).cloned()
    }
}

/// Copies both ways until either side hangs up.
fn splice(client: impl Read + Write + Copy + Send, pod: &TcpStream, hang_up: impl FnOnce() -> io::Result<()>) {
    thread::scope(|scope| {
        scope.spawn(move || {
            io::copy(&mut { client }, &mut { pod }).ok();
            pod.shutdown(Shutdown::Both).ok();
        });
        io::copy(&mut { pod }, &mut { client }).ok();
        hang_up().ok();
    });
}
