//! What the controller's container is told by its arguments and environment.

use plimsoll_kit::{StringMap, Unread};
use serde::{Deserialize, Serialize};

use crate::go;

pub const REPLICAS_VARIABLE: &str = "ARGOCD_CONTROLLER_REPLICAS";
pub const DYNAMIC_VARIABLE: &str = "ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION";
const DYNAMIC_FLAG: &str = "--dynamic-cluster-distribution-enabled";
const SHARD_VARIABLE: &str = "ARGOCD_CONTROLLER_SHARD";
const METHOD_VARIABLE: &str = "ARGOCD_CONTROLLER_SHARDING_ALGORITHM";
const METHOD_FLAG: &str = "--sharding-method";
const PROGRAM: &str = "argocd-application-controller";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Container {
    pub name: String,
    command: Vec<String>,
    args: Vec<String>,
    env: Vec<Variable>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Variable {
    pub name: String,
    pub value: String,
    #[serde(skip_serializing)]
    pub value_from: Option<ValueSource>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ValueSource {
    field_ref: Option<Unread>,
    config_map_key_ref: Option<StringMap>,
}

/// A value that the container is given, or where it reads it.
pub enum Setting {
    Given(String),
    InConfigMap { name: String, key: String },
}

impl Container {
    /// Of two entries with one name, the kubelet takes the last.
    pub fn position(&self, name: &str) -> Option<usize> {
        self.env.iter().rposition(|variable| variable.name == name)
    }

    pub fn variable(&self, name: &str) -> Option<&Variable> {
        self.env.get(self.position(name)?)
    }

    fn words(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.command.iter().chain(&self.args).flat_map(|argument| argument.split_ascii_whitespace())
    }

    pub fn is_configured(&self) -> bool {
        self.position(REPLICAS_VARIABLE).is_some() || self.is_dynamic()
    }

    pub fn runs_argo(&self) -> bool {
        self.is_configured() || self.words().any(|word| word.ends_with(PROGRAM))
    }

    /// Whether all its pods are told one shard. A field of the pod, such as its index, tells each its own.
    pub fn has_fixed_shard(&self) -> bool {
        self.variable(SHARD_VARIABLE).is_some_and(|shard| match &shard.value_from {
            Some(source) => source.field_ref.is_none(),
            None => shard.value.parse::<u32>().is_ok(),
        })
    }

    /// The name of the sharding method; empty for the default.
    pub fn sharding_method(&self) -> Setting {
        let words: Vec<&str> = self.words().flat_map(|word| word.splitn(2, '=')).collect();
        if let Some(flag) = words.windows(2).rfind(|pair| pair[0] == METHOD_FLAG) {
            return Setting::Given(flag[1].to_owned());
        }
        let Some(variable) = self.variable(METHOD_VARIABLE) else { return Setting::Given(String::new()) };
        match variable.value_from.as_ref().and_then(|source| source.config_map_key_ref.as_ref()) {
            Some(reference) => {
                let [name, key] = ["name", "key"].map(|field| reference.get(field).unwrap_or_default().to_owned());
                Setting::InConfigMap { name, key }
            }
            None => Setting::Given(variable.value.clone()),
        }
    }

    pub fn is_dynamic(&self) -> bool {
        match self.words().filter_map(|word| word.strip_prefix(DYNAMIC_FLAG)).next_back() {
            Some(value) => value.is_empty() || value.strip_prefix('=').is_some_and(go::is_true),
            // A value from a ConfigMap cannot be seen, and nobody wires one up for a Deployment to say no.
            None => self
                .variable(DYNAMIC_VARIABLE)
                .is_some_and(|switch| switch.value_from.is_some() || switch.value.eq_ignore_ascii_case("true")),
        }
    }
}
