//! What the chart tells the steps.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::certificate::Certificate;
use super::karmada::KarmadaPlan;
use super::kubewarden::Kubewarden;
use super::server::Server;

/// One revision of a release.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Plan {
    pub release: Release,
    pub timeout_seconds: u64,
    /// Those that are on.
    pub policies: PlannedPolicies,
    pub engine: Engine,
    pub karmada: Option<KarmadaPlan>,
    /// Those that the sweepers of any revision may have left.
    pub leases: Vec<String>,
    /// Helm leaves one that has failed.
    pub jobs: Vec<String>,
    /// `helm test` leaves it for its log.
    pub test_pod: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RenewalPlan {
    pub release: Release,
    pub certificate: Certificate,
}

#[derive(Clone, Deserialize)]
pub struct Release {
    pub name: String,
    pub namespace: String,
}

/// What runs the modules.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Engine {
    Server(Server),
    Kubewarden(Kubewarden),
}

/// By name.
pub type PlannedPolicies = BTreeMap<String, PlannedPolicy>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct PlannedPolicy {
    pub mode: Mode,
    pub settings: Value,
    pub is_built_in: bool,
    pub probe: Option<Value>,
    pub probe_namespace: String,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    Monitor,
    Protect,
}

pub fn read<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(file)?)?);
    read().with_context(|| file.display().to_string())
}
