//! The price of a manifest: what a ResourceQuota in a member cluster counts once it runs.
//!
//! Pods, claims and Services have formulas, which follow Kubernetes' quota evaluators. Other kinds
//! are described by data: the files in `kinds/`, and the setting `workloadKinds`. A kind that has
//! no description is searched for pod templates.

mod description;
mod embedded;
mod expression;
mod flink;
mod jvm;
mod objects;
mod pod;
mod pricing;
mod replicas;
mod spark;
mod table;

use std::borrow::Cow;

use k8s_openapi::api::core::v1::LimitRangeSpec;
use plimsoll_kit::{GroupKind, Result};
use serde_json::Value;

use self::description::Description;
use self::expression::Scope;
pub use self::objects::count_of;
use self::pod::Defaults;
pub use self::pod::pod_from_requests;
use self::pricing::Pricing;
pub use self::table::{ListedKind, WorkloadKinds, is_only_counted};
use crate::usage::Usage;

/// What a price depends on besides the manifest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Member<'a> {
    /// The namespace's LimitRanges there.
    pub limit_ranges: &'a [LimitRangeSpec],
    /// What the member reports of this object.
    pub status: Option<&'a Value>,
    /// How many nodes it has. Read only where [`WorkloadKinds::needs_nodes`] says so.
    pub nodes: u32,
    /// The most replicas that an autoscaler there may set.
    pub ceiling: Option<u32>,
}

impl WorkloadKinds {
    /// What a ResourceQuota in `member` counts once `manifest` runs there.
    ///
    /// Fails if a listed kind holds a malformed quantity.
    pub fn price(&self, manifest: &Value, member: &Member) -> Result<Usage> {
        let mut manifest = Cow::Borrowed(manifest);
        if let Some(ceiling) = member.ceiling
            && self.replicas(&manifest).is_none_or(|replicas| replicas < ceiling)
        {
            self.scale(manifest.to_mut(), ceiling);
        }
        let defaults = Defaults::of(member.limit_ranges)?;
        Pricing::new(self, &defaults, member).object(kind_of(&manifest), Scope::of(&manifest, member.status))
    }

    /// The count that Karmada divides, or that `/scale` sets. `None` if the kind has neither.
    pub fn replicas(&self, manifest: &Value) -> Option<u32> {
        match self.description(kind_of(manifest)) {
            Some(description) => replicas::read(description, manifest),
            None => replicas::read_unlisted(manifest),
        }
    }

    /// Writes that count, as Karmada's ReviseReplica would. A manifest that has none is left alone.
    pub fn set_replicas(&self, manifest: &mut Value, replicas: u32) {
        if self.replicas(manifest).is_some() {
            self.scale(manifest, replicas);
        }
    }

    fn scale(&self, manifest: &mut Value, count: u32) {
        match self.description(kind_of(manifest)) {
            Some(description) => replicas::write(description, manifest, count),
            None => replicas::write_unlisted(manifest, count),
        }
    }

    /// Whether a Work of this kind gets its cluster's scheduled count, not the template's own.
    pub fn is_revisable(&self, kind: GroupKind) -> bool {
        self.description(kind).is_some_and(|description| description.revisable)
    }

    /// Whether the kind is built into Kubernetes, in the table, or in the setting.
    pub fn is_listed(&self, kind: GroupKind) -> bool {
        kind.is_built_in() || self.description(kind).is_some()
    }

    /// Whether `status` alone shows that the workload has ended. It never does for a RayJob, whose
    /// manifest says whether its cluster stays.
    pub fn is_finished(&self, kind: GroupKind, status: &Value) -> bool {
        let scope = Scope::of(&Value::Null, Some(status));
        self.description(kind).is_some_and(|description| description.has_ended(scope))
    }

    /// Whether a member's status can show that a workload of this kind has ended.
    pub fn can_finish(&self, kind: GroupKind) -> bool {
        self.description(kind).is_some_and(Description::can_finish)
    }

    /// Whether the price can depend on [`Member::status`].
    pub fn reads_status(&self, kind: GroupKind) -> bool {
        self.description(kind).is_none_or(|description| !description.status_fields().is_empty())
    }

    /// Whether a finished workload starts again when its spec changes.
    pub fn reruns_on_update(&self, kind: GroupKind) -> bool {
        self.description(kind).is_some_and(|description| description.reruns_on_update)
    }

    /// Whether the price depends on [`Member::nodes`], as a DaemonSet's does until its member reports.
    pub fn needs_nodes(&self, kind: GroupKind, status: Option<&Value>) -> bool {
        let per_node = self.description(kind).and_then(|description| description.per_node.as_ref());
        per_node.is_some_and(|per_node| per_node.reported(Scope::of(&Value::Null, status)).is_none())
    }
}

fn kind_of(manifest: &Value) -> GroupKind<'_> {
    let text = |key| manifest[key].as_str().unwrap_or_default();
    GroupKind::of(text("apiVersion"), text("kind"))
}
