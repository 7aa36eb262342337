//! Finding a template's binding, Works and policies in a store, and writing to them.

use std::fmt;

use plimsoll_kit::karmada::{EXECUTION_SPACE_PREFIX, MemberCluster, Target, binding_name, work_name};
use plimsoll_kit::{GroupKind, json, kinds};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::naming::{key_of, kind_of, text};
use crate::{Operation, Request, Store};

pub(super) const CLUSTER: GroupKind = GroupKind::new("cluster.karmada.io", "Cluster");
pub(super) const CLUSTER_BINDING: GroupKind = GroupKind::new("work.karmada.io", "ClusterResourceBinding");
pub(super) const OVERRIDE: GroupKind = GroupKind::new("policy.karmada.io", "OverridePolicy");
pub(super) const CLUSTER_OVERRIDE: GroupKind = GroupKind::new("policy.karmada.io", "ClusterOverridePolicy");
pub(super) const PROPAGATION: GroupKind = GroupKind::new("policy.karmada.io", "PropagationPolicy");
pub(super) const CLUSTER_PROPAGATION: GroupKind = GroupKind::new("policy.karmada.io", "ClusterPropagationPolicy");

pub(super) const CONTROLLER_MANAGER: &str = "system:karmada:karmada-controller-manager";
pub(super) const SCHEDULER: &str = "system:karmada:karmada-scheduler";

/// Names a user's object that Karmada may propagate.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Template {
    /// Empty for a cluster-scoped one.
    pub namespace: String,
    /// Its name.
    pub name: String,
    /// Such as `Deployment`.
    pub kind: String,
    /// Such as `apps`.
    pub group: String,
}

impl Template {
    /// Names `object`.
    pub fn of(object: &Value) -> Self {
        let (namespace, name) = key_of(object);
        Self::new(kind_of(object), namespace, name)
    }

    /// Names the template of `binding`.
    pub fn of_binding(binding: &Value) -> Self {
        let resource = &binding["spec"]["resource"];
        Self::new(kind_of(resource), key_of(binding).0, text(resource, &["name"]))
    }

    pub(super) fn new(kind: GroupKind, namespace: &str, name: &str) -> Self {
        Self { namespace: namespace.into(), name: name.into(), kind: kind.kind.into(), group: kind.group.into() }
    }

    /// The template itself.
    pub fn find<'a>(&self, store: &'a Store) -> Option<&'a Value> {
        store.find(GroupKind::new(&self.group, &self.kind), &self.namespace, &self.name)
    }

    /// Its binding.
    pub fn binding<'a>(&self, store: &'a Store) -> Option<&'a Value> {
        self.binding_of_its_name(store).filter(|binding| Self::of_binding(binding) == *self)
    }

    /// Its Works, each with the name of its cluster.
    pub fn works<'a>(&self, store: &'a Store) -> Vec<(&'a str, &'a Value)> {
        let works = store.named(kinds::WORK, &work_name(&self.kind, &self.namespace, &self.name));
        works
            .into_iter()
            .filter_map(|work| Some((key_of(work).0.strip_prefix(EXECUTION_SPACE_PREFIX)?, work)))
            .collect()
    }

    /// It may belong to a kind of the same name in another group.
    pub(super) fn binding_of_its_name<'a>(&self, store: &'a Store) -> Option<&'a Value> {
        store.find(self.binding_kind(), &self.namespace, &binding_name(&self.kind, &self.name))
    }

    /// Its binding, unless that is being deleted.
    pub(super) fn live_binding<'a>(&self, store: &'a Store) -> Option<&'a Value> {
        self.binding(store).filter(|binding| !is_being_deleted(binding))
    }

    pub(super) fn binding_kind(&self) -> GroupKind<'static> {
        if self.namespace.is_empty() { CLUSTER_BINDING } else { kinds::BINDING }
    }

    /// The policies that may select it: those of its namespace, and the cluster-wide ones.
    pub(super) fn policies<T: DeserializeOwned>(
        &self,
        store: &Store,
        kinds: [GroupKind; 2],
    ) -> Result<[Vec<T>; 2], String> {
        let read_all = |kind, namespace| {
            store.policies_for(kind, namespace, &self.name).into_iter().map(read).collect::<Result<Vec<T>, String>>()
        };
        let namespaced = if self.namespace.is_empty() { Vec::new() } else { read_all(kinds[0], &*self.namespace)? };
        Ok([namespaced, read_all(kinds[1], "")?])
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.namespace.is_empty() { "" } else { "/" };
        write!(f, "{} {}{separator}{}", self.kind, self.namespace, self.name)
    }
}

