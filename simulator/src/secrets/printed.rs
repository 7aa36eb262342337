//! What a printed edit shows of Secrets.

use serde_json::Value;

use super::holders::{for_each_entry, for_each_foreign_annotation, for_each_holder, replace_overriding_values};

const HIDDEN: &str = "(hidden)";
const CHANGED: &str = "(hidden, changed)";

/// Hides every value of every Secret in both versions of an object, Secrets inside a Work too,
/// except an edited value under one of `shown_keys`.
pub(crate) fn hide_edit(before: &mut Value, after: &mut Value, shown_keys: &[String]) {
    let (old, new) = (before.clone(), after.clone());
    for (version, marker) in [(before, HIDDEN), (after, CHANGED)] {
        for_each_holder(version, &mut |holder| {
            replace_overriding_values(holder, HIDDEN);
            for_each_foreign_annotation(holder, |key, value| {
                let is_unchanged = old["metadata"]["annotations"][key] == new["metadata"]["annotations"][key];
                *value = if is_unchanged { HIDDEN } else { marker }.into();
            });
            for_each_entry(holder, |entry| {
                if old[entry.field][entry.key] == new[entry.field][entry.key] {
                    *entry.value = HIDDEN.into();
                } else if !shown_keys.iter().any(|shown| shown == entry.key) {
                    *entry.value = marker.into();
                }
            });
        });
    }
}

/// Decodes the values that [`hide_edit`] left, so that a reader sees `shard: 1` and not `shard: MQ==`.
pub(crate) fn decode_shown(version: &mut Value) {
    for_each_entry(version, |entry| {
        if *entry.value != HIDDEN && *entry.value != CHANGED {
            let text = entry.text();
            *entry.value = text.parse::<i64>().map_or_else(|_| text.as_str().into(), Value::from);
        }
    });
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
