//! Objects kept as text, which takes a tenth of the memory of their trees. They are parsed a namespace at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use plimsoll_kit::{GroupKind, kinds};
use plimsoll_simulator::naming::{key_of, kind_of, owner_of_work};
use serde_json::Value;

use crate::parallel;

/// What tells an object from the others.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    pub group: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

/// One object as text.
pub struct Pack {
    pub identity: Identity,
    /// Its namespace, or for a Work that of its binding.
    home: String,
    text: Arc<str>,
}

impl Pack {
    pub fn of(mut object: Value) -> Self {
        // Half of a binding or a Work is the record of who wrote which field, and only Karmada writes them.
        if matches!(kind_of(&object), kinds::WORK | kinds::BINDING)
            && let Some(Value::Object(metadata)) = object.get_mut("metadata")
        {
            metadata.remove("managedFields");
        }
        let (GroupKind { group, kind }, (namespace, name)) = (kind_of(&object), key_of(&object));
        let [group, kind, namespace, name] = [group, kind, namespace, name].map(str::to_owned);
        Self {
            home: owner_of_work(&object).unwrap_or(&namespace).to_owned(),
            identity: Identity { group, kind, namespace, name },
            text: serde_json::to_string(&object).expect("a value is JSON").into(),
        }
    }

    pub fn kind(&self) -> GroupKind<'_> {
        GroupKind::new(&self.identity.group, &self.identity.kind)
    }
}

/// Objects by their home.
#[derive(Default)]
pub struct Packed {
    homes: BTreeMap<String, BTreeMap<Identity, Arc<str>>>,
    /// The group and name of each kind that is among them.
    kinds: BTreeSet<(String, String)>,
}

impl Packed {
    /// Whether `pack` would replace another version of its object.
    pub fn contradicts(&self, pack: &Pack) -> bool {
        let earlier = self.homes.get(&pack.home).and_then(|objects| objects.get(&pack.identity));
        earlier.is_some_and(|earlier| *earlier != pack.text)
    }

    pub fn add(&mut self, Pack { identity, home, text }: Pack) {
        self.kinds.insert((identity.group.clone(), identity.kind.clone()));
        self.homes.entry(home).or_default().insert(identity, text);
    }

    pub fn has(&self, kind: GroupKind) -> bool {
        self.kinds.iter().any(|(group, name)| kind == GroupKind::new(group, name))
    }

    /// How many objects each namespace has.
    pub fn counts(&self) -> impl Iterator<Item = (&String, usize)> {
        self.homes.iter().map(|(home, objects)| (home, objects.len()))
    }

    /// The objects of one namespace, or of all, that are `wanted`.
    pub fn texts(&self, namespace: Option<&str>, wanted: impl Fn(&Identity) -> bool) -> Texts {
        let homes: Vec<_> = match namespace {
            Some(namespace) => self.homes.get(namespace).into_iter().collect(),
            None => self.homes.values().collect(),
        };
        let objects = homes.into_iter().flatten().filter(|(identity, _)| wanted(identity));
        Texts(objects.map(|(_, text)| text.clone()).collect())
    }
}

/// Objects that are yet to be parsed, so that no lock need be held meanwhile.
#[derive(Default)]
pub struct Texts(Vec<Arc<str>>);

impl Texts {
    pub fn parse(self) -> Vec<Value> {
        parallel::map(&self.0, |text| serde_json::from_str(text).expect("it was written as JSON"))
    }
}
