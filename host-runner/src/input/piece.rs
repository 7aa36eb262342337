//! A document that has been cut from its file. Cutting is done in order, but parsing can be done on any core.

use std::io;

use anyhow::Result;
use serde_json::Value;

use super::document::{AtLine, Dialect, Document, Source, Visit};
use super::{json, yaml};

/// Takes each piece of a file.
pub type Take<'a> = dyn FnMut(Piece) -> Result<()> + 'a;

pub struct Piece {
    pub text: String,
    first_line: usize,
    syntax: Syntax,
}

pub enum Syntax {
    Json,
    Yaml(Dialect),
    /// An item of a YAML List, with its dash.
    YamlItem,
    /// One that shares anchors with other items, and so had to be parsed in its turn.
    Parsed(Value),
}

impl Piece {
    pub fn new(source: Source, syntax: Syntax) -> Self {
        Self { text: source.text.to_owned(), first_line: source.first_line, syntax }
    }

    /// Parses it for `visit`, unless it is an empty YAML document. An error, the visitor's too, has its line.
    pub fn visit(&self, visit: &mut Visit) -> Result<()> {
        let source = Source { text: &self.text, first_line: self.first_line };
        let value = match &self.syntax {
            Syntax::Json => json::parse(source)?,
            Syntax::Yaml(dialect) => match yaml::parse(source, *dialect, &mut yaml::Anchors::default())? {
                Value::Null => return Ok(()),
                value => value,
            },
            Syntax::YamlItem => yaml::parse_item(source, &mut yaml::Anchors::default())?,
            Syntax::Parsed(value) => value.clone(),
        };
        // Writing the output can fail too, through no fault of the line.
        visit(Document { value, source }).map_err(|error| {
            if error.is::<AtLine>() || error.is::<io::Error>() { error } else { source.blame(&[], error) }
        })
    }
}
