//! A cluster's objects in memory.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use plimsoll_kit::{GroupKind, Host, Query, kinds};
use serde_json::Value;

use super::views::{Scope, Views};
use crate::kubewarden::lookup::check_scope;
use crate::naming::{is_cluster_scoped, key_of, kind_of, owner_of_work, plural, text};
use crate::{Decision, Objects, Operation, Request, answer, apply_defaults, errors};

/// Namespace and name.
pub(super) type Key = (String, String);

/// Objects indexed by resource, namespace and name. Like an API server, it serves an object at any
/// version of its group. A kind without objects is an empty list.
///
/// A clone is a cheap snapshot. A resource is copied only if it is written while shared.
#[derive(Clone, Default)]
pub struct Store {
    resources: BTreeMap<String, Arc<Resource>>,
    /// See [`Store::seen_from`].
    viewer: Option<String>,
}

#[derive(Default)]
struct Resource {
    objects: BTreeMap<Key, Arc<Value>>,
    views: Mutex<Views>,
    /// For Works, their keys by the namespace of their binding. Some may have been deleted since.
    by_owner: BTreeMap<String, BTreeSet<Key>>,
    /// For Karmada's policies, their keys by their namespace and each [name that they select](selected_names).
    /// Some may have changed since.
    by_selected: BTreeMap<Key, BTreeSet<Key>>,
}

impl Clone for Resource {
    fn clone(&self) -> Self {
        let (by_owner, by_selected) = (self.by_owner.clone(), self.by_selected.clone());
        Self { objects: self.objects.clone(), views: Mutex::default(), by_owner, by_selected }
    }
}

fn resource_name(kind: GroupKind) -> String {
    format!("{}.{}", plural(kind.kind), kind.group)
}

fn key(namespace: &str, name: &str) -> Key {
    (namespace.to_owned(), name.to_owned())
}

/// The resource and key that a request is about.
fn address(request: &Request) -> (String, Key) {
    // A request about a Namespace carries that namespace's name.
    let namespace = if is_cluster_scoped(request.group_kind()) { "" } else { &request.namespace };
    (format!("{}.{}", request.resource.resource, request.resource.group), key(namespace, &request.name))
}

fn in_namespace<'a, T>(all: &'a BTreeMap<Key, T>, namespace: Option<&str>) -> impl Iterator<Item = (&'a Key, &'a T)> {
    let from = key(namespace.unwrap_or_default(), "");
    all.range(from..).take_while(move |(key, _)| namespace.is_none_or(|namespace| key.0 == namespace))
}

/// The names of the templates that a propagation or override policy selects. The empty one stands for any.
fn selected_names(object: &Value) -> Vec<&str> {
    match object["spec"]["resourceSelectors"].as_array() {
        _ if kind_of(object).group != "policy.karmada.io" => Vec::new(),
        Some(selectors) if !selectors.is_empty() => selectors.iter().map(|it| text(it, &["name"])).collect(),
        _ => vec![""],
    }
}

impl Resource {
    /// The objects, for a write to the one under `key`.
    fn writing(&mut self, key: &Key) -> &mut BTreeMap<Key, Arc<Value>> {
        let owner = self.objects.get(key).and_then(|stored| owner_of_work(stored));
        self.views.get_mut().unwrap_or_else(PoisonError::into_inner).outdate(key, owner);
        &mut self.objects
    }

    fn insert(&mut self, key: Key, object: Arc<Value>) {
        if let Some(owner) = owner_of_work(&object) {
            self.by_owner.entry(owner.to_owned()).or_default().insert(key.clone());
            self.views.get_mut().unwrap_or_else(PoisonError::into_inner).outdate(&key, Some(owner));
        }
        for name in selected_names(&object) {
            self.by_selected.entry((key.0.clone(), name.to_owned())).or_default().insert(key.clone());
        }
        self.writing(&key).insert(key, object);
    }

