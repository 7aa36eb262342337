//! Work on every core.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, panic, thread};

use crate::engine::MAX_INSTANCES;

/// A main thread's, which deeply nested JSON needs.
pub const STACK: usize = 8 << 20;

/// `work` of each item, in order. It may hold one instance of a module at a time.
///
/// Not rayon: wasmtime compiles on its pool, and a worker that waited for that would start the next item meanwhile.
pub fn map<Item: Sync, Done: Send>(items: &[Item], work: impl Fn(&Item) -> Done + Sync) -> io::Result<Vec<Done>> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let next = AtomicUsize::new(0);
    let take = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        items.get(index).map(|item| (index, work(item)))
    };
    let mut done = thread::scope(|scope| {
        let start = |_| {
            thread::Builder::new()
                .stack_size(STACK)
                .spawn_scoped(scope, || std::iter::from_fn(take).collect::<Vec<_>>())
        };
        let workers =
            (0..cores.min(MAX_INSTANCES as usize).min(items.len())).map(start).collect::<io::Result<Vec<_>>>()?;
        let finished =
            workers.into_iter().map(|worker| worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        io::Result::Ok(finished.flatten().collect::<Vec<_>>())
    })?;
    done.sort_by_key(|(index, _)| *index);
    Ok(done.into_iter().map(|(_, result)| result).collect())
}
