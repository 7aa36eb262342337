//! Reading JSON as Kubernetes does, for which a null field is an absent one and 3.0 is 3.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{self, DeserializeOwned, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Failure, Result};

/// Reads `text`. A failure names the field at fault, but never its value, which may be a Secret's.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T> {
    // What an API server sends seldom needs normalising, so most texts never become a tree.
    serde_json::from_str(text).or_else(|_| read_value(serde_json::from_str(text)?))
}

/// Reads a part of an object that is parsed already.
pub fn read_value<T: DeserializeOwned>(mut value: Value) -> Result<T> {
    normalise(&mut value);
    // Through text, as each type's reader would otherwise be compiled a second time, for trees.
    let text = value.to_string();
    serde_json::from_str(&text).map_err(|error| Fault::new(&text, &error).into())
}

/// Reads settings. A blank value stands for the default, but does not excuse an unknown key.
pub(crate) fn read_settings<T: DeserializeOwned>(text: &str) -> Result<T> {
    let mut settings: Value = serde_json::from_str(text)?;
    loop {
        let text = settings.to_string();
        let fault = match serde_json::from_str(&text) {
            Ok(settings) => return Ok(settings),
            Err(error) => Fault::new(&text, &error),
        };
        if fault.cause.starts_with("unknown field") {
            return Err(fault.into());
        }
        if !remove_blank(&mut settings, &fault.path) {
            return read_value(settings);
        }
    }
}

fn remove_blank(value: &mut Value, path: &[String]) -> bool {
    match (value, path) {
        (Value::Object(fields), [key]) => fields.get(key) == Some(&Value::Null) && fields.remove(key).is_some(),
        (Value::Object(fields), [key, rest @ ..]) => fields.get_mut(key).is_some_and(|field| remove_blank(field, rest)),
        _ => false,
    }
}

fn normalise(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(normalise);
        }
        Value::Array(items) => items.iter_mut().for_each(normalise),
        Value::Number(number) if number.is_f64() => {
            if let Some(Ok(whole)) = number.to_string().strip_suffix(".0").map(str::parse::<i64>) {
                *number = whole.into();
            }
        }
        _ => {}
    }
}

/// Where and why a text could not be read.
struct Fault {
    /// Keys, and indexes as in `[0]`.
    path: Vec<String>,
    cause: String,
}

impl Fault {
    /// `text` is on one line, and `error` comes from reading it.
    fn new(text: &str, error: &serde_json::Error) -> Self {
        let message = error.to_string();
        let mut cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause).to_owned();
        if cause.starts_with("invalid ")
            && let Some((_, wanted)) = cause.rsplit_once(", expected ")
        {
            cause = format!("expected {}", in_plain_words(wanted));
        }
        let mut read = &text[..text.floor_char_boundary(error.column())];
        if !cause.starts_with("missing field") && !message.starts_with("invalid type") {
            // A value that was read and then refused is reported after the delimiter that follows it.
            read = read.strip_suffix(['}', ']', ',']).unwrap_or(read);
        }
        Self { path: path_at_end(read), cause }
    }
}

/// The path of the value that ends where `read` does, or starts right after it.
fn path_at_end(read: &str) -> Vec<String> {
    // A text that breaks off inside that value fails there, whatever it is read as.
    let mut broken = read.to_owned();
    if !read.ends_with([':', ',', '[', ']', '}']) {
        broken.pop();
    }
    broken.push('.');
    let tree = serde_path_to_error::deserialize::<_, Value>(&mut serde_json::Deserializer::from_str(&broken));
    let steps = tree.err().map(|error| error.path().iter().map(ToString::to_string).collect::<Vec<_>>());
    steps.into_iter().flatten().filter(|step| step != "?").collect()
}

impl From<Fault> for Failure {
    fn from(Fault { path, cause }: Fault) -> Self {
        match path.join(".").replace(".[", "[").trim_start_matches("request.") {
            "" => Self::new(cause),
            path => Self::new(format!("{path}: {cause}")),
        }
    }
}

