//! Real kubectl, on one namespace of one cluster.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::objects::text;
use crate::process::{Outcome, attempt, command, eventually, in_checkout};

/// A cluster and a namespace.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct Kubectl {
    pub kubeconfig: PathBuf,
    pub namespace: String,
}

/// A kubectl command that is yet to run.
#[must_use]
pub struct Call<'a> {
    kubectl: &'a Kubectl,
    arguments: Vec<String>,
    input: String,
}

impl Kubectl {
    /// The default namespace of a kubeconfig's cluster.
    pub fn new(kubeconfig: impl Into<PathBuf>) -> Self {
        Self { kubeconfig: kubeconfig.into(), namespace: "default".to_owned() }
    }

    /// The same, for the kubeconfig that an environment variable names.
    pub fn from_variable(variable: &str) -> Self {
        Self::new(env::var_os(variable).unwrap_or_else(|| panic!("set {variable}")))
    }

    /// Another namespace of this cluster.
    pub fn within(&self, namespace: &str) -> Self {
        Self { namespace: namespace.to_owned(), ..self.clone() }
    }

    /// The same, creating it if need be.
    pub fn create_namespace(&self, name: &str) -> Self {
        self.apply(&[json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})]).ok();
        self.within(name)
    }

    /// The kubeconfig as one text, which needs no other file.
    pub fn flat_kubeconfig(&self) -> String {
        self.call("config view --minify --flatten --raw --output json").ok()
    }

    /// The same, for a ServiceAccount of this namespace. None if there is no such account.
    pub fn kubeconfig_of(&self, account: &str) -> Option<String> {
        let token = Some(self.call(&format!("create token {account}")).attempt()).filter(|it| it.succeeded)?.stdout;
        let mut kubeconfig: Value = serde_json::from_str(&self.flat_kubeconfig()).unwrap();
        kubeconfig["users"][0]["user"] = json!({"token": token.trim()});
        Some(kubeconfig.to_string())
    }

    /// kubectl or helm, aimed here.
    pub fn command(&self, line: &str) -> Command {
        let mut command = command(line);
        command.env("KUBECACHEDIR", in_checkout("target/e2e/kubectl-cache"));
        command.arg("--kubeconfig").arg(&self.kubeconfig).args(["--namespace", &self.namespace]);
        command
    }

    /// `kubectl` and the words of `line`.
    pub fn call(&self, line: &str) -> Call<'_> {
        Call { kubectl: self, arguments: line.split_whitespace().map(str::to_owned).collect(), input: String::new() }
    }

    /// Client-side apply.
    pub fn apply(&self, objects: &[Value]) -> Call<'_> {
        self.send("apply", objects)
    }

    /// Creates objects, which takes half as many requests.
    pub fn create(&self, objects: &[Value]) -> Call<'_> {
        self.send("create", objects)
    }

    /// Deletes objects.
    pub fn delete(&self, objects: &[Value]) -> Call<'_> {
        self.send("delete", objects)
    }

    fn send(&self, verb: &str, objects: &[Value]) -> Call<'_> {
        let input = json!({"apiVersion": "v1", "kind": "List", "items": objects}).to_string();
        Call { input, ..self.call(&format!("{verb} --filename -")) }
    }

    /// A merge patch of `object`, such as `deployment/web`.
    pub fn patch(&self, object: &str, patch: Value) -> Call<'_> {
        self.call(&format!("patch {object} --type merge --patch")).with(&patch.to_string())
    }

    /// An object or a list; null if there is none.
    pub fn get(&self, what: &str) -> Value {
        let text = self.call(&format!("get {what} --ignore-not-found --show-managed-fields --output json")).ok();
        serde_json::from_str(&text).unwrap_or_default()
    }

    /// The objects of a resource.
    pub fn list(&self, resource: &str) -> Vec<Value> {
        self.get(resource)["items"].as_array().cloned().unwrap_or_default()
    }

    /// The value at a JSON pointer; null if it or the object is absent.
    pub fn field(&self, object: &str, pointer: &str) -> Value {
        self.get(object).pointer(pointer).cloned().unwrap_or_default()
    }

    /// The text under one key of a Secret.
    pub fn secret_value(&self, name: &str, key: &str) -> String {
        let encoded = self.field(&format!("secret/{name}"), &format!("/data/{key}"));
        String::from_utf8(STANDARD.decode(text(&encoded)).unwrap()).unwrap()
    }

    /// Waits until a [`Self::field`] is `expected`.
    #[track_caller]
    pub fn await_field(&self, object: &str, pointer: &str, expected: impl Into<Value>) {
        let expected = expected.into();
        eventually(|| self.field(object, pointer), |seen| *seen == expected);
    }
}

impl Call<'_> {
    /// Adds one argument.
    pub fn with(mut self, argument: &str) -> Self {
        self.arguments.push(argument.to_owned());
        self
    }

    /// Runs it, whatever comes of that.
    pub fn attempt(&self) -> Outcome {
        self.attempt_with(None)
    }

    /// Its output. It must succeed.
    #[track_caller]
    pub fn ok(&self) -> String {
        let outcome = self.attempt();
        assert!(outcome.succeeded, "kubectl {:?} failed: {}", self.arguments, outcome.stderr);
        outcome.stdout
    }

    /// It must fail, saying each of `phrases`.
    #[track_caller]
    pub fn fails(&self, phrases: &[&str]) {
        self.ends(false, phrases);
    }

    /// It must succeed, warning of each of `phrases`.
    #[track_caller]
    pub fn warns(&self, phrases: &[&str]) {
        self.ends(true, phrases);
    }

    /// Kubewarden's lists lag a little behind the writes before, so dry runs come first, until one ends right.
    #[track_caller]
    fn ends(&self, succeeds: bool, phrases: &[&str]) {
        let is_right = |outcome: &Outcome| {
            outcome.succeeded == succeeds && phrases.iter().all(|phrase| outcome.stderr.contains(phrase))
        };
        eventually(|| self.attempt_with(Some("--dry-run=server")), is_right);
        let outcome = self.attempt();
        assert!(is_right(&outcome), "kubectl {:?} differs from its dry run: {outcome:?}", self.arguments);
    }

    fn attempt_with(&self, flag: Option<&str>) -> Outcome {
        attempt(self.kubectl.command("kubectl").args(&self.arguments).args(flag), &self.input)
    }
}
