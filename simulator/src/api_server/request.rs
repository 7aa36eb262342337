//! An AdmissionRequest, completed where a hand-written one leaves fields out.

use plimsoll_kit::{GroupKind, kinds};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::naming::{key_of, owner_of_work, plural, text};

/// What is done to the object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
#[allow(missing_docs)]
pub enum Operation {
    #[default]
    Create,
    Update,
    Delete,
    Connect,
}

impl Operation {
    /// As Kubernetes writes it.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Create => "CREATE",
            Self::Update => "UPDATE",
            Self::Delete => "DELETE",
            Self::Connect => "CONNECT",
        }
    }
}

/// A request's `kind`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct GroupVersionKind {
    pub group: String,
    pub kind: String,
    pub version: String,
}

/// A request's `resource`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[allow(missing_docs)]
pub struct GroupVersionResource {
    pub group: String,
    pub resource: String,
    pub version: String,
}

/// The fields of an AdmissionRequest that Kubewarden passes on, in the order that it writes them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Request {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dry_run: bool,
    #[serde(default)]
    pub kind: GroupVersionKind,
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub namespace: String,
    #[serde(skip_deserializing, skip_serializing_if = "Value::is_null")]
    pub object: Value,
    #[serde(skip_deserializing, skip_serializing_if = "Value::is_null")]
    pub old_object: Value,
    pub operation: Operation,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub options: Value,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub request_kind: Value,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub request_resource: Value,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub request_sub_resource: Value,
    #[serde(default)]
    pub resource: GroupVersionResource,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sub_resource: String,
    #[serde(default)]
    pub uid: String,
    #[serde(default)]
    pub user_info: Value,
}

impl Request {
    /// Reads an AdmissionReview or a bare AdmissionRequest.
    pub fn from_review(mut review: Value) -> Result<Self, String> {
        let request = review.get_mut("request").map(Value::take).unwrap_or(review);
        let Value::Object(mut fields) = request else {
            return Err("expected an AdmissionReview or an AdmissionRequest".to_owned());
        };
        if !fields.contains_key("operation") {
            return Err("expected an AdmissionReview or an AdmissionRequest, but there is no operation".to_owned());
        }
        fields.retain(|_, value| !value.is_null());
        // Moved, not deserialised, which would build both trees again.
        let [object, old_object] = ["object", "oldObject"].map(|key| fields.remove(key).unwrap_or_default());
        let header = Self::deserialize(Value::Object(fields)).map_err(|error| format!("in the request: {error}"))?;
        Self { object, old_object, ..header }.completed()
    }

    /// A CREATE of `object`, or an UPDATE if there is an `old_object`.
    pub fn write(object: Value, old_object: Option<Value>) -> Result<Self, String> {
        let operation = if old_object.is_some() { Operation::Update } else { Operation::Create };
        let mut request = json!({ "operation": operation });
        request["object"] = object;
        request["oldObject"] = old_object.unwrap_or_default();
        Self::from_review(request)
    }

    /// As much of a CREATE of `object` as rules are matched against.
    pub fn header_of(object: &Value) -> Self {
        let (api_version, kind) = (text(object, &["apiVersion"]), text(object, &["kind"]));
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        Self {
            kind: GroupVersionKind { group: group.into(), kind: kind.into(), version: version.into() },
            resource: GroupVersionResource { group: group.into(), resource: plural(kind), version: version.into() },
            ..Self::default()
        }
    }

    /// Another operation on the same object, still without `object` and `old_object`.
    pub fn header_for(&self, operation: Operation) -> Self {
        Self {
            dry_run: self.dry_run,
            kind: self.kind.clone(),
            name: self.name.clone(),
            namespace: self.namespace.clone(),
            operation,
            resource: self.resource.clone(),
            sub_resource: self.sub_resource.clone(),
            user_info: self.user_info.clone(),
            ..Self::default()
        }
    }

    /// The kind of the object sent.
    pub fn group_kind(&self) -> GroupKind<'_> {
        GroupKind::new(&self.kind.group, &self.kind.kind)
    }

    /// The namespace whose object it is. For a Work, that of its binding.
    pub fn owner_namespace(&self) -> &str {
        let subject = if self.object.is_null() { &self.old_object } else { &self.object };
        owner_of_work(subject).unwrap_or(&self.namespace)
    }

    pub(crate) fn completed(mut self) -> Result<Self, String> {
        let needs_object = matches!(self.operation, Operation::Create | Operation::Update);
        let needs_old = self.operation == Operation::Update;
        for (field, value, needed) in
            [("object", &self.object, needs_object), ("oldObject", &self.old_object, needs_old)]
        {
            if !value.is_object() && (needed || !value.is_null()) {
                return Err(format!("this {} request needs a map as its {field}", self.operation.as_str()));
            }
        }
        let subject = if self.object.is_null() { &self.old_object } else { &self.object };
        if self.kind.kind.is_empty() {
            let (api_version, kind) = (text(subject, &["apiVersion"]), text(subject, &["kind"]));
            if api_version.is_empty() || kind.is_empty() {
                return Err("the object needs an apiVersion and a kind".to_owned());
            }
            let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
            self.kind = GroupVersionKind { group: group.into(), kind: kind.into(), version: version.into() };
        }
        // Kubewarden's audit puts the kind where the resource belongs.
        if self.resource.resource.is_empty() || self.resource.resource == self.kind.kind {
            if self.group_kind() == kinds::SCALE {
                return Err("a request for a Scale needs a resource, such as apps/v1 deployments".to_owned());
            }
            let GroupVersionKind { group, kind, version } = self.kind.clone();
            self.resource = GroupVersionResource { group, resource: plural(&kind), version };
        }
        let (namespace, name) = key_of(subject);
        for (field, implied) in [(&mut self.namespace, namespace), (&mut self.name, name)] {
            if field.is_empty() {
                implied.clone_into(field);
            }
        }
        if self.user_info.is_null() {
            self.user_info = json!({});
        }
        Ok(self)
    }
}
