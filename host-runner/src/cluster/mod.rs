//! The cluster of a run: objects from files, or a copy of a live one that is filled as it is read.

mod karmada;
mod works;

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail, ensure};
use plimsoll_kit::{GroupKind, Host, Query, kinds};
use plimsoll_simulator::naming::{key_of, kind_of, owner_of_work};
use plimsoll_simulator::{Lookups, Objects, Store, answer, errors, kubectl, validation};
use serde_json::Value;
use works::Works;

use crate::input::{Content, Reader};
use crate::live::Live;
use crate::output::print_warning;

#[derive(Default)]
pub struct Cluster {
    store: Mutex<Store>,
    /// Those of files, or all of a live cluster once they have been listed. They are not in `store`.
    works: Mutex<Option<Works>>,
    live: Option<Arc<Live>>,
    /// The live reads that were made, so that each is made once.
    fetched: Mutex<HashSet<String>>,
    /// Why modules' look-ups have failed.
    failures: Mutex<BTreeSet<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cluster {
    /// `namespace` is given to objects that name none. Without it, they are an error.
    pub fn from_files(paths: &[PathBuf], namespace: Option<&str>) -> Result<Arc<Self>> {
        let (mut store, mut works) = (Store::default(), Works::default());
        let count = Reader { content: Content::Objects, excluded: &[] }.read(paths, &mut |mut object, place| {
            kubectl::default_namespace(&mut object, namespace.unwrap_or_default());
            if validation::lacks_namespace(&object) {
                let (kind, name) = (kind_of(&object).kind, key_of(&object).1);
                bail!("{kind} {name} names no namespace, so no look-up would find it; add one, or give --namespace");
            }
            if owner_of_work(&object).is_some() {
                works.add(object);
                return Ok(());
            }
            plimsoll_simulator::apply_defaults(&mut object);
            let (namespace, name) = key_of(&object);
            if store.find(kind_of(&object), namespace, name).is_some_and(|earlier| *earlier != object) {
                let kind = kind_of(&object).kind;
                print_warning(&format!("{place}: {kind} {name} is in the cluster twice; this one counts"));
            }
            store.insert(works::without_bulk(object));
            Ok(())
        })?;
        if count == 0 && !paths.is_empty() {
            print_warning("--cluster holds no object; did the export that wrote it fail?");
        }
        Ok(Arc::new(Self { store: Mutex::new(store), works: Mutex::new(Some(works)), ..Self::default() }))
    }

    pub fn reading(live: Arc<Live>) -> Arc<Self> {
        Arc::new(Self { live: Some(live), ..Self::default() })
    }

    pub fn live(&self) -> Option<&Live> {
        self.live.as_deref()
    }

    /// Answers from the cluster as it is.
    pub fn lookups(self: &Arc<Self>) -> Lookups {
        self.clone()
    }

    /// Answers a request about `namespace` from `store`, which is a [snapshot](Self::snapshot) with Works and changes.
    /// A live cluster fills in the rest, but is never asked for Works.
    pub fn lookups_in(self: &Arc<Self>, store: &Store, namespace: &str) -> Lookups {
        let local = store.seen_from(namespace);
        if self.live.is_some() { Arc::new(Overlay { local, cluster: self.clone() }) } else { Arc::new(local) }
    }

    /// The objects that are known so far, without Works.
    pub fn snapshot(&self) -> Store {
        lock(&self.store).clone()
    }

    /// Fails if a module's look-up has. It may have gone on without the answer.
    pub fn check_look_ups(&self) -> Result<()> {
        let failures = Vec::from_iter(lock(&self.failures).iter().cloned());
        ensure!(failures.is_empty(), "a look-up failed: {}", failures.join("; "));
        Ok(())
    }

    /// Copies what `query` asks for from the live cluster, if there is one. An error is in Kubewarden's words.
    pub fn fetch(&self, query: &Query) -> Result<(), String> {
        let Some(live) = &self.live else { return Ok(()) };
        let mut fetched = lock(&self.fetched);
        let all = Query::all(query.api_version, query.kind);
        let own = Query { field_masks: &[], disable_cache: false, is_shared: false, ..*query };
        let [own, in_namespace, all] =
            [own, Query { namespace: query.namespace, ..all }, all].map(|read| format!("{read:?}"));
        if ![&own, &in_namespace, &all].into_iter().any(|read| fetched.contains(read)) {
            live.fetch(query, &mut |object| self.add_if_missing(object))?;
            fetched.insert(own);
        }
        Ok(())
    }

    /// The same, where a kind that is not installed has no objects. An error is in the API server's words.
    pub fn fetch_if_installed(&self, query: &Query) -> Result<()> {
        match self.fetch(query) {
            Err(error) if error != errors::not_installed(query) => bail!("{}", errors::cause(&error)),
            _ => Ok(()),
        }
    }

    fn add_if_missing(&self, object: Value) {
        let (mut store, (namespace, name)) = (lock(&self.store), key_of(&object));
        if store.find(kind_of(&object), namespace, name).is_none() {
            store.insert(object);
        }
    }
}

/// A changed copy of some objects, in front of the live cluster.
struct Overlay {
    local: Store,
    cluster: Arc<Cluster>,
}

impl Host for Overlay {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let kind = GroupKind::of(query.api_version, query.kind);
        let is_local = query.name.is_some_and(|name| matches!(self.local.get(query, name), Ok(Some(_))));
        if kind == kinds::WORK || is_local {
            return self.local.look_up(query);
        }
        if let Err(error) = self.cluster.fetch_if_installed(query) {
            lock(&self.cluster.failures).insert(error.to_string());
            return Err(errors::failed(error));
        }
        answer(&self.local.over(&self.cluster.snapshot()), query)
    }
}

impl Host for Cluster {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        self.fetch(query)?;
        lock(&self.store).look_up(query)
    }
}
