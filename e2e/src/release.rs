//! A release of the chart, through real helm, on a cluster whose pods a [`Kubelet`] runs.

use std::fs;

use serde_json::{Value, json};

use crate::objects::secret;
use crate::process::{Outcome, attempt, command, eventually, in_checkout, run, scratch};
use crate::{Kubectl, Kubelet};

/// As long as Helm allows.
pub const LONGEST_NAME: &str = "a-release-with-the-longest-name-that-helm-will-accept";

/// Every kind that the chart or its steps make, but for Kubewarden's.
const KINDS: &str = "configmaps,cronjobs,deployments,jobs,poddisruptionbudgets,secrets,serviceaccounts,services,\
    clusterroles,clusterrolebindings,roles,rolebindings,mutatingwebhookconfigurations,validatingwebhookconfigurations";

#[allow(missing_docs)]
pub struct Release<'a> {
    /// The release's cluster and namespace.
    pub host: Kubectl,
    pub name: &'a str,
    pub kubelet: &'a Kubelet,
}

impl Release<'_> {
    /// `helm upgrade --install` with `flags`, whatever comes of it.
    pub fn try_upgrade(&self, values: &Value, flags: &str) -> Outcome {
        let mut helm = self.host.command(&format!("helm upgrade --install {} --values - {flags}", self.name));
        attempt(helm.arg(in_checkout("deploy/chart")), &values.to_string())
    }

    /// Installs or upgrades. Returns what Helm printed.
    #[track_caller]
    pub fn upgrade(&self, values: &Value) -> Outcome {
        self.expect(self.try_upgrade(values, ""))
    }

    /// Runs `helm <verb> <release> <arguments>`, which must succeed.
    #[track_caller]
    pub fn helm(&self, verb: &str, arguments: &str) {
        self.expect(self.try_helm(verb, arguments));
    }

    /// The same, whatever comes of it.
    pub fn try_helm(&self, verb: &str, arguments: &str) -> Outcome {
        attempt(&mut self.host.command(&format!("helm {verb} {} {arguments}", self.name)), "")
    }

    /// Fails with the steps' logs, unless Helm succeeded.
    #[track_caller]
    pub fn expect(&self, outcome: Outcome) -> Outcome {
        let logs = || ["prepare", "activate", "status", "withdraw", "remove"].map(|it| self.kubelet.log(it)).concat();
        assert!(outcome.succeeded, "{}\n{}", outcome.stderr, logs());
        outcome
    }

    /// Waits until a line of the servers' logs has each of `phrases`.
    #[track_caller]
    pub fn await_logged(&self, phrases: &[&str]) {
        let has_all = |line: &str| phrases.iter().all(|phrase| line.contains(phrase));
        eventually(|| (phrases, self.kubelet.log("policy-server").lines().any(has_all)), |(_, is_found)| *is_found);
    }

    /// Waits until `cluster` has nothing of the release.
    #[track_caller]
    pub fn await_gone_from(&self, cluster: &Kubectl) {
        let selector = format!("app.kubernetes.io/instance={}", self.name);
        let labelled = format!("get {KINDS} --all-namespaces --selector {selector} --output name");
        eventually(|| cluster.call(&labelled).ok(), String::is_empty);
        let leases = cluster.within(&self.host.namespace).call("get leases --output name").ok();
        assert!(!leases.contains(self.name), "{leases}");
    }

    /// Swaps the server's certificate for one with a day left, runs the CronJob, and waits for new pods.
    pub fn renew_an_expiring_certificate(&self) {
        let (name, folder) =
            (format!("{}-certificate", self.name), scratch(&format!("expiring-{}", self.host.namespace)));
        let openssl = |line: &str| run(command(&format!("openssl {line}")).current_dir(&folder));
        let save = |secret: &str, stem: &str| {
            for extension in ["crt", "key"] {
                let content = self.host.secret_value(secret, &format!("tls.{extension}"));
                fs::write(folder.join(stem).with_extension(extension), content).unwrap();
            }
        };
        save(&format!("{}-authority", self.name), "ca");
        save(&name, "old");
        openssl("x509 -in old.crt -x509toreq -signkey old.key -copy_extensions copyall -out old.csr");
        let expiring = openssl("x509 -req -in old.csr -copy_extensions copyall -CA ca.crt -CAkey ca.key -days 1");
        self.host.patch(&format!("secret/{name}"), json!({"data": secret(&name, "tls.crt", &expiring)["data"]})).ok();

        let server = format!("deployment/{}", self.name);
        let pods = self.host.field(&server, "/spec/template");
        let cron_job = self.host.call("get cronjobs --output name").ok();
        self.host.call(&format!("create job renew --from {cron_job}")).ok();
        eventually(|| self.kubelet.log("renew"), |log| !log.is_empty());
        assert_ne!(self.host.field(&server, "/spec/template"), pods, "{}", self.kubelet.log("renew"));
        self.host.call(&format!("rollout status {server} --timeout 4m")).ok();
        self.host.call("delete job/renew").ok();
        save(&name, "new");
        openssl(&format!("x509 -in new.crt -checkend {}", 300 * 24 * 60 * 60));
    }
}
