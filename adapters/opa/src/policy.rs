//! A policy as this module runs it.

use plimsoll_kit::{CatalogEntry, Cluster, Reply};
use plimsoll_simulator::{Evaluator, Granted, Linked, ModuleMetadata};
use serde_json::Value;

use crate::replicated::Replicated;

/// Nothing that it reads outlives an evaluation. So it asks for the same short lists as under Kubewarden, where a
/// [`Linked`] policy would read each namespace whole, to keep for the next request.
pub struct Policy {
    entry: CatalogEntry,
    linked: Linked,
}

impl Policy {
    /// Faulty `settings` fail the requests that need them.
    pub fn new(entry: CatalogEntry, settings: &Value) -> Result<Self, String> {
        Ok(Self { entry, linked: Linked::unchecked(entry, settings)? })
    }
}

impl Evaluator<Replicated<'_>> for Policy {
    fn name(&self) -> &str {
        self.entry.name
    }

    fn metadata(&self) -> &ModuleMetadata {
        Evaluator::<Replicated>::metadata(&self.linked)
    }

    fn settings(&self) -> &Value {
        Evaluator::<Replicated>::settings(&self.linked)
    }

    fn validate(&self, payload: &str, host: &Replicated) -> Reply {
        (self.entry.validate)(payload, &Cluster::sharing_lists(&Granted { metadata: self.metadata(), host }))
    }
}
