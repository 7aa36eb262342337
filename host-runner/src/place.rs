//! The origin of a piece of input.

use std::fmt;
use std::sync::Arc;

/// Where an object or a request came from.
#[derive(Clone)]
pub struct Place {
    /// The file, or for Helm's output the template.
    pub file: Arc<str>,
    /// `None` for a template, whose lines are not those of its output.
    pub line: Option<usize>,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}", self.file),
            None => f.write_str(&self.file),
        }
    }
}
