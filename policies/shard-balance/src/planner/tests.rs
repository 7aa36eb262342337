//! What must hold of any plan, on small fleets of lumpy weights, where moves get in each other's way.

use fastrand::Rng;

use super::*;

const TOLERANCE: u32 = 50_000;

fn fleets() -> impl Iterator<Item = (Vec<Item>, usize, Rng)> {
    (0..5000).map(Rng::with_seed).map(|mut rng| {
        let (shards, top) = (rng.usize(1..=6), rng.choice([3, 40, 1000]).unwrap());
        let item = |_| Item {
            weight: rng.u64(1..=top).min(rng.u64(1..=top)),
            shard: (rng.u8(..8) > 0).then_some(rng.usize(..shards)),
            freedom: *rng.choice(&[Freedom::Fixed, Freedom::Downhill, Freedom::Free, Freedom::Free]).unwrap(),
        };
        let items = (0..top.min(12) + shards as u64).map(item).collect();
        (items, shards, rng)
    })
}

fn heaviest(items: &[Item], shards: usize) -> u64 {
    Planner::placing(items, shards).plan.loads.into_iter().max().unwrap()
}

/// Sweeps in a random order, each request with a plan of its own. Returns whether anything moved.
fn sweep(items: &mut [Item], shards: usize, rng: &mut Rng) -> bool {
    let mut order: Vec<usize> = (0..items.len()).collect();
    rng.shuffle(&mut order);
    let mut has_moved = false;
    for index in order {
        if let Some(Move { to, is_ready: true }) = plan(items, shards, TOLERANCE).moves[index] {
            assert!(items[index].shard.is_none() || items[index].freedom != Freedom::Fixed);
            assert_ne!(items[index].shard.replace(to), Some(to));
            has_moved = true;
        }
    }
    has_moved
}

#[test]
fn no_part_of_a_plan_makes_the_heaviest_shard_heavier() {
    for (mut items, shards, mut rng) in fleets() {
        items.retain(|item| item.shard.is_some());
        let (before, moves) = (heaviest(&items, shards), plan(&items, shards, TOLERANCE).moves);
        for (item, planned) in items.iter_mut().zip(moves) {
            let made = planned.filter(|planned| planned.is_ready && rng.bool());
            item.shard = made.map(|made| made.to).or(item.shard);
        }
        assert!(heaviest(&items, shards) <= before, "{items:?}");
    }
}

#[test]
fn sweeps_come_to_rest_where_no_overloaded_shard_has_a_move_that_helps() {
    for (mut items, shards, mut rng) in fleets() {
        assert!((0..12).any(|_| !sweep(&mut items, shards, &mut rng)), "never at rest: {items:?}");
        let (loads, limit) = (Planner::placing(&items, shards).plan.loads, limit(&items, shards, TOLERANCE));
        for item in items.iter().filter(|item| item.freedom != Freedom::Fixed) {
            let load = loads[item.shard.unwrap()];
            assert!(load <= limit || loads[lightest(&loads)] + item.weight >= load, "{items:?}");
        }
    }
}

#[test]
fn the_limit_is_exact() {
    let items = [Item { weight: 100, shard: Some(0), freedom: Freedom::Free }];
    assert_eq!(limit(&items, 2, 150_000), 115);
    assert_eq!(limit(&[items[0]; 3], 2, 0), 150);
}
