//! What Karmada's scheduler decides, as far as it can be known without the members' free capacity.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::binding::Target;
use super::division::{Division, Tiebreak, divide, ranking};
use super::member::MemberCluster;
use super::placement::{Placement, StaticWeight, Strategy};
use super::selector::ClusterAffinity;
use super::spread::spread;

/// What the scheduler would write.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// The binding's new clusters, by name.
    pub targets: Vec<Target>,
    /// The clusters that it chooses among, by name.
    pub candidates: Vec<String>,
    /// False where only the scheduler knows. Then `targets` is a guess that keeps the current clusters.
    pub is_certain: bool,
    /// Which of the placement's `clusterAffinities` it used, if there are any.
    pub affinity_name: String,
    /// Why it cannot place the workload.
    pub obstacle: Option<Obstacle>,
}

/// Why a workload cannot be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No cluster is eligible. The workload is taken out of those that it is in.
    NoClusterFits,
    /// The eligible clusters do not meet the spread constraints. The workload stays as it is.
    CannotSpread,
}

/// What a binding asks of the scheduler.
#[derive(Clone, Copy, Debug, Default)]
pub struct Demand<'a> {
    /// `None` for what is no workload: it goes to every chosen cluster, with no replicas.
    pub replicas: Option<u32>,
    /// Where it is now.
    pub current: &'a [Target],
    /// The entry of `clusterAffinities` in use. The scheduler never goes back to an earlier one.
    pub affinity_name: &'a str,
    /// The template's UID, or empty if it has none yet.
    pub uid: &'a str,
    /// The clusters to assume, best first, wherever only the scheduler knows.
    pub favoured: &'a [String],
}

/// Places `replicas` on `clusters`, coming from `current`. What has 0 replicas is taken for no workload.
///
/// [`Demand::schedule`] does the same for a caller that knows more.
pub fn schedule(placement: &Placement, clusters: &[MemberCluster], replicas: u32, current: &[Target]) -> Schedule {
    let demand = Demand { replicas: (replicas > 0).then_some(replicas), current, ..Demand::default() };
    let placed = demand.placed();
    let holds_it = |affinity: &&ClusterAffinity| {
        clusters.iter().any(|cluster| placed.contains_key(&*cluster.metadata.name) && affinity.matches(cluster))
    };
    let affinity_name = placement.affinities().iter().find(holds_it).map_or("", |affinity| &affinity.affinity_name);
    Demand { affinity_name, ..demand }.schedule(placement, clusters)
}

