//! A write, as a rule sees it.

use serde::Deserialize;

use crate::{GroupKind, Reference, kinds};

/// A CREATE or UPDATE of an object that is not being deleted.
#[derive(Debug)]
pub struct Request<'a, T> {
    /// The kind written. For `/scale`, the kind that is scaled, if it is one of `apps`.
    pub kind: GroupKind<'a>,
    /// The resource written, which tells what a `/scale` of any kind scales.
    pub resource: &'a GroupResource,
    /// Who writes.
    pub user: &'a UserInfo,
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
    /// What a sweep carries: see [`Verdict::note_for_sweep`](crate::Verdict::note_for_sweep).
    pub sweep_note: Option<&'a str>,
}

impl<T> Request<'_, T> {
    /// A reference to the object written.
    pub fn reference(&self) -> Reference {
        Reference::to(self.kind, self.name)
    }
}

/// A resource, such as `deployments` in `apps`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct GroupResource {
    /// Empty for the core group.
    pub group: String,
    /// The plural, in lower case.
    pub resource: String,
}

impl GroupResource {
    /// The kind written, given the kind of the object sent.
    pub(crate) fn written_kind<'a>(&self, sent: GroupKind<'a>) -> GroupKind<'a> {
        match (sent, &*self.group, &*self.resource) {
            (kinds::SCALE, "apps", "deployments") => kinds::DEPLOYMENT,
            (kinds::SCALE, "apps", "replicasets") => kinds::REPLICA_SET,
            (kinds::SCALE, "apps", "statefulsets") => kinds::STATEFUL_SET,
            _ => sent,
        }
    }
}

/// Who makes a request.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct UserInfo {
    /// Empty in an audit.
    pub username: String,
}
