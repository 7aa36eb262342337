//! What one binding is charged.

use plimsoll_kit::karmada::{Binding, BindingSpec, Component};
use plimsoll_kit::{Quantity, Resources, Result};

use crate::limits::{Limit, PODS};

/// What one replica takes. All the components of a workload together are one replica.
#[derive(Clone, Copy)]
pub enum Replica<'a> {
    Pod(&'a Resources),
    Components(&'a [Component]),
}

impl<'a> Replica<'a> {
    pub const NOTHING: Self = Self::Components(&[]);

    pub fn of(spec: &'a BindingSpec) -> Self {
        static NO_REQUESTS: Resources = Resources::new();
        match &*spec.components {
            [] => Self::Pod(spec.replica_requirements.as_ref().map_or(&NO_REQUESTS, |needs| &needs.resource_request)),
            components => Self::Components(components),
        }
    }

    pub fn takes(self, resource: &str) -> Quantity {
        match self {
            Self::Pod(_) if resource == PODS => Quantity::ONE,
            Self::Pod(requests) => requests.get(resource).map_or(Quantity::ZERO, |&amount| amount.max(Quantity::ZERO)),
            Self::Components(components) => {
                let takes =
                    |part: &Component| Replica::Pod(&part.replica_requirements.resource_request).takes(resource);
                components.iter().map(|part| takes(part) * part.replicas.into()).sum()
            }
        }
    }

    /// Whether it takes more of any resource than `other`.
    pub fn outgrows(self, other: Self) -> bool {
        let requests = match self {
            Self::Pod(requests) => vec![requests],
            Self::Components(parts) => parts.iter().map(|part| &part.replica_requirements.resource_request).collect(),
        };
        let mut resources = requests.into_iter().flat_map(Resources::keys).map(String::as_str).chain([PODS]);
        resources.any(|resource| self.takes(resource) > other.takes(resource))
    }
}

/// A number of like replicas, and where they are.
#[derive(Clone)]
pub struct Charge<'a> {
    pub replica: Replica<'a>,
    /// Replicas by cluster, sorted.
    placed: Vec<(&'a str, u64)>,
    /// Replicas that count overall but in no cluster.
    pub unplaced: u64,
}

impl<'a> Charge<'a> {
    /// `count` replicas whose clusters are not known.
    pub fn anywhere(replica: Replica<'a>, count: u64) -> Self {
        Self { replica, placed: Vec::new(), unplaced: count }
    }

    /// The charge for what the scheduler has placed, and for evicted replicas that it has yet to.
    /// Each cluster counts for at least `ceiling`, which the member's own HPA may reach.
    pub fn scheduled(binding: &'a Binding, ceiling: u64) -> Result<Self> {
        let spec = &binding.spec;
        // A preserved workload keeps its clusters at 0, where its HPAs are idle.
        let ceiling = if spec.is_stopped() { 0 } else { ceiling };
        Ok(Self { unplaced: awaiting_failover(spec), ..Self::placing(binding, |replicas| replicas.max(ceiling))? })
    }

    /// The charge once the scheduler has caught up with a count of `replicas`.
    pub fn projected(binding: &'a Binding, replicas: u32, ceiling: u64) -> Result<Self> {
        let (spec, replicas) = (&binding.spec, u64::from(replicas));
        // At 0 the workload leaves its clusters, and no HPA can bring it back.
        let ceiling = if replicas == 0 { 0 } else { ceiling };
        if !is_split(spec) {
            return Self::placing(binding, |_| replicas.max(ceiling));
        }
        let finished = spec.placed().saturating_sub(Self::placing(binding, |replicas| replicas)?.replicas());
        let floor = Self::placing(binding, |_| ceiling)?;
        Ok(Self { unplaced: replicas.saturating_sub(finished).saturating_sub(floor.replicas()), ..floor })
    }

    fn placing(binding: &'a Binding, count: impl Fn(u64) -> u64) -> Result<Self> {
        let finished = binding.finished_clusters()?;
        let mut charge = Self::anywhere(Replica::of(&binding.spec), 0);
        for target in binding.spec.clusters.iter().filter(|target| !finished.contains(&target.name)) {
            let is_whole = matches!(charge.replica, Replica::Components(_));
            charge.place(&target.name, if is_whole { 1 } else { count(target.replicas.into()) });
        }
        Ok(charge)
    }

    /// Adds `count` replicas in `cluster`.
    pub fn place(&mut self, cluster: &'a str, count: u64) {
        match self.placed.binary_search_by_key(&cluster, |share| share.0) {
            Ok(index) => self.placed[index].1 += count,
            Err(index) => self.placed.insert(index, (cluster, count)),
        }
    }

    /// The same replicas, each of another size.
    pub fn of_size(self, replica: Replica<'a>) -> Self {
        Self { replica, ..self }
    }

    /// The same replicas, as only `overall` limits see them.
    pub fn overall(self) -> Self {
        Self::anywhere(self.replica, self.replicas())
    }

    pub fn replicas(&self) -> u64 {
        self.placed.iter().map(|share| share.1).sum::<u64>() + self.unplaced
    }

    pub fn replicas_in(&self, cluster: &str) -> u64 {
        self.placed.binary_search_by_key(&cluster, |share| share.0).map_or(0, |index| self.placed[index].1)
    }

    pub fn may_run_in(&self, cluster: &str) -> bool {
        self.unplaced > 0 || self.replicas_in(cluster) > 0
    }

    pub fn in_cluster(&self, cluster: &str, resource: &str) -> Quantity {
        self.replica.takes(resource) * self.replicas_in(cluster)
    }

    /// What counts against `limit`.
    pub fn on(&self, limit: &Limit) -> Quantity {
        let replicas = limit.cluster.as_ref().map_or_else(|| self.replicas(), |cluster| self.replicas_in(cluster));
        self.replica.takes(&limit.resource) * replicas
    }

    /// The clusters that have more replicas than in `before`, with how many more.
    pub fn gains<'s>(&'s self, before: &'s Charge) -> impl Iterator<Item = (&'a str, u64)> + 's {
        let gain = |&(cluster, count): &(&'a str, u64)| (cluster, count.saturating_sub(before.replicas_in(cluster)));
        self.placed.iter().map(gain).filter(|(_, gained)| *gained > 0)
    }
}

/// Whether the clusters share `spec.replicas`. Components go to each cluster whole.
pub fn is_split(spec: &BindingSpec) -> bool {
    spec.is_divided() && spec.components.is_empty()
}

/// The replicas that the binding's eviction tasks took away.
pub fn evicted(spec: &BindingSpec) -> u64 {
    spec.graceful_eviction_tasks.iter().filter_map(|task| task.replicas).map(u64::from).sum()
}

/// Evicted replicas that are not yet placed again. A Duplicated workload may never get another cluster.
fn awaiting_failover(spec: &BindingSpec) -> u64 {
    if is_split(spec) { evicted(spec).min(u64::from(spec.replicas).saturating_sub(spec.placed())) } else { 0 }
}
