//! A template, or the manifest inside a Work, as far as its price and its overrides depend on it.

use plimsoll_kit::json::read_value;
use plimsoll_kit::karmada::BindingSpec;
use plimsoll_kit::{GroupKind, Kind, Metadata, Object, Raw, Reference, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::usage::Usage;

/// An object of any kind. Its `spec` stays text until it is priced.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Manifest {
    pub api_version: String,
    pub kind: String,
    pub metadata: Metadata,
    pub spec: Raw,
}

impl Object for Manifest {
    fn metadata(&self) -> &Metadata {
        &self.metadata
    }
}

/// Whether they have the same [tree](Manifest::tree), written in the same way.
impl PartialEq for Manifest {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.metadata, &other.metadata);
        (&self.api_version, &self.kind, self.spec.text()) == (&other.api_version, &other.kind, other.spec.text())
            && (&ours.name, &ours.namespace) == (&theirs.name, &theirs.namespace)
            && (&ours.labels, &ours.annotations) == (&theirs.labels, &theirs.annotations)
    }
}

impl Manifest {
    /// Fills in the kind, which the API server leaves off the items of its own lists.
    pub fn of_kind(self, kind: Kind) -> Self {
        Self { api_version: kind.api_version.to_owned(), kind: kind.name.to_owned(), ..self }
    }

    /// A stand-in for a template that is missing: `replicas` pods that request what its binding says.
    pub fn from_figures(namespace: &str, binding: &BindingSpec, replicas: u32) -> Result<Self> {
        let requests = Usage::from(binding.replica_requirements.clone().unwrap_or_default().resource_request);
        let pod = json!({ "containers": [{ "resources": { "requests": requests } }] });
        read_value(json!({
            "apiVersion": binding.resource.api_version,
            "kind": binding.resource.kind,
            "metadata": { "name": binding.resource.name, "namespace": namespace },
            "spec": { "replicas": replicas, "template": { "spec": pod } },
        }))
    }

    pub fn group_kind(&self) -> GroupKind<'_> {
        GroupKind::of(&self.api_version, &self.kind)
    }

    pub fn reference(&self) -> Reference {
        Reference::of(Kind { api_version: &self.api_version, name: &self.kind }, &self.metadata.name)
    }

    /// The tree that overrides edit and prices are read from.
    pub fn tree(&self) -> Result<Value> {
        let Metadata { name, namespace, labels, annotations, .. } = &self.metadata;
        let metadata = json!({ "name": name, "namespace": namespace, "labels": labels, "annotations": annotations });
        let mut tree = json!({ "apiVersion": self.api_version, "kind": self.kind });
        tree["metadata"] = metadata;
        tree["spec"] = self.spec.read()?;
        Ok(tree)
    }
}
