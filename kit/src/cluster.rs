//! Typed look-ups in the cluster.

use std::marker::PhantomData;
use std::rc::Rc;

use memchr::memmem::Finder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Failure, Kind, Memo, Object, Resource, Result, json};

/// Answers look-ups with Kubewarden's shapes and error texts.
pub trait Host {
    /// One object if the query has a name, else a list with `items`.
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String>;
}

/// A get or a list. It serialises as the payload of Kubewarden's host call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Query<'a> {
    /// Such as `apps/v1`.
    pub api_version: &'a str,
    /// Such as `Deployment`.
    pub kind: &'a str,
    /// `None` for all namespaces, or a cluster-scoped kind.
    pub namespace: Option<&'a str>,
    /// `None` for a list.
    pub name: Option<&'a str>,
    /// For a list, as kubectl's `--selector`.
    pub label_selector: Option<&'a str>,
    /// For a list, as kubectl's `--field-selector`.
    pub field_selector: Option<&'a str>,
    /// Dotted paths of the fields wanted besides `metadata`. None means all.
    pub field_masks: &'a [&'a str],
    /// For a get, whether an answer of a few seconds ago will not do.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub disable_cache: bool,
    /// Whether the list is asked of all namespaces, though only `namespace` is wanted. Kubewarden then
    /// answers with all, from one watch. Another host may leave the others out.
    #[serde(skip)]
    pub is_shared: bool,
}

impl<'a> Query<'a> {
    /// A list of every object of a kind, whole.
    pub fn all(api_version: &'a str, kind: &'a str) -> Self {
        let [namespace, name, label_selector, field_selector] = [None; 4];
        Self {
            api_version,
            kind,
            namespace,
            name,
            label_selector,
            field_selector,
            field_masks: &[],
            disable_cache: false,
            is_shared: false,
        }
    }

    /// The name of the host call.
    pub fn operation(&self) -> &'static str {
        match (self.name, self.namespace) {
            (Some(_), _) => "get_resource",
            (None, Some(_)) if !self.is_shared => "list_resources_by_namespace",
            (None, _) => "list_resources_all",
        }
    }
}

/// Where objects of view `T` come from. Kubewarden keeps a watch for each distinct list for good,
/// so the fields and the selector must come from a small, fixed set.
pub struct Source<'a, T> {
    kind: Kind<'a>,
    fields: &'a [&'a str],
    labels: Option<&'a str>,
    view: PhantomData<T>,
}

impl<'a, T> Source<'a, T> {
    /// Objects of a kind, cut down to `metadata` and the dotted paths in `fields`.
    pub const fn new(api_version: &'a str, name: &'a str, fields: &'a [&'a str]) -> Self {
        Self { kind: Kind { api_version, name }, fields, labels: None, view: PhantomData }
    }

    /// The kind looked up.
    pub fn kind(&self) -> Kind<'a> {
        self.kind
    }

    /// Lists only the objects that match a label selector.
    pub const fn labelled(&self, selector: &'a str) -> Self {
        Self { labels: Some(selector), ..*self }
    }

    /// A get if there is a `name`, else a list.
    pub fn query(&self, namespace: Option<&'a str>, name: Option<&'a str>) -> Query<'a> {
        Query {
            namespace,
            name,
            label_selector: if name.is_none() { self.labels } else { None },
            field_masks: self.fields,
            disable_cache: name.is_some(),
            ..Query::all(self.kind.api_version, self.kind.name)
        }
    }
}

/// The cluster as a rule sees it. "Not found" and "kind not installed" are answers, not failures.
///
/// It remembers its lists. An adapter makes one for each request, or one for a whole audit, during
/// which neither the objects nor the settings change.
pub struct Cluster<'a> {
    host: &'a dyn Host,
    remembered: Memo,
    shares_lists: bool,
}

#[derive(Deserialize)]
struct List<T> {
    items: Vec<T>,
}

