//! The catalog's policies with a question's settings.

use std::collections::BTreeMap;

use plimsoll_catalog::POLICIES;
use plimsoll_kit::{CatalogEntry, Cluster};
use plimsoll_simulator::rehearsal::QUOTA;
use plimsoll_simulator::{Linked, Store, in_admission_order, settings_or_defaults};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::Fault;

/// Each policy's, under its name.
#[derive(Default, Deserialize)]
pub struct Settings(BTreeMap<String, Value>);

impl Settings {
    /// The policies in admission order, or `only` that one.
    pub fn policies(&self, only: Option<&str>) -> Result<Vec<Linked>, Fault> {
        for name in self.0.keys().map(String::as_str).chain(only) {
            named(name).map_err(|reason| Fault::in_settings(name, reason))?;
        }
        let mut policies = Vec::new();
        for policy in POLICIES.iter().filter(|policy| only.is_none_or(|name| name == policy.name)) {
            let linked = Linked::new(*policy, &self.of(policy));
            policies.push(linked.map_err(|reason| Fault::in_settings(policy.name, reason))?);
        }
        in_admission_order::<Store>(&mut policies);
        Ok(policies)
    }

    /// What `plimsoll usage` prints for each quota.
    pub fn usage(&self, store: &Store) -> Result<Vec<Value>, String> {
        let (policy, cluster) = (named("federated-quota")?, Cluster::new(store));
        let mut usage = Vec::new();
        for quota in store.of_kind(QUOTA, None) {
            let payload = json!({ "object": quota, "settings": self.of(policy) }).to_string();
            usage.push((policy.report)(&payload, &cluster).map_err(|failure| failure.to_string())?.details);
        }
        Ok(usage)
    }

    fn of(&self, policy: &CatalogEntry) -> Value {
        settings_or_defaults(self.0.get(policy.name).cloned().unwrap_or_default())
    }
}

fn named(name: &str) -> Result<&'static CatalogEntry, String> {
    POLICIES.iter().find(|policy| policy.name == name).ok_or_else(|| {
        let names: Vec<_> = POLICIES.iter().map(|policy| policy.name).collect();
        format!("there is no policy {name:?}, only {}", names.join(", "))
    })
}
