//! A write, as a rule sees it.

use serde::Deserialize;

use crate::{GroupKind, Object, Reference, kinds};

/// A CREATE or UPDATE of an object that is not being deleted.
#[derive(Debug)]
pub struct Request<'a, T> {
    /// The kind written. For `/scale`, the kind that is scaled, if it is one of `apps`.
    pub kind: GroupKind<'a>,
    /// The object's name.
    pub name: &'a str,
    /// Empty for a cluster-scoped object.
    pub namespace: &'a str,
    /// The object as it was sent.
    pub object: &'a T,
    /// The stored object; `None` on a CREATE, which is also how an audit presents stored objects.
    pub old: Option<&'a T>,
    /// Whether the write asks this policy for its periodic work.
    pub is_sweep: bool,
}

/// The fields of an AdmissionRequest that policies read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct AdmissionRequest<T> {
    operation: String,
    #[serde(default)]
    resource: GroupResource,
    #[serde(default)]
    sub_resource: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    namespace: String,
    object: Option<T>,
    old_object: Option<T>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GroupResource {
    group: String,
    resource: String,
}

impl<T: Object> AdmissionRequest<T> {
    /// Whether this creates or updates an object or its scale, and not, say, its status.
    pub(crate) fn is_write(&self) -> bool {
        matches!(&*self.operation, "CREATE" | "UPDATE") && matches!(&*self.sub_resource, "" | "scale")
    }

    /// The request for a rule; `None` if it has no object.
    pub(crate) fn typed<'a>(&'a self, kind: GroupKind<'a>, sweep_annotation: Option<&str>) -> Option<Request<'a, T>> {
        let object = self.object.as_ref()?;
        let metadata = object.metadata();
        let either = |first: &'a String, second: &'a String| if first.is_empty() { second } else { first };
        Some(Request {
            kind: match (kind, &*self.resource.group, &*self.resource.resource) {
                (kinds::SCALE, "apps", "deployments") => kinds::DEPLOYMENT,
                (kinds::SCALE, "apps", "replicasets") => kinds::REPLICA_SET,
                (kinds::SCALE, "apps", "statefulsets") => kinds::STATEFUL_SET,
                _ => kind,
            },
            name: either(&self.name, &metadata.name),
            namespace: either(&self.namespace, &metadata.namespace),
            object,
            old: self.old_object.as_ref().filter(|_| self.operation == "UPDATE"),
            is_sweep: kind != kinds::SCALE && sweep_annotation.is_some_and(|key| metadata.annotations.has(key)),
        })
    }
}

impl<T: Object> Request<'_, T> {
    /// A reference to the object written. Only the group of its `apiVersion` is meaningful.
    pub fn reference(&self) -> Reference {
        let api_version = format!("{}/", self.kind.group);
        Reference { api_version, kind: self.kind.kind.to_owned(), name: self.name.to_owned() }
    }

    pub(crate) fn is_being_deleted(&self) -> bool {
        let mut versions = self.old.into_iter().chain([self.object]);
        versions.any(|object| object.metadata().is_being_deleted())
    }
}
