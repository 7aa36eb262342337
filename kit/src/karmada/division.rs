//! Dividing a count in proportion to weights, by Webster's method as Karmada does.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BinaryHeap};

use super::binding::Target;
use super::names::fnv;

/// Who gets a replica that several clusters have an equal claim to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tiebreak<'a> {
    /// The template's UID, from which Karmada decides. Empty until the template is stored.
    pub uid: &'a str,
    /// Without a UID, the clusters that win, best first.
    pub favoured: &'a [String],
}

/// The outcome of [`divide`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Division {
    /// One for each weight and in their order, also where it is 0.
    pub shares: Vec<Target>,
    /// False if a tie was broken without the UID.
    pub is_certain: bool,
}

/// A cluster's claim to the next replica. The greater one gets it.
#[derive(Clone, Copy)]
struct Claim {
    weight: u64,
    replicas: u32,
    /// The greater wins a tie.
    luck: usize,
    position: usize,
}

impl Claim {
    /// Compares weight / (2 × replicas + 1), and then prefers the fewer replicas.
    fn merit(&self, other: &Self) -> Ordering {
        let scaled = |claim: &Self, rival: &Self| u128::from(claim.weight) * (2 * u128::from(rival.replicas) + 1);
        scaled(self, other).cmp(&scaled(other, self)).then(other.replicas.cmp(&self.replicas))
    }
}

impl Ord for Claim {
    fn cmp(&self, other: &Self) -> Ordering {
        self.merit(other).then(self.luck.cmp(&other.luck))
    }
}

impl PartialOrd for Claim {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Claim {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Claim {}

/// Divides `total` over clusters in proportion to their weights. If all weights are 0, so are all shares.
pub fn divide(total: u32, weights: &[(&str, u64)], tiebreak: Tiebreak) -> Division {
    let mut shares: Vec<_> = weights.iter().map(|&(name, _)| Target { name: name.to_owned(), replicas: 0 }).collect();
    let sum: u128 = weights.iter().map(|&(_, weight)| u128::from(weight)).sum();
    if sum == 0 {
        return Division { shares, is_certain: true };
    }
    // Karmada hands out one replica at a time. No cluster ends below its proportion of this smaller total, so starting
    // there gives the same result in at most two steps for each cluster.
    let safe_total = u128::from(total).saturating_sub(weights.len() as u128);
    let mut claims = BinaryHeap::new();
    let mut left = total;
    for (luck, position) in tiebreak.winners_first(weights).into_iter().rev().enumerate() {
        let weight = weights[position].1;
        let replicas = (u128::from(weight) * safe_total / sum) as u32;
        left -= replicas;
        claims.push(Claim { weight, replicas, luck, position });
    }
    let mut last_met = None;
    for _ in 0..left {
        if let Some(mut best) = claims.peek_mut() {
            last_met = Some(*best);
            best.replicas += 1;
        }
    }
    let was_tied = last_met.zip(claims.peek()).is_some_and(|(met, unmet)| met.merit(unmet).is_eq());
    for claim in claims {
        shares[claim.position].replicas = claim.replicas;
    }
    Division { shares, is_certain: !was_tied || !tiebreak.uid.is_empty() }
}

impl Tiebreak<'_> {
    /// The positions of the weights.
    fn winners_first(&self, weights: &[(&str, u64)]) -> Vec<usize> {
        let mut positions: Vec<usize> = (0..weights.len()).collect();
        positions.sort_by_key(|&position| weights[position].0);
        if self.uid.is_empty() {
            let rank = ranking(self.favoured);
            positions.sort_by_key(|&position| rank(weights[position].0));
        } else if fnv(self.uid) % 2 == 1 {
            positions.reverse();
        }
        positions
    }
}

/// A cluster's place among the `favoured`. All others share the last.
pub(super) fn ranking(favoured: &[String]) -> impl Fn(&str) -> usize {
    let places: BTreeMap<&str, usize> = favoured.iter().map(String::as_str).zip(0..).collect();
    move |name| places.get(name).copied().unwrap_or(favoured.len())
}
