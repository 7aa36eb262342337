//! A cluster from files.

use std::collections::BTreeSet;
use std::mem;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use plimsoll_kit::{GroupKind, Query, kinds};
use plimsoll_simulator::naming::{key_of, kind_of};
use plimsoll_simulator::{Store, apply_defaults, kubectl, rehearsal, validation};
use serde_json::Value;

use super::packed::{Identity, Pack, Packed};
use super::{Cluster, lock};
use crate::input::{Content, Reader};
use crate::output::print_warning;
use crate::place::Place;

/// An object that has been read.
struct Loaded {
    pack: Pack,
    place: Place,
    /// Where it is placed, if it is a binding.
    members: Vec<String>,
}

impl Loaded {
    fn new(mut object: Value, place: &Place, namespace: Option<&str>) -> Result<Self> {
        kubectl::default_namespace(&mut object, namespace.unwrap_or_default());
        if validation::lacks_namespace(&object) {
            let (kind, name) = (kind_of(&object).kind, key_of(&object).1);
            bail!("{kind} {name} names no namespace, so no look-up would find it; add one, or give --namespace");
        }
        apply_defaults(&mut object);
        let is_binding = kind_of(&object) == kinds::BINDING;
        let members = if is_binding { rehearsal::members_of(&object).collect() } else { Vec::new() };
        Ok(Self { pack: Pack::of(object), place: place.clone(), members })
    }
}

impl Cluster {
    /// `namespace` is given to objects that name none. Without it, they are an error.
    pub fn from_files(paths: &[PathBuf], namespace: Option<&str>) -> Result<Arc<Self>> {
        let [mut cluster_scoped, mut packed, mut works] = [(); 3].map(|()| Packed::default());
        let (mut all_members, mut is_empty) = (BTreeSet::new(), true);
        let keep = |Loaded { pack, place, members }| {
            is_empty = false;
            all_members.extend(members);
            let Identity { kind, namespace, name, .. } = &pack.identity;
            if pack.kind() == kinds::WORK {
                return works.add(pack);
            }
            let others = if namespace.is_empty() { &mut cluster_scoped } else { &mut packed };
            if others.contradicts(&pack) {
                print_warning(&format!("{place}: {kind} {name} is in the cluster twice; this one counts"));
            }
            others.add(pack);
        };
        let reader = Reader { content: Content::Objects, excluded: &[] };
        reader.read_all(paths, |object, place| Loaded::new(object, place, namespace), keep)?;
        if is_empty && !paths.is_empty() {
            print_warning("--cluster holds no object; did the export that wrote it fail?");
        }
        Ok(Arc::new(Self {
            store: Mutex::new(Store::from_iter(cluster_scoped.texts(None, |_| true).parse())),
            packed: Mutex::new(packed),
            works: Mutex::new(Some(works)),
            members: all_members,
            ..Self::default()
        }))
    }

    /// Adds the objects of `namespace` that `store`, a [snapshot](Self::snapshot), lacks. Works are not among them.
    pub fn add_objects(&self, store: &mut Store, namespace: &str) {
        let is_missing = |it: &Identity| store.find(GroupKind::new(&it.group, &it.kind), namespace, &it.name).is_none();
        let texts = lock(&self.packed).texts(Some(namespace), is_missing);
        texts.parse().into_iter().for_each(|object| store.insert(object));
    }

    /// Makes every object but Works a part of each later snapshot.
    pub fn unpack_all(&self) {
        let texts = mem::take(&mut *lock(&self.packed)).texts(None, |_| true);
        texts.parse().into_iter().for_each(|object| self.add_if_missing(object));
    }

    /// The same for the objects of the query's kind, in its namespace or in all.
    pub(super) fn unpack(&self, query: &Query) {
        let kind = GroupKind::of(query.api_version, query.kind);
        let texts = lock(&self.packed).texts(query.namespace, |it| kind == GroupKind::new(&it.group, &it.kind));
        texts.parse().into_iter().for_each(|object| self.add_if_missing(object));
    }
}
