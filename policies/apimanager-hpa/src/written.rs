//! A custom resource as a request has it, with the keys of its annotations, which `Metadata` cannot list.

use std::collections::BTreeMap;

use plimsoll_kit::{Failure, Lazy, Metadata, Object, Result, Unread};
use serde::Deserialize;

use crate::installation::{Installation, Spec};

/// How every annotation for numbers begins.
const PREFIX: &str = "plimsoll/hpa";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Written<S: Default> {
    metadata: KeyedMetadata,
    spec: S,
}

#[derive(Default, Deserialize)]
#[serde(try_from = "Lazy<Metadata>")]
struct KeyedMetadata {
    fields: Metadata,
    annotations: BTreeMap<String, Unread>,
}

impl TryFrom<Lazy<Metadata>> for KeyedMetadata {
    type Error = Failure;

    fn try_from(text: Lazy<Metadata>) -> Result<Self> {
        Ok(Self { fields: text.read()?, annotations: text.at(&["annotations"])? })
    }
}

impl<S: Spec> Object for Written<S> {
    fn metadata(&self) -> &Metadata {
        &self.metadata.fields
    }
}

impl<S: Spec> Written<S> {
    pub fn installation(&self) -> Installation<'_> {
        self.spec.installation(self.metadata())
    }

    /// The keys that look meant for numbers, and that `stored` has not.
    pub fn new_hpa_annotations<'a>(&'a self, stored: Option<&'a Self>) -> impl Iterator<Item = &'a str> {
        let is_new = move |key: &str| stored.is_none_or(|stored| !stored.metadata.annotations.contains_key(key));
        self.metadata.annotations.keys().map(String::as_str).filter(move |key| key.starts_with(PREFIX) && is_new(key))
    }
}
