//! What the controller's container is told by its arguments and environment.

use plimsoll_kit::Unread;
use serde::{Deserialize, Serialize};

pub const REPLICAS_VARIABLE: &str = "ARGOCD_CONTROLLER_REPLICAS";
pub const DYNAMIC_VARIABLE: &str = "ARGOCD_ENABLE_DYNAMIC_CLUSTER_DISTRIBUTION";
const DYNAMIC_FLAG: &str = "--dynamic-cluster-distribution-enabled";
const SHARD_VARIABLE: &str = "ARGOCD_CONTROLLER_SHARD";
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

    pub fn is_dynamic(&self) -> bool {
        match self.words().filter_map(|word| word.strip_prefix(DYNAMIC_FLAG)).next_back() {
            Some(value) => matches!(value, "" | "=1" | "=t" | "=T" | "=true" | "=True" | "=TRUE"),
            // A value from a ConfigMap cannot be seen, and nobody wires one up for a Deployment to say no.
            None => self
                .variable(DYNAMIC_VARIABLE)
                .is_some_and(|switch| switch.value_from.is_some() || switch.value.eq_ignore_ascii_case("true")),
        }
    }
}
