//! Cutting a placement to what fits.
//!
//! The scheduler proposes one placement, whole. If that carries a reduction or a failover, refusing
//! it would lose those too.

use std::collections::BTreeMap;

use plimsoll_kit::Result;
use plimsoll_kit::karmada::{BindingSpec, Target};

use super::question::most_that_fit;

/// Tells whether replicas fit, and books those that are taken.
pub trait Room {
    /// Whether `cluster` can have this many, beside what has been taken in the others.
    fn fits(&mut self, cluster: &str, replicas: u32) -> Result<bool>;
    /// Books them in place of what `cluster` had.
    fn take(&mut self, cluster: &str, replicas: u32) -> Result<()>;
}

/// The part of a `proposed` placement that adds nothing to the `old` one. It is never cut.
pub fn base(old: &BindingSpec, proposed: &BindingSpec) -> Vec<Target> {
    let had = old.shares();
    let kept =
        |target: &Target| Some(Target { replicas: target.replicas.min(*had.get(&*target.name)?), ..target.clone() });
    proposed.clusters.iter().filter_map(kept).collect()
}

/// Adds to the [`base`], which `room` has booked, as much as fits. New clusters come last.
pub fn fill(old: &BindingSpec, proposed: &BindingSpec, is_failover: bool, room: &mut impl Room) -> Result<Vec<Target>> {
    let (had, asked) = (old.shares(), proposed.shares());
    let is_split = proposed.is_split();
    let shares = base(old, proposed).into_iter().map(|target| (target.name, target.replicas)).collect();
    let mut cut = Cut { shares, total: is_split.then(|| proposed.placed()), room };

    for (&cluster, &share) in asked.iter().filter(|(cluster, _)| had.contains_key(*cluster)) {
        // A Divided workload's replicas may stay where they run, rather than wait for a new cluster.
        cut.raise(cluster, if is_split { share.max(had[cluster]) } else { share }, true)?;
    }
    for (&cluster, &share) in asked.iter().filter(|(cluster, _)| !had.contains_key(*cluster)) {
        cut.raise(cluster, share, is_split || is_failover)?;
    }
    // What finds no room in the clusters that it should move to is better off where it was.
    if !is_failover && (is_split || cut.shares.is_empty()) {
        for (&cluster, &share) in had.iter().filter(|(cluster, _)| !asked.contains_key(*cluster)) {
            cut.raise(cluster, share.min(proposed.replicas), true)?;
        }
    }
    Ok(cut.shares.into_iter().map(|(name, replicas)| Target { name, replicas }).collect())
}

struct Cut<'a, R> {
    shares: BTreeMap<String, u32>,
    /// The replicas to divide, if they are divided.
    total: Option<u64>,
    room: &'a mut R,
}

impl<R: Room> Cut<'_, R> {
    fn raise(&mut self, cluster: &str, wanted: u32, may_be_partial: bool) -> Result<()> {
        let has = self.shares.get(cluster).copied();
        let least = has.unwrap_or(0);
        let most = match self.total {
            Some(total) => {
                let unplaced = total.saturating_sub(self.shares.values().copied().map(u64::from).sum());
                wanted.min(least.saturating_add(u32::try_from(unplaced).unwrap_or(u32::MAX)))
            }
            None => wanted,
        };
        let joins_without_replicas = has.is_none() && wanted == 0;
        if most <= least && !joins_without_replicas {
            return Ok(());
        }
        let share = if self.room.fits(cluster, most)? {
            most
        } else if may_be_partial {
            match most_that_fit(least, most, |count| self.room.fits(cluster, count))? {
                count if count > least => count,
                _ => return Ok(()),
            }
        } else {
            return Ok(());
        };
        self.shares.insert(cluster.to_owned(), share);
        self.room.take(cluster, share)
    }
}
