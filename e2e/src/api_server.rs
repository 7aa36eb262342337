//! A throw-away Kubernetes API server on loopback.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::json;

use crate::process::{ProcessGuard, command, eventually, free_port, run, scratch};
use crate::{Kubectl, Kubelet};

/// etcd, kube-apiserver with RBAC, and the controller that fills in service account tokens.
pub struct ApiServer {
    /// Acts as an administrator.
    pub admin: Kubectl,
    _tokens: ProcessGuard,
    server: ProcessGuard,
    server_command: (Command, u16),
    _etcd: ProcessGuard,
    folder: PathBuf,
}

impl ApiServer {
    /// Starts an empty one, and waits until it is ready. It empties the scratch folder `name`, so no two may share one.
    pub fn start_in(name: &str) -> Self {
        Self::start(scratch(name), "serviceaccount-token", None)
    }

    /// The same, but it runs the pods of `namespaces`, which it creates, and calls webhooks through their Services.
    pub fn start_with_pods(name: &str, namespaces: &[&str]) -> (Self, Kubelet) {
        let folder = scratch(name);
        // The path of a socket must be short.
        let (socket, egress) =
            (env::temp_dir().join(format!("plimsoll-{}.sock", free_port())), folder.join("egress.json"));
        let connection = json!({"proxyProtocol": "HTTPConnect", "transport": {"uds": {"udsName": socket}}});
        let selector = json!({
            "apiVersion": "apiserver.k8s.io/v1beta1",
            "kind": "EgressSelectorConfiguration",
            "egressSelections": [{"name": "cluster", "connection": connection}],
        });
        fs::write(&egress, selector.to_string()).unwrap();
        fs::remove_file(&socket).ok();

        let controllers = "deployment,garbagecollector,job,replicaset,serviceaccount,serviceaccount-token";
        let server = Self::start(folder, controllers, Some(&egress));
        for namespace in namespaces {
            server.admin.create_namespace(namespace);
        }
        let kubelet = Kubelet::start(&server.admin, namespaces, &format!("{name}-pods"));
        kubelet.network.serve_tunnels(&socket);
        (server, kubelet)
    }

    fn start(folder: PathBuf, controllers: &str, egress: Option<&Path>) -> Self {
        let with_files = |line: &str, files: &[(&str, &str)]| -> Command {
            let mut command = command(line);
            command.args(files.iter().map(|(flag, file)| format!("--{flag}={}", folder.join(file).display())));
            command
        };
        let [client, peer, secure, health] = [(); 4].map(|()| free_port());
        let admin = write_credentials(&folder, secure);

        let (etcd_url, peer_url) = (format!("http://127.0.0.1:{client}"), format!("http://127.0.0.1:{peer}"));
        let etcd = format!(
            "etcd --listen-client-urls {etcd_url} --advertise-client-urls {etcd_url} --listen-peer-urls {peer_url} \
             --initial-advertise-peer-urls {peer_url} --initial-cluster default={peer_url}"
        );
        let etcd = ProcessGuard::serve(&with_files(&etcd, &[("data-dir", "etcd")]), &folder.join("etcd.log"), client);

        let server = format!(
            "kube-apiserver --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port={secure} \
             --etcd-servers={etcd_url} --endpoint-reconciler-type=none --authorization-mode=RBAC \
             --service-cluster-ip-range=10.96.0.0/24 --service-account-issuer=https://kubernetes.default.svc \
             --shutdown-watch-termination-grace-period=2s"
        );
        let files = [
            ("cert-dir", "."),
            ("token-auth-file", "tokens.csv"),
            ("service-account-key-file", "accounts.key"),
            ("service-account-signing-key-file", "accounts.key"),
        ];
        let mut server_command = (with_files(&server, &files), secure);
        server_command.0.args(egress.map(|file| format!("--egress-selector-config-file={}", file.display())));
        let server = serve(&server_command, &folder, &admin);

        let tokens = format!(
            "kube-controller-manager --bind-address=127.0.0.1 --secure-port={health} --leader-elect=false \
             --controllers={controllers}"
        );
        let files = [
            ("kubeconfig", "kubeconfig"),
            ("root-ca-file", "apiserver.crt"),
            ("service-account-private-key-file", "accounts.key"),
        ];
        let tokens = ProcessGuard::serve(&with_files(&tokens, &files), &folder.join("controller-manager.log"), health);
        Self { admin, _tokens: tokens, server, server_command, _etcd: etcd, folder }
    }

    /// Ends kube-apiserver with a signal, such as `TERM`, and starts it again on the same data.
    pub fn restart(&mut self, signal: &str) {
        self.server.signal(signal);
        eventually(|| self.server.is_running(), |is_running| !is_running);
        self.server = serve(&self.server_command, &self.folder, &self.admin);
    }

    /// How many requests to write one of `resources` it has had since it started, dry runs aside.
    pub fn writes(&self, resources: &[&str]) -> u64 {
        let has_any =
            |line: &str, label, values: &[&str]| values.iter().any(|it| line.contains(&format!(r#",{label}="{it}""#)));
        let is_write = |line: &&str| {
            line.starts_with("apiserver_request_total{")
                && has_any(line, "dry_run", &[""])
                && has_any(line, "resource", resources)
                && has_any(line, "verb", &["POST", "PUT", "PATCH", "APPLY", "DELETE"])
        };
        let metrics = self.admin.call("get --raw /metrics").ok();
        metrics.lines().filter(is_write).map(|line| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap()).sum()
    }
}

fn serve((command, port): &(Command, u16), folder: &Path, admin: &Kubectl) -> ProcessGuard {
    let server = ProcessGuard::serve(command, &folder.join("kube-apiserver.log"), *port);
    eventually(|| admin.call("get --raw /readyz").attempt(), |outcome| outcome.succeeded);
    server
}

fn write_credentials(folder: &Path, port: u16) -> Kubectl {
    run(command("openssl genrsa -out accounts.key 2048").current_dir(folder));
    let token = run(&mut command("openssl rand -hex 16")).trim().to_owned();
    fs::write(folder.join("tokens.csv"), format!("{token},admin,admin,system:masters\n")).unwrap();
    let cluster = json!({"server": format!("https://127.0.0.1:{port}"), "certificate-authority": "apiserver.crt"});
    let kubeconfig = json!({
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "e2e",
        "contexts": [{"name": "e2e", "context": {"cluster": "e2e", "user": "admin"}}],
        "clusters": [{"name": "e2e", "cluster": cluster}],
        "users": [{"name": "admin", "user": {"token": token}}],
    });
    fs::write(folder.join("kubeconfig"), kubeconfig.to_string()).unwrap();
    Kubectl::new(folder.join("kubeconfig"))
}
