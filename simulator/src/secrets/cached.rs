//! What a cache keeps of Secrets.

use serde_json::Value;

use super::holders::{for_each_entry, for_each_foreign_annotation, for_each_holder, replace_overriding_values};
use crate::SecretUse;

/// Empties every value of every Secret in `document`, but those that `reader` reads.
pub fn empty_unread(document: &mut Value, reader: SecretUse) {
    for_each_holder(document, &mut |holder| {
        replace_overriding_values(holder, "");
        for_each_foreign_annotation(holder, |_, value| *value = "".into());
        let is_selected = reader.selects(holder);
        for_each_entry(holder, |entry| {
            if !is_selected || !reader.keys().any(|key| key == entry.key) {
                entry.set_text("");
            }
        });
    });
}
