//! A JSON document that is parsed only along the paths that are touched. Every other value keeps
//! its exact text, so unknown fields and numbers of any size survive an edit.

use std::borrow::Cow;

use super::scanner::Scanner;
use crate::Result;

type Members<'a> = Vec<(Cow<'a, str>, Tree<'a>)>;

#[derive(Clone)]
pub(crate) enum Tree<'a> {
    Text(&'a str),
    Object(Members<'a>),
    /// The keys are empty.
    Array(Members<'a>),
}

impl<'a> Tree<'a> {
    /// Parses one level.
    fn open(&mut self) -> &mut Self {
        if let Self::Text(text) = *self
            && let Ok(opened) = Self::parse_level(text)
        {
            *self = opened;
        }
        self
    }

    fn parse_level(text: &'a str) -> Result<Self> {
        let (mut scanner, mut members) = (Scanner::new(text), Vec::new());
        let is_object = scanner.peek() == b'{';
        scanner.enter(if is_object { b'{' } else { b'[' })?;
        while scanner.has_more() {
            let key = if is_object { scanner.string()? } else { Cow::default() };
            members.push((key, Self::Text(scanner.value()?)));
        }
        Ok(if is_object { Self::Object(members) } else { Self::Array(members) })
    }

    /// With `create`, a missing member is added, as null.
    fn child(&mut self, key: &str, create: bool) -> Option<&mut Self> {
        if create && matches!(self, Self::Text("null")) {
            *self = if key == "-" { Self::Array(Vec::new()) } else { Self::Object(Vec::new()) };
        }
        let (position, members) = match self.open() {
            Self::Object(fields) => (fields.iter().position(|field| field.0 == key), fields),
            Self::Array(items) => (if key == "-" { None } else { Some(key.parse().ok()?) }, items),
            Self::Text(_) => return None,
        };
        match position {
            Some(position) => members.get_mut(position).map(|member| &mut member.1),
            None => create.then(|| &mut members.push_mut((key.to_owned().into(), Self::Text("null"))).1),
        }
    }

    /// The fields of the object at `path`.
    pub(crate) fn fields(&mut self, path: &[&str]) -> Option<&mut Members<'a>> {
        match path.iter().try_fold(self, |node, key| node.child(key, false))?.open() {
            Self::Object(fields) => Some(fields),
            _ => None,
        }
    }

    /// Removes and returns the field at `path`.
    pub(crate) fn remove(&mut self, path: &[&str]) -> Option<Self> {
        let (key, parent) = path.split_last()?;
        let fields = self.fields(parent)?;
        Some(fields.remove(fields.iter().position(|field| field.0 == *key)?).1)
    }

    /// Sets the value at `path`, creating missing parents; `-` appends to an array.
    /// `None` if a value of another type is in the way.
    pub(crate) fn set(&mut self, path: &[&str], value: Self) -> Option<()> {
        *path.iter().try_fold(self, |node, key| node.child(key, true))? = value;
        Some(())
    }

    /// Appends the JSON text to `out`.
    fn write(&self, out: &mut String) {
        let (members, is_object) = match self {
            Self::Text(text) => return out.push_str(text),
            Self::Object(fields) => (fields, true),
            Self::Array(items) => (items, false),
        };
        out.push(if is_object { '{' } else { '[' });
        for (index, (key, value)) in members.iter().enumerate() {
            out.push_str(if index == 0 { "" } else { "," });
            if is_object {
                out.push_str(&serde_json::to_string(&**key).unwrap_or_default());
                out.push(':');
            }
            value.write(out);
        }
        out.push(if is_object { '}' } else { ']' });
    }

    /// The JSON text. Hosts write equal values alike, so it also serves to compare documents.
    pub(crate) fn text(&self) -> String {
        let mut text = String::new();
        self.write(&mut text);
        text
    }
}
