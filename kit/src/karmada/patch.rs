//! JSON patches as Karmada applies them. Unlike RFC 6902, its library counts a negative index from the end.

use serde::Deserialize;
use serde_json::Value;

use crate::{Failure, Result};

/// What an overrider does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Operator {
    Add,
    Remove,
    Replace,
}

/// A `plaintext` overrider.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(super) struct Patch {
    pub(super) path: String,
    operator: Operator,
    #[serde(default)]
    value: Value,
}

impl Patch {
    pub(super) fn apply(&self, document: &mut Value) -> Result<()> {
        self.edit(document).ok_or_else(|| no_such_path(&self.path))
    }

    fn edit(&self, document: &mut Value) -> Option<()> {
        if self.path.is_empty() && self.operator != Operator::Remove && self.value.is_object() {
            *document = self.value.clone();
            return Some(());
        }
        let (parent, last) = self.path.rsplit_once('/')?;
        match (find(document, parent)?, self.operator) {
            (Value::Object(fields), Operator::Add) => drop(fields.insert(unescape(last), self.value.clone())),
            (Value::Object(fields), Operator::Remove) => drop(fields.remove(&unescape(last))?),
            (Value::Array(items), Operator::Add) if last == "-" => items.push(self.value.clone()),
            (Value::Array(items), Operator::Add) => items.insert(position(last, items.len() + 1)?, self.value.clone()),
            (Value::Array(items), Operator::Remove) => drop(items.remove(position(last, items.len())?)),
            (parent, Operator::Replace) => *child(parent, last)? = self.value.clone(),
            _ => return None,
        }
        Some(())
    }
}

pub(super) fn no_such_path(path: &str) -> Failure {
    Failure::new(format!("the path {path:?} does not exist"))
}

/// The value at `path`. Whatever stands before its first slash is ignored.
pub(super) fn find<'a>(document: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    path.split('/').skip(1).try_fold(document, child)
}

fn child<'a>(parent: &'a mut Value, token: &str) -> Option<&'a mut Value> {
    match parent {
        Value::Object(fields) => fields.get_mut(&unescape(token)),
        Value::Array(items) => position(token, items.len()).map(|position| &mut items[position]),
        _ => None,
    }
}

/// Which of so many `places` an index means.
fn position(token: &str, places: usize) -> Option<usize> {
    let index: isize = token.parse().ok()?;
    let position = if index < 0 { places.checked_add_signed(index)? } else { index.unsigned_abs() };
    (position < places).then_some(position)
}

fn unescape(token: &str) -> String {
    token.replace("~1", "/").replace("~0", "~")
}
