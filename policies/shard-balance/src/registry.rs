//! The cluster Secrets of one Argo CD, grouped by server and weighed.

use std::collections::BinaryHeap;
use std::rc::Rc;

use plimsoll_kit::{Cluster, Result};

use crate::applications::Destinations;
use crate::registration::{CLUSTER_SECRETS, Registration};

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

    fn new(all: Vec<Registration>) -> Self {
        Self(BinaryHeap::from(all).into_sorted_vec())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Registration> {
        self.0.iter()
    }

    /// The other Secrets of `own`'s cluster.
    pub fn siblings<'a>(&'a self, own: &'a Registration) -> impl Iterator<Item = &'a Registration> {
        self.with_server(&own.server).filter(|other| other.secret != own.secret && other.shares_server(own))
    }

    /// Whether the list says of `own`'s Secret just what the request does.
    pub fn holds(&self, own: &Registration) -> bool {
        self.with_server(&own.server).any(|listed| listed == own)
    }

    fn with_server<'a>(&'a self, server: &'a str) -> impl Iterator<Item = &'a Registration> {
        let start = self.0.partition_point(|other| *other.server < *server);
        self.0[start..].iter().take_while(move |other| other.server == server)
    }

    /// The same with `own` in place of what the list, which may lag, says of that Secret.
    pub fn including(&self, own: &Registration) -> Self {
        Self::new(self.iter().filter(|other| other.secret != own.secret).chain([own]).cloned().collect())
    }

    /// The Secrets of each cluster.
    pub fn clusters(&self) -> impl Iterator<Item = &[Registration]> {
        self.0.chunk_by(Registration::shares_server)
    }

    /// The weight of each cluster.
    pub fn weights(&self, applications: &Destinations) -> Vec<u64> {
        let count = |secrets: &[Registration]| applications.by_server.get(&secrets[0].server).copied().unwrap_or(0);
        let mut counts: Vec<usize> = self.clusters().map(count).collect();
        let names = self.names();
        for (name, count) in &applications.by_name {
            let start = names.partition_point(|(other, _)| other < &name.as_str());
            let mut named = names[start..].iter().take_while(|(other, _)| other == name).map(|(_, cluster)| *cluster);
            let local = || self.clusters().position(|secrets| secrets[0].server == IN_CLUSTER_SERVER);
            let cluster = named.next().or_else(|| if name == IN_CLUSTER_NAME { local() } else { None });
            // Argo CD serves no Application whose destination could be either of two clusters.
            if let Some(cluster) = cluster.filter(|&first| named.all(|other| other == first)) {
                counts[cluster] += count;
            }
        }
        let weigh = |(secrets, count): (&[Registration], usize)| {
            secrets.iter().map(|secret| secret.declared_weight.unwrap_or(count as u64)).fold(1, u64::max)
        };
        self.clusters().zip(counts).map(weigh).collect()
    }

    /// Each Secret's alias with the index of its cluster, in order.
    fn names(&self) -> Vec<(&str, usize)> {
        let mut names = BinaryHeap::new();
        for (index, secrets) in self.clusters().enumerate() {
            secrets.iter().for_each(|secret| names.push((&*secret.alias, index)));
        }
        names.into_sorted_vec()
    }
}
