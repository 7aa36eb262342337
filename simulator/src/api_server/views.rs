//! Lists that are kept written, as Kubewarden's reflectors keep them. A list then costs what it returns and what has
//! changed since the last, however many objects its selectors leave out.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem;

use plimsoll_kit::Query;
use serde_json::Value;

use super::store::Key;
use crate::kubewarden::lookup::Writer;

/// The objects that a list selects from.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Scope {
    All,
    Namespace(String),
    /// The Works whose binding is in this namespace.
    Owner(String),
}

/// The lists of one resource, by their scope and then by their selectors and masks.
#[derive(Default)]
pub(super) struct Views(HashMap<Scope, HashMap<String, View>>);

struct View {
    /// What it shows of each object that it selects.
    items: BTreeMap<Key, Vec<u8>>,
    /// The objects that have been written since it was last listed.
    stale: BTreeSet<Key>,
}

impl Views {
    /// Notes a write to the object under `key`. A Work has an `owner`.
    pub(super) fn outdate(&mut self, key: &Key, owner: Option<&str>) {
        if self.0.is_empty() {
            return;
        }
        let of_owner = owner.map(|owner| Scope::Owner(owner.to_owned()));
        for scope in [Scope::All, Scope::Namespace(key.0.clone())].into_iter().chain(of_owner) {
            for view in self.0.get_mut(&scope).into_iter().flat_map(HashMap::values_mut) {
                view.stale.insert(key.clone());
            }
        }
    }

    /// Answers `query`. `keys` gives those of the scope, and `find` an object that is still in it.
    pub(super) fn list<'a>(
        &mut self,
        scope: Scope,
        query: &Query,
        keys: impl FnOnce() -> BTreeSet<Key>,
        find: impl Fn(&Key) -> Option<&'a Value>,
    ) -> Vec<u8> {
        let selectors = [query.label_selector.unwrap_or_default(), query.field_selector.unwrap_or_default()];
        let shape = [&selectors, query.field_masks].concat().join("\n");
        let new = || View { items: BTreeMap::new(), stale: keys() };
        let view = self.0.entry(scope).or_default().entry(shape).or_insert_with(new);
        let writer = Writer::new(query);
        for key in mem::take(&mut view.stale) {
            match find(&key).and_then(|object| writer.item(object)) {
                Some(item) => view.items.insert(key, item),
                None => view.items.remove(&key),
            };
        }
        writer.list(view.items.values())
    }
}