    /// Answers a list, or with an `owner` one of the Works of that namespace.
    fn list(&self, query: &Query, owner: Option<&str>) -> Vec<u8> {
        let mut views = self.views.lock().unwrap_or_else(PoisonError::into_inner);
        let find = |key: &Key| self.objects.get(key).map(Arc::as_ref);
        if let Some(owner) = owner {
            let keys = || self.by_owner.get(owner).cloned().unwrap_or_default();
            let find_owned = |key: &Key| find(key).filter(|work| owner_of_work(work) == Some(owner));
            return views.list(Scope::Owner(owner.to_owned()), query, keys, find_owned);
        }
        let scope = query.namespace.map_or(Scope::All, |namespace| Scope::Namespace(namespace.to_owned()));
        let keys = || in_namespace(&self.objects, query.namespace).map(|(key, _)| key.clone()).collect();
        views.list(scope, query, keys, find)
    }
}

impl Store {
    /// Adds an object, or replaces the one of its name.
    pub fn insert(&mut self, mut object: Value) {
        apply_defaults(&mut object);
        let (namespace, name) = key_of(&object);
        let key = key(namespace, name);
        self.resource_mut(resource_name(kind_of(&object))).insert(key, Arc::new(object));
    }

    /// A snapshot for a request about `namespace`. Plimsoll's lists of Works, which select by its own labels and are
    /// then narrowed to one namespace, leave out the other namespaces' Works. Until it is installed no Work has those
    /// labels, and each request would read the whole fleet.
    pub fn seen_from(&self, namespace: &str) -> Self {
        Self { resources: self.resources.clone(), viewer: (!namespace.is_empty()).then(|| namespace.to_owned()) }
    }

