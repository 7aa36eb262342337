//! A write, as a rule sees it.

use std::borrow::Cow;

use serde::Deserialize;

use crate::json::Scanner;
use crate::{GroupKind, Metadata, Reference, Result, kinds};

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

impl<T> Request<'_, T> {
    /// A reference to the object written.
    pub fn reference(&self) -> Reference {
        Reference::to(self.kind, self.name)
    }
}

/// What a payload holds around its two objects. It is read by hand, as a derive would be compiled
/// again for each view of them.
#[derive(Default)]
pub(crate) struct Envelope<'a> {
    operation: Cow<'a, str>,
    resource: GroupResource<'a>,
    sub_resource: Cow<'a, str>,
    name: Cow<'a, str>,
    namespace: Cow<'a, str>,
    /// The JSON text of the settings.
    pub(crate) settings: Option<&'a str>,
    /// The JSON texts of `object` and `oldObject`.
    pub(crate) objects: [Option<&'a str>; 2],
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct GroupResource<'a> {
    group: &'a str,
    resource: &'a str,
}

/// Reads `object` (0) or `oldObject` (1).
type ReadObject<'r, 'a> = dyn FnMut(usize, &mut Scanner<'a>) -> Result<()> + 'r;

impl<'a> Envelope<'a> {
    /// Reads `{"request":…,"settings":…}` in one pass.
    pub(crate) fn read(payload: &'a str, read_object: &mut ReadObject<'_, 'a>) -> Result<Self> {
        let mut envelope = Self::default();
        Scanner::new(payload).each_field(&mut |key, scanner| match key {
            "request" => scanner.each_field(&mut |key, scanner| envelope.read_field(key, scanner, read_object)),
            "settings" => scanner.value().map(|text| envelope.settings = Some(text)),
            _ => scanner.value().map(drop),
        })?;
        Ok(envelope)
    }

    fn read_field(&mut self, key: &str, scanner: &mut Scanner<'a>, read_object: &mut ReadObject<'_, 'a>) -> Result<()> {
        match key {
            "operation" => self.operation = scanner.string()?,
            "resource" => self.resource = GroupResource::deserialize(scanner)?,
            "subResource" => self.sub_resource = scanner.string()?,
            "name" => self.name = scanner.string()?,
            "namespace" => self.namespace = scanner.string()?,
            "object" | "oldObject" => {
                let which = usize::from(key == "oldObject");
                self.objects[which] = Some(scanner.text_read_by(&mut |scanner| read_object(which, scanner))?);
            }
            _ => drop(scanner.value()?),
        }
        Ok(())
    }

    /// Whether this creates or updates an object or its scale, and not, say, its status.
    pub(crate) fn is_write(&self) -> bool {
        matches!(&*self.operation, "CREATE" | "UPDATE") && matches!(&*self.sub_resource, "" | "scale")
    }

    pub(crate) fn is_update(&self) -> bool {
        self.operation == "UPDATE"
    }

    /// The kind written, given the kind of the object sent.
    pub(crate) fn written_kind(&self, sent: GroupKind<'a>) -> GroupKind<'a> {
        match (sent, self.resource.group, self.resource.resource) {
            (kinds::SCALE, "apps", "deployments") => kinds::DEPLOYMENT,
            (kinds::SCALE, "apps", "replicasets") => kinds::REPLICA_SET,
            (kinds::SCALE, "apps", "statefulsets") => kinds::STATEFUL_SET,
            _ => sent,
        }
    }

    /// The namespace and name, from the object where the request leaves them out.
    pub(crate) fn key<'k>(&'k self, object: &'k Metadata) -> (&'k str, &'k str) {
        let either = |first: &'k str, second: &'k str| if first.is_empty() { second } else { first };
        (either(&self.namespace, &object.namespace), either(&self.name, &object.name))
    }
}
