//! What a rule decides, and the reply that it becomes.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::json::Tree;

/// The result of anything that can leave a verdict without a fact that it needs.
pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// A look-up or field that could not be read. It denies the request, with code 500.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(Box<Cause>);

/// Boxed, as every step of reading returns a result.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Cause {
    /// The dotted path of the field at fault, if there is one.
    path: String,
    text: String,
}

impl Failure {
    /// A failure with this cause.
    pub fn new(cause: impl Into<String>) -> Self {
        Self(Box::new(Cause { path: String::new(), text: cause.into() }))
    }

    /// Says what was being read.
    pub fn reading(self, what: impl fmt::Display) -> Self {
        Self::new(format!("cannot read {what}: {self}"))
    }

    /// Says that the field at fault lies under `key`.
    pub(crate) fn inside(mut self, key: &str) -> Self {
        self.0.path = [key, if self.0.path.is_empty() { "" } else { "." }, &self.0.path].concat();
        self
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Cause { path, text } = &*self.0;
        let path = path.strip_prefix("request.").unwrap_or(path);
        write!(f, "{path}{}{text}", if path.is_empty() { "" } else { ": " })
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

    /// Sets the field at `path`, creating missing parents. An array takes an index, or `-` to append.
    pub fn set(&mut self, path: &[&str], value: impl Serialize) {
        self.edit(path, Some(serde_json::to_string(&value).map_err(drop)));
    }

    /// Removes the field at `path`, if it is there.
    pub fn remove(&mut self, path: &[&str]) {
        self.edit(path, None);
    }

    fn edit(&mut self, path: &[&str], value: Option<Result<String, ()>>) {
        let path = path.iter().map(|key| (*key).to_owned()).collect();
        self.edits.push(Edit { path, value });
    }
}

#[derive(Debug)]
pub(crate) struct Edit {
    path: Vec<String>,
    /// `None` removes the field.
    value: Option<Result<String, ()>>,
}

impl Edit {
    pub(crate) fn apply<'a>(&'a self, object: &mut Tree<'a>) -> Result<()> {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        let Some(value) = &self.value else {
            // The API server stores no empty map of labels or annotations.
            if let (Some(_), ["metadata", map, _]) = (object.remove(&path), &*path)
                && object.fields(&["metadata", map]).is_some_and(|fields| fields.is_empty())
            {
                object.remove(&["metadata", map]);
            }
            return Ok(());
        };
        let written = value.as_ref().ok().and_then(|value| object.set(&path, Tree::Text(value)));
        written.ok_or_else(|| Failure::new(format!("cannot set {}", path.join("."))))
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
}

impl Reply {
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
