//! A policy's metadata, with the `deploy.yml` beside it.

use anyhow::Result;
use plimsoll_simulator::ModuleMetadata;
use plimsoll_simulator::deploy::DeploySpec;

pub struct Policy {
    pub name: &'static str,
    pub metadata: ModuleMetadata,
    pub deployment: DeploySpec,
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
