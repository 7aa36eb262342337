//! A policy, as an adapter sees it.

use serde::de::DeserializeOwned;

use crate::report::Report;
use crate::{Cluster, Failure, Reply, Result, json};

/// One entry of the catalog.
#[derive(Clone, Copy)]
pub struct CatalogEntry {
    /// Such as `federated-quota`.
    pub name: &'static str,
    /// The policy's `metadata.yml` as JSON, completed as Kubewarden wants it.
    pub metadata: &'static str,
    /// Answers `{"request":…,"settings":…}`.
    pub validate: fn(&str, &Cluster) -> Reply,
    /// Answers `{"object":…,"settings":…}`. A policy that makes no reports gives an empty one.
    pub report: fn(&str, &Cluster) -> Result<Report>,
    /// Checks a settings object.
    pub validate_settings: fn(&str) -> Result<()>,
}

/// Checks that `text` is valid `Settings`.
pub fn check_settings<Settings: DeserializeOwned>(text: &str) -> Result<()> {
    match text.trim() {
        "null" => Ok(()),
        map if map.starts_with('{') => json::read_settings::<Settings>(map).map(drop),
        _ => Err(Failure::new("settings must be a map")),
    }
}
