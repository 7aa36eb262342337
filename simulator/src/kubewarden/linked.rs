//! A policy that is linked into the host, with no engine between them.

use plimsoll_kit::{CatalogEntry, Cluster, Host, Reply};
use serde_json::Value;

use crate::{Evaluator, Granted, ModuleMetadata, settings_or_defaults};

/// A catalog entry with its settings.
pub struct Linked {
    policy: CatalogEntry,
    metadata: ModuleMetadata,
    settings: Value,
}

impl Linked {
    /// Checks `settings`; null stands for the defaults.
    pub fn new(policy: CatalogEntry, settings: &Value) -> Result<Self, String> {
        let linked = Self::unchecked(policy, settings)?;
        (policy.validate_settings)(&linked.settings.to_string())
            .map_err(|failure| format!("settings of {}: {failure}", policy.name))?;
        Ok(linked)
    }

    /// For a host that cannot refuse settings. Faulty ones fail the requests that need them.
    pub fn unchecked(policy: CatalogEntry, settings: &Value) -> Result<Self, String> {
        let settings = settings_or_defaults(settings.clone());
        let metadata =
            serde_json::from_str(policy.metadata).map_err(|error| format!("metadata of {}: {error}", policy.name))?;
        Ok(Self { policy, metadata, settings })
    }
}

impl<H: Host> Evaluator<H> for Linked {
    fn name(&self) -> &str {
        self.policy.name
    }

    fn metadata(&self) -> &ModuleMetadata {
        &self.metadata
    }

    fn settings(&self) -> &Value {
        &self.settings
    }

    fn validate(&self, payload: &str, host: &H) -> Reply {
        (self.policy.validate)(payload, &Cluster::new(&Granted { metadata: &self.metadata, host }))
    }
}
