//! Telling what a document is, so that it is not mistaken for what a command reads.

use std::path::Path;

use anyhow::{Result, bail};
use plimsoll_simulator::audit_log;
use plimsoll_simulator::naming::kind_of;
use serde_json::Value;

/// What a command reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// Manifests, or stored objects.
    Objects,
    /// AdmissionReviews, or the events of an audit log.
    Requests,
    /// Cases.
    Cases,
}

impl Content {
    fn of(document: &Value) -> Option<Self> {
        let has = |key| document.get(key).is_some();
        if has("expect") && (has("request") || has("policy")) {
            Some(Self::Cases)
        } else if document["kind"] == "AdmissionReview" || audit_log::is_event(document) {
            Some(Self::Requests)
        } else if has("metadata") && has("kind") {
            Some(Self::Objects)
        } else if document["operation"].is_string() && (has("object") || has("oldObject"))
            || document["request"]["operation"].is_string()
        {
            Some(Self::Requests)
        } else {
            None
        }
    }

    /// Refuses a document that is meant for another command, and names that.
    pub fn expect(self, document: &Value) -> Result<()> {
        match Self::of(document) {
            Some(found) if found == self => Ok(()),
            Some(Self::Objects) => {
                bail!("this is a manifest, which `plimsoll check` reads; stored objects go to --cluster")
            }
            Some(Self::Requests) => bail!("this is a recorded request, which `plimsoll replay` reads"),
            Some(Self::Cases) => bail!("this is a case, which `plimsoll test` reads"),
            None => Ok(()),
        }
    }
}

/// Why a document among manifests is none, if it is plainly some tool's own file.
///
/// One that was found in a folder need only lack all that makes an object. A file that was named must be known, or a
/// failed command's error message would be passed over too.
pub(super) fn other_tools_file(document: &Value, path: &Path, is_in_folder: bool) -> Option<&'static str> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let has = |key| document.get(key).is_some();
    if kind_of(document).group == "kustomize.config.k8s.io" || stem == "kustomization" && !has("spec") {
        Some("its namespace, patches and replicas are not applied; to check those, pipe in `kubectl kustomize`")
    } else if stem == "chart" && !has("kind") {
        Some("it describes a Helm chart")
    } else if (is_in_folder || stem.starts_with("values"))
        && !has("metadata")
        && !(has("kind") && has("spec"))
        && !has("items")
    {
        Some("it holds no Kubernetes object")
    } else {
        None
    }
}
