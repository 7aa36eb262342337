//! One instance of a module, and the host's side of waPC.

use std::fmt;
use std::sync::Arc;

use plimsoll_simulator::{ModuleMetadata, crash};
use serde::de::DeserializeOwned;
use wasmtime::{
    Caller, Extern, InstancePre, Linker, Store, StoreLimits, StoreLimitsBuilder, Trap, TypedFunc, format_err,
};

use super::{Lookups, MAX_MEMORY, host_call};

/// A module gave no answer: it trapped, ran out of time or memory, or wrote nonsense.
/// The texts are policy-server's.
#[derive(Debug)]
pub struct Crash(String);

impl Crash {
    pub(super) fn internal(cause: impl fmt::Display) -> Self {
        Self(crash::internal(cause))
    }
}

impl From<wasmtime::Error> for Crash {
    fn from(error: wasmtime::Error) -> Self {
        match error.downcast_ref() {
            Some(Trap::Interrupt) => Self(crash::TIMED_OUT.to_owned()),
            _ => Self::internal(error.root_cause()),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The buffers of the call in progress.
pub(super) struct State {
    metadata: Arc<ModuleMetadata>,
    lookups: Option<Lookups>,
    limits: StoreLimits,
    operation: String,
    payload: Vec<u8>,
    response: Vec<u8>,
    host_answer: Vec<u8>,
}

impl State {
    pub(super) fn new(metadata: Arc<ModuleMetadata>, lookups: Option<Lookups>) -> Self {
        let limits = StoreLimitsBuilder::new().memory_size(MAX_MEMORY).trap_on_grow_failure(true).build();
        let [payload, response, host_answer] = Default::default();
        Self { metadata, lookups, limits, operation: String::new(), payload, response, host_answer }
    }
}

/// A running module.
pub struct Instance {
    store: Store<State>,
    instance: wasmtime::Instance,
    guest_call: TypedFunc<(u32, u32), u32>,
    timeout_ticks: u64,
}

impl Instance {
    pub(super) fn new(compiled: &InstancePre<State>, state: State, timeout_ticks: u64) -> Result<Self, Crash> {
        let mut store = Store::new(compiled.module().engine(), state);
        store.limiter(|state| &mut state.limits);
        store.set_epoch_deadline(timeout_ticks);
        let instance = compiled.instantiate(&mut store)?;
        for name in ["_initialize", "_start", "wapc_init"] {
            if let Some(start) = instance.get_func(&mut store, name) {
                start.call(&mut store, &[], &mut []).or_else(super::wasi::forgive_clean_exit)?;
            }
        }
        Ok(Self { guest_call: instance.get_typed_func(&mut store, "__guest_call")?, store, instance, timeout_ticks })
    }

    /// Calls a waPC operation, and reads its JSON reply.
    pub fn call<Reply: DeserializeOwned>(&mut self, operation: &str, payload: &str) -> Result<Reply, Crash> {
        let length = |text: &str| u32::try_from(text.len()).map_err(Crash::internal);
        let state = self.store.data_mut();
        (state.operation, state.payload, state.response) = (operation.into(), payload.into(), Vec::new());
        self.store.set_epoch_deadline(self.timeout_ticks);
        let succeeded = self.guest_call.call(&mut self.store, (length(operation)?, length(payload)?))? == 1;
        let response = &self.store.data().response;
        if !succeeded {
            return Err(Crash::internal(String::from_utf8_lossy(response)));
        }
        serde_json::from_slice(response)
            .map_err(|error| Crash::internal(format_args!("cannot read the module's reply: {error}")))
    }

    /// Sends its look-ups elsewhere from now on.
    pub fn set_lookups(&mut self, lookups: Option<Lookups>) {
        self.store.data_mut().lookups = lookups;
    }

    /// Gives each call so many `times` as long.
    pub fn with_more_time(self, times: u64) -> Self {
        Self { timeout_ticks: self.timeout_ticks * times, ..self }
    }

    /// The size that its memory has grown to, in bytes.
    pub fn memory_size(&mut self) -> usize {
        self.instance.get_memory(&mut self.store, "memory").map_or(0, |memory| memory.data_size(&self.store))
    }
}

/// A module's memory, with every access checked.
pub(super) struct Memory<'a>(&'a mut [u8]);

impl<'a> Memory<'a> {
    pub(super) fn of(caller: &'a mut Caller<State>) -> wasmtime::Result<(Self, &'a mut State)> {
        let memory = caller.get_export("memory").and_then(Extern::into_memory);
        let (bytes, state) =
            memory.ok_or_else(|| format_err!("the module exports no memory"))?.data_and_store_mut(caller);
        Ok((Self(bytes), state))
    }

    pub(super) fn read(&self, at: u32, length: u32) -> wasmtime::Result<&[u8]> {
        Ok(self.0.get(at as usize..at as usize + length as usize).ok_or(Trap::MemoryOutOfBounds)?)
    }

    pub(super) fn write(&mut self, at: u32, bytes: &[u8]) -> wasmtime::Result<()> {
        self.0.get_mut(at as usize..at as usize + bytes.len()).ok_or(Trap::MemoryOutOfBounds)?.copy_from_slice(bytes);
        Ok(())
    }
}

pub(super) fn link(linker: &mut Linker<State>) -> wasmtime::Result<()> {
    linker.func_wrap("wapc", "__guest_request", |mut caller: Caller<State>, operation: u32, payload: u32| {
        let (mut memory, state) = Memory::of(&mut caller)?;
        memory.write(operation, state.operation.as_bytes())?;
        memory.write(payload, &state.payload)
    })?;
    // The guest's and the host's return values say whether a buffer holds an answer or an error.
    for name in ["__guest_response", "__guest_error"] {
        linker.func_wrap("wapc", name, |mut caller: Caller<State>, at: u32, length: u32| {
            let (memory, state) = Memory::of(&mut caller)?;
            state.response = memory.read(at, length)?.to_vec();
            Ok(())
        })?;
    }
    for name in ["__host_response", "__host_error"] {
        linker.func_wrap("wapc", &format!("{name}_len"), |caller: Caller<State>| {
            caller.data().host_answer.len() as u32
        })?;
        linker.func_wrap("wapc", name, |mut caller: Caller<State>, at: u32| {
            let (mut memory, state) = Memory::of(&mut caller)?;
            memory.write(at, &state.host_answer)
        })?;
    }
    linker.func_wrap("wapc", "__console_log", |_: u32, _: u32| {})?;
    linker.func_wrap(
        "wapc",
        "__host_call",
        |mut caller: Caller<State>,
         _binding: u32,
         _binding_length: u32,
         namespace: u32,
         namespace_length: u32,
         operation: u32,
         operation_length: u32,
         payload: u32,
         payload_length: u32| {
            let (memory, state) = Memory::of(&mut caller)?;
            let text = |at, length| memory.read(at, length).map(String::from_utf8_lossy);
            let capability = format!("{}/{}", text(namespace, namespace_length)?, text(operation, operation_length)?);
            let answer = host_call::answer(
                &capability,
                memory.read(payload, payload_length)?,
                &state.metadata,
                state.lookups.as_ref(),
            );
            let succeeded = answer.is_ok();
            state.host_answer = answer.unwrap_or_else(String::into_bytes);
            Ok(u32::from(succeeded))
        },
    )?;
    Ok(())
}
