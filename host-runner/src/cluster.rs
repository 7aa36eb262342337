//! The cluster of a run: objects from files, or a copy of a live one that is filled as it is read.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Error, Result};
use plimsoll_kit::{Host, Query};
use plimsoll_simulator::naming::{key_of, kind_of};
use plimsoll_simulator::{Decision, Store, kubectl};
use serde_json::Value;

use crate::engine::Lookups;
use crate::live::Live;
use crate::{input, output};

#[derive(Default)]
pub struct Cluster {
    store: Mutex<Store>,
    live: Option<Arc<Live>>,
    /// The live reads that were made, so that each is made once.
    fetched: Mutex<HashSet<String>>,
}

impl Cluster {
    /// `namespace` is given to objects that name none.
    pub fn from_files(paths: &[PathBuf], namespace: &str) -> Result<Arc<Self>> {
        let mut store = Store::default();
        for file in input::files_in(paths)? {
            if file.metadata().is_ok_and(|file| file.is_file() && file.len() == 0) {
                output::print_warning(&format!("{} is empty; did the export that wrote it fail?", file.display()));
            }
            input::read_objects(&file, &mut |mut object| {
                kubectl::check_identity(&object).map_err(Error::msg)?;
                kubectl::default_namespace(&mut object, namespace);
                store.insert(object);
                Ok(())
            })?;
        }
        Ok(Arc::new(Self { store: Mutex::new(store), ..Self::default() }))
    }

    pub fn reading(live: Arc<Live>) -> Arc<Self> {
        Arc::new(Self { live: Some(live), ..Self::default() })
    }

    pub fn live(&self) -> Option<&Live> {
        self.live.as_deref()
    }

    pub fn lookups(self: &Arc<Self>) -> Lookups {
        self.clone()
    }

    pub fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes an admitted write into the copy, never into a live cluster.
    pub fn commit(&self, decision: Decision) {
        self.store().commit(decision);
    }

    /// Copies what `query` asks for from the live cluster, if there is one.
    pub fn fetch(&self, query: &Query) -> Result<(), String> {
        let Some(live) = &self.live else { return Ok(()) };
        let mut fetched = self.fetched.lock().unwrap_or_else(PoisonError::into_inner);
        let read = format!("{:?}", Query { field_masks: &[], ..*query });
        if !fetched.contains(&read) {
            self.add_missing(live.fetch(query)?);
            fetched.insert(read);
        }
        Ok(())
    }

    /// Adds objects, except where the copy has a version of its own.
    fn add_missing(&self, objects: Vec<Value>) {
        let mut store = self.store();
        for object in objects {
            let (namespace, name) = key_of(&object);
            if store.find(kind_of(&object), namespace, name).is_none() {
                store.insert(object);
            }
        }
    }
}

impl Host for Cluster {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        self.fetch(query)?;
        self.store().look_up(query)
    }
}
