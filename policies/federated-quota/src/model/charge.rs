//! What a workload costs, cluster by cluster.

use std::collections::BTreeMap;
use std::iter::Sum;
use std::ops::AddAssign;

use plimsoll_kit::Quantity;
use serde::{Deserialize, Serialize};

use crate::usage::Usage;

/// The charge of one workload, or the sum over several.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Charge {
    /// The price of what goes to each cluster.
    pub clusters: BTreeMap<String, Usage>,
    /// The room that evicted replicas keep until they are placed again.
    pub kept: Usage,
}

impl Charge {
    /// A charge in one cluster alone.
    pub fn in_cluster(cluster: &str, price: Usage) -> Self {
        Self { clusters: BTreeMap::from([(cluster.to_owned(), price)]), ..Self::default() }
    }

    /// Whether it charges no cluster and keeps nothing.
    pub fn is_empty(&self) -> bool {
        self.clusters.is_empty() && self.kept.is_empty()
    }

    /// The amount of `key` in one cluster, or in all.
    pub fn amount(&self, key: &str, cluster: Option<&str>) -> Quantity {
        match cluster {
            Some(cluster) => self.clusters.get(cluster).map_or(Quantity::ZERO, |price| price.get(key)),
            None => self.parts().map(|part| part.get(key)).sum(),
        }
    }

    /// The sum over all clusters, with what is kept.
    pub fn total(&self) -> Usage {
        self.parts().sum()
    }

    fn parts(&self) -> impl Iterator<Item = &Usage> {
        self.clusters.values().chain([&self.kept])
    }

    /// The larger of the two in each cluster.
    pub fn max(mut self, other: &Self) -> Self {
        for (cluster, price) in &other.clusters {
            let own = self.clusters.entry(cluster.clone()).or_default();
            *own = own.max(price);
        }
        Self { kept: self.kept.max(&other.kept), ..self }
    }

    /// How far it lies above `other` in each cluster.
    pub fn above(&self, other: &Self) -> Self {
        let above = |(cluster, price): (&String, &Usage)| match other.clusters.get(cluster) {
            Some(theirs) => (cluster.clone(), price.above(theirs)),
            None => (cluster.clone(), price.clone()),
        };
        Self { clusters: self.clusters.iter().map(above).collect(), kept: self.kept.above(&other.kept) }
    }

    /// The part of this charge that lies in clusters where it exceeds `other` on some key.
    pub fn exceeding(&self, other: &Self) -> Self {
        let exceeds = |(cluster, price): &(&String, &Usage)| match other.clusters.get(*cluster) {
            Some(theirs) => !price.above(theirs).is_empty(),
            None => !price.is_empty(),
        };
        let clusters = self.clusters.iter().filter(exceeds).map(|(cluster, price)| (cluster.clone(), price.clone()));
        let kept = if self.kept.above(&other.kept).is_empty() { Usage::default() } else { self.kept.clone() };
        Self { clusters: clusters.collect(), kept }
    }
}

impl AddAssign<&Charge> for Charge {
    fn add_assign(&mut self, other: &Charge) {
        for (cluster, price) in &other.clusters {
            match self.clusters.get_mut(cluster) {
                Some(sum) => *sum += price,
                None => drop(self.clusters.insert(cluster.clone(), price.clone())),
            }
        }
        self.kept += &other.kept;
    }
}

impl<'a> Sum<&'a Charge> for Charge {
    fn sum<I: Iterator<Item = &'a Charge>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum += part);
        sum
    }
}

/// Clusters of one price share an entry, as in `{"east,west":{"cpu":"2"}}`, since an object's
/// annotations may hold only 256 KB.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Written {
    clusters: BTreeMap<String, Usage>,
    #[serde(skip_serializing_if = "Usage::is_empty")]
    kept: Usage,
}

impl From<Charge> for Written {
    fn from(Charge { clusters, kept }: Charge) -> Self {
        let mut groups: Vec<(String, Usage)> = Vec::new();
        for (cluster, price) in clusters {
            match groups.iter_mut().find(|(_, shared)| *shared == price) {
                Some((names, _)) => names.extend([",", &cluster]),
                None => groups.push((cluster, price)),
            }
        }
        Self { clusters: groups.into_iter().collect(), kept }
    }
}

impl From<Written> for Charge {
    fn from(written: Written) -> Self {
        let mut clusters = BTreeMap::new();
        for (names, price) in written.clusters {
            clusters.extend(names.split(',').map(|cluster| (cluster.to_owned(), price.clone())));
        }
        Self { clusters, kept: written.kept }
    }
}
