//! The little of WASI that policies built for `wasm32-wasip1` call: a clock, and an empty world.

use std::fmt;
use std::time::UNIX_EPOCH;

use wasmtime::{Caller, Linker};

use super::instance::{Memory, State};

const WASI: &str = "wasi_snapshot_preview1";
const SUCCESS: u32 = 0;
const BAD_DESCRIPTOR: u32 = 8;

#[derive(Debug)]
struct Exit(u32);

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the module exited with status {}", self.0)
    }
}

impl std::error::Error for Exit {}

/// Go's start function ends by exiting.
pub(super) fn forgive_clean_exit(error: wasmtime::Error) -> wasmtime::Result<()> {
    if matches!(error.downcast_ref(), Some(Exit(0))) { Ok(()) } else { Err(error) }
}

fn put(caller: &mut Caller<State>, at: u32, bytes: &[u8]) -> wasmtime::Result<u32> {
    Memory::of(caller)?.0.write(at, bytes).map(|()| SUCCESS)
}

pub(super) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    for name in ["args", "environ"] {
        linker.func_wrap(WASI, &format!("{name}_get"), |_: u32, _: u32| SUCCESS)?;
        linker.func_wrap(WASI, &format!("{name}_sizes_get"), |mut caller: Caller<State>, count: u32, size: u32| {
            put(&mut caller, count, &[0; 4]).and(put(&mut caller, size, &[0; 4]))
        })?;
    }
    linker.func_wrap(WASI, "clock_time_get", |mut caller: Caller<State>, _clock: u32, _precision: u64, at: u32| {
        put(&mut caller, at, &(UNIX_EPOCH.elapsed()?.as_nanos() as u64).to_le_bytes())
    })?;
    // Policies want it only to seed hash maps, and a replay should repeat.
    linker.func_wrap(WASI, "random_get", |_: u32, _: u32| SUCCESS)?;
    linker.func_wrap(WASI, "fd_write", |_: u32, _: u32, _: u32, _: u32| BAD_DESCRIPTOR)?;
    linker.func_wrap(WASI, "fd_prestat_get", |_: u32, _: u32| BAD_DESCRIPTOR)?;
    linker.func_wrap(WASI, "sched_yield", || SUCCESS)?;
    linker.func_wrap(WASI, "proc_exit", |status: u32| -> wasmtime::Result<()> { Err(Exit(status).into()) })?;
    Ok(())
}
