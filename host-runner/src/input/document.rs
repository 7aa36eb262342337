//! A document, and its place in its file.

use std::fmt;

use anyhow::Result;
use serde_json::Value;

/// One JSON value or YAML document.
pub struct Document<'a> {
    /// Its content.
    pub value: Value,
    /// Where it came from.
    pub source: Source<'a>,
}

/// The text of a document, and its place in its file.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub(super) text: &'a str,
    pub(super) first_line: usize,
}

impl Source<'_> {
    /// The first line with content.
    pub fn line(&self) -> usize {
        self.first_line + self.text.lines().position(is_content).unwrap_or(0)
    }

    /// The template that Helm says it came from.
    pub fn helm_template(&self) -> Option<&str> {
        self.text.lines().take_while(|line| !is_content(line)).find_map(|line| line.strip_prefix("# Source: "))
    }

    /// Places `error` on the first line that holds all of `words`, or else at the document's start.
    pub fn blame(&self, words: &[&str], error: impl Into<anyhow::Error>) -> anyhow::Error {
        let holds_all = |line: &str| is_content(line) && words.iter().all(|word| line.contains(word));
        let line = self.text.lines().position(holds_all).map_or_else(|| self.line(), |offset| self.first_line + offset);
        at_line(line, error)
    }
}

/// An error whose line is known, on its way up to where the file's name is.
#[derive(Debug)]
pub(super) struct AtLine(pub usize, pub anyhow::Error);

impl fmt::Display for AtLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {:#}", self.0, self.1)
    }
}

impl std::error::Error for AtLine {}

pub(super) fn at_line(line: usize, error: impl Into<anyhow::Error>) -> anyhow::Error {
    AtLine(line, error.into()).into()
}

/// How a file is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// A key that a YAML map has twice is an error.
    Strict,
    /// It takes its last value, and the items of a List may come as documents of their own.
    Kubectl,
}

/// Takes each document of a file.
pub type Visit<'a> = dyn FnMut(Document) -> Result<()> + 'a;

/// What follows the `---` or `...` that starts `line`.
pub(super) fn after_marker(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("---").or(line.strip_prefix("..."))?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest)
}

/// Whether the line holds more than a comment, a directive or a document marker.
pub(super) fn is_content(line: &str) -> bool {
    let text = after_marker(line).unwrap_or(line).trim_start();
    !text.is_empty() && !text.starts_with('#') && !line.starts_with('%')
}
