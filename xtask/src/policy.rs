//! A policy's metadata, with the `deploy.yml` beside it.

use anyhow::{Context, Result};
use plimsoll_simulator::ModuleMetadata;
use plimsoll_simulator::deploy::DeploySpec;

pub struct Packaging {
    pub name: &'static str,
    pub metadata: ModuleMetadata,
    pub deployment: DeploySpec,
}

impl Packaging {
    pub fn all() -> Result<Vec<Self>> {
        let policies = plimsoll_catalog::POLICIES.iter().map(|policy| {
            let metadata: ModuleMetadata = serde_json::from_str(policy.metadata)?;
            let deployment =
                metadata.deploy_spec().with_context(|| format!("in policies/{}/deploy.yml", policy.name))?;
            Ok(Self { name: policy.name, metadata, deployment })
        });
        policies.collect()
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.metadata.annotations.get(key).map(String::as_str)
    }
}
