//! The policy's settings.

use plimsoll_kit::{GroupKind, KindName, kinds};
use serde::Deserialize;

/// The kinds for which Karmada 1.18 has a ReviseReplica hook, built in or bundled.
const REVISABLE_KINDS: [GroupKind; 10] = [
    kinds::DEPLOYMENT,
    kinds::REPLICA_SET,
    kinds::STATEFUL_SET,
    kinds::JOB,
    GroupKind::new("apps.kruise.io", "BroadcastJob"),
    GroupKind::new("apps.kruise.io", "CloneSet"),
    GroupKind::new("apps.kruise.io", "StatefulSet"),
    GroupKind::new("apps.kruise.io", "UnitedDeployment"),
    GroupKind::new("argoproj.io", "Workflow"),
    GroupKind::new("ray.io", "RayService"),
];

/// See the README.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Settings {
    member_autoscalers: MemberAutoscalers,
    revisable_kinds: Option<Vec<KindName>>,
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
            None => REVISABLE_KINDS.contains(&kind),
        }
    }
}
