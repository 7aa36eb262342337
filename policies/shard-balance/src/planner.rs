//! Which clusters go where. A pure function of weights and shards.
//!
//! Each request plans afresh and makes only its own move, so any part of a plan may happen, in any
//! order. Two things make that safe. A move is *ready* only if its shard has room for it even when
//! every other arrival comes first and nothing has left. And the choices depend on little that
//! those moves change, so the next request mostly finds the rest of the same plan.

use std::cmp::Reverse;

/// How many clusters, and how many shards for each, are tried when room has to be made.
const BREADTH: usize = 8;

/// A cluster. Among equals, the earlier one in the list is chosen.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub weight: u64,
    /// `None` if it has yet to be placed.
    pub shard: Option<usize>,
    pub freedom: Freedom,
}

/// Where a placed cluster may go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Freedom {
    Fixed,
    /// Only to a lighter shard, so never just to make room.
    Downhill,
    Free,
}

/// Where one cluster goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub to: usize,
    /// Whether it may happen now, or only after others have made room.
    pub is_ready: bool,
}

#[derive(Debug)]
pub struct Plan {
    /// For each item, its move if it has one.
    pub moves: Vec<Option<Move>>,
    /// The load of each shard after all of them.
    pub loads: Vec<u64>,
}

/// The shard with the least load; the lowest on a tie.
pub fn lightest(loads: &[u64]) -> usize {
    (0..loads.len()).min_by_key(|&shard| loads[shard]).unwrap_or(0)
}

/// Places the items that have no shard. Then moves items until no shard exceeds the bound,
/// max(mean load, heaviest item), by more than `tolerance` millionths, or no move helps.
pub fn plan(items: &[Item], shards: usize, tolerance: u32) -> Plan {
    let mut planner = Planner::placing(items, shards);
    planner.rebalance(limit(items, shards, tolerance));
    planner.plan
}

fn limit(items: &[Item], shards: usize, tolerance: u32) -> u64 {
    let weights = items.iter().map(|item| u128::from(item.weight));
    let shards = shards as u128;
    let bound_of_all = weights.clone().sum::<u128>().max(weights.max().unwrap_or(0) * shards);
    let limit = bound_of_all * (1_000_000 + u128::from(tolerance)) / (1_000_000 * shards);
    limit.try_into().unwrap_or(u64::MAX)
}

/// Moves that only help together, in order: an item and where it goes.
type Steps = Vec<(usize, usize)>;

struct Planner<'a> {
    items: &'a [Item],
    plan: Plan,
    /// For each shard, the items on it that may yet move, heaviest first. Each moves once, so planning ends.
    movable: Vec<Vec<usize>>,
    /// For each shard, its load if every move to it is made and none from it.
    peaks: Vec<u64>,
}

impl<'a> Planner<'a> {
    /// Puts each unplaced item, heaviest first, on the lightest shard.
    fn placing(items: &'a [Item], shards: usize) -> Self {
        let mut plan = Plan { moves: vec![None; items.len()], loads: vec![0; shards] };
        for item in items {
            if let Some(shard) = item.shard {
                plan.loads[shard] += item.weight;
            }
        }
        let mut movable = vec![Vec::new(); shards];
        let mut heaviest_first: Vec<usize> = (0..items.len()).collect();
        heaviest_first.sort_by_key(|&index| Reverse(items[index].weight));
        for index in heaviest_first {
            match items[index] {
                Item { shard: None, weight, .. } => {
                    let to = lightest(&plan.loads);
                    plan.loads[to] += weight;
                    plan.moves[index] = Some(Move { to, is_ready: true });
                }
                Item { freedom: Freedom::Fixed, .. } => {}
                Item { shard: Some(shard), .. } => movable[shard].push(index),
            }
        }
        Self { items, peaks: plan.loads.clone(), plan, movable }
    }

    fn rebalance(&mut self, limit: u64) {
        let mut is_stuck = vec![false; self.movable.len()];
        loop {
            let loads = &self.plan.loads;
            let overloaded = (0..loads.len()).filter(|&shard| loads[shard] > limit && !is_stuck[shard]);
            let Some(from) = overloaded.min_by_key(|&shard| Reverse(loads[shard])) else { return };
            let ceiling = loads[from] - 1;
            match self.steps_to_lighten(from, limit) {
                Some(steps) => steps.into_iter().for_each(|(index, to)| self.apply(index, to, ceiling)),
                None => is_stuck[from] = true,
            }
        }
    }

