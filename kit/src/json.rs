//! Reading no more of a JSON text than is asked for.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::tree::Tree;
use crate::{Failure, Result};

/// Reads `text` as Kubernetes would, for which a null field is an absent one.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    // The API server drops most nulls, so only a text that fails pays for removing them.
    serde_json::from_str(text).or_else(|error| match Tree::without_nulls(text) {
        Some(text) => serde_json::from_str(&text).map_err(|error| name_the_field(&text, &error)),
        None => Err(name_the_field(text, &error)),
    })
}

/// Swaps the error's position, which means nothing to a user, for the last key before it.
fn name_the_field(text: &str, error: &serde_json::Error) -> Failure {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0);
    let field = text
        .get(..error.column())
        .and_then(|before| before.rsplit_once("\":"))
        .and_then(|(before, _)| before.rsplit_once('"'));
    match field {
        Some((_, field)) if !cause.starts_with("unknown field") => Failure::new(format!("{field}: {cause}")),
        _ => Failure::new(cause),
    }
}

/// The value at `path`. Nothing after it is read.
pub(crate) fn find<'a>(text: &'a str, path: &[&str]) -> Option<&'a RawValue> {
    let mut found = None;
    let search = Search { path, found: &mut found };
    // The search stops the parser with an error, so the result says nothing.
    let _ = search.deserialize(&mut serde_json::Deserializer::from_str(text));
    found
}

struct Search<'s, 'de> {
    path: &'s [&'s str],
    found: &'s mut Option<&'de RawValue>,
}

impl<'de> DeserializeSeed<'de> for Search<'_, 'de> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.path.is_empty() {
            *self.found = Some(Deserialize::deserialize(deserializer)?);
            return Err(D::Error::custom("found"));
        }
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Search<'_, 'de> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(Key(key)) = map.next_key()? {
            if key == self.path[0] {
                return map.next_value_seed(Search { path: &self.path[1..], ..self });
            }
            map.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

#[derive(Deserialize)]
struct Key<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);

/// A field that is kept as text until a rule needs it, so that neither its cost nor its faults
/// touch a verdict that does not.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Lazy<T> {
    raw: Option<Box<RawValue>>,
    #[serde(skip)]
    shape: PhantomData<T>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { raw: None, shape: PhantomData }
    }
}

impl<T> Lazy<T> {
    /// The field's JSON text, unless it is absent or null.
    pub fn text(&self) -> Option<&str> {
        self.raw.as_deref().map(RawValue::get)
    }

    /// Reads the part at `path`, which spares a struct, and its code, for each level on the way.
    pub fn at<Part: DeserializeOwned + Default>(&self, path: &[&str]) -> Result<Part> {
        match self.text().and_then(|text| find(text, path)).map(RawValue::get) {
            None | Some("null") => Ok(Part::default()),
            Some(part) => read(part),
        }
    }
}

impl<T: DeserializeOwned + Default> Lazy<T> {
    /// Reads the field. An absent one is the default.
    pub fn read(&self) -> Result<T> {
        self.read_as()
    }

    /// Reads the field in another shape than its usual one.
    pub fn read_as<Shape: DeserializeOwned + Default>(&self) -> Result<Shape> {
        self.text().map_or_else(|| Ok(Shape::default()), read)
    }
}
