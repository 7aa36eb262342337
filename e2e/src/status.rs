//! `plimsoll status`, and what it finds.

use std::process::Command;

use serde_json::Value;

use crate::Kubectl;
use crate::process::{eventually, in_checkout};

/// One run.
#[derive(Debug)]
#[allow(missing_docs)]
pub struct Status {
    pub code: i32,
    pub findings: Vec<Value>,
    pub stderr: String,
}

impl Status {
    /// Runs it on the cluster of `kubectl`, from outside.
    pub fn of(kubectl: &Kubectl, arguments: &[&str]) -> Self {
        let mut status = Command::new(in_checkout("dist/plimsoll"));
        status.args(["status", "--output", "json", "--kubeconfig"]).arg(&kubectl.kubeconfig).args(arguments);
        let output = status.env_remove("KUBERNETES_SERVICE_HOST").output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            findings: serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// Runs it until `policy` has this state, as the API server takes a moment to follow its webhooks.
    #[track_caller]
    pub fn once(kubectl: &Kubectl, policy: &str, state: &str) -> Self {
        eventually(|| Self::of(kubectl, &[]), |status| status.finding("policy", policy)["state"] == state)
    }

    /// Null if there is none.
    pub fn finding(&self, check: &str, subject: &str) -> &Value {
        let found = self.findings.iter().find(|finding| finding["check"] == check && finding["subject"] == subject);
        found.unwrap_or(&Value::Null)
    }

    /// Asserts the state and the result of one finding.
    #[track_caller]
    pub fn expect(&self, check: &str, subject: &str, state: &str, result: &str) -> &Self {
        let finding = self.finding(check, subject);
        assert!(finding["state"] == state && finding["result"] == result, "{check} {subject}: {self:#?}");
        self
    }

    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(&self, code: i32) {
        assert_eq!(self.code, code, "{self:#?}");
    }
}
