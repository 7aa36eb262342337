//! The cluster Secrets of one Argo CD, grouped by server and weighed.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::{Cluster, Result};

use crate::applications::Destinations;
use crate::cluster_secret::{CLUSTER_SECRETS, ClusterSecret, NO_SECRET};

const IN_CLUSTER_NAME: &str = "in-cluster";

/// What tells clusters apart: the server, or the name of a Secret that has none.
type ClusterKey = (String, Option<String>);

fn key_of(secret: &ClusterSecret) -> ClusterKey {
    (secret.server.clone(), secret.server.is_empty().then(|| secret.secret.clone()))
}

/// The Secrets of each cluster, ordered by server and name so that the list's order is lost.
pub struct Registry(BTreeMap<ClusterKey, Vec<ClusterSecret>>);

impl Registry {
    pub fn read(cluster: &Cluster, namespace: &str) -> Result<Rc<Self>> {
        cluster.remember(namespace, || {
            let mut secrets = Vec::new();
            for secret in cluster.list(&CLUSTER_SECRETS, namespace)?.iter() {
                secrets.extend(ClusterSecret::of(secret)?);
            }
            Ok(Self::new(secrets))
        })
    }

    fn new(mut secrets: Vec<ClusterSecret>) -> Self {
        secrets.sort_unstable_by(|one, other| one.secret.cmp(&other.secret));
        let mut clusters = BTreeMap::<_, Vec<_>>::new();
        for secret in secrets {
            clusters.entry(key_of(&secret)).or_default().push(secret);
        }
        let local = ClusterSecret::implicit_local();
        clusters.entry(key_of(&local)).or_insert(vec![local]);
        Self(clusters)
    }

    pub fn secrets(&self) -> impl Iterator<Item = &ClusterSecret> {
        self.0.values().flatten().filter(|secret| secret.secret != NO_SECRET)
    }

    /// The Secrets of each cluster, with a stand-in if the local cluster has none.
    pub fn clusters(&self) -> impl Iterator<Item = &[ClusterSecret]> {
        self.0.values().map(Vec::as_slice)
    }

    /// The other Secrets of `own`'s cluster that are pinned, each with its shard.
    pub fn pinned_siblings(&self, own: &ClusterSecret) -> Vec<(&ClusterSecret, usize)> {
        let siblings = self.cluster_of(own).iter().filter(|other| other.secret != own.secret);
        siblings.filter_map(|other| Some((other, other.pin.shard()?))).collect()
    }

    /// Whether the list says of `own`'s Secret just what the request does.
    pub fn holds(&self, own: &ClusterSecret) -> bool {
        self.cluster_of(own).contains(own)
    }

    fn cluster_of(&self, secret: &ClusterSecret) -> &[ClusterSecret] {
        self.0.get(&key_of(secret)).map_or(&[], Vec::as_slice)
    }

    /// The same with `own` in place of what the list, which may lag, says of that Secret.
    pub fn including(&self, own: &ClusterSecret) -> Self {
        Self::new(self.secrets().filter(|other| other.secret != own.secret).chain([own]).cloned().collect())
    }

    /// Whether the user weighs the fleet, perhaps in other units than Applications.
    pub fn declares_all_weights(&self) -> bool {
        self.secrets().next().is_some() && self.secrets().all(|secret| secret.declared_weight.is_some())
    }

    /// The weight of each cluster.
    pub fn weights(&self, applications: &Destinations) -> Vec<u64> {
        let by_server =
            |secrets: &[ClusterSecret]| applications.by_server.get(&secrets[0].server).copied().unwrap_or(0);
        let mut counts: Vec<usize> = self.clusters().map(by_server).collect();
        let clusters_by_name = self.clusters_by_name();
        for (name, count) in &applications.by_name {
            // Argo CD serves no Application whose destination could be either of two clusters.
            if let Some(&[cluster]) = clusters_by_name.get(name.as_str()).map(Vec::as_slice) {
                counts[cluster] += count;
            }
        }
        self.clusters().zip(counts).map(|(secrets, count)| weight(secrets, count)).collect()
    }

    /// The indices of the clusters that each name stands for.
    fn clusters_by_name(&self) -> BTreeMap<&str, Vec<usize>> {
        let mut names = BTreeMap::<_, Vec<_>>::new();
        for (index, secrets) in self.clusters().enumerate() {
            for secret in secrets {
                let clusters = names.entry(&*secret.alias).or_default();
                clusters.push(index);
                clusters.dedup();
            }
        }
        if let Some(local) = self.clusters().position(|secrets| secrets[0].is_local()) {
            names.entry(IN_CLUSTER_NAME).or_insert(vec![local]);
        }
        names
    }
}

fn weight(secrets: &[ClusterSecret], applications: usize) -> u64 {
    if secrets.iter().all(|secret| secret.is_parked) {
        return 0;
    }
    if secrets[0].secret == NO_SECRET {
        return applications as u64;
    }
    secrets.iter().map(|secret| secret.declared_weight.unwrap_or(applications as u64)).fold(1, u64::max)
}
