//! Reading no more of a JSON text than a rule asks for.
//!
//! Most of a request is skipped, and hosts send valid JSON. serde_json checks all that it skips and
//! compiles its parser into every struct, which doubles both a module's time and its size; so
//! serde's derives run on the small scanner here.

mod reader;
mod scanner;
mod tree;

use std::fmt;
use std::marker::PhantomData;

pub(crate) use scanner::Scanner;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, Visitor};
use serde_json::value::RawValue;
pub(crate) use tree::Tree;

use crate::Result;

/// Reads `text` as Kubernetes would, for which a null field is an absent one.
pub(crate) fn read<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    T::deserialize(&mut Scanner::new(text))
}

/// The text of the value at `path`, unless it is absent or null. Nothing after it is read.
pub(crate) fn find<'a>(text: &'a str, path: &[&str]) -> Option<&'a str> {
    let mut scanner = Scanner::new(text);
    for wanted in path {
        scanner.enter(b'{').ok()?;
        while scanner.next_field().ok()?? != *wanted {
            scanner.value().ok()?;
        }
    }
    scanner.value().ok()
}

/// A value's JSON text.
pub(crate) struct Text<'a>(pub &'a str);

impl Text<'_> {
    /// The name by which it asks the reader for the text.
    const NAME: &'static str = "$text";
}

impl<'de> Deserialize<'de> for Text<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(Self::NAME, Text(""))
    }
}

impl<'de> Visitor<'de> for Text<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self, E> {
        Ok(Self(text))
    }

    /// How serde_json answers.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(|raw| Self(raw.get()))
    }
}

/// A field that is kept as text until a rule needs it, so that neither its cost nor its faults
/// touch a verdict that does not.
#[derive(Clone, Debug)]
pub struct Lazy<T>(Option<Box<str>>, PhantomData<T>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(None, PhantomData)
    }
}

impl<'de, T> Deserialize<'de> for Lazy<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Option::<Text>::deserialize(deserializer)?.map(|text| text.0.into()), PhantomData))
    }
}

impl<T> Lazy<T> {
    /// The field's JSON text, unless it is absent or null.
    pub fn text(&self) -> Option<&str> {
        self.0.as_deref()
    }

    /// Reads the part at `path`, whatever the shape of the rest. An absent part is the default.
    pub fn at<Part: DeserializeOwned + Default>(&self, path: &[&str]) -> Result<Part> {
        let part = if path.is_empty() { self.text() } else { self.text().and_then(|text| find(text, path)) };
        part.map_or_else(|| Ok(Part::default()), read)
    }
}

impl<T: DeserializeOwned + Default> Lazy<T> {
    /// Reads the field. An absent one is the default.
    pub fn read(&self) -> Result<T> {
        self.at(&[])
    }
}

#[cfg(test)]
mod tests;
