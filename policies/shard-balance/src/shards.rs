//! The shards of one Argo CD.

use std::rc::Rc;

use plimsoll_kit::{Cluster, GroupKind, Reference, Result, kinds};

use crate::container::Setting;
use crate::controller::{Controller, workloads};

/// Bounds the work that a mistyped `spec.replicas` can cause.
const MAX_SHARDS: usize = 4096;

pub struct Shards {
    pub namespace: String,
    /// At least 1.
    pub count: usize,
    /// Whether pods may disagree on the count, or be missing.
    pub is_rolling_out: bool,
    /// How the controller shards the clusters that have no pin.
    pub method: Setting,
    /// The controller's kind and name.
    workload: Reference,
}

impl Shards {
    /// `None` if no controller runs in `namespace`.
    pub fn find(cluster: &Cluster, namespace: &str) -> Result<Option<Rc<Self>>> {
        let found = cluster.remember(namespace, || Ok(Self::read(cluster, namespace)?.map(Rc::new)))?;
        Ok(Option::clone(&found))
    }

    /// Of two controllers, only one is said to have them.
    pub fn belong_to(&self, kind: GroupKind, name: &str) -> bool {
        self.workload.is(kind, name)
    }

    fn read(cluster: &Cluster, namespace: &str) -> Result<Option<Self>> {
        let mut found: Option<Self> = None;
        for kind in [kinds::STATEFUL_SET, kinds::DEPLOYMENT] {
            let listed = cluster.list(&workloads(kind), namespace)?;
            let mut by_name: Vec<_> = listed.iter().collect();
            by_name.sort_by_key(|workload| &workload.metadata.name);
            for workload in by_name {
                let Some(controller) = Controller::of(kind, workload)?.filter(Controller::serves_shards) else {
                    continue;
                };
                let count = controller.shard_count().min(MAX_SHARDS);
                found = Some(match found {
                    // One is replacing the other, and only the shards that both have are safe.
                    Some(other) => Self { count: count.min(other.count), is_rolling_out: true, ..other },
                    None => Self {
                        namespace: namespace.to_owned(),
                        count,
                        is_rolling_out: controller.is_rolling_out()?,
                        method: controller.container.sharding_method(),
                        workload: Reference::to(kind, &workload.metadata.name),
                    },
                });
            }
        }
        Ok(found)
    }
}
