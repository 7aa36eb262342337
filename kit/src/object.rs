//! The parts that every Kubernetes object has.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeOwned, Deserializer, Error, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::json::{self, Raw, Scalar};
use crate::{GroupKind, Kind};

/// A part of an object that a rule does not read.
pub type Unread = IgnoredAny;

/// What a rule reads of an object under review.
pub trait Object: DeserializeOwned {
    /// The object's `metadata`.
    fn metadata(&self) -> &Metadata;
}

/// An object with the given views of its `spec` and `status`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Resource<Spec: Default = Unread, Status: Default = Unread> {
    /// `metadata`.
    pub metadata: Metadata,
    /// `spec`.
    pub spec: Spec,
    /// `status`.
    pub status: Status,
}

impl<Spec: Default + DeserializeOwned, Status: Default + DeserializeOwned> Object for Resource<Spec, Status> {
    fn metadata(&self) -> &Metadata {
        &self.metadata
    }
}

/// A whole object as one of k8s-openapi's types, or as a [`serde_json::Value`]. It costs more than a
/// [`Resource`] with only the fields that a rule needs.
#[derive(Clone, Debug)]
pub struct Whole<T> {
    /// Its `metadata`, as every other view has it.
    pub metadata: Metadata,
    /// The object.
    pub object: T,
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Raw::deserialize(deserializer)?;
        let text = text.text().ok_or_else(|| D::Error::custom("expected an object"))?;
        let header: Resource = json::read(text).map_err(D::Error::custom)?;
        Ok(Self { metadata: header.metadata, object: json::read(text).map_err(D::Error::custom)? })
    }
}

impl<T: DeserializeOwned> Object for Whole<T> {
    fn metadata(&self) -> &Metadata {
        &self.metadata
    }
}

/// The fields of `metadata` that policies read.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Metadata {
    /// Empty on a CREATE with `generateName`.
    pub name: String,
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    /// Empty in a manifest, and on a CREATE.
    #[serde(deserialize_with = "crate::json::text")]
    pub uid: String,
    /// Changes with every write.
    #[serde(deserialize_with = "crate::json::text")]
    pub resource_version: String,
    /// Counts changes to `spec`.
    pub generation: i64,
    /// RFC 3339 in UTC, so text order is time order.
    pub creation_timestamp: Option<String>,
    /// `labels`.
    pub labels: StringMap,
    /// `annotations`.
    pub annotations: StringMap,
    /// The objects that own this one.
    pub owner_references: Vec<Reference>,
    /// Who wrote which fields, and when. Lists leave it out.
    pub managed_fields: Raw,
    deletion_timestamp: Option<Unread>,
}

impl Metadata {
    /// Whether only finalizers keep the object.
    pub fn is_being_deleted(&self) -> bool {
        self.deletion_timestamp.is_some()
    }

    /// Whether the object is annotated `plimsoll/skip: "true"`: checked, but never edited.
    pub fn is_skipped(&self) -> bool {
        self.annotations.is("plimsoll/skip", "true")
    }

    /// The name of the object's owner of this kind.
    pub fn owner(&self, kind: GroupKind) -> Option<&str> {
        self.owner_references.iter().find(|owner| owner.group_kind() == kind).map(|owner| &*owner.name)
    }
}

/// Labels, annotations or a like map. A bare number or boolean counts as its text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub struct StringMap(BTreeMap<String, Scalar>);

impl StringMap {
    /// The value under `key`.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|value| &*value.0)
    }

    /// Every key, in order.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Whether `key` is present.
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// Whether `key` holds exactly `value`.
    pub fn is(&self, key: &str, value: &str) -> bool {
        self.get(key) == Some(value)
    }
}

/// A reference to an object: an owner, a scale target, a binding's template.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Reference {
    /// Such as `apps/v1`.
    pub api_version: String,
    /// Such as `Deployment`.
    pub kind: String,
    /// The object's name.
    pub name: String,
    /// Empty in a scale target.
    pub uid: String,
    /// Only a binding's has it: the version of the template that Karmada last saw.
    #[serde(deserialize_with = "crate::json::text")]
    pub resource_version: String,
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.name)
    }
}

impl Reference {
    /// A reference to an object. Only the group of its `apiVersion` is meaningful.
    pub fn to(kind: GroupKind, name: &str) -> Self {
        Self::of(Kind { api_version: &format!("{}/", kind.group), name: kind.kind }, name)
    }

    /// A reference to an object at one version.
    pub fn of(kind: Kind, name: &str) -> Self {
        let (api_version, kind) = (kind.api_version.to_owned(), kind.name.to_owned());
        Self { api_version, kind, name: name.to_owned(), ..Self::default() }
    }

    /// The kind referred to, with its version.
    pub fn versioned_kind(&self) -> Kind<'_> {
        Kind { api_version: &self.api_version, name: &self.kind }
    }

    /// The kind referred to.
    pub fn group_kind(&self) -> GroupKind<'_> {
        GroupKind::of(&self.api_version, &self.kind)
    }

    /// Whether this refers to the object. Without an `apiVersion` any group will do.
    pub fn is(&self, kind: GroupKind, name: &str) -> bool {
        self.name == name && self.kind == kind.kind && (self.api_version.is_empty() || self.group_kind() == kind)
    }

    /// Whether both refer to one object.
    pub fn is_same(&self, other: &Self) -> bool {
        self.is(other.group_kind(), &other.name) || other.is(self.group_kind(), &self.name)
    }
}