    /// These objects, and those of `below` that have other names.
    pub fn over<'a>(&'a self, below: &'a Self) -> impl Objects {
        Layers([self, below])
    }

    /// The Works whose binding is in `namespace`.
    pub fn works_of(&self, namespace: &str) -> impl Iterator<Item = &Value> {
        let works = self.resources.get(&resource_name(kinds::WORK));
        let keys = works.and_then(|works| works.by_owner.get(namespace)).into_iter().flatten();
        keys.filter_map(move |key| works?.objects.get(key)).map(Arc::as_ref)
    }

    /// The policies of a kind in `namespace` that may select a template called `name`. Most name their one template.
    pub(crate) fn policies_for(&self, kind: GroupKind, namespace: &str, name: &str) -> Vec<&Value> {
        let Some(policies) = self.resources.get(&resource_name(kind)) else { return Vec::new() };
        let selecting = |name| policies.by_selected.get(&key(namespace, name));
        let keys: BTreeSet<_> = [name, ""].into_iter().filter_map(selecting).flatten().collect();
        keys.into_iter().filter_map(|key| policies.objects.get(key)).map(Arc::as_ref).collect()
    }

    /// The stored object of this kind and name.
    pub fn find(&self, kind: GroupKind, namespace: &str, name: &str) -> Option<&Value> {
        self.resources.get(&resource_name(kind))?.objects.get(&key(namespace, name)).map(Arc::as_ref)
    }

    /// The stored object that `request` writes to, also through a subresource.
    pub fn target_of(&self, request: &Request) -> Option<&Value> {
        let (resource, key) = address(request);
        self.resources.get(&resource)?.objects.get(&key).map(Arc::as_ref)
    }

    /// The objects of a kind in one namespace or in all, by namespace and name.
    pub fn of_kind<'a>(
        &'a self,
        kind: GroupKind,
        namespace: Option<&'a str>,
    ) -> impl Iterator<Item = &'a Value> + use<'a> {
        let resource = self.resources.get(&resource_name(kind));
        resource
            .into_iter()
            .flat_map(move |resource| in_namespace(&resource.objects, namespace))
            .map(|(_, object)| &**object)
    }

    /// The objects of this kind and name in any namespace. It visits each namespace, not each object.
    pub fn named(&self, kind: GroupKind, name: &str) -> Vec<&Value> {
        let Some(Resource { objects, .. }) = self.resources.get(&resource_name(kind)).map(Arc::as_ref) else {
            return Vec::new();
        };
        let next_namespace =
            |namespace: &&String| objects.range(key(&format!("{namespace}\0"), "")..).next().map(|(key, _)| &key.0);
        let namespaces = std::iter::successors(objects.keys().next().map(|key| &key.0), next_namespace);
        namespaces.filter_map(|namespace| objects.get(&key(namespace, name))).map(Arc::as_ref).collect()
    }

    /// Every object, by resource, namespace and name.
    pub fn objects(&self) -> impl Iterator<Item = Arc<Value>> {
        self.resources.values().flat_map(|resource| resource.objects.values().cloned())
    }

    /// The objects in `namespace`, by resource and name. It is empty for the cluster-scoped ones.
    pub fn objects_in<'a>(&'a self, namespace: &'a str) -> impl Iterator<Item = &'a Value> {
        let resources = self.resources.values();
        resources.flat_map(|resource| in_namespace(&resource.objects, Some(namespace))).map(|(_, object)| &**object)
    }

    /// Stores what an API server would after this decision.
    pub fn commit(&mut self, decision: Decision) {
        let request = decision.request;
        if decision.denial.is_some() || request.dry_run || request.name.is_empty() {
            return;
        }
        let (resource, key) = address(&request);
        let resource = self.resource_mut(resource);
        let objects = resource.writing(&key);
        let mut object = request.object;
        match (request.operation, &*request.sub_resource) {
            (Operation::Delete, "") => drop(objects.remove(&key)),
            (Operation::Update, "status") if objects.contains_key(&key) => {
                if let Some(Value::Object(stored)) = objects.get_mut(&key).map(Arc::make_mut) {
                    stored.remove("status");
                    stored.extend(object.as_object_mut().and_then(|sent| sent.remove_entry("status")));
                }
            }
            (Operation::Create | Operation::Update, "" | "status") => {
                // Finalizers are taken off after the DELETE, in writes that must not bring the object back.
                if object["metadata"]["deletionTimestamp"].is_string() && !objects.contains_key(&key) {
                    return;
                }
                if !key.0.is_empty()
                    && let Some(Value::Object(metadata)) = object.get_mut("metadata")
                {
                    metadata.insert("namespace".to_owned(), key.0.clone().into());
                }
                apply_defaults(&mut object);
                resource.insert(key, Arc::new(object));
            }
            (Operation::Update, "scale") => {
                if let Some(Value::Object(spec)) =
                    objects.get_mut(&key).and_then(|scaled| Arc::make_mut(scaled).get_mut("spec"))
                {
                    spec.insert("replicas".to_owned(), object["spec"]["replicas"].as_i64().unwrap_or(0).into());
                }
            }
            _ => {}
        }
    }

    fn resource(&self, query: &Query) -> Option<&Resource> {
        self.resources.get(&resource_name(GroupKind::of(query.api_version, query.kind))).map(Arc::as_ref)
    }

    fn resource_mut(&mut self, name: String) -> &mut Resource {
        Arc::make_mut(self.resources.entry(name).or_default())
    }

    /// The namespace to which a list of Works is narrowed, if it is.
    fn viewer_of(&self, query: &Query) -> Option<&str> {
        let is_ours = query.label_selector.is_some_and(|selector| selector.contains("plimsoll/"));
        let is_works = GroupKind::of(query.api_version, query.kind) == kinds::WORK && query.namespace.is_none();
        if is_ours && is_works { self.viewer.as_deref() } else { None }
    }
}

impl FromIterator<Value> for Store {
    fn from_iter<I: IntoIterator<Item = Value>>(objects: I) -> Self {
        let mut store = Self::default();
        objects.into_iter().for_each(|object| store.insert(object));
        store
    }
}