/// Reads a stored object as one of the kit's views.
pub(super) fn read<T: DeserializeOwned>(object: &Value) -> Result<T, String> {
    read_part(object, object)
}

/// Reads `part`, and blames `object` if it cannot. An absent part is the default.
pub(super) fn read_part<T: DeserializeOwned>(object: &Value, part: &Value) -> Result<T, String> {
    let part = if part.is_null() { &json!({}) } else { part };
    T::deserialize(part)
        .or_else(|_| json::read_value(part.clone()))
        .map_err(|failure| format!("cannot read {}: {failure}", Template::of(object)))
}

/// The members. A store with none says nothing about them, and then every cluster in `named` is taken to exist.
pub(super) fn members<'a>(
    store: &Store,
    named: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<MemberCluster>, String> {
    let stored: Vec<MemberCluster> = store.of_kind(CLUSTER, None).map(read).collect::<Result<_, _>>()?;
    if !stored.is_empty() {
        return Ok(stored);
    }
    let names: std::collections::BTreeSet<_> = named.into_iter().collect();
    Ok(names.into_iter().map(MemberCluster::named).collect())
}

/// Whether a cluster has left the fleet, or is leaving.
pub(super) fn is_unjoined(store: &Store, cluster: &str) -> bool {
    match store.find(CLUSTER, "", cluster) {
        Some(cluster) => is_being_deleted(cluster),
        None => store.of_kind(CLUSTER, None).next().is_some(),
    }
}

pub(super) fn is_being_deleted(object: &Value) -> bool {
    !object["metadata"]["deletionTimestamp"].is_null()
}

/// The items of a list; none if it is absent.
pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A count; `None` if it is absent.
pub(super) fn count(number: &Value) -> Option<u32> {
    number.as_f64().map(|number| number as u32)
}

/// Reads a list such as a binding's `spec.clusters`.
pub(super) fn targets(list: &Value) -> Vec<Target> {
    let target = |item| Target { name: text(item, &["name"]).into(), replicas: count(&item["replicas"]).unwrap_or(0) };
    items(list).iter().map(target).collect()
}

/// Sets the field at `path`, as Go's `omitempty` would write it: null and an empty list remove it.
pub(super) fn set(object: &mut Value, path: &[&str], value: impl Into<Value>) {
    let [key, rest @ ..] = path else { return };
    let value = value.into();
    let removes = value.is_null() || value.as_array().is_some_and(Vec::is_empty);
    if !object.is_object() && !removes {
        *object = Map::new().into();
    }
    let Value::Object(fields) = object else { return };
    match (rest, removes) {
        ([], true) => drop(fields.remove(*key)),
        ([], false) => drop(fields.insert((*key).to_owned(), value)),
        (_, true) => fields.get_mut(*key).into_iter().for_each(|below| set(below, rest, Value::Null)),
        (_, false) => set(fields.entry(*key).or_insert(Value::Null), rest, value),
    }
}

pub(super) fn set_label(object: &mut Value, key: &str, value: impl Into<Value>) {
    set(object, &["metadata", "labels", key], value);
}

pub(super) fn set_annotation(object: &mut Value, key: &str, value: impl Into<Value>) {
    set(object, &["metadata", "annotations", key], value);
}

/// The CREATE or UPDATE that makes `stored` into `object`, if they differ.
pub(super) fn write(object: Value, stored: Option<&Value>, user: &str) -> Result<Option<Request>, String> {
    if stored == Some(&object) {
        return Ok(None);
    }
    Ok(Some(Request { user_info: user_info(user), ..Request::write(object, stored.cloned())? }))
}

pub(super) fn delete(stored: &Value) -> Result<Request, String> {
    let user_info = user_info(CONTROLLER_MANAGER);
    Request::from_review(json!({ "operation": Operation::Delete, "oldObject": stored, "userInfo": user_info }))
}

fn user_info(user: &str) -> Value {
    json!({ "username": user, "groups": ["system:masters", "system:authenticated"] })
}
