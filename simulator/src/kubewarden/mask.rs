//! Writing an object as Kubewarden hands it to a policy.

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use crate::kubectl::LAST_APPLIED;

/// A tree of field masks. A leaf keeps all below it, so `a` beside `a.b` keeps only `a.b`.
#[derive(Default)]
pub(crate) struct Mask<'a>(BTreeMap<&'a str, Mask<'a>>);

impl<'a> Mask<'a> {
    pub(crate) fn new(paths: &[&'a str]) -> Self {
        let mut root = Self::default();
        for path in paths {
            path.split('.').fold(&mut root, |node, key| node.0.entry(key).or_default());
        }
        root
    }
}

struct Masked<'a>(&'a Value, &'a Mask<'a>);

impl Serialize for Masked<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(value, mask) = *self;
        match value {
            _ if mask.0.is_empty() => value.serialize(serializer),
            Value::Array(items) => serializer.collect_seq(items.iter().map(|item| Masked(item, mask))),
            Value::Object(fields) => serializer
                .collect_map(mask.0.iter().filter_map(|(key, below)| Some((key, Masked(fields.get(*key)?, below))))),
            _ => value.serialize(serializer),
        }
    }
}

/// How an object was asked for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Got,
    ListedCustom,
    /// The API server leaves `apiVersion` and `kind` off the items of its own kinds.
    ListedBuiltIn,
}

/// An object as an answer holds it. Masks never prune `metadata`.
pub(crate) struct Answered<'a> {
    pub(crate) object: &'a Value,
    pub(crate) mask: &'a Mask<'a>,
    pub(crate) shape: Shape,
}

impl Serialize for Answered<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in self.object.as_object().into_iter().flatten() {
            match (&**key, self.mask.0.get(&**key)) {
                ("apiVersion" | "kind", _) if self.shape == Shape::ListedBuiltIn => {}
                ("metadata", _) if self.shape != Shape::Got => map.serialize_entry(key, &ListedMetadata(value))?,
                ("apiVersion" | "kind" | "metadata", _) => map.serialize_entry(key, value)?,
                (_, Some(below)) => map.serialize_entry(key, &Masked(value, below))?,
                (_, None) if self.mask.0.is_empty() => map.serialize_entry(key, value)?,
                (_, None) => {}
            }
        }
        map.end()
    }
}

/// A list's items lose their managedFields and last-applied annotation.
struct ListedMetadata<'a>(&'a Value);

impl Serialize for ListedMetadata<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("annotations", &ListedAnnotations(&self.0["annotations"]))?;
        map.serialize_entry("managedFields", &[(); 0])?;
        let mut rest = self
            .0
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !matches!(&***key, "annotations" | "managedFields"));
        rest.try_for_each(|(key, value)| map.serialize_entry(key, value))?;
        map.end()
    }
}

struct ListedAnnotations<'a>(&'a Value);

impl Serialize for ListedAnnotations<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.as_object().into_iter().flatten().filter(|(key, _)| *key != LAST_APPLIED))
    }
}
