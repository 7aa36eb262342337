//! Where each cluster counts, and whether it may move.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::{Cluster, Result};

use crate::applications::Destinations;
use crate::cluster_secret::ClusterSecret;
use crate::planner::{self, Freedom, Item, Plan};
use crate::registry::Registry;
use crate::settings::Settings;
use crate::settings::Tolerance;
use crate::shards::Shards;

/// One cluster, as the planner sees it.
pub struct Member {
    pub weight: u64,
    /// The shard that all its Secrets should name now, if they name any that will do.
    pub pin: Option<usize>,
    /// Its index among the planner's items, unless it neither counts on a shard nor can be placed.
    pub item: Option<usize>,
}

/// The weighed clusters, and the plan for them.
pub struct Fleet {
    shards: usize,
    tolerance: Tolerance,
    members: Vec<Member>,
    /// The index of each Secret's member.
    by_secret: BTreeMap<String, usize>,
    items: Vec<Item>,
    loads: Vec<u64>,
    plan: OnceCell<Plan>,
}

impl Fleet {
    /// The fleet as the lists have it.
    pub fn listed(shards: &Shards, namespace: &str, settings: &Settings, cluster: &Cluster) -> Result<Rc<Self>> {
        let registry = Registry::read(cluster, namespace)?;
        cluster.remember(namespace, || Self::weigh(&registry, shards, namespace, settings, cluster))
    }

    /// The fleet as it is once `own` is written.
    pub fn around(
        own: &ClusterSecret,
        shards: &Shards,
        namespace: &str,
        settings: &Settings,
        cluster: &Cluster,
    ) -> Result<Rc<Self>> {
        let registry = Registry::read(cluster, namespace)?;
        if registry.holds(own) {
            return Self::listed(shards, namespace, settings, cluster);
        }
        Self::weigh(&registry.including(own), shards, namespace, settings, cluster).map(Rc::new)
    }

    fn weigh(
        registry: &Registry,
        shards: &Shards,
        namespace: &str,
        settings: &Settings,
        cluster: &Cluster,
    ) -> Result<Self> {
        let applications = if registry.secrets().any(|secret| secret.declared_weight.is_none()) {
            Destinations::count(cluster, namespace, &settings.application_namespaces)?
        } else {
            Rc::default()
        };
        let (members, items, by_secret, plan) = Default::default();
        let (tolerance, loads) = (settings.tolerance, vec![0; shards.count]);
        let mut fleet = Self { shards: shards.count, tolerance, members, by_secret, items, loads, plan };
        let mut half_moved = Vec::new();
        for (secrets, weight) in registry.clusters().zip(registry.weights(&applications)) {
            if our_shards(secrets, shards.count).min() == our_shards(secrets, shards.count).max() {
                fleet.add(secrets, weight, false);
            } else {
                half_moved.push((secrets, weight));
            }
        }
        // These come last, as where they belong depends on the loads of the rest.
        half_moved.into_iter().for_each(|(secrets, weight)| fleet.add(secrets, weight, true));
        Ok(fleet)
    }

    fn add(&mut self, secrets: &[ClusterSecret], weight: u64, is_half_moved: bool) {
        let held = secrets.iter().filter(|secret| !secret.is_ours_to_pin()).find_map(|secret| secret.pin.shard());
        // A move writes one Secret at a time, always towards the lighter shard.
        let ours = our_shards(secrets, self.shards).min_by_key(|&shard| (self.loads[shard], shard));
        let pin = held.or(ours);
        // Argo CD serves a pin beyond the last shard from shard 0.
        let shard = pin.map(|shard| if shard < self.shards { shard } else { 0 });
        let freedom = match secrets {
            _ if held.is_some() || is_half_moved => Freedom::Fixed,
            [_] => Freedom::Free,
            _ => Freedom::Downhill,
        };
        let item = (shard.is_some() || secrets.iter().any(ClusterSecret::is_ours_to_pin)).then_some(self.items.len());
        self.items.extend(item.map(|_| Item { weight, shard, freedom }));
        if let Some(shard) = shard {
            self.loads[shard] += weight;
        }
        self.by_secret.extend(secrets.iter().map(|secret| (secret.secret.clone(), self.members.len())));
        self.members.push(Member { weight, pin, item });
    }

    /// The cluster of the Secret that this fleet was built around.
    pub fn member(&self, own: &ClusterSecret) -> &Member {
        &self.members[self.by_secret[&own.secret]]
    }

    /// The load of each shard now.
    pub fn loads(&self) -> &[u64] {
        &self.loads
    }

    /// The same without a Secret of `own`'s name, which a list that lags may still hold.
    pub fn loads_without(&self, own: &ClusterSecret) -> Vec<u64> {
        let mut loads = self.loads.clone();
        let item = self.by_secret.get(&own.secret).and_then(|&member| self.members[member].item);
        if let Some(Item { weight, shard: Some(shard), .. }) = item.map(|item| self.items[item]) {
            loads[shard] -= weight;
        }
        loads
    }

    pub fn plan(&self) -> &Plan {
        self.plan.get_or_init(|| planner::plan(&self.items, self.shards, self.tolerance.millionths))
    }
}

/// The existing shards to which we have pinned any of `secrets`.
fn our_shards(secrets: &[ClusterSecret], shards: usize) -> impl Iterator<Item = usize> {
    let pins = secrets.iter().filter(|secret| secret.is_ours_to_pin()).filter_map(|secret| secret.pin.shard());
    pins.filter(move |&shard| shard < shards)
}