impl<'a> Demand<'a> {
    /// Tries the placement's affinities in turn. If none will do, the first one's obstacle stands.
    pub fn schedule<'c>(
        &self,
        placement: &Placement,
        clusters: impl IntoIterator<Item = &'c MemberCluster, IntoIter: Clone>,
    ) -> Schedule {
        let (affinities, clusters) = (placement.affinities(), clusters.into_iter());
        let start = affinities.iter().position(|affinity| affinity.affinity_name == self.affinity_name).unwrap_or(0);
        let mut attempts =
            affinities[start..].iter().map(|affinity| self.within(affinity, placement, clusters.clone()));
        let first = attempts.next().unwrap_or_default();
        if first.obstacle.is_none() {
            return first;
        }
        attempts.find(|attempt| attempt.obstacle.is_none()).unwrap_or(first)
    }

    fn placed(&self) -> BTreeMap<&'a str, u32> {
        self.current.iter().map(|target| (&*target.name, target.replicas)).collect()
    }

    fn within<'c>(
        &self,
        affinity: &ClusterAffinity,
        placement: &Placement,
        clusters: impl Iterator<Item = &'c MemberCluster>,
    ) -> Schedule {
        let placed = self.placed();
        let is_current = |cluster: &MemberCluster| placed.contains_key(&*cluster.metadata.name);
        let overflow = if self.replicas.is_some() { &*affinity.overflow_affinities } else { &[] };
        let tier =
            |cluster: &MemberCluster| [affinity].into_iter().chain(overflow).position(|tier| tier.matches(cluster));
        // A taint only keeps newcomers out. Evicting is another controller's work.
        let mut eligible: Vec<_> = clusters
            .filter(|cluster| !cluster.metadata.is_being_deleted() && tier(cluster).is_some())
            .filter(|cluster| placement.can_spread_to(cluster) && (is_current(cluster) || placement.tolerates(cluster)))
            .collect();
        eligible.sort_by_key(|cluster| &cluster.metadata.name);
        let mut schedule = Schedule {
            candidates: eligible.iter().map(|cluster| cluster.metadata.name.clone()).collect(),
            is_certain: true,
            affinity_name: affinity.affinity_name.clone(),
            ..Schedule::default()
        };
        if eligible.is_empty() {
            return Schedule { obstacle: Some(Obstacle::NoClusterFits), ..schedule };
        }

        let rank = ranking(self.favoured);
        eligible.sort_by_cached_key(|cluster| (!is_current(cluster), rank(&cluster.metadata.name), tier(cluster)));
        let Some(mut chosen) = spread(placement, &eligible) else {
            return Schedule { targets: self.current.to_vec(), obstacle: Some(Obstacle::CannotSpread), ..schedule };
        };
        // Replicas overflow only from clusters that are full, and the guess is that none is.
        let first_tier = chosen.iter().filter_map(|cluster| tier(cluster)).min();
        chosen.retain(|cluster| is_current(cluster) || tier(cluster) == first_tier);
        let stays = chosen.len() == placed.len() && chosen.iter().all(|cluster| is_current(cluster));
        let Division { shares, is_certain } = self.assign(placement.strategy(), &chosen);
        schedule.is_certain = is_certain && (stays || chosen.len() == eligible.len());
        schedule.targets = shares;
        schedule.targets.retain(|target| target.replicas > 0 || self.replicas.is_none());
        schedule.targets.sort();
        schedule
    }

    /// Shares the replicas among the chosen clusters, of which the likeliest come first.
    fn assign(&self, strategy: Strategy, chosen: &[&MemberCluster]) -> Division {
        match (self.replicas, strategy) {
            (None, _) => duplicate(0, chosen),
            (Some(replicas), Strategy::Duplicated) => duplicate(replicas, chosen),
            (Some(replicas), Strategy::StaticWeights(list)) => self.divide(replicas, &static_weights(list, chosen)),
            (Some(replicas), Strategy::DynamicWeights) => self.adjust(replicas, chosen, false),
            (Some(replicas), Strategy::Aggregated) => self.adjust(replicas, chosen, true),
        }
    }

    /// The strategies that go by free capacity start from what is placed already.
    fn adjust(&self, replicas: u32, chosen: &[&MemberCluster], aggregates: bool) -> Division {
        let placed = self.placed();
        let names = chosen.iter().map(|cluster| &*cluster.metadata.name);
        let mut kept: Vec<_> = names.map(|name| (name, placed.get(name).map_or(0, |&count| count.into()))).collect();
        let total: u64 = kept.iter().map(|&(_, count)| count).sum();
        if total >= replicas.into() {
            if aggregates {
                self.keep_the_largest(&mut kept, replicas);
            }
            return self.divide(replicas, &kept);
        }

        // Aggregated fills a current cluster first. Dynamic weights follow the free capacity, which is not known.
        let favourite = if aggregates { Some(kept[0].0) } else { self.favourite(&kept) };
        let guess: Vec<_> =
            kept.iter().map(|&(name, _)| (name, favourite.is_none_or(|it| it == name).into())).collect();
        let mut shares = self.divide(replicas - total as u32, &guess).shares;
        for (share, (_, count)) in shares.iter_mut().zip(&kept) {
            share.replicas += *count as u32;
        }
        Division { shares, is_certain: chosen.len() == 1 }
    }

    fn favourite<'c>(&self, clusters: &[(&'c str, u64)]) -> Option<&'c str> {
        let rank = ranking(self.favoured);
        let names = clusters.iter().map(|&(name, _)| name);
        names.filter(|name| rank(name) < self.favoured.len()).min_by_key(|name| rank(name))
    }

    /// Leaves the fewest clusters that hold `replicas` now. Of equal ones, the binding's first stays.
    fn keep_the_largest(&self, clusters: &mut Vec<(&str, u64)>, replicas: u32) {
        let order: BTreeMap<_, _> = self.current.iter().enumerate().map(|(at, target)| (&*target.name, at)).collect();
        clusters.sort_by_key(|&(name, count)| (Reverse(count), order.get(name).copied()));
        let mut covered = 0;
        clusters.retain(|&(_, count)| {
            let is_needed = covered < replicas.into();
            covered += count;
            is_needed
        });
    }

    fn divide(&self, replicas: u32, weights: &[(&str, u64)]) -> Division {
        divide(replicas, weights, Tiebreak { uid: self.uid, favoured: self.favoured })
    }
}

fn duplicate(replicas: u32, clusters: &[&MemberCluster]) -> Division {
    let shares = clusters.iter().map(|cluster| Target { name: cluster.metadata.name.clone(), replicas }).collect();
    Division { shares, is_certain: true }
}

/// Each cluster has the greatest weight that applies to it. If none applies to any, all are equal.
fn static_weights<'a>(list: &[StaticWeight], clusters: &[&'a MemberCluster]) -> Vec<(&'a str, u64)> {
    let mut weights: Vec<_> = clusters.iter().map(|cluster| (&*cluster.metadata.name, 0)).collect();
    let positions: BTreeMap<_, _> = weights.iter().map(|&(name, _)| name).zip(0..).collect();
    for StaticWeight { target_cluster, weight } in list {
        // A list often has an entry for each cluster, so one that names its clusters visits only those.
        let mut reached: Vec<usize> =
            target_cluster.cluster_names.iter().filter_map(|name| positions.get(&**name).copied()).collect();
        if target_cluster.cluster_names.is_empty() {
            reached.extend(0..clusters.len());
        }
        for position in reached.into_iter().filter(|&position| target_cluster.matches(clusters[position])) {
            weights[position].1 = weights[position].1.max(*weight);
        }
    }
    if weights.iter().all(|&(_, weight)| weight == 0) {
        weights.iter_mut().for_each(|(_, weight)| *weight = 1);
    }
    weights
}
