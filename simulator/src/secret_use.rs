//! Which Secrets a module reads, and which keys of them, by its own annotations.

use plimsoll_kit::Query;
use serde_json::Value;

use crate::ModuleMetadata;
use crate::api_server::selector::Selector;

/// What a module says of its use of Secrets.
#[derive(Clone, Copy)]
pub struct SecretUse<'a>(pub(crate) &'a ModuleMetadata);

impl<'a> SecretUse<'a> {
    /// The keys that it reads.
    pub(crate) fn keys(self) -> impl Iterator<Item = &'a str> {
        self.listed("plimsoll/secret-keys")
    }

    /// Those of them that never hold a credential.
    pub(crate) fn plain_keys(self) -> impl Iterator<Item = &'a str> {
        self.listed("plimsoll/secret-plain-keys")
    }

    /// The list of its Secrets: all of them, if it has no selector.
    pub fn query(self) -> Query<'a> {
        let label_selector = self.annotation("plimsoll/secret-label-selector");
        let field_selector = self.annotation("plimsoll/secret-field-selector");
        Query { label_selector, field_selector, ..Query::all("v1", "Secret") }
    }

    /// Whether `secret` is one of them.
    pub fn selects(self, secret: &Value) -> bool {
        Selector::of(&self.query()).matches(secret)
    }

    fn annotation(self, key: &str) -> Option<&'a str> {
        self.0.annotations.get(key).map(String::as_str)
    }

    fn listed(self, key: &str) -> impl Iterator<Item = &'a str> {
        self.annotation(key).into_iter().flat_map(|keys| keys.split(',')).map(str::trim)
    }
}
