//! Secrets, of which a rule decodes only the keys that it names.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use crate::{Failure, Metadata, Object, Result, StringMap, Verdict};

/// A Secret. No error of this type quotes a value.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Secret {
    /// `metadata`.
    pub metadata: Metadata,
    /// Whether the API server refuses any change to `data`.
    pub immutable: bool,
    data: StringMap,
    // The API server folds it into `data` before admission; only manifests still have it.
    string_data: StringMap,
}

impl Object for Secret {
    fn metadata(&self) -> &Metadata {
        &self.metadata
    }
}

impl Secret {
    /// The decoded value under `key`.
    pub fn text(&self, key: &str) -> Result<Option<String>> {
        if let Some(text) = self.string_data.get(key) {
            return Ok(Some(text.to_owned()));
        }
        let decode = |encoded: &str| match BASE64_STANDARD.decode(encoded.replace(['\r', '\n'], "")) {
            Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
            Err(_) => Err(Failure::new(format!("data.{key} of Secret {} is not base64", self.metadata.name))),
        };
        self.data.get(key).map(decode).transpose()
    }

    /// Adds to `verdict` the edit that stores `text` under `key`.
    pub fn set_text(&self, verdict: &mut Verdict, key: &str, text: &str) {
        verdict.remove(&["stringData", key]);
        verdict.set(&["data", key], BASE64_STANDARD.encode(text));
    }
}
