//! One YAML document as JSON. kubectl's parser is a port of libyaml, and takes more than the YAML standard does.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Error, Result, anyhow};
use libyaml_safer::{EventData, Parser, ScalarStyle};
use serde_json::{Map, Value};

use super::scalar;
use crate::input::document::{Dialect, Source, at_line};
use crate::input::lines::{MAX_DEPTH, too_deep};

const MAX_ALIASED_VALUES: usize = 1_000_000;
const MAX_ALIASED_BYTES: usize = 64 << 20;
/// An object or a request has each once, so a second one starts another document.
const OPENING_KEYS: [&str; 4] = ["apiVersion", "kind", "operation", "request"];

/// A document's anchors, and how much its aliases have expanded to.
#[derive(Default)]
pub struct Anchors {
    values: HashMap<String, Value>,
    copied_values: usize,
    copied_bytes: usize,
}

impl Anchors {
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }
}

/// `source` must end in a line break.
pub fn parse(source: Source, dialect: Dialect, anchors: &mut Anchors) -> Result<Value> {
    let mut parser = Parser::new();
    parser.set_input(source.text.as_bytes());
    let mut builder = Builder { parser, source, line: source.first_line, dialect, anchors };
    // The parser panics on a tag that a comma follows.
    let parsed = catch_unwind(AssertUnwindSafe(|| builder.document()));
    parsed.unwrap_or_else(|_| Err(builder.here(anyhow!("invalid YAML"))))
}

struct Builder<'a> {
    parser: Parser<&'a [u8]>,
    source: Source<'a>,
    /// That of the last event.
    line: usize,
    dialect: Dialect,
    anchors: &'a mut Anchors,
}

