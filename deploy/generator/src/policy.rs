//! A policy's metadata, with the `deploy.yml` beside it.

use std::collections::BTreeMap;

use anyhow::Result;
use plimsoll_simulator::ModuleMetadata;
use serde::{Deserialize, Serialize};

pub struct Policy {
    pub name: &'static str,
    pub metadata: ModuleMetadata,
    pub deployment: Deployment,
}

impl Policy {
    pub fn all() -> Result<Vec<Self>> {
        let policies = plimsoll_catalog::POLICIES.iter().map(|policy| {
            let deployment = crate::read_yaml(&format!("policies/{}/deploy.yml", policy.name))?;
            Ok(Self { name: policy.name, metadata: serde_json::from_str(policy.metadata)?, deployment })
        });
        policies.collect()
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata.annotations.get(key).map(String::as_str)
    }
}

/// What Kubewarden's metadata cannot say. docs/writing-a-policy.md describes each field.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Deployment {
    failure_policy: FailurePolicy,
    /// CEL expressions by name.
    match_conditions: BTreeMap<String, String>,
    namespaces: Vec<String>,
    local_lookups: Vec<String>,
    secrets: Secrets,
    sweep: Option<Sweep>,
}

#[derive(Default, Serialize, Deserialize)]
enum FailurePolicy {
    Fail,
    #[default]
    Ignore,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Secrets {
    names: Vec<String>,
    only_with: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Sweep {
    schedule: String,
    #[serde(default)]
    karmada_only: bool,
    targets: Vec<Target>,
}

#[derive(Serialize, Deserialize)]
struct Target {
    resource: String,
    #[serde(flatten)]
    finder: Finder,
}

/// The ways in which the chart's sweep.sh finds objects.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Finder {
    Labelled(String),
    Where(String),
    ClaimedHpaTarget(String),
}