impl<'a> Cluster<'a> {
    /// A view of the cluster that `host` answers for.
    pub fn new(host: &'a dyn Host) -> Self {
        Self { host, remembered: Memo::default(), shares_lists: false }
    }

    /// The same for a host that keeps a watch, and a file descriptor, for each distinct list for good.
    /// With lists of their own, a few hundred namespaces would use up its descriptors.
    pub fn sharing_lists(host: &'a dyn Host) -> Self {
        Self { shares_lists: true, ..Self::new(host) }
    }

    /// Whether namespaces must share their lists.
    pub fn shares_lists(&self) -> bool {
        self.shares_lists
    }

    /// Computes a `T` once for each `key`, which keeps an audit of n objects from costing n squared.
    /// It must follow from `key`, lists and settings alone, never from the request.
    pub fn remember<T: 'static>(&self, key: &str, compute: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        self.remembered.remember(key, compute)
    }

    /// The objects in `namespace`, in no order, from a cache that may lag.
    pub fn list<T: DeserializeOwned + 'static>(&self, source: &Source<T>, namespace: &str) -> Result<Rc<Vec<T>>> {
        self.items(source, Some(namespace))
    }

    /// The objects of all namespaces, or of a cluster-scoped kind.
    pub fn list_all<T: DeserializeOwned + 'static>(&self, source: &Source<T>) -> Result<Rc<Vec<T>>> {
        self.items(source, None)
    }

    /// A list that is not remembered, for a caller that remembers what it makes of it.
    /// `None` lists all namespaces, or a cluster-scoped kind.
    pub fn list_once<T: DeserializeOwned>(&self, source: &Source<T>, namespace: Option<&str>) -> Result<Vec<T>> {
        let list = self.read(&source.query(namespace, None), json::read::<List<T>>)?;
        Ok(list.map_or_else(Vec::new, |list| list.items))
    }

    /// The objects in `namespace`, for a kind that any number of namespaces may have. It is not remembered.
    /// Where [lists are shared](Self::sharing_lists), it costs as much as those of all namespaces.
    pub fn list_shared<T: Object>(&self, source: &Source<T>, namespace: &str) -> Result<Vec<T>> {
        let query = Query { is_shared: self.shares_lists, ..source.query(Some(namespace), None) };
        Ok(self.read(&query, |list| items_in(namespace, list))?.unwrap_or_default())
    }

    /// The objects of all namespaces that have `word` as a string anywhere, and maybe others. It is not remembered.
    pub fn list_mentioning<T: DeserializeOwned>(&self, source: &Source<T>, word: &str) -> Result<Vec<T>> {
        let read = |list: &str| items_mentioning(word, list)?.map(json::read).collect();
        Ok(self.read(&source.query(None, None), read)?.unwrap_or_default())
    }

    /// One object, read live. `namespace` is empty for a cluster-scoped kind.
    pub fn get<T: DeserializeOwned>(&self, source: &Source<T>, namespace: &str, name: &str) -> Result<Option<T>> {
        self.read(&source.query(Some(namespace).filter(|namespace| !namespace.is_empty()), Some(name)), json::read)
    }

    fn items<T: DeserializeOwned + 'static>(&self, source: &Source<T>, namespace: Option<&str>) -> Result<Rc<Vec<T>>> {
        let scope = [source.kind.api_version, source.kind.name, namespace.unwrap_or("*"), source.labels.unwrap_or("")];
        self.remember(&[&scope, source.fields].concat().join(" "), || self.list_once(source, namespace))
    }

    fn read<Answer>(&self, query: &Query, parse: impl FnOnce(&str) -> Result<Answer>) -> Result<Option<Answer>> {
        let answer = self.ask(query).and_then(|text| text.as_deref().map(parse).transpose());
        answer.map_err(|failure| match query.name {
            Some(name) => failure.reading(format_args!("{} {name}", query.kind)),
            None => failure.reading(format_args!("the {} list", query.kind)),
        })
    }

    fn ask(&self, query: &Query) -> Result<Option<String>> {
        match self.host.look_up(query) {
            Ok(bytes) => String::from_utf8(bytes).map(Some).map_err(|_| Failure::new("the answer is not UTF-8")),
            Err(error) if means_absent(cause(&error)) => Ok(None),
            Err(error) => Err(Failure::new(cause(&error))),
        }
    }
}

