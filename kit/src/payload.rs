//! What a host sends: `{"request":…,"settings":…}`.
//!
//! The Kubewarden SDK's request holds both objects as trees and loses the resource's name. This one
//! reads them straight into a rule's view.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{GroupKind, GroupResource, Raw, UserInfo};

#[derive(Deserialize)]
pub(crate) struct Payload<T> {
    pub(crate) request: AdmissionRequest<T>,
    #[serde(default)]
    pub(crate) settings: Raw,
    #[serde(default)]
    pub(crate) returns: Returns,
}

/// When a reply carries the edited object. Writing it costs more than most rules, and a host that only
/// looks for changes need not have it for each sweep. An engine does not say, and gets it always.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Returns {
    /// Whenever it differs from the one sent, if only by a sweep's annotation.
    #[default]
    Always,
    /// If a rule has edited it.
    IfEdited,
    /// If a rule has edited more than the `plimsoll/` labels and annotations.
    IfEditedBeyondBookkeeping,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AdmissionRequest<T> {
    #[serde(default)]
    operation: String,
    #[serde(default)]
    pub(crate) resource: GroupResource,
    #[serde(default)]
    pub(crate) sub_resource: String,
    #[serde(default)]
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) namespace: String,
    #[serde(default)]
    pub(crate) user_info: UserInfo,
    pub(crate) object: Option<T>,
    pub(crate) old_object: Option<T>,
}

impl<T> AdmissionRequest<T> {
    /// Whether this creates or updates the object through one of `sub_resources`.
    pub(crate) fn writes(&self, sub_resources: &[&str]) -> bool {
        matches!(&*self.operation, "CREATE" | "UPDATE") && sub_resources.contains(&&*self.sub_resource)
    }

    /// The stored object of an UPDATE.
    pub(crate) fn stored(&self) -> Option<&T> {
        if self.operation == "UPDATE" { self.old_object.as_ref() } else { None }
    }
}

/// The texts of a request's objects, so that only one that is edited becomes a tree.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Objects<'a> {
    #[serde(borrow)]
    pub(crate) object: &'a RawValue,
    pub(crate) old_object: Option<&'a RawValue>,
}

impl<'a> Objects<'a> {
    pub(crate) fn of(payload: &'a str) -> serde_json::Result<Self> {
        #[derive(Deserialize)]
        struct Sent<'a> {
            #[serde(borrow)]
            request: Objects<'a>,
        }
        serde_json::from_str(payload).map(|sent: Sent| sent.request)
    }
}

/// Reads `request.kind`, and stops there: hosts write it before the objects, which can be large.
pub(crate) fn peek_kind(payload: &str) -> Option<GroupKind<'_>> {
    let mut found = None;
    let search = KindSearch { path: &["request", "kind"], found: &mut found };
    // Stopping early is an error to the parser, so only `found` tells the outcome.
    let _ = search.deserialize(&mut serde_json::Deserializer::from_str(payload));
    found
}

struct KindSearch<'s, 'de> {
    path: &'s [&'s str],
    found: &'s mut Option<GroupKind<'de>>,
}

impl<'de> DeserializeSeed<'de> for KindSearch<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if !self.path.is_empty() {
            return deserializer.deserialize_map(self);
        }
        *self.found = Some(GroupKind::deserialize(deserializer)?);
        Ok(())
    }
}

impl<'de> Visitor<'de> for KindSearch<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<&str>()? {
            if key == self.path[0] {
                return fields.next_value_seed(KindSearch { path: &self.path[1..], found: self.found });
            }
            fields.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
