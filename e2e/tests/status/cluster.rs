//! An API server, and the parts of an installation to put on it one by one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use plimsoll_e2e::process::{ProcessGuard, command, free_port, in_checkout, run, scratch};
use plimsoll_e2e::{ApiServer, Kubectl, certify_loopback};
use serde_json::{Value, json};

pub const POLICY: &str = "hpa-replicas";
pub const WEBHOOK: &str = "hpa-replicas.policies.plimsoll";

pub struct Cluster {
    pub admin: Kubectl,
    pub folder: PathBuf,
    port: u16,
    _api_server: ApiServer,
}

impl Cluster {
    pub fn start(name: &str) -> Self {
        let (api_server, folder) = (ApiServer::start_in(&format!("{name}-api-server")), scratch(name));
        certify_loopback(&folder.join("tls.crt"), &folder.join("tls.key"));
        Self { admin: api_server.admin.clone(), folder, port: free_port(), _api_server: api_server }
    }

    /// Records that `policies` are intended.
    pub fn record(&self, setup: &str, policies: Value) {
        let installation = json!({"name": "test", "namespace": "default", "setup": setup, "policies": policies});
        let labels = json!({"app.kubernetes.io/name": "plimsoll", "app.kubernetes.io/component": "status"});
        let record = json!({
            "apiVersion": "v1",
            "kind": "ConfigMap",
            "metadata": {"name": "test-status", "labels": labels},
            "data": {"installation.json": installation.to_string()},
        });
        self.admin.apply(&[record]).ok();
    }

    /// Sends HPAs to the server.
    pub fn register(&self, failure_policy: &str) {
        let rule = json!({
            "apiGroups": ["autoscaling"],
            "apiVersions": ["v2"],
            "resources": ["horizontalpodautoscalers"],
            "operations": ["CREATE", "UPDATE"],
        });
        let ca = run(command("openssl base64 -A -in tls.crt").current_dir(&self.folder));
        let url = format!("https://127.0.0.1:{}/validate/{POLICY}", self.port);
        let configuration = json!({
            "apiVersion": "admissionregistration.k8s.io/v1",
            "kind": "MutatingWebhookConfiguration",
            "metadata": {"name": "test-policies", "labels": {"app.kubernetes.io/instance": "test"}},
            "webhooks": [{
                "name": WEBHOOK,
                "admissionReviewVersions": ["v1"],
                "sideEffects": "None",
                "failurePolicy": failure_policy,
                "clientConfig": {"url": url, "caBundle": ca.trim()},
                "rules": [rule],
            }],
        });
        self.admin.apply(&[configuration]).ok();
    }

    /// `plimsoll serve`, which has only protect mode.
    pub fn serve(&self) -> ProcessGuard {
        let mut server = self.plimsoll(&format!("serve --only {POLICY} --listen 127.0.0.1:{}", self.port));
        server.arg("--cert-file").arg(self.folder.join("tls.crt")).arg("--key-file").arg(self.folder.join("tls.key"));
        ProcessGuard::serve(&server, &self.folder.join("server.log"), self.port)
    }

    /// Kubewarden's server.
    pub fn serve_in_monitor_mode(&self, program: &Path) -> ProcessGuard {
        let facts = &plimsoll_e2e::chart::facts()[POLICY];
        let kinds = facts["lookups"].as_array().unwrap().iter();
        let kinds = Vec::from_iter(kinds.map(|it| json!({"apiVersion": it["apiVersion"], "kind": it["kind"]})));
        let policy = json!({
            "module": format!("file://{}", in_checkout(&format!("dist/{POLICY}.wasm")).display()),
            "policyMode": "monitor",
            "allowedToMutate": true,
            "hostCapabilities": facts["hostCapabilities"],
            "contextAwareResources": kinds,
        });
        fs::write(self.folder.join("policies.yml"), json!({POLICY: policy}).to_string()).unwrap();
        fs::write(self.folder.join("sigstore.json"), "{}").unwrap();

        let mut server = Command::new(program);
        for (flag, file) in [
            ("--policies", "policies.yml"),
            ("--sigstore-trust-config", "sigstore.json"),
            ("--cert-file", "tls.crt"),
            ("--key-file", "tls.key"),
            ("--policies-download-dir", "modules"),
            ("--sigstore-cache-dir", "sigstore"),
        ] {
            server.arg(flag).arg(self.folder.join(file));
        }
        server.env("KUBECONFIG", &self.admin.kubeconfig).env("KUBEWARDEN_BIND_ADDRESS", "127.0.0.1");
        server.env("KUBEWARDEN_PORT", self.port.to_string());
        server.env("KUBEWARDEN_READINESS_PROBE_PORT", free_port().to_string());
        ProcessGuard::serve(&server, &self.folder.join("server.log"), self.port)
    }

    /// A sweeper that holds the Lease `sweeper`.
    pub fn sweep(&self) -> ProcessGuard {
        let port = free_port();
        let sweeper = self.plimsoll(&format!("sweep {POLICY} --lease default/sweeper --metrics 127.0.0.1:{port}"));
        ProcessGuard::serve(&sweeper, &self.folder.join("sweeper.log"), port)
    }

    /// An account with no rights of its own.
    pub fn stranger(&self) -> Kubectl {
        let config = self.admin.call("config view --flatten --minify --output json").ok();
        let mut config: Value = serde_json::from_str(&config).unwrap();
        config["users"][0]["user"]["as"] = json!("stranger");
        fs::write(self.folder.join("stranger"), config.to_string()).unwrap();
        Kubectl::new(self.folder.join("stranger"))
    }

    pub fn plimsoll(&self, line: &str) -> Command {
        let mut plimsoll = Command::new(in_checkout("dist/plimsoll"));
        plimsoll.args(line.split(' ')).arg("--kubeconfig").arg(&self.admin.kubeconfig);
        plimsoll
    }
}

/// How the policy is meant to run, with its one webhook and no sweeper.
pub fn intent(mode: &str) -> Value {
    json!({"mode": mode, "probeNamespace": "default", "webhooks": [WEBHOOK]})
}
