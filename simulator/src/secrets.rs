//! Keeping the values of Secrets out of what is printed or recorded.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

use crate::{SecretUse, addresses};

const VALUE_FIELDS: [&str; 2] = ["data", "stringData"];
/// The annotations, besides Plimsoll's own, whose values policies read. Any other may repeat a
/// Secret's values, as those of kubectl, Rancher and Karmada's overrides do.
const READ_ANNOTATIONS: [&str; 4] = [
    "clusterresourcebinding.karmada.io/name",
    "resourcebinding.karmada.io/name",
    "resourcebinding.karmada.io/namespace",
    "work.karmada.io/conflict-resolution",
];

/// Hides every value of every Secret in both versions of an object, Secrets inside a Work too,
/// except an edited value under one of `shown_keys`.
pub(crate) fn hide_edit(before: &mut Value, after: &mut Value, shown_keys: &[String]) {
    let (old, new) = (before.clone(), after.clone());
    for (version, marker) in [(before, "(hidden)"), (after, "(hidden, changed)")] {
        for_each_holder(version, &mut |holder| {
            for_each_foreign_annotation(holder, |key, value| {
                let is_unchanged = old["metadata"]["annotations"][key] == new["metadata"]["annotations"][key];
                *value = if is_unchanged { "(hidden)" } else { marker }.into();
            });
            for_each_value(holder, |field, key, value| {
                if old[field][key] == new[field][key] {
                    *value = "(hidden)".into();
                } else if !shown_keys.iter().any(|shown| shown == key) {
                    *value = marker.into();
                }
            });
        });
    }
}

/// Whether `document` is a Secret or has one inside.
pub fn holds_secret(document: &Value) -> bool {
    for_each_holder(&mut document.clone(), &mut |_| {})
}

/// Empties every value of every Secret in `document`, but those that one of `uses` reads. Of
/// those, all but the plain ones are cut down to their addresses.
pub fn strip(document: &mut Value, uses: &[SecretUse]) {
    for_each_holder(document, &mut |holder| {
        for_each_foreign_annotation(holder, |_, value| *value = "".into());
        let readers: Vec<_> = uses.iter().filter(|reader| reader.selects(holder)).collect();
        for_each_value(holder, |field, key, value| {
            let is_read = readers.iter().any(|reader| reader.keys().any(|read| read == key));
            if is_read && readers.iter().any(|reader| reader.plain_keys().any(|plain| plain == key)) {
                return;
            }
            let text = value.as_str().filter(|_| is_read).unwrap_or_default();
            *value = if field == "data" {
                let decoded = BASE64_STANDARD.decode(text).unwrap_or_default();
                BASE64_STANDARD.encode(addresses::mask(&String::from_utf8_lossy(&decoded))).into()
            } else {
                addresses::mask(text).into()
            };
        });
    });
}

/// A reference to a Secret has its kind too, but none of its fields.
fn is_secret(value: &Value) -> bool {
    value["kind"] == "Secret" && VALUE_FIELDS.iter().chain(&["metadata"]).any(|field| value.get(field).is_some())
}

/// Visits each Secret and all that encloses one, and says whether there was any.
fn for_each_holder(value: &mut Value, visit: &mut impl FnMut(&mut Value)) -> bool {
    let mut holds = is_secret(value);
    match value {
        _ if holds => {}
        Value::Object(fields) => fields.values_mut().for_each(|field| holds |= for_each_holder(field, visit)),
        Value::Array(items) => items.iter_mut().for_each(|item| holds |= for_each_holder(item, visit)),
        _ => {}
    }
    if holds {
        visit(value);
    }
    holds
}

fn for_each_value(holder: &mut Value, mut visit: impl FnMut(&str, &str, &mut Value)) {
    if !is_secret(holder) {
        return;
    }
    for field in VALUE_FIELDS {
        match holder.get_mut(field) {
            Some(Value::Object(values)) => values.iter_mut().for_each(|(key, value)| visit(field, key, value)),
            Some(malformed) => *malformed = Value::Null,
            None => {}
        }
    }
}

fn for_each_foreign_annotation(holder: &mut Value, mut visit: impl FnMut(&str, &mut Value)) {
    let annotations = holder.pointer_mut("/metadata/annotations").and_then(Value::as_object_mut);
    for (key, value) in annotations.into_iter().flatten() {
        if !key.starts_with("plimsoll/") && !READ_ANNOTATIONS.contains(&key.as_str()) {
            visit(key, value);
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::hide_edit;

    #[test]
    fn a_printed_edit_hides_foreign_annotations_but_shows_which_changed() {
        let work = |copy: &str| {
            let annotations = json!({ "same": "hunter2", "copy": copy, "plimsoll/skip": "false" });
            json!({ "metadata": { "annotations": annotations }, "manifests": [{ "kind": "Secret", "data": {} }] })
        };
        let (mut before, mut after) = (work("hunter2"), work("hunter3"));
        hide_edit(&mut before, &mut after, &[]);
        assert!(!before.to_string().contains("hunter"));
        let expected = json!({ "same": "(hidden)", "copy": "(hidden, changed)", "plimsoll/skip": "false" });
        assert_eq!(after["metadata"]["annotations"], expected);
    }
}
