//! What a release has that the source does not: a date and a registry.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, Result};
use serde::Deserialize;

use crate::checkout::in_checkout;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
/// The generated file that remembers both, so that generating again changes nothing.
pub const RECORD: &str = "artifacthub-pkg.yml";
const REGISTRY: &str = "plimsoll/registry";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Release {
    version: String,
    pub created_at: String,
    pub annotations: BTreeMap<String, String>,
}

impl Release {
    pub fn recorded() -> Result<Self> {
        serde_saphyr::from_str(&fs::read_to_string(in_checkout(RECORD))?).context(RECORD)
    }

    /// A new version is dated `now`. The registry stays unless another is given.
    pub fn updated(mut self, now: &str, registry: Option<&str>) -> Self {
        if self.version != VERSION {
            self.created_at = now.to_owned();
        }
        registry.into_iter().fold(self, Self::with_registry)
    }

    pub fn with_registry(mut self, registry: &str) -> Self {
        self.annotations.insert(REGISTRY.to_owned(), registry.trim_end_matches('/').to_owned());
        self
    }

    /// The OCI reference of a policy's module or of the image, once there is a registry.
    pub fn image(&self, repository: &str) -> Option<String> {
        self.annotations.get(REGISTRY).map(|registry| format!("{registry}/{repository}:v{VERSION}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_new_version_gets_a_new_date() {
        let of = |version: &str| Release { version: version.into(), created_at: "then".into(), ..Release::default() };
        assert_eq!(of(VERSION).updated("now", None).created_at, "then");
        assert_eq!(of("0.0.0").updated("now", None).created_at, "now");
    }

    #[test]
    fn the_registry_is_kept_until_another_is_given() {
        assert_eq!(Release::default().image("p"), None);
        let release = Release::default().updated("now", Some("a.example/x/")).updated("now", None);
        assert_eq!(release.image("p"), Some(format!("a.example/x/p:v{VERSION}")));
    }
}
