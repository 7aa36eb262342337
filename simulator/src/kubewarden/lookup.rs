//! Answering look-ups from a set of objects, with Kubewarden's shapes and error texts.

use std::sync::Arc;

use plimsoll_kit::{GroupKind, Host, Query};
use serde_json::{Value, json};

use super::mask::{Answered, Mask, Shape};
use crate::api_server::selector::Selector;
use crate::naming::is_cluster_scoped;
use crate::{GrantedKind, ModuleMetadata};

/// Whatever answers a module's look-ups.
pub type Lookups = Arc<dyn Host + Send + Sync>;

/// Kubewarden's error texts, which policies match on.
pub mod errors {
    use std::fmt::Display;

    use plimsoll_kit::Query;

    const FAILED: &str = "Callback evaluation failure: ";

    /// An error of the look-up itself, as opposed to a refusal to make it.
    pub fn failed(cause: impl Display) -> String {
        format!("{FAILED}{cause}")
    }

    /// What [`failed`] was given, for a person who made no host call.
    pub fn cause(error: &str) -> &str {
        error.strip_prefix(FAILED).unwrap_or(error)
    }

    /// The object of a get does not exist.
    pub fn not_found(query: &Query) -> String {
        let Query { api_version, kind, namespace, name, .. } = query;
        let name = name.unwrap_or_default();
        failed(format_args!("Cannot find {api_version}/{kind} named '{name}' inside of namespace '{namespace:?}'"))
    }

    /// The kind does not exist.
    pub fn not_installed(query: &Query) -> String {
        failed(format_args!("Cannot find resource {}/{}", query.api_version, query.kind))
    }

    /// The module's metadata does not declare the host call.
    pub fn capability_not_granted(capability: &str) -> String {
        not_granted(format_args!("the '{capability}' host capability"))
    }

    pub(super) fn not_granted(what: impl Display) -> String {
        format!("Policy has not been granted access to {what}. The violation has been reported.")
    }
}

/// A set of objects. An error is a text from [`errors`].
pub trait Objects {
    /// The objects of the query's kind in its namespace, or in all if it has none.
    fn list<'a>(&'a self, query: &Query) -> Result<Vec<&'a Value>, String>;

    /// The object of the query's kind and namespace that is called `name`.
    fn get<'a>(&'a self, query: &Query, name: &str) -> Result<Option<&'a Value>, String>;
}

/// Answers `query` from `objects`.
pub fn answer(objects: &impl Objects, query: &Query) -> Result<Vec<u8>, String> {
    check_scope(query)?;
    let writer = Writer::new(query);
    match query.name {
        Some(name) => Ok(writer.object(objects.get(query, name)?.ok_or_else(|| errors::not_found(query))?)),
        None => Ok(writer.list(objects.list(query)?.into_iter().filter_map(|object| writer.item(object)))),
    }
}

pub(crate) fn check_scope(query: &Query) -> Result<(), String> {
    let Query { api_version, kind, .. } = query;
    if query.name.is_none() && query.namespace.is_some() && is_cluster_scoped(GroupKind::of(api_version, kind)) {
        let cause =
            format_args!("resource {api_version}/{kind} is cluster wide. Cannot search for it inside of a namespace");
        return Err(errors::failed(cause));
    }
    Ok(())
}

/// Writes the answer to one query.
pub(crate) struct Writer<'a> {
    query: &'a Query<'a>,
    mask: Mask<'a>,
    selector: Selector<'a>,
    shape: Shape,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(query: &'a Query<'a>) -> Self {
        let shape = match query.name {
            Some(_) => Shape::Got,
            None if GroupKind::of(query.api_version, query.kind).is_built_in() => Shape::ListedBuiltIn,
            None => Shape::ListedCustom,
        };
        Self { query, mask: Mask::new(query.field_masks), selector: Selector::of(query), shape }
    }

    fn object(&self, object: &Value) -> Vec<u8> {
        serde_json::to_vec(&Answered { object, mask: &self.mask, shape: self.shape }).expect("objects hold only JSON")
    }

    /// `None` if the selectors leave the object out.
    pub(crate) fn item(&self, object: &Value) -> Option<Vec<u8>> {
        self.selector.matches(object).then(|| self.object(object))
    }

    pub(crate) fn list(&self, items: impl Iterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
        let (api_version, kind) = (json!(self.query.api_version), json!(format!("{}List", self.query.kind)));
        let mut list = format!(r#"{{"apiVersion":{api_version},"kind":{kind},"metadata":{{}},"items":["#).into_bytes();
        for (index, item) in items.enumerate() {
            list.extend_from_slice(if index == 0 { b"" } else { b"," });
            list.extend_from_slice(item.as_ref());
        }
        list.extend_from_slice(b"]}");
        list
    }
}

/// A host that lets a module make only the look-ups that its metadata declares.
pub struct Granted<'a> {
    /// The module's metadata.
    pub metadata: &'a ModuleMetadata,
    /// Answers what is granted.
    pub host: &'a dyn Host,
}

impl Granted<'_> {
    fn check(&self, query: &Query) -> Result<(), String> {
        let capability = format!("kubernetes/{}", query.operation());
        if !self.metadata.may_call(&capability) {
            return Err(errors::capability_not_granted(&capability));
        }
        let is_asked = |granted: &GrantedKind| granted.api_version == query.api_version && granted.kind == query.kind;
        if !self.metadata.context_aware_resources.iter().any(is_asked) {
            return Err(errors::not_granted(format_args!("Kubernetes {}/{} resources", query.api_version, query.kind)));
        }
        Ok(())
    }
}

impl Host for Granted<'_> {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        self.check(query)?;
        self.host.look_up(query)
    }
}
