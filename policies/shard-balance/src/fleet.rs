//! Where each cluster counts, and whether it may move.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::{Cluster, Result};

use crate::applications::Destinations;
use crate::cluster_secret::{ClusterSecret, NO_SECRET, Pin};
use crate::method::Method;
use crate::planner::{self, Freedom, Item, Move, Plan};
use crate::registry::Registry;
use crate::settings::{Settings, Tolerance};
use crate::shards::Shards;
use crate::unpinned::Unpinned;

/// One cluster, with all the Secrets of its server.
pub struct Member {
    pub weight: u64,
    /// The shard that all its Secrets should name if it does not move. `None` if it has yet to be placed.
    pub home: Option<usize>,
    /// Its index among the planner's items, unless it neither counts on a shard nor can be placed.
    item: Option<usize>,
}

/// What the shards serve before any move.
pub struct Today {
    pub loads: Vec<u64>,
    pub clusters: Vec<usize>,
    /// False if the shard of some cluster cannot be told.
    pub is_complete: bool,
    /// Argo CD's method, if it decides the shard of some cluster.
    pub method: Option<Method>,
}

/// The weighed clusters, and the plan for them.
pub struct Fleet {
    pub today: Today,
    tolerance: Tolerance,
    members: Vec<Member>,
    /// The index of each Secret's member.
    by_secret: BTreeMap<String, usize>,
    items: Vec<Item>,
    /// Without the clusters that have yet to be placed.
    loads: Vec<u64>,
    plan: OnceCell<Plan>,
}

impl Fleet {
    /// The fleet as the lists have it.
    pub fn listed(shards: &Shards, settings: &Settings, cluster: &Cluster) -> Result<Rc<Self>> {
        let registry = Registry::read(cluster, &shards.namespace)?;
        cluster.remember(&shards.namespace, || Self::weigh(&registry, shards, settings, cluster))
    }

    /// The fleet as it is once `own` is written.
    pub fn around(own: &ClusterSecret, shards: &Shards, settings: &Settings, cluster: &Cluster) -> Result<Rc<Self>> {
        let registry = Registry::read(cluster, &shards.namespace)?;
        if registry.holds(own) {
            return Self::listed(shards, settings, cluster);
        }
        Self::weigh(&registry.including(own), shards, settings, cluster).map(Rc::new)
    }

    fn weigh(registry: &Registry, shards: &Shards, settings: &Settings, cluster: &Cluster) -> Result<Self> {
        let applications = if registry.declares_all_weights() {
            Rc::default()
        } else {
            Destinations::count(cluster, &shards.namespace, &settings.application_namespaces)?
        };
        let mut clusters: Vec<_> = registry.clusters().zip(registry.weights(&applications)).collect();
        clusters.retain(|(secrets, weight)| *weight > 0 || secrets[0].secret != NO_SECRET);
        // These come last, as where they belong depends on the loads of the rest.
        clusters.sort_by_key(|(secrets, _)| is_half_moved(secrets, shards.count));

        let mut unpinned = None;
        if shards.count > 1 && clusters.iter().any(|(secrets, _)| is_unpinned(secrets)) {
            unpinned = Some(Unpinned::assign(registry, shards, settings, cluster)?);
        }
        let mut fleet = Self::empty(shards.count, settings.tolerance, unpinned.as_ref().map(|it| it.method));
        for (secrets, weight) in clusters {
            let by_method = unpinned.as_ref().map_or(Some(0), |unpinned| unpinned.shard_of(secrets));
            fleet.add(secrets, weight, by_method);
        }
        Ok(fleet)
    }

    fn empty(shards: usize, tolerance: Tolerance, method: Option<Method>) -> Self {
        Self {
            today: Today { loads: vec![0; shards], clusters: vec![0; shards], is_complete: true, method },
            tolerance,
            members: Vec::new(),
            by_secret: BTreeMap::new(),
            items: Vec::new(),
            loads: vec![0; shards],
            plan: OnceCell::new(),
        }
    }

    fn add(&mut self, secrets: &[ClusterSecret], weight: u64, by_method: Option<usize>) {
        let shards = self.loads.len();
        let held = secrets.iter().filter(|secret| !secret.is_ours_to_pin()).find_map(|secret| secret.pin.shard());
        // A move writes one Secret at a time, always towards the lighter shard.
        let ours = our_shards(secrets, shards).min_by_key(|&shard| (self.loads[shard], shard));
        let home = if is_unpinned(secrets) { by_method } else { held.or(ours) };
        // Argo CD serves a pin beyond the last shard from shard 0.
        let shard = home.map(|shard| if shard < shards { shard } else { 0 });
        if let Some(shard) = shard {
            self.loads[shard] += weight;
        }

        let is_stranded = secrets.iter().any(|secret| secret.is_stranded(shards));
        match shard.or(is_stranded.then_some(0)) {
            Some(shard) => {
                self.today.loads[shard] += weight;
                self.today.clusters[shard] += usize::from(weight > 0);
            }
            None => self.today.is_complete &= !is_unpinned(secrets),
        }

        let is_ours = secrets.iter().any(ClusterSecret::is_ours_to_pin);
        let freedom = if !is_ours || held.is_some() || weight == 0 || is_half_moved(secrets, shards) {
            Freedom::Fixed
        } else if secrets.len() > 1 {
            Freedom::Downhill
        } else {
            Freedom::Free
        };
        let mut item = None;
        if shard.is_some() || is_ours {
            item = Some(self.items.len());
            self.items.push(Item { weight, shard, freedom });
        }
        self.by_secret.extend(secrets.iter().map(|secret| (secret.secret.clone(), self.members.len())));
        self.members.push(Member { weight, home, item });
    }

    /// The cluster of the Secret that this fleet was built around.
    pub fn member(&self, own: &ClusterSecret) -> &Member {
        &self.members[self.by_secret[&own.secret]]
    }

    /// The load of each shard without `own`'s cluster, which a list may hold under its name or as the local cluster.
    pub fn loads_without(&self, own: &ClusterSecret) -> Vec<u64> {
        let member = self.by_secret.get(if own.is_local() { NO_SECRET } else { &own.secret });
        let item = member.or(self.by_secret.get(&own.secret)).and_then(|&member| self.members[member].item);
        let mut loads = self.loads.clone();
        if let Some(Item { weight, shard: Some(shard), .. }) = item.map(|item| self.items[item]) {
            loads[shard] -= weight;
        }
        loads
    }

    pub fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| planner::plan(&self.items, self.loads.len(), self.tolerance.millionths))
    }

    pub fn move_of(&self, member: &Member) -> Option<Move> {
        self.plan().moves[member.item?]
    }
}

/// Whether Argo CD's own method decides the cluster's shard.
fn is_unpinned(secrets: &[ClusterSecret]) -> bool {
    secrets.iter().all(|secret| matches!(secret.pin, Pin::Absent | Pin::Unreadable(_)))
}

fn is_half_moved(secrets: &[ClusterSecret], shards: usize) -> bool {
    our_shards(secrets, shards).min() != our_shards(secrets, shards).max()
}

/// The existing shards to which we have pinned any of `secrets`.
fn our_shards(secrets: &[ClusterSecret], shards: usize) -> impl Iterator<Item = usize> {
    let pins = secrets.iter().filter(|secret| secret.is_ours_to_pin()).filter_map(|secret| secret.pin.shard());
    pins.filter(move |&shard| shard < shards)
}