fn in_plain_words(rust_type: &str) -> &str {
    match rust_type {
        "u8" | "u16" | "u32" | "u64" | "usize" => "a whole number, 0 or more",
        "i32" | "i64" => "a whole number",
        "f64" => "a number",
        "a boolean" => "true or false",
        "a sequence" => "a list",
        name if name.starts_with("struct ") => "a map",
        words => words,
    }
}

/// A field that is kept as text until a rule needs it, so that neither its cost nor its faults
/// touch a verdict that does not.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Raw(Option<Box<RawValue>>);

impl PartialEq for Raw {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

impl Eq for Raw {}

impl Raw {
    /// The JSON of `value`.
    pub fn of(value: &impl Serialize) -> Result<Self> {
        Ok(Self(Some(serde_json::value::to_raw_value(value)?)))
    }

    /// Whether the field is absent or null.
    pub fn is_absent(&self) -> bool {
        self.0.is_none()
    }

    /// The field's JSON text, unless it is absent or null.
    pub fn text(&self) -> Option<&str> {
        self.0.as_deref().map(RawValue::get)
    }

    /// Reads the field. An absent one is the default.
    pub fn read<T: DeserializeOwned + Default>(&self) -> Result<T> {
        self.text().map_or_else(|| Ok(T::default()), read)
    }

    /// Reads the part at `path`, whatever the shape of the rest. An absent part is the default.
    pub fn at<T: DeserializeOwned + Default>(&self, path: &[&str]) -> Result<T> {
        let Some((key, rest)) = path.split_first() else { return self.read() };
        let fields: BTreeMap<String, Raw> = self.read().unwrap_or_default();
        fields.get(*key).map_or_else(|| Ok(T::default()), |field| field.at(rest))
    }
}

/// A string, or the text of a number or boolean that a manifest left unquoted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Scalar(pub String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text(deserializer).map(Self)
    }
}

/// Reads a field as a [`Scalar`].
pub(crate) fn text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    deserializer.deserialize_any(ScalarVisitor)
}

struct ScalarVisitor;

impl Visitor<'_> for ScalarVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<String, E> {
        Ok(flag.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<String, E> {
        Ok(Value::from(number).to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default, deny_unknown_fields)]
    struct Node {
        count: u32,
        below: Vec<Node>,
    }

    #[test]
    fn null_is_absent_and_a_whole_float_is_a_count() {
        assert_eq!(read(r#"{"count":null,"below":null}"#), Ok(Node::default()));
        assert_eq!(read::<Node>(r#"{"count":3.0}"#).unwrap().count, 3);
    }

    #[test]
    fn a_fault_names_its_path_but_not_its_value() {
        for wrong in [r#""hunter2, expected é""#, "-1", "1.5", "true", "[1]", "{}"] {
            let failure = read::<Node>(&format!(r#"{{"below":[{{}},{{"count":{wrong}}}]}}"#)).unwrap_err();
            assert_eq!(failure.to_string(), "below[1].count: expected a whole number, 0 or more");
        }
        assert_eq!(read::<Node>(r#"{"below":[7]}"#).unwrap_err().to_string(), "below[0]: expected a map");
    }

    #[test]
    fn a_refused_item_is_named_wherever_it_stands_in_its_list() {
        #[derive(Debug, Deserialize)]
        #[serde(try_from = "u8")]
        struct Even;
        impl TryFrom<u8> for Even {
            type Error = &'static str;
            fn try_from(number: u8) -> Result<Self, Self::Error> {
                number.is_multiple_of(2).then_some(Self).ok_or("odd")
            }
        }
        for (list, index) in [("[1]", 0), ("[1,2]", 0), ("[2,1]", 1)] {
            let failure = read::<BTreeMap<String, Vec<Even>>>(&format!(r#"{{"a":{list}}}"#)).unwrap_err();
            assert_eq!(failure.to_string(), format!("a[{index}]: odd"));
        }
    }

    #[test]
    fn a_blank_setting_is_its_default_unless_its_key_is_unknown() {
        assert_eq!(read_settings(r#"{"count":null,"below":null}"#), Ok(Node::default()));
        let failure = read_settings::<Node>(r#"{"count":null,"typo":null}"#).unwrap_err();
        assert!(failure.to_string().contains("unknown field `typo`"), "{failure}");
    }
}
