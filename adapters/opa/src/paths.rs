//! Changing a value at a path, in a way that cannot fail.

use serde_json::{Map, Value};

/// Sets the value at `path`, creating missing parents and replacing what is in their way.
pub fn add(root: &mut Value, path: &[&str], value: Value) {
    *path.iter().fold(root, |parent, key| child_or_new(parent, key)) = value;
}

/// Removes the value at `path`, if there is one.
pub fn remove(root: &mut Value, path: &[&str]) {
    let Some((last, parents)) = path.split_last() else { return *root = Map::new().into() };
    let parent = parents.iter().try_fold(root, |parent, key| match index_in(parent, key) {
        Some(index) => parent.get_mut(index),
        None => parent.get_mut(key),
    });
    let Some(parent) = parent else { return };
    match (index_in(parent, last), parent) {
        (Some(index), Value::Array(items)) if index < items.len() => drop(items.remove(index)),
        (_, Value::Object(fields)) => drop(fields.remove(*last)),
        _ => {}
    }
}

/// The position that `key` names in an array; `-` is the one after the last.
fn index_in(parent: &Value, key: &str) -> Option<usize> {
    let end = parent.as_array()?.len();
    if key == "-" { Some(end) } else { key.parse().ok().filter(|index| *index <= end) }
}

fn child_or_new<'a>(parent: &'a mut Value, key: &str) -> &'a mut Value {
    match (index_in(parent, key), parent) {
        (Some(index), Value::Array(items)) => {
            items.resize(items.len().max(index + 1), Value::Null);
            &mut items[index]
        }
        (_, parent) => {
            if !parent.is_object() {
                *parent = Map::new().into();
            }
            &mut parent[key]
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn adding_makes_its_own_way() {
        let mut root = json!({ "list": [1], "number": 1 });
        add(&mut root, &["a", "b"], json!(true));
        add(&mut root, &["number", "c"], json!(2));
        add(&mut root, &["list", "0"], json!(3));
        add(&mut root, &["list", "-", "d"], json!(4));
        assert_eq!(root, json!({ "a": { "b": true }, "list": [3, { "d": 4 }], "number": { "c": 2 } }));
        add(&mut root, &[], json!({ "new": 1 }));
        assert_eq!(root, json!({ "new": 1 }));
    }

    #[test]
    fn removing_ignores_what_is_not_there() {
        let mut root = json!({ "list": [{ "a": 1 }, 2], "b": 1 });
        for path in ["x/y", "list/2", "list/0/a", "list/1", "b"] {
            remove(&mut root, &path.split('/').collect::<Vec<_>>());
        }
        assert_eq!(root, json!({ "list": [{}] }));
        remove(&mut root, &[]);
        assert_eq!(root, json!({}));
    }
}
