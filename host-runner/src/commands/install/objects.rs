//! Reading and writing a release's objects on one API server.

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kube::Client;
use kube::api::{Api, ApiResource, DeleteParams, DynamicObject, ListParams, Patch, PatchParams};
use kube::core::GroupVersion;
use serde_json::{Value, json};

use super::plan::Release;
use crate::commands::sweep::api::{if_found, in_time};

/// The field manager, and the value of `app.kubernetes.io/managed-by`.
const MANAGER: &str = "plimsoll";

#[derive(Clone, Copy)]
pub struct Kind {
    pub api_version: &'static str,
    pub name: &'static str,
    is_namespaced: bool,
}

impl Kind {
    pub const fn namespaced(api_version: &'static str, name: &'static str) -> Self {
        Self { api_version, name, is_namespaced: true }
    }

    pub const fn cluster_wide(api_version: &'static str, name: &'static str) -> Self {
        Self { api_version, name, is_namespaced: false }
    }
}

pub const DEPLOYMENT: Kind = Kind::namespaced("apps/v1", "Deployment");
pub const JOB: Kind = Kind::namespaced("batch/v1", "Job");
pub const LEASE: Kind = Kind::namespaced("coordination.k8s.io/v1", "Lease");
pub const POD: Kind = Kind::namespaced("v1", "Pod");
pub const SECRET: Kind = Kind::namespaced("v1", "Secret");

/// An API server. A name alone is in the release's namespace.
#[derive(Clone)]
pub struct Objects {
    pub client: Client,
    pub release: Release,
}

impl Objects {
    pub fn new(client: Client, release: &Release) -> Self {
        Self { client, release: release.clone() }
    }

    /// The same, for names in another namespace.
    pub fn within(&self, namespace: &str) -> Self {
        let mut other = self.clone();
        other.release.namespace = namespace.to_owned();
        other
    }

    /// Selects the release's objects, Helm's among them.
    pub fn of_release(&self) -> String {
        format!("app.kubernetes.io/name=plimsoll,app.kubernetes.io/instance={}", self.release.name)
    }

    /// Selects those that [`Self::apply`] wrote.
    pub fn applied(&self) -> String {
        format!("{},app.kubernetes.io/managed-by={MANAGER}", self.of_release())
    }

    pub async fn get(&self, kind: Kind, name: &str) -> Result<Option<Value>> {
        let found = if_found(self.api(kind)?.get(name)).await;
        Ok(found.with_context(|| format!("cannot read {} {name}", kind.name))?.map(|object| json!(object)))
    }

    pub async fn require(&self, kind: Kind, name: &str) -> Result<Value> {
        let namespace = &self.release.namespace;
        self.get(kind, name).await?.with_context(|| format!("there is no {} {name} in {namespace}", kind.name))
    }

    pub async fn list(&self, kind: Kind, selector: &str) -> Result<Vec<Value>> {
        let listed = in_time(self.api(kind)?.list(&ListParams::default().labels(selector))).await;
        Ok(listed.with_context(|| format!("cannot list kind {}", kind.name))?.iter().map(|it| json!(it)).collect())
    }

    pub async fn list_in_all_namespaces(&self, kind: Kind, selector: &str) -> Result<Vec<Value>> {
        self.list(Kind { is_namespaced: false, ..kind }, selector).await
    }

    /// Makes an object of the release out of `content`.
    pub async fn apply(&self, kind: Kind, name: &str, mut content: Value) -> Result<()> {
        content["apiVersion"] = kind.api_version.into();
        content["kind"] = kind.name.into();
        let metadata = &mut content["metadata"];
        metadata["name"] = name.into();
        metadata["labels"]["app.kubernetes.io/name"] = "plimsoll".into();
        metadata["labels"]["app.kubernetes.io/instance"] = self.release.name.as_str().into();
        metadata["labels"]["app.kubernetes.io/managed-by"] = MANAGER.into();
        // Argo CD may go by the instance label, and would prune what it has not rendered.
        metadata["annotations"]["argocd.argoproj.io/compare-options"] = "IgnoreExtraneous".into();
        metadata["annotations"]["argocd.argoproj.io/sync-options"] = "Prune=false,Delete=false".into();
        self.write(kind, name, PatchParams::apply(MANAGER).force(), Patch::Apply(content)).await
    }

    /// Changes some fields of an object that is Helm's.
    pub async fn patch(&self, kind: Kind, name: &str, fields: Value) -> Result<()> {
        let params = PatchParams { field_manager: Some(MANAGER.to_owned()), ..PatchParams::default() };
        self.write(kind, name, params, Patch::Merge(fields)).await
    }

    /// Deletes an object, if it is there.
    pub async fn delete(&self, kind: Kind, name: &str) -> Result<()> {
        let deleted = if_found(self.api(kind)?.delete(name, &DeleteParams::background())).await;
        if deleted.with_context(|| format!("cannot delete {} {name}", kind.name))?.is_some() {
            println!("deleted {} {name}", kind.name);
        }
        Ok(())
    }

    async fn write(&self, kind: Kind, name: &str, params: PatchParams, patch: Patch<Value>) -> Result<()> {
        let written = in_time(self.api(kind)?.patch(name, &params, &patch)).await;
        written.map(drop).with_context(|| format!("cannot write {} {name}", kind.name))
    }

    fn api(&self, kind: Kind) -> Result<Api<DynamicObject>> {
        let resource = ApiResource::from_gvk(&kind.api_version.parse::<GroupVersion>()?.with_kind(kind.name));
        Ok(if kind.is_namespaced {
            Api::namespaced_with(self.client.clone(), &self.release.namespace, &resource)
        } else {
            Api::all_with(self.client.clone(), &resource)
        })
    }
}

pub fn name_of(object: &Value) -> &str {
    object["metadata"]["name"].as_str().unwrap_or_default()
}

/// Empty for a cluster-wide object.
pub fn namespace_of(object: &Value) -> &str {
    object["metadata"]["namespace"].as_str().unwrap_or_default()
}

/// The items of a list that may be absent.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A field of bytes, as the API writes it.
pub fn encode(content: impl AsRef<[u8]>) -> String {
    STANDARD.encode(content)
}

/// The text in a field of bytes.
pub fn decode(field: &Value) -> Option<String> {
    String::from_utf8(STANDARD.decode(field.as_str()?).ok()?).ok()
}
