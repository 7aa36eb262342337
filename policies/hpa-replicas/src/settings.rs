//! The policy's settings.

use plimsoll_kit::{GroupKind, KindName, kinds};
use serde::Deserialize;

/// See the README.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    pub(crate) on_conflict: OnConflict,
    pub(crate) sync_from: SyncFrom,
    retained_kinds: Option<Vec<KindName>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum OnConflict {
    #[default]
    Keep,
    Deny,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum SyncFrom {
    #[default]
    Desired,
    Current,
}

impl Settings {
    /// Whether Karmada honours the retain label on this kind.
    pub(crate) fn is_retained(&self, kind: GroupKind) -> bool {
        self.retained_kinds.as_ref().map_or(kind == kinds::DEPLOYMENT, |names| names.iter().any(|name| name.is(kind)))
    }
}
