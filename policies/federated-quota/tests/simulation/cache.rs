//! A cache that follows the API server at its own pace.

use std::collections::VecDeque;
use std::rc::Rc;

use plimsoll_kit::{Host, Query};
use plimsoll_simulator::Store;
use plimsoll_simulator::karmada::{Change, Unchecked};
use serde_json::Value;

use crate::actions::deletion;

/// Each kind has a watch of its own: its changes come in order, but may overtake those of other kinds.
pub struct Cache {
    pub store: Store,
    pub unseen: VecDeque<Rc<Change>>,
}

pub fn kind_changed(change: &Change) -> &Value {
    &change.new.as_ref().or(change.old.as_ref()).unwrap()["kind"]
}

pub fn copy(store: &Store) -> Store {
    store.objects().map(|object| Value::clone(&object)).collect()
}

impl Cache {
    pub fn of(store: &Store) -> Self {
        Self { store: copy(store), unseen: VecDeque::new() }
    }

    /// Takes in the oldest unseen change of the kind that the one at `position` has.
    pub fn advance(&mut self, position: usize) -> Rc<Change> {
        let kind = kind_changed(&self.unseen[position]);
        let oldest = self.unseen.iter().position(|change| kind_changed(change) == kind).unwrap();
        let change = self.unseen.remove(oldest).unwrap();
        match (&change.new, &change.old) {
            (Some(object), _) => self.store.insert(object.clone()),
            (None, old) => self.store.commit(Unchecked::pass(deletion(old.as_ref().unwrap()))),
        }
        change
    }
}

/// Answers as Kubewarden does: lists from its cache, and gets from the API server.
pub struct Engine<'a> {
    pub live: &'a Store,
    pub cached: &'a Store,
}

impl Host for Engine<'_> {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        if query.name.is_some() { self.live.look_up(query) } else { self.cached.look_up(query) }
    }
}