/// The items of `list` that are in `namespace`. One that cannot be read fails only its own namespace.
fn items_in<T: Object>(namespace: &str, list: &str) -> Result<Vec<T>> {
    if let Ok(List::<T> { mut items }) = serde_json::from_str(list) {
        items.retain(|object| object.metadata().namespace == namespace);
        return Ok(items);
    }
    let mut own = Vec::new();
    for item in items_mentioning(namespace, list)? {
        match json::read::<T>(item) {
            Ok(object) if object.metadata().namespace == namespace => own.push(object),
            Err(failure) if json::read::<Resource>(item)?.metadata.namespace == namespace => return Err(failure),
            _ => {}
        }
    }
    Ok(own)
}

/// The texts of those items of `list` that have `word` as a string. Searching is far cheaper than reading.
fn items_mentioning<'a>(word: &str, list: &'a str) -> Result<impl Iterator<Item = &'a str> + use<'a>> {
    let (List::<&RawValue> { items }, quoted) = (serde_json::from_str(list)?, serde_json::to_string(word)?);
    let finder = Finder::new(&quoted).into_owned();
    Ok(items.into_iter().map(RawValue::get).filter(move |item| finder.find(item.as_bytes()).is_some()))
}

/// A host's error without its wrapping and backtrace.
fn cause(error: &str) -> &str {
    let line = error.lines().next().unwrap_or_default();
    line.trim_start_matches("Host error: ").trim_start_matches("Callback evaluation failure: ")
}

/// Kubewarden's errors are plain text; these say that the object or its whole kind is not there.
fn means_absent(cause: &str) -> bool {
    let no_such_path = cause.starts_with("ApiError: 404")
        || cause.starts_with("error finding resource ") && cause.contains(": ApiError: 404");
    no_such_path || cause.starts_with("Cannot find ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn another_namespaces_objects_are_left_out_even_if_they_cannot_be_read() {
        let list = r#"{"items":[
            {"metadata":{"name":"own","namespace":"shop"},"spec":1},
            {"metadata":{"name":"shop","namespace":"bank"},"spec":2},
            {"metadata":{"name":"shop","namespace":"mill"},"spec":-3}]}"#;
        let specs = |namespace| Ok(items_in::<Resource<u32>>(namespace, list)?.iter().map(|it| it.spec).collect());
        let [shop, mill]: [Result<Vec<u32>>; 2] = ["shop", "mill"].map(specs);
        assert_eq!(shop.unwrap(), [1]);
        assert_eq!(mill.unwrap_err().to_string(), "spec: expected a whole number, 0 or more");
    }

    #[test]
    fn only_a_get_disables_the_cache() {
        let source = Source::<Resource>::new("v1", "Pod", &[]);
        let sent = |name| serde_json::to_value(source.query(Some("shop"), name)).unwrap().get("disable_cache").cloned();
        assert_eq!((sent(Some("web")), sent(None)), (Some(true.into()), None));
    }

    #[test]
    fn only_absence_is_an_answer() {
        let absent = |text: &str| means_absent(cause(&format!("Host error: Callback evaluation failure: {text}")));
        assert!(absent("Cannot find v1/ConfigMap named 'zz' inside of namespace 'None'"));
        assert!(absent("Cannot find resource x.example.com/v1/Gadget\n\nStack backtrace:"));
        assert!(absent("error finding resource no.example.com/v1 / Thing: ApiError: 404 page not found"));
        assert!(absent("ApiError: 404 page not found"));
        assert!(!absent("error finding resource a.example.com/v1 / Thing: ApiError: service unavailable"));
        assert!(!absent("ApiError: clusterroles \"Cannot find 404\" is forbidden"));
    }
}
