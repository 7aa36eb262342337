//! Work on every core.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

/// A main thread's, which deeply nested JSON needs.
pub const STACK: usize = 8 << 20;

/// How many threads work at once, at most.
pub static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

thread_local!(static IS_WORKER: Cell<bool> = const { Cell::new(false) });

/// How many cores a [`map`] would use from here. Inside another, they are all taken.
fn free_cores() -> usize {
    if IS_WORKER.get() { 1 } else { *CORES }
}

/// `work` of each item, in order. It may hold one instance of a module at a time.
///
/// Not rayon: wasmtime compiles on its pool, and a worker that waited for that would start the next item meanwhile.
pub fn map<'a, Item: Sync, Done: Send>(items: &'a [Item], work: impl Fn(&'a Item) -> Done + Sync) -> Vec<Done> {
    map_with(items, || (), |(), item| work(item))
}

/// The same, where each thread has a state of its own.
pub fn map_with<'a, Item: Sync, State, Done: Send>(
    items: &'a [Item],
    new_state: impl Fn() -> State + Sync,
    work: impl Fn(&State, &'a Item) -> Done + Sync,
) -> Vec<Done> {
    let (helpers, next) = (free_cores().min(items.len()).saturating_sub(1), AtomicUsize::new(0));
    let take_all = || {
        let (was_worker, state) = (IS_WORKER.replace(IS_WORKER.get() || helpers > 0), new_state());
        let take = || {
            let index = next.fetch_add(1, Ordering::Relaxed);
            items.get(index).map(|item| (index, work(&state, item)))
        };
        let done: Vec<_> = iter::from_fn(take).collect();
        IS_WORKER.set(was_worker);
        done
    };
    let mut done = thread::scope(|scope| {
        // The share of a thread that cannot be started falls to the others.
        let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, take_all).ok();
        let helpers: Vec<_> = (0..helpers).filter_map(start).collect();
        let mut done = take_all();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// The same for items of very different sizes. One that is more than a core's share is worked on alone, so that it
/// can `map` its own parts.
pub fn map_uneven<Item: Sync, Done: Send>(
    items: &[Item],
    size_of: impl Fn(&Item) -> usize,
    work: impl Fn(&Item) -> Done + Sync,
) -> Vec<Done> {
    let share = items.iter().map(&size_of).sum::<usize>() / free_cores();
    let alike = items.chunk_by(|one, next| size_of(one) <= share && size_of(next) <= share);
    alike.flat_map(|alike| map(alike, &work)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_their_items() {
        let sizes = [1, 1, 1, 500, 1, 1];
        let sums = map_uneven(&sizes, |&size| size, |&size| map(&Vec::from_iter(0..size), |part| part + 1));
        assert_eq!(sums, sizes.map(|size| Vec::from_iter(1..=size)));
    }
}
