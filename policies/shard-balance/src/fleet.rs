//! The clusters of one Argo CD: its Secrets, grouped by server and weighed.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::{Cluster, Result};

use crate::Settings;
use crate::applications::Destinations;
use crate::controller::Shards;
use crate::planner::{self, Freedom, Item, Plan};
use crate::registration::{CLUSTER_SECRETS, Registration};
use crate::settings::Tolerance;

const IN_CLUSTER_NAME: &str = "in-cluster";
const IN_CLUSTER_SERVER: &str = "https://kubernetes.default.svc";

/// The cluster Secrets of a namespace, ordered by server and name so that the list's order is lost.
pub struct Registry(Vec<Registration>);

impl Registry {
    pub fn read(cluster: &Cluster, namespace: &str) -> Result<Rc<Self>> {
        cluster.remember(namespace, || {
            let secrets = cluster.list(&CLUSTER_SECRETS, namespace)?;
            secrets
                .iter()
                .filter_map(|secret| Registration::of(secret).transpose())
                .collect::<Result<_>>()
                .map(Self::new)
        })
    }

    fn new(mut all: Vec<Registration>) -> Self {
        all.sort_unstable_by(|a, b| (&a.server, &a.secret).cmp(&(&b.server, &b.secret)));
        Self(all)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Registration> {
        self.0.iter()
    }

    /// The other Secrets of `own`'s cluster.
    pub fn siblings<'a>(&'a self, own: &'a Registration) -> impl Iterator<Item = &'a Registration> {
        self.with_server(&own.server).filter(|other| other.secret != own.secret && other.shares_server(own))
    }

    fn with_server<'a>(&'a self, server: &'a str) -> impl Iterator<Item = &'a Registration> {
        let start = self.0.partition_point(|other| *other.server < *server);
        self.0[start..].iter().take_while(move |other| other.server == server)
    }

    /// The same with `own` in place of what the list, which may lag, says of that Secret.
    fn including(&self, own: &Registration) -> Self {
        Self::new(self.iter().filter(|other| other.secret != own.secret).chain([own]).cloned().collect())
    }

    /// The Secrets of each cluster.
    fn clusters(&self) -> impl Iterator<Item = &[Registration]> {
        self.0.chunk_by(Registration::shares_server)
    }

    /// The weight of each cluster.
    fn weights(&self, applications: &Destinations) -> Vec<u64> {
        let count = |secrets: &[Registration]| applications.by_server.get(&secrets[0].server).copied().unwrap_or(0);
        let mut counts: Vec<u64> = self.clusters().map(count).collect();
        for (name, cluster) in self.names() {
            // Argo CD serves no Application whose destination could be either of two clusters.
            if let (Some(cluster), Some(count)) = (cluster, applications.by_name.get(name)) {
                counts[cluster] += count;
            }
        }
        let weigh = |(secrets, count): (&[Registration], u64)| {
            secrets.iter().map(|secret| secret.declared_weight.unwrap_or(count)).fold(1, u64::max)
        };
        self.clusters().zip(counts).map(weigh).collect()
    }

    /// The index of the cluster that each name stands for; `None` if several have it.
    fn names(&self) -> BTreeMap<&str, Option<usize>> {
        let mut names = BTreeMap::new();
        for (index, secrets) in self.clusters().enumerate() {
            for secret in secrets {
                let known = names.entry(&*secret.alias).or_insert(Some(index));
                *known = known.filter(|known| *known == index);
            }
        }
        if let Some(index) = self.clusters().position(|secrets| secrets[0].server == IN_CLUSTER_SERVER) {
            names.entry(IN_CLUSTER_NAME).or_insert(Some(index));
        }
        names
    }
}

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
    pub shards: Shards,
    tolerance: Tolerance,
    members: Vec<Member>,
    /// The index of each Secret's member.
    by_secret: BTreeMap<String, usize>,
    items: Vec<Item>,
    loads: Vec<u64>,
    plan: OnceCell<Plan>,
}

impl Fleet {
    /// The fleet as it is once `own` is written.
    pub fn around(
        own: &Registration,
        shards: Shards,
        namespace: &str,
        settings: &Settings,
        cluster: &Cluster,
    ) -> Result<Rc<Self>> {
        let weigh = |registry: &Registry| {
            let applications = if registry.iter().any(|secret| secret.declared_weight.is_none()) {
                Destinations::count(cluster, namespace, &settings.application_namespaces)?
            } else {
                Rc::default()
            };
            Ok(Self::new(registry, &registry.weights(&applications), shards, settings.tolerance))
        };
        let listed = Registry::read(cluster, namespace)?;
        if listed.with_server(&own.server).any(|stored| stored == own) {
            cluster.remember(namespace, || weigh(&listed))
        } else {
            weigh(&listed.including(own)).map(Rc::new)
        }
    }

    fn new(registry: &Registry, weights: &[u64], shards: Shards, tolerance: Tolerance) -> Self {
        let (members, items, by_secret, plan) = Default::default();
        let mut fleet = Self { shards, tolerance, members, by_secret, items, loads: vec![0; shards.count], plan };
        let mut split = Vec::new();
        for (secrets, &weight) in registry.clusters().zip(weights) {
            if our_shards(secrets, shards).any(|shard| Some(shard) != our_shards(secrets, shards).next()) {
                split.push((secrets, weight));
            } else {
                fleet.add(secrets, weight, false);
            }
        }
        // These come last, as where they belong depends on the loads of the rest.
        split.into_iter().for_each(|(secrets, weight)| fleet.add(secrets, weight, true));
        fleet
    }

    fn add(&mut self, secrets: &[Registration], weight: u64, is_half_moved: bool) {
        let held = secrets.iter().filter(|secret| !secret.is_ours_to_pin()).find_map(|secret| secret.pin.shard());
        // A move writes one Secret at a time, always towards the lighter shard.
        let ours = our_shards(secrets, self.shards).min_by_key(|&shard| (self.loads[shard], shard));
        let pin = held.or(ours);
        // Argo CD serves a pin beyond the last shard from shard 0.
        let shard = pin.map(|shard| if shard < self.shards.count { shard } else { 0 });
        let freedom = match secrets {
            _ if held.is_some() || is_half_moved => Freedom::Fixed,
            [_] => Freedom::Free,
            _ => Freedom::Downhill,
        };
        let item = (shard.is_some() || secrets.iter().any(Registration::is_ours_to_pin)).then_some(self.items.len());
        self.items.extend(item.map(|_| Item { weight, shard, freedom }));
        if let Some(shard) = shard {
            self.loads[shard] += weight;
        }
        self.by_secret.extend(secrets.iter().map(|secret| (secret.secret.clone(), self.members.len())));
        self.members.push(Member { weight, pin, item });
    }

    /// The cluster of the Secret that this fleet was built around.
    pub fn member(&self, own: &Registration) -> &Member {
        &self.members[self.by_secret[&own.secret]]
    }

    /// The load of each shard now.
    pub fn loads(&self) -> &[u64] {
        &self.loads
    }

    pub fn plan(&self) -> &Plan {
        let tolerance = (!self.shards.is_rolling_out).then_some(self.tolerance.millionths);
        self.plan.get_or_init(|| planner::plan(&self.items, self.shards.count, tolerance))
    }
}

/// The existing shards to which we have pinned any of `secrets`.
fn our_shards(secrets: &[Registration], shards: Shards) -> impl Iterator<Item = usize> {
    let pins = secrets.iter().filter(|secret| secret.is_ours_to_pin()).filter_map(|secret| secret.pin.shard());
    pins.filter(move |&shard| shard < shards.count)
}
