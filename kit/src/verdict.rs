//! What a rule decides, and the reply that it becomes.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::edit::Edit;

/// The result of anything that can leave a verdict without a fact that it needs.
pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// A look-up or field that could not be read. It denies the request, with code 500.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(String);

impl Failure {
    /// A failure with this cause.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(cause.into())
    }

    /// Whether the engine refused a look-up because the policy's metadata does not name the kind.
    pub fn is_not_granted(&self) -> bool {
        self.0.contains("Policy has not been granted access to Kubernetes ")
    }

    /// Says what was being read.
    pub fn reading(self, what: impl fmt::Display) -> Self {
        Self(format!("cannot read {what}: {self}"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

impl std::error::Error for Failure {}

/// Allow, allow with edits, or deny; each with warnings.
#[derive(Debug, Default)]
#[must_use]
pub struct Verdict {
    pub(crate) denial: Option<String>,
    pub(crate) warnings: Vec<String>,
    pub(crate) edits: Vec<Edit>,
    pub(crate) explanations: Vec<String>,
    pub(crate) sweep_note: Option<String>,
}

impl Verdict {
    /// Lets the request through.
    pub fn allow() -> Self {
        Self::default()
    }

    /// Lets the request through with a warning.
    pub fn warning(text: impl Into<String>) -> Self {
        Self { warnings: vec![text.into()], ..Self::default() }
    }

    /// Refuses the request. The message says what, how much, and what to do.
    pub fn deny(message: impl Into<String>) -> Self {
        Self { denial: Some(message.into()), ..Self::default() }
    }

    /// Adds a warning.
    pub fn warn(&mut self, text: impl Into<String>) {
        self.warnings.push(text.into());
    }

    /// Adds a warning about an edit. It is dropped with the edits if the object is skipped.
    pub fn explain(&mut self, text: impl Into<String>) {
        self.explanations.push(text.into());
    }

    /// The sweeper runs a sweep on its own cache first, and sends this as the value of the real one's annotation. A
    /// rule can so pass on what was dear to compute. Anyone who may write the object can send a note.
    pub fn note_for_sweep(&mut self, note: String) {
        self.sweep_note = Some(note);
    }

    /// Whether it edits the object.
    pub fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Sets the field at `path`, creating missing parents. An array takes an index, or `-` to append.
    pub fn set(&mut self, path: &[&str], value: impl Serialize) {
        self.edit(path, Some(json!(value)), false);
    }

    /// Removes the field at `path`, if it is there.
    pub fn remove(&mut self, path: &[&str]) {
        self.edit(path, None, false);
    }

    /// Like [`Self::set`], for an edit that a limit depends on, and that `plimsoll/skip` does not drop.
    pub fn set_required(&mut self, path: &[&str], value: impl Serialize) {
        self.edit(path, Some(json!(value)), true);
    }

    /// Like [`Self::remove`], for an edit that `plimsoll/skip` does not drop.
    pub fn remove_required(&mut self, path: &[&str]) {
        self.edit(path, None, true);
    }

    fn edit(&mut self, path: &[&str], value: Option<Value>, is_required: bool) {
        let path = path.iter().map(|key| (*key).to_owned()).collect();
        self.edits.push(Edit { path, value, is_required });
    }
}

/// A policy's answer, in the shape that Kubewarden reads.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Reply {
    /// Whether the request is allowed.
    pub accepted: bool,
    /// Why it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// 403 for a violation, 500 for a failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<u16>,
    /// For the user, whatever the verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub warnings: Option<Vec<String>>,
    /// The whole object, edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mutated_object: Option<Box<RawValue>>,
    /// For the sweeper: see [`Verdict::note_for_sweep`]. Kubewarden ignores it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep_note: Option<String>,
}

impl Reply {
    /// The code of a violation.
    pub const DENIED: u16 = 403;
    /// The code of a denial for want of a fact, as opposed to a violation.
    pub const FAILED: u16 = 500;

    /// Allows, with no warning or edit.
    pub fn accept() -> Self {
        Self { accepted: true, ..Self::default() }
    }

    /// Denies because no verdict could be reached.
    pub fn failure(cause: impl fmt::Display) -> Self {
        Self { message: Some(cause.to_string()), code: Some(Self::FAILED), ..Self::default() }
    }
}
