//! Finding what scales a workload.

use std::fmt;

use plimsoll_kit::autoscaler::{Autoscaler, Autoscalers};
use plimsoll_kit::{Cluster, GroupKind, Reference, Result, Source, kinds};

/// An autoscaler, as its user knows it: an HPA that KEDA made goes by its ScaledObject.
pub struct Scaler {
    pub kind: GroupKind<'static>,
    pub name: String,
    /// The object that was found.
    pub object: Autoscaler,
}

impl Scaler {
    pub fn new(kind: GroupKind<'static>, object: &Autoscaler) -> Result<Self> {
        let (kind, name) = match object.metadata.owner(kinds::SCALED_OBJECT) {
            Some(owner) => (kinds::SCALED_OBJECT, owner.to_owned()),
            None => (kind, object.metadata.name.clone()),
        };
        Ok(Self { kind, name, object: object.clone() })
    }

    /// The autoscalers of `workload` in `source`, in name order.
    pub fn find(
        cluster: &Cluster,
        source: &Source<'static, Autoscaler>,
        namespace: &str,
        workload: &Reference,
    ) -> Result<Vec<Self>> {
        let all = Autoscalers::of(cluster, source, namespace)?;
        all.targeting(workload).map(|found| Self::new(source.kind().group_kind(), found)).collect()
    }
}

impl fmt::Display for Scaler {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind.kind, self.name)
    }
}
