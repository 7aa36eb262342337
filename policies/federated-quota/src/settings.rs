//! The policy's settings.

use plimsoll_kit::{GroupKind, KindName};
use serde::Deserialize;

use crate::model::limits::MissingRequests;
use crate::price::WorkloadKinds;

/// See the README.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    member_autoscalers: MemberAutoscalers,
    pub(crate) missing_requests: MissingRequests,
    revisable_kinds: Option<Vec<KindName>>,
    pub(crate) watch_each_namespace: bool,
    pub(crate) workload_kinds: WorkloadKinds,
}

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum MemberAutoscalers {
    #[default]
    Ceiling,
    Ignore,
}

impl Settings {
    pub(crate) fn charges_ceilings(&self) -> bool {
        self.member_autoscalers == MemberAutoscalers::Ceiling
    }

    /// Whether a Work of this kind gets its cluster's scheduled count, not the template's own.
    pub(crate) fn is_revisable(&self, kind: GroupKind) -> bool {
        match &self.revisable_kinds {
            Some(names) => names.iter().any(|name| name.is(kind)),
            None => self.workload_kinds.is_revisable(kind),
        }
    }
}
