//! The shards of one Argo CD.

use std::rc::Rc;

use plimsoll_kit::{Cluster, Result, kinds};

use crate::controller::{Controller, workloads};

/// Bounds the work that a mistyped `spec.replicas` can cause.
const MAX_SHARDS: usize = 4096;

pub struct Shards {
    /// At least 1.
    pub count: usize,
    /// Whether pods may disagree on the count, or be missing.
    pub is_rolling_out: bool,
}

impl Shards {
    /// `None` if no controller runs in `namespace`.
    pub fn find(cluster: &Cluster, namespace: &str) -> Result<Option<Rc<Self>>> {
        let found = cluster.remember(namespace, || Ok(Self::read(cluster, namespace)?.map(Rc::new)))?;
        Ok(Option::clone(&found))
    }

    fn read(cluster: &Cluster, namespace: &str) -> Result<Option<Self>> {
        let mut found: Option<Self> = None;
        for kind in [kinds::STATEFUL_SET, kinds::DEPLOYMENT] {
            for workload in cluster.list(&workloads(kind), namespace)?.iter() {
                let Some(controller) = Controller::of(kind, workload)?.filter(Controller::serves_shards) else {
                    continue;
                };
                let count = controller.shard_count().min(MAX_SHARDS);
                found = Some(match found {
                    // One is replacing the other, and only the shards that both have are safe.
                    Some(other) => Self { count: count.min(other.count), is_rolling_out: true },
                    None => Self { count, is_rolling_out: controller.is_rolling_out()? },
                });
            }
        }
        Ok(found)
    }
}