    /// The next moves that lighten `from`, and leave no other shard as heavy as `from` is now.
    fn steps_to_lighten(&self, from: usize, limit: u64) -> Option<Steps> {
        let loads = &self.plan.loads;
        let (to, excess) = (lightest(loads), loads[from] - limit);
        let room = limit.saturating_sub(loads[to]);
        let movable = &self.movable[from];
        let (bulky, fitting) = movable.split_at(movable.partition_point(|&index| self.weight(index) > room));
        let shortfall = excess.saturating_sub(fitting.iter().map(|&index| self.weight(index)).sum());
        if shortfall == 0 {
            return Some(vec![(self.pick(fitting, excess)?, to)]);
        }
        // A bulky item has to go. It goes first, since shedding the others would use up the room that it needs.
        let mut candidates: Vec<usize> = self.pick(bulky, shortfall).into_iter().collect();
        candidates.extend(bulky.iter().rev());
        candidates.dedup_by_key(|index| self.weight(*index));
        let mut targets: Vec<usize> = (0..loads.len()).filter(|&shard| shard != from).collect();
        targets.sort_by_key(|&shard| loads[shard]);
        let within = |ceiling| self.first_that_fits(&candidates, &targets, ceiling);
        // Several moves must buy a good part of the excess, or heavy shards would trade crumbs at every sweep.
        within(limit).or_else(|| within(limit + excess * 3 / 4)).or_else(|| self.best_single_move(from, to))
    }

    /// The steps for the first of `candidates` for which one of `targets` can be cleared.
    fn first_that_fits(&self, candidates: &[usize], targets: &[usize], ceiling: u64) -> Option<Steps> {
        for &index in candidates.iter().take(BREADTH) {
            for &to in targets.iter().take(BREADTH) {
                if let Some(steps) = self.make_room(index, to, ceiling) {
                    return Some(steps);
                }
            }
        }
        None
    }

    /// The move that leaves the heavier of two shards lightest, if that is a gain.
    fn best_single_move(&self, from: usize, to: usize) -> Option<Steps> {
        let gap = self.plan.loads[from] - self.plan.loads[to];
        let helpful = self.movable[from].iter().filter(|&&index| self.weight(index) < gap);
        helpful.min_by_key(|&&index| gap.abs_diff(2 * self.weight(index))).map(|&index| vec![(index, to)])
    }

    /// Moves `index` to `to` after clearing enough lighter items out of its way, with no shard going over `ceiling`.
    fn make_room(&self, index: usize, to: usize, ceiling: u64) -> Option<Steps> {
        let mut loads = self.plan.loads.clone();
        loads[to] += self.weight(index);
        let may_yield =
            |other: &usize| self.items[*other].freedom == Freedom::Free && self.weight(*other) < self.weight(index);
        let mut others: Vec<usize> = self.movable[to].iter().copied().filter(may_yield).collect();
        let mut steps = Steps::new();
        while loads[to] > ceiling {
            let spare = lightest(&loads);
            others.retain(|&other| loads[spare] + self.weight(other) <= ceiling);
            let evicted = self.pick(&others, loads[to] - ceiling)?;
            others.retain(|&other| other != evicted);
            loads[to] -= self.weight(evicted);
            loads[spare] += self.weight(evicted);
            steps.push((evicted, spare));
        }
        steps.push((index, to));
        Some(steps)
    }

    /// Of items given heaviest first, the lightest that covers `excess`, as it is the cheapest to move;
    /// failing that the heaviest, as that leaves the fewest moves.
    fn pick(&self, items: &[usize], excess: u64) -> Option<usize> {
        let covering = &items[..items.partition_point(|&index| self.weight(index) >= excess)];
        covering.iter().min_by_key(|&&index| self.weight(index)).or(items.first()).copied()
    }

    fn apply(&mut self, index: usize, to: usize, ceiling: u64) {
        let Item { weight, shard: Some(from), .. } = self.items[index] else { return };
        self.movable[from].retain(|&other| other != index);
        self.plan.loads[from] -= weight;
        self.plan.loads[to] += weight;
        let is_ready = self.peaks[to] + weight <= ceiling;
        self.peaks[to] += weight;
        self.plan.moves[index] = Some(Move { to, is_ready });
    }

    fn weight(&self, index: usize) -> u64 {
        self.items[index].weight
    }
}

#[cfg(test)]
mod tests;