impl Objects for Store {
    fn list<'a>(&'a self, query: &Query) -> Result<Vec<&'a Value>, String> {
        let found =
            self.resource(query).into_iter().flat_map(|resource| in_namespace(&resource.objects, query.namespace));
        Ok(found.map(|(_, object)| &**object).collect())
    }

    fn get<'a>(&'a self, query: &Query, name: &str) -> Result<Option<&'a Value>, String> {
        let Query { api_version, kind, namespace, .. } = *query;
        let Some(Resource { objects, .. }) = self.resource(query) else { return Ok(None) };
        if namespace.is_none() && objects.first_key_value().is_some_and(|(key, _)| !key.0.is_empty()) {
            let cause = format_args!("Resource {api_version}/{kind} is namespaced, but no namespace was provided");
            return Err(errors::failed(cause));
        }
        // Kubewarden ignores the namespace of a cluster-scoped kind.
        Ok(objects
            .get(&key(namespace.unwrap_or_default(), name))
            .or_else(|| objects.get(&key("", name)))
            .map(Arc::as_ref))
    }
}

struct Layers<'a>([&'a Store; 2]);

impl Objects for Layers<'_> {
    fn list<'a>(&'a self, query: &Query) -> Result<Vec<&'a Value>, String> {
        let [above, below] = self.0;
        let both = below.list(query)?.into_iter().chain(above.list(query)?);
        Ok(both.map(|object| (key_of(object), object)).collect::<BTreeMap<_, _>>().into_values().collect())
    }

    fn get<'a>(&'a self, query: &Query, name: &str) -> Result<Option<&'a Value>, String> {
        let [above, below] = self.0;
        Ok(above.get(query, name)?.or(below.get(query, name)?))
    }
}

impl Host for Store {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let (Some(resource), None) = (self.resource(query), query.name) else {
            return answer(self, query);
        };
        check_scope(query)?;
        Ok(resource.list(query, self.viewer_of(query)))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn work(name: &str, owner: &str, labels: Value) -> Value {
        let annotations = json!({ "resourcebinding.karmada.io/namespace": owner });
        let metadata = json!({ "name": name, "namespace": "east", "labels": labels, "annotations": annotations });
        json!({ "apiVersion": "work.karmada.io/v1alpha1", "kind": "Work", "metadata": metadata })
    }

    fn unlabelled_works(store: &Store) -> Vec<String> {
        let query = Query { label_selector: Some("!plimsoll/a"), ..Query::all("work.karmada.io/v1alpha1", "Work") };
        let list: Value = serde_json::from_slice(&store.look_up(&query).unwrap()).unwrap();
        list["items"].as_array().unwrap().iter().map(|item| key_of(item).1.to_owned()).collect()
    }

    #[test]
    fn a_list_follows_the_writes_since_it_was_last_made() {
        let mut store = Store::from_iter(["a", "b", "c"].map(|name| work(name, "shop", json!({}))));
        assert_eq!(unlabelled_works(&store), ["a", "b", "c"]);
        assert_eq!(unlabelled_works(&store.seen_from("shop")), ["a", "b", "c"]);
        store.insert(work("a", "shop", json!({ "plimsoll/a": "1" })));
        store.insert(work("b", "bank", json!({})));
        store.insert(work("d", "shop", json!({})));
        assert_eq!(unlabelled_works(&store), ["b", "c", "d"]);
        assert_eq!(unlabelled_works(&store.seen_from("shop")), ["c", "d"]);
    }

    #[test]
    fn a_policy_is_found_for_the_templates_that_it_may_select() {
        let policy = |name: &str, selectors: Value| {
            let (metadata, spec) =
                (json!({ "name": name, "namespace": "shop" }), json!({ "resourceSelectors": selectors }));
            json!({ "apiVersion": "policy.karmada.io/v1alpha1", "kind": "OverridePolicy", "metadata": metadata, "spec": spec })
        };
        let store = Store::from_iter([
            policy("by-kind", json!([{ "name": "web" }, { "kind": "Job" }])),
            policy("of-all", Value::Null),
            policy("of-cart", json!([{ "name": "cart" }])),
            policy("of-web", json!([{ "name": "web" }])),
        ]);
        let found = store.policies_for(GroupKind::new("policy.karmada.io", "OverridePolicy"), "shop", "web");
        assert_eq!(Vec::from_iter(found.iter().map(|policy| key_of(policy).1)), ["by-kind", "of-all", "of-web"]);
    }
}
