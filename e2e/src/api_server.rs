//! A throw-away Kubernetes API server on loopback.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::json;

use crate::Kubectl;
use crate::process::{Tether, command, eventually, free_port, run, scratch};

/// etcd, kube-apiserver with RBAC, and the controller that fills in service account tokens.
pub struct ApiServer {
    /// Acts as an administrator.
    pub admin: Kubectl,
    _processes: [Tether; 3],
}

impl ApiServer {
    /// Starts an empty one, and waits until it is ready.
    pub fn start() -> Self {
        let folder = scratch("api-server");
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
        let etcd = Tether::serve(&with_files(&etcd, &[("data-dir", "etcd")]), &folder.join("etcd.log"), client);

        let server = format!(
            "kube-apiserver --bind-address=127.0.0.1 --advertise-address=127.0.0.1 --secure-port={secure} \
             --etcd-servers={etcd_url} --endpoint-reconciler-type=none --authorization-mode=RBAC \
             --service-cluster-ip-range=10.96.0.0/24 --service-account-issuer=https://kubernetes.default.svc"
        );
        let files = [
            ("cert-dir", "."),
            ("token-auth-file", "tokens.csv"),
            ("service-account-key-file", "accounts.key"),
            ("service-account-signing-key-file", "accounts.key"),
        ];
        let server = Tether::serve(&with_files(&server, &files), &folder.join("kube-apiserver.log"), secure);
        eventually(|| admin.call("get --raw /readyz").attempt(), |outcome| outcome.succeeded);

        let tokens = format!(
            "kube-controller-manager --bind-address=127.0.0.1 --secure-port={health} --leader-elect=false \
             --controllers=serviceaccount-token"
        );
        let files = [
            ("kubeconfig", "kubeconfig"),
            ("root-ca-file", "apiserver.crt"),
            ("service-account-private-key-file", "accounts.key"),
        ];
        let tokens = Tether::serve(&with_files(&tokens, &files), &folder.join("controller-manager.log"), health);
        Self { admin, _processes: [tokens, server, etcd] }
    }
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
