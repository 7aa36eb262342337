//! The cluster of a run: a copy that is filled as it is read, from files or from a live cluster.

mod files;
mod karmada;
mod packed;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail, ensure};
use packed::Packed;
use plimsoll_kit::{GroupKind, Host, Query, kinds};
use plimsoll_simulator::naming::{key_of, kind_of};
use plimsoll_simulator::{Lookups, Objects, Store, answer, errors};
use serde_json::Value;

use crate::live::Live;

#[derive(Default)]
pub struct Cluster {
    /// What has been read. Of files, it has the cluster-scoped objects from the start.
    store: Mutex<Store>,
    /// The other objects of files, but for Works.
    packed: Mutex<Packed>,
    /// Those of files, or all of a live cluster once they have been listed. They are not in `store`.
    works: Mutex<Option<Packed>>,
    /// The clusters that the bindings in files name.
    members: BTreeSet<String>,
    live: Option<Arc<Live>>,
    /// The reads that were made, so that each is made once.
    fetched: Mutex<HashSet<String>>,
    /// Why modules' look-ups have failed.
    failures: Mutex<BTreeSet<String>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cluster {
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

    /// Answers a request about `namespace` from `store`, which is a [snapshot](Self::snapshot) with that namespace's
    /// objects, Works and changes. The cluster fills in the rest, but is never asked for Works.
    pub fn lookups_in(self: &Arc<Self>, store: &Store, namespace: &str) -> Lookups {
        Arc::new(Overlay { local: store.seen_from(namespace), namespace: namespace.to_owned(), cluster: self.clone() })
    }

    /// How many objects each namespace is known to have, with its Works. Call it before any look-up.
    pub fn sizes(&self) -> BTreeMap<String, usize> {
        let mut sizes = self.work_counts();
        for (namespace, count) in lock(&self.packed).counts() {
            *sizes.entry(namespace.clone()).or_default() += count;
        }
        for object in self.snapshot().objects() {
            *sizes.entry(key_of(&object).0.to_owned()).or_default() += 1;
        }
        sizes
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

    /// Copies what `query` asks for. An error is in Kubewarden's words.
    pub fn fetch(&self, query: &Query) -> Result<(), String> {
        let mut fetched = lock(&self.fetched);
        let all = Query::all(query.api_version, query.kind);
        let own = Query { field_masks: &[], disable_cache: false, is_shared: false, ..*query };
        let [own, in_namespace, all] =
            [own, Query { namespace: query.namespace, ..all }, all].map(|read| format!("{read:?}"));
        if ![&own, &in_namespace, &all].into_iter().any(|read| fetched.contains(read)) {
            if let Some(live) = &self.live {
                live.fetch(query, &mut |object| self.add_if_missing(object))?;
                fetched.insert(own);
            } else {
                self.unpack(query);
                fetched.insert(in_namespace);
            }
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

/// A changed copy of some objects, in front of the cluster.
struct Overlay {
    local: Store,
    /// Of files, `local` has all its objects.
    namespace: String,
    cluster: Arc<Cluster>,
}

impl Overlay {
    fn has_answer(&self, query: &Query) -> bool {
        let kind = GroupKind::of(query.api_version, query.kind);
        let has_all = || query.namespace == Some(&self.namespace) || !lock(&self.cluster.packed).has(kind);
        kind == kinds::WORK
            || self.cluster.live.is_none() && has_all()
            || query.name.is_some_and(|name| matches!(self.local.get(query, name), Ok(Some(_))))
    }
}

impl Host for Overlay {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        if self.has_answer(query) {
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
