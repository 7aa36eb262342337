//! The sweeps that keep a quota's tally. Without one, each write that grows has the whole namespace priced again.
//!
//! They are there for speed alone, so they never do more than record what a request would work out anyway.

use std::collections::{BTreeMap, BTreeSet};

use plimsoll_kit::kinds::{BINDING, SCALE};
use plimsoll_kit::{Host, Query};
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
/// The note of a sweep that only adds the bindings with that label to the tally, or takes it off.
const ONLY_COUNT: &str = "count";
/// Each request reads the bindings that were written since the last count.
const WRITES_BETWEEN_COUNTS: usize = 4;
/// Adding to a tally makes it looser, so it is made afresh once about one binding in this many has been written.
const RECOUNT_AT_ONE_IN: usize = 32;

/// Whatever runs the quota's sweeps.
pub trait Bookkeeper {
    /// Sweeps `objects`, which are of one namespace, with `note`. Returns those that change, but only in
    /// their bookkeeping.
    fn keep_books(&self, store: &Store, objects: &[&Value], note: &str) -> Vec<Value>;
}

/// Counts each namespace before its workloads are first written, and again from time to time.
pub(super) struct Counting<'a> {
    bookkeeper: &'a dyn Bookkeeper,
    namespaces: BTreeMap<String, Progress>,
}

#[derive(Default)]
struct Progress {
    writes: usize,
    /// The number of `writes` at which the tally is made afresh.
    recount_at: usize,
}

impl<'a> Counting<'a> {
    pub(super) fn new(bookkeeper: &'a dyn Bookkeeper) -> Self {
        Self { bookkeeper, namespaces: BTreeMap::new() }
    }

    /// Counts the namespace of `request`, if that is due.
    pub(super) fn prepare(&mut self, request: &Request, store: &mut Store, karmada: &mut Karmada) {
        let namespace = &*request.namespace;
        let is_workload = has_pods(&request.object) || request.group_kind() == SCALE;
        if !is_workload || store.of_kind(QUOTA, Some(namespace)).next().is_none() {
            return;
        }
        let mut books = Books { bookkeeper: self.bookkeeper, store, karmada, namespace };
        let progress = self.namespaces.entry(namespace.to_owned()).or_default();
        if progress.writes == 0 {
            books.record_grants();
        }
        if progress.writes == progress.recount_at {
            books.count(NOTE);
            let bindings = store.of_kind(BINDING, Some(namespace)).count();
            progress.recount_at += (bindings / RECOUNT_AT_ONE_IN).max(4 * WRITES_BETWEEN_COUNTS);
        } else if progress.writes.is_multiple_of(WRITES_BETWEEN_COUNTS) {
            books.count(ONLY_COUNT);
        }
        progress.writes += 1;
    }

    /// Takes the tallies away. They go by versions that were made up here, which real ones must not be compared with.
    pub(super) fn end(self, store: &mut Store) {
        for namespace in self.namespaces.keys() {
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
        let bindings = self.store.of_kind(BINDING, Some(self.namespace)).filter(|binding| needs_grant(binding));
        let mut granted = self.swept(bindings, NOTE);
        // The first tally is made next, before any other write, and so will have them all.
        if !self.has_tally() {
            for labels in granted.iter_mut().filter_map(|binding| binding["metadata"]["labels"].as_object_mut()) {
                labels.remove(UNCOUNTED);
            }
        }
        self.keep(granted);
    }

    /// Sweeps the quotas with `note`, and then the bindings that their tallies have come to cover.
    fn count(&mut self, note: &str) {
        // Where no tally could be made, trying again takes as long as a request does without one.
        if note != ONLY_COUNT || self.has_tally() {
            self.keep(self.swept(self.store.of_kind(QUOTA, Some(self.namespace)), note));
        }
        if self.has_tally() {
            let names = self.uncounted();
            let bindings = names.iter().filter_map(|name| self.store.find(BINDING, self.namespace, name));
            self.keep(self.swept(bindings, ONLY_COUNT));
        }
    }

    fn has_tally(&self) -> bool {
        self.store.of_kind(QUOTA, Some(self.namespace)).any(|quota| !quota["metadata"]["annotations"][TALLY].is_null())
    }

    /// Their names. A store keeps its lists up to date, so this does not visit every binding.
    fn uncounted(&self) -> Vec<String> {
        let all = Query::all("work.karmada.io/v1alpha2", BINDING.kind);
        let query =
            Query { namespace: Some(self.namespace), label_selector: Some(UNCOUNTED), field_masks: &["kind"], ..all };
        let list: Value =
            self.store.look_up(&query).ok().and_then(|list| serde_json::from_slice(&list).ok()).unwrap_or_default();
        list["items"].as_array().into_iter().flatten().map(|binding| key_of(binding).1.to_owned()).collect()
    }

    fn swept<'v>(&self, objects: impl Iterator<Item = &'v Value>, note: &str) -> Vec<Value> {
        self.bookkeeper.keep_books(self.store, &Vec::from_iter(objects), note)
    }

    fn keep(&mut self, swept: Vec<Value>) {
        swept.into_iter().for_each(|object| self.karmada.store_unnoticed(self.store, object));
    }
}
