//! The WebAssembly engine: compiled once and cached, with limits on time and memory.

mod host_call;
mod instance;
mod module;
mod reused;
mod wasi;

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use anyhow::Result;
pub use instance::{Crash, Instance};
pub use module::Module;
pub use plimsoll_simulator::Lookups;
pub use reused::Reused;
use wasmtime::{Cache, CacheConfig, Config, Enabled, Linker, PoolingAllocationConfig};

use crate::parallel::CORES;

/// policy-server's default limit for one evaluation.
pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(2);
/// How many instances can live at once, besides one for each core.
pub const MAX_INSTANCES: u32 = 16;
const MAX_MEMORY: usize = 512 << 20;
/// Clearing this much by hand is cheaper than taking its page faults again in the next instance.
const KEPT_RESIDENT: usize = 8 << 20;
const TICK: Duration = Duration::from_millis(100);

/// Compiles and runs modules.
pub struct Engine {
    linker: Linker<instance::State>,
    timeout_ticks: u64,
}

impl Engine {
    /// An engine that stops an evaluation after `timeout`.
    pub fn new(timeout: Duration) -> Result<Arc<Self>> {
        let mut pool = PoolingAllocationConfig::new();
        let slots = MAX_INSTANCES + u32::try_from(*CORES)?;
        pool.total_core_instances(slots).total_memories(slots).total_tables(slots);
        pool.table_elements(100_000).table_keep_resident(64 << 10);
        pool.linear_memory_keep_resident(KEPT_RESIDENT).pagemap_scan(Enabled::Auto);
        let mut config = Config::new();
        // Without a cache folder to write to, modules are compiled on every run.
        config.cache(Cache::new(CacheConfig::new()).ok());
        config.allocation_strategy(pool).epoch_interruption(true);
        let engine = wasmtime::Engine::new(&config)?;

        let clock = engine.weak();
        thread::spawn(move || {
            while clock.upgrade().inspect(wasmtime::Engine::increment_epoch).is_some() {
                thread::sleep(TICK);
            }
        });
        let mut linker = Linker::new(&engine);
        instance::link(&mut linker)?;
        wasi::link(&mut linker)?;
        Ok(Arc::new(Self { linker, timeout_ticks: timeout.div_duration_f64(TICK).ceil() as u64 }))
    }
}