impl Builder<'_> {
    fn document(&mut self) -> Result<Value> {
        let mut value = Value::Null;
        loop {
            match self.next()? {
                EventData::StreamEnd => return Ok(value),
                EventData::StreamStart { .. } | EventData::DocumentStart { .. } | EventData::DocumentEnd { .. } => {}
                event => value = self.value(event, 0)?,
            }
        }
    }

    fn next(&mut self) -> Result<EventData> {
        let event = self.parser.parse().map_err(|error| {
            // Without a place, the fault is a character that the reader refuses.
            let is_control = |c: char| c.is_control() && !matches!(c, '\t' | '\r');
            let of_control = || self.source.text.lines().position(|line| line.contains(is_control)).unwrap_or(0);
            let offset = error.problem_mark().map_or_else(of_control, |mark| mark.line as usize);
            let offset = offset.min(self.source.text.lines().count().saturating_sub(1));
            let line = self.source.first_line + offset;
            at_line(line, anyhow!("invalid YAML: {}{}", error.problem(), self.hint(line)))
        })?;
        self.line = self.source.first_line + event.start_mark.line as usize;
        Ok(event.data)
    }

    /// The likely cause of a fault on `line`, where the parser's words do not name it.
    fn hint(&self, line: usize) -> &str {
        let text = self.source.text;
        let line = text.lines().nth(line - self.source.first_line).unwrap_or_default();
        if line.trim_start_matches(' ').starts_with('\t') {
            "; indent with spaces, not tabs"
        } else if line.starts_with("```") {
            "; remove the Markdown fence"
        } else if text.contains(":\u{a0}") {
            "; a colon in this document is followed by a no-break space"
        } else if text.contains("{{") {
            "; if this is a template, check what it renders to"
        } else {
            ""
        }
    }

    fn here(&self, error: Error) -> Error {
        at_line(self.line, error)
    }

    fn value(&mut self, event: EventData, depth: usize) -> Result<Value> {
        let (anchor, value) = match event {
            EventData::Alias { anchor } => return self.alias(&anchor, depth),
            EventData::Scalar { anchor, tag, value, style, .. } => {
                let is_resolved = match tag.as_deref().map(|tag| tag.trim_start_matches("tag:yaml.org,2002:")) {
                    Some(tag) => matches!(tag, "null" | "bool" | "int" | "float"),
                    None => style == ScalarStyle::Plain,
                };
                (anchor, if is_resolved { scalar::resolve(value) } else { Value::String(value) })
            }
            _ if depth >= MAX_DEPTH => return Err(self.here(too_deep())),
            EventData::SequenceStart { anchor, .. } => (anchor, self.sequence(depth + 1)?),
            EventData::MappingStart { anchor, .. } => (anchor, self.mapping(depth + 1)?),
            _ => return Err(self.here(anyhow!("invalid YAML: expected a value"))),
        };
        if let Some(anchor) = anchor {
            self.anchors.values.insert(anchor, value.clone());
        }
        Ok(value)
    }

    fn sequence(&mut self, depth: usize) -> Result<Value> {
        let mut items = Vec::new();
        loop {
            match self.next()? {
                EventData::SequenceEnd => return Ok(Value::Array(items)),
                event => items.push(self.value(event, depth)?),
            }
        }
    }

    fn mapping(&mut self, depth: usize) -> Result<Value> {
        let (mut fields, mut merged) = (Map::new(), Vec::new());
        loop {
            let key = match self.next()? {
                EventData::MappingEnd => break,
                EventData::Scalar { value, style: ScalarStyle::Plain, .. } if value == "<<" => {
                    let event = self.next()?;
                    match self.value(event, depth)? {
                        Value::Array(maps) => merged.extend(maps),
                        map => merged.push(map),
                    }
                    continue;
                }
                EventData::Scalar { value, anchor: None, .. } => value,
                event => self.key(event, depth)?,
            };
            if fields.contains_key(&key) {
                self.check_repeated(&key, depth)?;
            }
            let event = self.next()?;
            fields.insert(key, self.value(event, depth)?);
        }
        for map in merged {
            let Value::Object(map) = map else { return Err(self.here(anyhow!("invalid YAML: << takes maps"))) };
            map.into_iter().for_each(|(key, value)| _ = fields.entry(key).or_insert(value));
        }
        Ok(Value::Object(fields))
    }

    fn key(&mut self, event: EventData, depth: usize) -> Result<String> {
        match self.value(event, depth)? {
            Value::String(key) => Ok(key),
            Value::Array(_) | Value::Object(_) => {
                Err(self.here(anyhow!("invalid YAML: a key must be text{}", self.hint(self.line))))
            }
            scalar => Ok(scalar.to_string()),
        }
    }

    fn check_repeated(&self, key: &str, depth: usize) -> Result<()> {
        // Keeping the last of two joined documents would pass over the first in silence.
        if depth == 1 && OPENING_KEYS.contains(&key) {
            Err(self.here(anyhow!("a second {key} in one document; is a --- line missing above?")))
        } else if self.dialect == Dialect::Strict {
            Err(self.here(anyhow!("the key {key} is given twice; remove one")))
        } else {
            Ok(())
        }
    }

    fn alias(&mut self, name: &str, depth: usize) -> Result<Value> {
        let Anchors { values, copied_values, copied_bytes } = &mut *self.anchors;
        // The name is not quoted: it may be a password that starts with a star.
        let Some(value) = values.get(name) else {
            return Err(self.here(anyhow!("invalid YAML: an alias names no anchor; quote a value that starts with *")));
        };
        let height = measure(value, copied_values, copied_bytes);
        if *copied_values > MAX_ALIASED_VALUES || *copied_bytes > MAX_ALIASED_BYTES {
            return Err(self.here(anyhow!("YAML aliases may expand to at most {MAX_ALIASED_VALUES} values and 64 MiB")));
        }
        if depth + height > MAX_DEPTH { Err(self.here(too_deep())) } else { Ok(value.clone()) }
    }
}

/// Adds the size of `value` to the counts, and returns how deeply it nests.
fn measure(value: &Value, values: &mut usize, bytes: &mut usize) -> usize {
    *values += 1;
    let children: Vec<_> = match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => {
            *bytes += fields.keys().map(String::len).sum::<usize>();
            fields.values().collect()
        }
        scalar => {
            *bytes += scalar.as_str().map_or(0, str::len);
            return 0;
        }
    };
    1 + children.into_iter().map(|child| measure(child, values, bytes)).max().unwrap_or(0)
}
