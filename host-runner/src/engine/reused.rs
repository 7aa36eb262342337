//! An instance that serves many calls.

use std::sync::{Mutex, PoisonError};

use serde::de::DeserializeOwned;

use super::{Crash, Instance, Lookups};

/// An instance that is kept from one call to the next, until it crashes.
#[derive(Default)]
pub struct Reused(Mutex<Option<Instance>>);

impl Reused {
    /// Calls a waPC operation, in an instance from `instantiate` if there is none.
    pub fn call<Reply: DeserializeOwned>(
        &self,
        operation: &str,
        payload: &str,
        lookups: &Lookups,
        instantiate: impl FnOnce() -> Result<Instance, Crash>,
    ) -> Result<Reply, Crash> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let call = |mut instance: Instance, kept: &mut Option<Instance>| {
            instance.set_lookups(Some(lookups.clone()));
            let reply = instance.call(operation, payload)?;
            // A store that is written while a snapshot of it is held has to be copied.
            instance.set_lookups(None);
            *kept = Some(instance);
            Ok(reply)
        };
        match kept.take().map(|instance| call(instance, &mut kept)) {
            Some(Ok(reply)) => Ok(reply),
            // What an instance remembers can fill its memory, so a crash counts only in a fresh one.
            _ => call(instantiate()?, &mut kept),
        }
    }
}
