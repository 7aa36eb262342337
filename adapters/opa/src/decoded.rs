//! ResourceBindings, decoded when they are written.
//!
//! The quota sums a namespace's bindings for every request that grows, and writing them out to decode
//! them again would be nine tenths of that. An evaluation cannot keep a cache, as its heap is discarded.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_admission::{Objects, answer};
use plimsoll_kit::karmada::{BINDINGS, Binding};
use plimsoll_kit::{Cluster, Host, Query};
use serde_json::Value;

use crate::document::OBJECTS;
use crate::replicated::{is_namesake, is_whole};

const PATH: [&str; 2] = [OBJECTS, "resourcebindings"];

/// By namespace and name. What does not decode as a Karmada binding is `None`.
#[derive(Default)]
pub struct DecodedBindings(BTreeMap<String, BTreeMap<String, Option<Box<Binding>>>>);

impl DecodedBindings {
    /// Catches up with a change to `data` at `path`, at a cost in proportion to the change.
    pub fn refresh(&mut self, data: &Value, path: &[&str]) {
        if path.iter().zip(PATH).any(|(key, ours)| *key != ours) {
            return;
        }
        let stored = &data[PATH[0]][PATH[1]];
        match *path {
            [_, _, namespace, name, ..] if self.0.contains_key(namespace) => {
                let decoded = self.0.entry(namespace.to_owned()).or_default();
                match stored[namespace].get(name) {
                    Some(object) => decoded.insert(name.to_owned(), decode(object)),
                    None => decoded.remove(name),
                };
            }
            [_, _, namespace, ..] => self.refresh_namespace(namespace, &stored[namespace]),
            _ => {
                self.0.clear();
                for (namespace, objects) in stored.as_object().into_iter().flatten() {
                    self.refresh_namespace(namespace, objects);
                }
            }
        }
    }

    fn refresh_namespace(&mut self, namespace: &str, objects: &Value) {
        self.0.remove(namespace);
        if let Value::Object(objects) = objects {
            let decoded = objects.iter().map(|(name, object)| (name.clone(), decode(object)));
            self.0.insert(namespace.to_owned(), decoded.collect());
        }
    }

    /// `None` leaves the query to the usual look-up, which also words any fault.
    pub fn list(&self, query: &Query) -> Option<Vec<Binding>> {
        let namespace = query.namespace.filter(|_| *query == BINDINGS.query(query.namespace, None))?;
        let decoded = self.0.get(namespace)?;
        let mut bindings = Vec::with_capacity(decoded.len());
        for binding in decoded.values() {
            bindings.push(binding.as_deref()?.clone());
        }
        Some(bindings)
    }
}

/// Takes the usual look-up's path, so that the two cannot differ.
fn decode(object: &Value) -> Option<Box<Binding>> {
    let only =
        Only(Some(object).filter(|object| is_whole(object) && !is_namesake(object, &BINDINGS.query(None, None)))?);
    let list = Cluster::new(&only).list_all(&BINDINGS).ok()?;
    Rc::unwrap_or_clone(list).pop().map(Box::new)
}

/// A cluster of one object.
struct Only<'a>(&'a Value);

impl Objects for Only<'_> {
    fn list<'a>(&'a self, _: &Query) -> Result<Vec<&'a Value>, String> {
        Ok(vec![self.0])
    }

    fn get<'a>(&'a self, _: &Query, _: &str) -> Result<Option<&'a Value>, String> {
        Ok(Some(self.0))
    }
}

impl Host for Only<'_> {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        answer(self, query)
    }
}
