//! The sweeps that keep a quota's tally. Without one, each write that grows has the whole namespace priced again.
//!
//! They are there for speed alone, so they never do more than record what a request would work out anyway.

use std::collections::{BTreeMap, BTreeSet};

use plimsoll_kit::GroupKind;
use plimsoll_kit::kinds::{BINDING, SCALE};
use serde_json::Value;

use super::kinds::QUOTA;
use super::{has_pods, lagging_works};
use crate::karmada::Karmada;
use crate::naming::key_of;
use crate::sweep::NOTE;
use crate::{Request, Store};

const GRANT: &str = "plimsoll/grant";
const TALLY: &str = "plimsoll/tally";
const UNCOUNTED: &str = "plimsoll/uncounted";
/// The note of a sweep that only takes that label off.
const ONLY_COUNT: &str = "count";
/// In a small namespace, counting more often would cost more than it saves.
const FEWEST_WRITES_BETWEEN_COUNTS: usize = 16;

/// Whatever runs the quota's sweeps.
pub trait Bookkeeper {
    /// Sweeps `objects`, which are of one namespace, with `note`. Returns those that change, but only in
    /// their bookkeeping.
    fn keep_books(&self, store: &Store, objects: &[&Value], note: &str) -> Vec<Value>;
}

/// Counts each namespace before its workloads are first written, and again from time to time.
pub(super) struct Counting<'a> {
    bookkeeper: &'a dyn Bookkeeper,
    /// By namespace.
    writes_until_count: BTreeMap<String, usize>,
}

impl<'a> Counting<'a> {
    pub(super) fn new(bookkeeper: &'a dyn Bookkeeper) -> Self {
        Self { bookkeeper, writes_until_count: BTreeMap::new() }
    }

    /// Counts the namespace of `request`, if that is due.
    pub(super) fn prepare(&mut self, request: &Request, store: &mut Store, karmada: &mut Karmada) {
        let namespace = &*request.namespace;
        let is_workload = has_pods(&request.object) || request.group_kind() == SCALE;
        if !is_workload || store.of_kind(QUOTA, Some(namespace)).next().is_none() {
            return;
        }
        let mut books = Books { bookkeeper: self.bookkeeper, store, karmada, namespace };
        match self.writes_until_count.get_mut(namespace) {
            Some(0) => {}
            Some(writes) => return *writes -= 1,
            None => books.record_grants(),
        }
        books.count();
        // A count reads all bindings, and each request those written since. The square root balances the two.
        let bindings = store.of_kind(BINDING, Some(namespace)).count();
        self.writes_until_count.insert(namespace.to_owned(), (bindings.isqrt() / 2).max(FEWEST_WRITES_BETWEEN_COUNTS));
    }

    /// Takes the tallies away. They go by versions that were made up here, which real ones must not be compared with.
    pub(super) fn end(self, store: &mut Store) {
        for namespace in self.writes_until_count.keys() {
            for mut quota in store.of_kind(QUOTA, Some(namespace)).cloned().collect::<Vec<_>>() {
                if let Some(Value::Object(annotations)) = quota.pointer_mut("/metadata/annotations") {
                    annotations.remove(TALLY);
                }
                store.insert(quota);
            }
        }
    }
}

/// The records of one namespace.
struct Books<'a> {
    bookkeeper: &'a dyn Bookkeeper,
    store: &'a mut Store,
    karmada: &'a mut Karmada,
    namespace: &'a str,
}

impl Books<'_> {
    /// A binding whose Works lag is left without a grant, as that would differ from what it is charged now.
    fn record_grants(&mut self) {
        let Ok(lagging) = lagging_works(self.store, self.namespace) else { return };
        let lagging: BTreeSet<_> = lagging.into_iter().map(|(binding, _)| key_of(binding).1.to_owned()).collect();
        let needs_grant = |binding: &Value| {
            binding["metadata"]["annotations"][GRANT].is_null() && !lagging.contains(key_of(binding).1)
        };
        self.sweep(BINDING, needs_grant, NOTE);
    }

    fn count(&mut self) {
        let is_uncounted = |binding: &Value| !binding["metadata"]["labels"][UNCOUNTED].is_null();
        let has_uncounted = self.store.of_kind(BINDING, Some(self.namespace)).any(is_uncounted);
        self.sweep(QUOTA, |quota| has_uncounted || quota["metadata"]["annotations"][TALLY].is_null(), NOTE);
        self.sweep(BINDING, is_uncounted, ONLY_COUNT);
    }

    fn sweep(&mut self, kind: GroupKind, is_wanted: impl Fn(&Value) -> bool, note: &str) {
        let objects: Vec<_> = self.store.of_kind(kind, Some(self.namespace)).filter(|it| is_wanted(it)).collect();
        for swept in self.bookkeeper.keep_books(self.store, &objects, note) {
            self.karmada.store_unnoticed(self.store, swept);
        }
    }
}
