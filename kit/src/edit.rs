//! Changes to single fields of an object. Every other field survives, known or not.

use serde_json::{Value, json};

use crate::{Failure, Result};

#[derive(Debug)]
pub(crate) struct Edit {
    pub(crate) path: Vec<String>,
    /// `None` removes the field.
    pub(crate) value: Option<Value>,
    /// Whether it is made even on an object annotated `plimsoll/skip`.
    pub(crate) is_required: bool,
}

/// What the keys of the labels and annotations start with in which the policies keep their records.
pub const BOOKKEEPING_PREFIX: &str = "plimsoll/";

impl Edit {
    pub(crate) fn is_bookkeeping(&self) -> bool {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        matches!(*path, ["metadata", "labels" | "annotations", key] if key.starts_with(BOOKKEEPING_PREFIX))
    }

    pub(crate) fn apply(self, object: &mut Value) -> Result<()> {
        let path: Vec<&str> = self.path.iter().map(String::as_str).collect();
        match self.value {
            Some(value) => {
                let field = path.iter().try_fold(object, |parent, key| child_or_new(parent, key));
                *field.ok_or_else(|| Failure::new(format!("cannot set {}", path.join("."))))? = value;
            }
            None => remove(object, &path),
        }
        Ok(())
    }
}

/// `None` if a value of another type is in the way.
fn child_or_new<'a>(parent: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    if parent.is_null() {
        *parent = if key == "-" { json!([]) } else { json!({}) };
    }
    match parent {
        Value::Object(fields) => Some(fields.entry(key).or_insert(Value::Null)),
        Value::Array(items) => match key {
            "-" => Some(items.push_mut(Value::Null)),
            index => items.get_mut(index.parse::<usize>().ok()?),
        },
        _ => None,
    }
}

fn child<'a>(parent: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    match parent {
        Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?),
        _ => parent.get_mut(key),
    }
}

pub(crate) fn remove(object: &mut Value, path: &[&str]) {
    let Some((key, parent)) = path.split_last() else { return };
    let Some(Value::Object(fields)) = parent.iter().try_fold(&mut *object, |parent, key| child(parent, key)) else {
        return;
    };
    // The API server stores no empty map of labels or annotations.
    if fields.remove(*key).is_some() && fields.is_empty() && matches!(parent, ["metadata", _]) {
        remove(object, parent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(object: &mut Value, path: &str) -> Result<()> {
        Edit { path: path.split('.').map(str::to_owned).collect(), value: Some(json!(1)), is_required: false }
            .apply(object)
    }

    #[test]
    fn missing_parents_are_made_and_other_fields_survive() {
        let mut object = json!({ "a": { "big": u64::MAX, "x": 0.1 }, "b": 7, "list": [{ "env": null }] });
        set(&mut object, "a.n.m").unwrap();
        set(&mut object, "list.0.env.-").unwrap();
        assert!(set(&mut object, "b.c").is_err() && set(&mut object, "list.1").is_err());
        assert_eq!(
            object,
            json!({ "a": { "big": u64::MAX, "x": 0.1, "n": { "m": 1 } }, "b": 7, "list": [{ "env": [1] }] })
        );
    }
}
