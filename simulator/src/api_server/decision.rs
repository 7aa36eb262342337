//! What admission made of a request, and the forms in which that is told.

use std::mem;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use json_patch::{Patch, PatchOperation};
use plimsoll_kit::Reply;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Operation, Request, bookkeeping, crash, secrets};

/// The outcome of running policies on a request.
#[derive(Clone, Debug)]
pub struct Decision {
    /// The request. Its object carries the edits.
    pub request: Request,
    /// The first denial.
    pub denial: Option<Denial>,
    /// The warnings of every policy that ran.
    pub warnings: Vec<Warning>,
    /// The policies that ran.
    pub seen_by: Vec<String>,
    /// Those of them that changed the object.
    pub edited_by: Vec<String>,
    /// The object as it was sent, if it was edited.
    sent: Option<Value>,
    /// The Secret keys that the editing policies declare, whose new values may be shown.
    shown_keys: Vec<String>,
}

/// Why a request was refused.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Denial {
    pub policy: String,
    pub code: u16,
    pub message: String,
}

impl Denial {
    /// Whether it stands for no verdict: a look-up failed, a field could not be read, or the module crashed.
    pub fn is_failure(&self) -> bool {
        self.code == Reply::FAILED
    }

    /// Whether the module gave no answer at all.
    pub fn is_crash(&self) -> bool {
        crash::caused(&self.message)
    }
}

/// A warning, and the policy that gave it.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Warning {
    pub policy: String,
    pub text: String,
}

/// The runner's JSON verdict. `policy` is the one that denied.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Report<'a> {
    pub uid: &'a str,
    pub operation: Operation,
    pub kind: &'a str,
    pub namespace: &'a str,
    pub name: &'a str,
    pub allowed: bool,
    pub policy: Option<&'a str>,
    pub message: Option<&'a str>,
    pub warnings: Vec<&'a str>,
    pub patch: Patch,
}

impl Decision {
    pub(crate) fn new(request: Request) -> Self {
        Self {
            request,
            denial: None,
            warnings: Vec::new(),
            seen_by: Vec::new(),
            edited_by: Vec::new(),
            sent: None,
            shown_keys: Vec::new(),
        }
    }

    pub(crate) fn edit<'a>(&mut self, object: Value, secret_keys: impl Iterator<Item = &'a str>) {
        let before = mem::replace(&mut self.request.object, object);
        self.sent.get_or_insert(before);
        self.shown_keys.extend(secret_keys.map(str::to_owned));
    }

    pub(crate) fn deny(&mut self, denial: Denial) {
        self.denial = Some(denial);
        self.compare_with(None);
    }

    /// Counts the edits from `baseline`, not from the object that was sent; `None` forgets them.
    pub fn compare_with(&mut self, baseline: Option<Value>) {
        self.sent = baseline.filter(|baseline| *baseline != self.request.object);
    }

    /// The object as it was sent.
    pub fn sent(&self) -> &Value {
        self.sent.as_ref().unwrap_or(&self.request.object)
    }

    /// Whether the object would be stored otherwise than it was sent.
    pub fn is_edited(&self) -> bool {
        self.sent.as_ref().is_some_and(|sent| *sent != self.request.object)
    }

    /// Whether more would change than the policies' own labels and annotations.
    pub fn is_edited_beyond_bookkeeping(&self) -> bool {
        self.sent.as_ref().is_some_and(|sent| bookkeeping::differ_beyond(sent, &self.request.object))
    }

    /// The edits. They may hold a Secret's values: print [`Self::report`] instead.
    pub fn patch(&self) -> Patch {
        self.sent.as_ref().map(|sent| json_patch::diff(sent, &self.request.object)).unwrap_or_default()
    }

    /// The object before and after its edits, fit to print.
    pub fn printable_edit(&self) -> Option<(Value, Value)> {
        let (mut before, mut after) = self.edit_without_secrets()?;
        secrets::decode_shown(&mut before);
        secrets::decode_shown(&mut after);
        Some((before, after))
    }

    fn edit_without_secrets(&self) -> Option<(Value, Value)> {
        if !self.is_edited() {
            return None;
        }
        let (mut before, mut after) = (self.sent.clone()?, self.request.object.clone());
        secrets::hide_edit(&mut before, &mut after, &self.shown_keys);
        Some((before, after))
    }

    /// The verdict, fit to print.
    pub fn report(&self) -> Report<'_> {
        let mut patch = self.patch();
        if let Some((_, after)) = self.edit_without_secrets() {
            for operation in &mut patch.0 {
                let (path, value) = match operation {
                    PatchOperation::Add(add) => (&add.path, &mut add.value),
                    PatchOperation::Replace(replace) => (&replace.path, &mut replace.value),
                    _ => continue,
                };
                *value = after.pointer(path.as_str()).cloned().unwrap_or_default();
            }
        }
        let request = &self.request;
        Report {
            uid: &request.uid,
            operation: request.operation,
            kind: &request.kind.kind,
            namespace: &request.namespace,
            name: &request.name,
            allowed: self.denial.is_none(),
            policy: self.denial.as_ref().map(|denial| &*denial.policy),
            message: self.denial.as_ref().map(|denial| &*denial.message),
            warnings: self.warning_texts(),
            patch,
        }
    }

    /// The AdmissionReview that answers an API server.
    pub fn admission_review(&self) -> Value {
        let mut response = json!({ "uid": self.request.uid, "allowed": self.denial.is_none() });
        if let Some(denial) = &self.denial {
            response["status"] = json!({ "code": denial.code, "message": denial.message });
        }
        if !self.warnings.is_empty() {
            response["warnings"] = json!(self.warning_texts());
        }
        if self.is_edited() {
            response["patchType"] = json!("JSONPatch");
            response["patch"] = json!(BASE64_STANDARD.encode(self.patch().to_string()));
        }
        review_of(response)
    }

    /// The warnings without their policies.
    pub fn warning_texts(&self) -> Vec<&str> {
        self.warnings.iter().map(|warning| &*warning.text).collect()
    }
}

/// The AdmissionReview that denies a request on which no policy could be run.
pub fn failed_review(uid: &str, cause: &str) -> Value {
    review_of(json!({ "uid": uid, "allowed": false, "status": { "code": Reply::FAILED, "message": cause } }))
}

fn review_of(response: Value) -> Value {
    json!({ "apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response })
}
