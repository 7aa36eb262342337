//! Sorting with one copy of the algorithm. Each use of a slice's own sort costs a module 5 KB.

use std::cmp::Ordering;

/// The positions from 0 to `count`, sorted.
#[inline(never)]
pub fn sorted_positions(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..count).collect();
    positions.sort_unstable_by(|a, b| compare(*a, *b));
    positions
}

/// Sorts `items`; equal ones may change places.
pub fn sort_by<T>(items: &mut Vec<T>, compare: impl Fn(&T, &T) -> Ordering) {
    let positions = sorted_positions(items.len(), &|a, b| compare(&items[a], &items[b]));
    let mut unsorted: Vec<_> = items.drain(..).map(Some).collect();
    items.extend(positions.into_iter().filter_map(|position| unsorted[position].take()));
}
