//! The labels and annotations in which the policies keep their own records.

use plimsoll_kit::BOOKKEEPING_PREFIX as PREFIX;
use serde_json::Value;

const MAPS: [&str; 2] = ["labels", "annotations"];

/// The JSON pointer of `key` below `pointer`.
pub(crate) fn child(pointer: &str, key: &str) -> String {
    format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// `object` without them, nor an empty map of either, but for the pointers to `keep`.
pub(crate) fn without(object: &Value, keep: impl Fn(&str) -> bool) -> Value {
    let mut object = object.clone();
    let Some(Value::Object(metadata)) = object.get_mut("metadata") else { return object };
    for field in MAPS {
        let Some(Value::Object(map)) = metadata.get_mut(field) else { continue };
        let pointer = child("/metadata", field);
        map.retain(|key, _| !key.starts_with(PREFIX) || keep(&child(&pointer, key)));
        if map.is_empty() && !keep(&pointer) {
            metadata.remove(field);
        }
    }
    object
}

/// Whether two objects differ in anything else.
pub(crate) fn differ_beyond(one: &Value, other: &Value) -> bool {
    let (ours, theirs) = (&one["metadata"], &other["metadata"]);
    differ_in(one, other, |key| key != "metadata")
        || differ_in(ours, theirs, |key| !MAPS.contains(&key))
        || MAPS.iter().any(|map| differ_in(&ours[map], &theirs[map], |key| !key.starts_with(PREFIX)))
}

/// Compares the entries of two maps whose keys `count`. An absent map has none.
fn differ_in(one: &Value, other: &Value, counts: impl Fn(&str) -> bool) -> bool {
    let maps = [one, other];
    if maps.iter().any(|map| !map.is_object() && !map.is_null()) {
        return one != other;
    }
    let [ours, theirs] = maps.map(|map| map.as_object().into_iter().flatten().filter(|(key, _)| counts(key)));
    ours.ne(theirs)
}
