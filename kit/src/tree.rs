//! A JSON document that is parsed only along the paths that are touched. Every other value keeps
//! its exact text, so unknown fields and numbers of any size survive an edit.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;

/// Bounds recursion. No field that a policy reads lies deeper.
const MAX_DEPTH: usize = 24;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Tree<'a> {
    Text(&'a RawValue),
    Object(BTreeMap<String, Tree<'a>>),
    Array(Vec<Tree<'a>>),
}

impl<'de> serde::Deserialize<'de> for Tree<'de> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(deserializer).map(Self::Text)
    }
}

impl<'a> Tree<'a> {
    /// `text` without the fields that are null, or `None` if it is not JSON.
    pub(crate) fn without_nulls(text: &str) -> Option<String> {
        let mut tree: Tree = serde_json::from_str(text).ok()?;
        tree.drop_nulls(MAX_DEPTH);
        serde_json::to_string(&tree).ok()
    }

    fn drop_nulls(&mut self, depth: usize) {
        if depth == 0 || matches!(self, Self::Text(raw) if !raw.get().contains("null")) {
            return;
        }
        match self.open() {
            Self::Object(fields) => {
                fields.retain(|_, value| !value.is_null());
                fields.values_mut().for_each(|value| value.drop_nulls(depth - 1));
            }
            Self::Array(items) => items.iter_mut().for_each(|item| item.drop_nulls(depth - 1)),
            Self::Text(_) => {}
        }
    }

    fn is_null(&self) -> bool {
        matches!(self, Self::Text(raw) if raw.get() == "null")
    }

    /// Parses one level.
    fn open(&mut self) -> &mut Self {
        if let Self::Text(raw) = *self {
            let opened = match raw.get().as_bytes().first() {
                Some(b'{') => serde_json::from_str(raw.get()).map(Self::Object).ok(),
                Some(b'[') => serde_json::from_str(raw.get()).map(Self::Array).ok(),
                _ => None,
            };
            *self = opened.unwrap_or(Self::Text(raw));
        }
        self
    }

    fn child(&mut self, key: &str) -> Option<&mut Self> {
        match self.open() {
            Self::Object(fields) => fields.get_mut(key),
            Self::Array(items) => items.get_mut(key.parse::<usize>().ok()?),
            Self::Text(_) => None,
        }
    }

    /// The fields of the object at `path`.
    pub(crate) fn fields(&mut self, path: &[&str]) -> Option<&mut BTreeMap<String, Self>> {
        match path.iter().try_fold(self, |node, key| node.child(key))?.open() {
            Self::Object(fields) => Some(fields),
            _ => None,
        }
    }

    /// Removes and returns the field at `path`.
    pub(crate) fn remove(&mut self, path: &[&str]) -> Option<Self> {
        let (key, parent) = path.split_last()?;
        self.fields(parent)?.remove(*key)
    }

    /// Sets the value at `path`, creating missing parents; `-` appends to an array.
    /// `None` if a value of another type is in the way.
    pub(crate) fn set(&mut self, path: &[&str], value: Self) -> Option<()> {
        *path.iter().try_fold(self, |node, key| node.child_or_new(key))? = value;
        Some(())
    }

    fn child_or_new(&mut self, key: &str) -> Option<&mut Self> {
        let null = Self::Text(RawValue::NULL);
        if self.is_null() {
            *self = if key == "-" { Self::Array(Vec::new()) } else { Self::Object(BTreeMap::new()) };
        }
        match self.open() {
            Self::Object(fields) => Some(fields.entry(key.to_owned()).or_insert(null)),
            Self::Array(items) => match key {
                "-" => Some(items.push_mut(null)),
                index => items.get_mut(index.parse::<usize>().ok()?),
            },
            Self::Text(_) => None,
        }
    }

    /// Whether both hold the same values. Hosts write equal values alike, so unopened parts are
    /// compared as text.
    pub(crate) fn equals(&mut self, other: &mut Self) -> bool {
        if let (Self::Text(left), Self::Text(right)) = (&*self, &*other) {
            return left.get() == right.get();
        }
        match (self.open(), other.open()) {
            (Self::Object(left), Self::Object(right)) => {
                left.keys().eq(right.keys()) && left.values_mut().zip(right.values_mut()).all(|(l, r)| l.equals(r))
            }
            (Self::Array(left), Self::Array(right)) => {
                left.len() == right.len() && left.iter_mut().zip(right).all(|(l, r)| l.equals(r))
            }
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(text: &str) -> Tree<'_> {
        serde_json::from_str(text).unwrap()
    }

    #[test]
    fn untouched_values_keep_their_text() {
        let mut document = tree(r#"{"a":{"big":123456789012345678901234567890,"x":1.10},"b":1e400}"#);
        document.set(&["a", "n"], tree("2")).unwrap();
        assert_eq!(
            serde_json::to_string(&document).unwrap(),
            r#"{"a":{"big":123456789012345678901234567890,"n":2,"x":1.10},"b":1e400}"#
        );
    }

    #[test]
    fn set_creates_parents_and_appends() {
        let mut document = tree(r#"{"list":[{"env":null}]}"#);
        document.set(&["list", "0", "env", "-"], tree("1")).unwrap();
        document.set(&["map", "a/b"], tree("true")).unwrap();
        assert_eq!(serde_json::to_string(&document).unwrap(), r#"{"list":[{"env":[1]}],"map":{"a/b":true}}"#);
    }

    #[test]
    fn set_refuses_to_replace_a_parent_of_another_type() {
        assert!(tree(r#"{"a":3}"#).set(&["a", "b"], tree("1")).is_none());
        assert!(tree(r#"{"a":[]}"#).set(&["a", "0"], tree("1")).is_none());
    }

    #[test]
    fn nulls_go_at_every_level() {
        let cleaned = Tree::without_nulls(r#"{"a":null,"b":[{"c":null,"d":"null"}]}"#);
        assert_eq!(cleaned.as_deref(), Some(r#"{"b":[{"d":"null"}]}"#));
    }
}
