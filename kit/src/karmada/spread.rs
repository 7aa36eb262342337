//! Narrowing the eligible clusters to as many as the spread constraints allow.

use std::collections::{BTreeMap, BTreeSet};

use super::member::MemberCluster;
use super::placement::{Placement, SpreadConstraint};

/// The clusters to use, out of `ranked`, which has the likeliest first. `None` if the constraints cannot be met.
pub(super) fn spread<'a>(placement: &Placement, ranked: &[&'a MemberCluster]) -> Option<Vec<&'a MemberCluster>> {
    if !placement.is_spread() {
        return Some(ranked.to_vec());
    }
    // Karmada refuses a policy that spreads over anything but does not also bound the clusters.
    let clusters = placement.spread_by("cluster")?;
    if let Some(regions) = placement.spread_by("region") {
        return over_regions(ranked, regions, clusters);
    }
    let chosen = &ranked[..ranked.len().min(clusters.max_groups)];
    (chosen.len() >= clusters.min_groups()).then(|| chosen.to_vec())
}

/// Takes the fewest regions that will do, then one cluster from each, then more of theirs up to the maximum.
fn over_regions<'a>(
    ranked: &[&'a MemberCluster],
    regions: &SpreadConstraint,
    clusters: &SpreadConstraint,
) -> Option<Vec<&'a MemberCluster>> {
    let mut sizes = BTreeMap::<&str, usize>::new();
    let mut leaders = Vec::new();
    for &cluster in ranked {
        let size = sizes.entry(&cluster.spec.region).or_default();
        if *size == 0 {
            leaders.push(cluster);
        }
        *size += 1;
    }
    let size = |leader: &MemberCluster| sizes[&*leader.spec.region];
    let regions_needed = |leaders: &[&MemberCluster]| {
        let mut covered = 0;
        (1..).zip(leaders).take(regions.max_groups).find_map(|(count, leader)| {
            covered += size(leader);
            (count >= regions.min_groups() && covered >= clusters.min_groups()).then_some(count)
        })
    };
    if regions_needed(&leaders).is_none() {
        // The likeliest regions have too few clusters, but the largest may do.
        leaders.sort_by_key(|leader| std::cmp::Reverse(size(leader)));
    }
    leaders.truncate(regions_needed(&leaders)?);

    let led: BTreeSet<_> = leaders.iter().map(|leader| &leader.spec.region).collect();
    let leading: BTreeSet<_> = leaders.iter().map(|leader| &leader.metadata.name).collect();
    let others =
        ranked.iter().filter(|other| led.contains(&other.spec.region) && !leading.contains(&other.metadata.name));
    let room = clusters.max_groups.saturating_sub(leaders.len());
    leaders.extend(others.take(room));
    Some(leaders)
}
