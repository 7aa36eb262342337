//! Works: what Karmada has sent to the members.

use plimsoll_kit::karmada::EXECUTION_SPACE_PREFIX;
use plimsoll_kit::{Raw, Resource, Result, json};
use serde::Deserialize;

use super::manifest::Manifest;

/// The label of a Work that can cost more than its count. It tells the API server which updates must
/// wait while the policy is down. Its value says where the price is learnt.
pub const PRICED_LABEL: &str = "plimsoll/priced";
/// The policy reads the template, and so knows the price before the Work is made.
pub const BY_TEMPLATE: &str = "template";
/// Only the Work tells the price.
pub const BY_WORK: &str = "work";

/// The annotation of a suspended Work whose member may hold more than it says. It has the `spec` that the member has.
pub const DISPATCHED_ANNOTATION: &str = "plimsoll/dispatched";

/// A Work. Its `spec` stays text, as most of those in a list belong to other namespaces.
pub type Work = Resource<Raw>;

/// The cluster that a Work in `namespace` goes to.
pub fn cluster_of(namespace: &str) -> &str {
    namespace.strip_prefix(EXECUTION_SPACE_PREFIX).unwrap_or(namespace)
}

/// What a Work carries.
#[derive(Clone, Default)]
pub struct Sent {
    pub manifest: Manifest,
    /// Whether the member keeps what it had, whatever the manifest says.
    pub is_suspended: bool,
    /// What it had, where that may cost more.
    pub dispatched: Option<Manifest>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct WorkSpec {
    workload: WorkloadTemplate,
    suspend_dispatching: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WorkloadTemplate {
    /// A binding's Work has one.
    manifests: Vec<Manifest>,
}

impl Sent {
    /// `None` for a Work that carries nothing.
    pub fn of(work: &Work) -> Result<Option<Self>> {
        let WorkSpec { workload, suspend_dispatching } = work.spec.read()?;
        let Some(manifest) = workload.manifests.into_iter().next() else { return Ok(None) };
        let recorded = work.metadata.annotations.get(DISPATCHED_ANNOTATION).and_then(|spec| json::read(spec).ok());
        let dispatched = recorded.map(|spec| Manifest { spec, ..manifest.clone() });
        Ok(Some(Self { manifest, is_suspended: suspend_dispatching, dispatched }))
    }

    /// The manifests that the member has, or will have.
    pub fn versions(&self) -> impl Iterator<Item = &Manifest> {
        [&self.manifest].into_iter().chain(&self.dispatched)
    }
}
