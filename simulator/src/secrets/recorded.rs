//! What a recording keeps of Secrets, and how a replay recognises their servers.

use std::collections::HashMap;

use serde_json::Value;

use super::aliases::{self, Aliases};
use super::holders::{for_each_entry, for_each_foreign_annotation, for_each_holder, replace_overriding_values};
use crate::{Request, SecretUse, Store};

/// Empties every value of every Secret in `document`, but those that one of `uses` reads. Of
/// those, all but the plain ones are replaced by their `aliases`.
pub fn strip(document: &mut Value, uses: &[SecretUse], aliases: &Aliases) {
    replace_values(document, uses, |value, namespace| aliases.of(value, namespace));
}

/// Empties every value of every Secret in `document`, but those that one of `uses` declares plain.
pub fn empty(document: &mut Value, uses: &[SecretUse]) {
    replace_values(document, uses, |_, _| String::new());
}

fn replace_values(document: &mut Value, uses: &[SecretUse], alias_of: impl Fn(&str, &str) -> String) {
    for_each_holder(document, &mut |holder| {
        replace_overriding_values(holder, "");
        for_each_foreign_annotation(holder, |_, value| *value = "".into());
        let readers: Vec<_> = uses.iter().filter(|reader| reader.selects(holder)).collect();
        let namespace = holder["metadata"]["namespace"].as_str().unwrap_or_default().to_owned();
        for_each_entry(holder, |entry| {
            let is_read = readers.iter().any(|reader| reader.keys().any(|key| key == entry.key));
            let is_plain = readers.iter().any(|reader| reader.plain_keys().any(|key| key == entry.key));
            if !is_read {
                entry.set_text("");
            } else if !is_plain {
                let alias = alias_of(&entry.text(), &namespace);
                entry.set_text(&alias);
            }
        });
    });
}

/// The servers that a cluster's objects name, by the digests that a recording has in their place.
#[derive(Default)]
pub struct KnownServers(Option<HashMap<String, String>>);

impl KnownServers {
    /// Puts back each server of a recorded Secret that `store` names too, so that policies see that they are one.
    pub fn restore(&mut self, request: &mut Request, store: &Store) {
        for secret in [&mut request.object, &mut request.old_object] {
            for_each_entry(secret, |entry| {
                let digest = entry.text();
                if aliases::is_digest(&digest)
                    && let Some(server) = self.0.get_or_insert_with(|| servers_in(store)).get(&digest)
                {
                    entry.set_text(server);
                }
            });
        }
    }
}

fn servers_in(store: &Store) -> HashMap<String, String> {
    let mut servers = HashMap::new();
    let mut note = |text: &str| servers.extend(aliases::digest(text).map(|digest| (digest, text.to_owned())));
    for object in store.objects() {
        for_each_string(&object["spec"], &mut note);
        if object["kind"] == "Secret" {
            for_each_entry(&mut Value::clone(&object), |entry| note(&entry.text()));
        }
    }
    servers
}

fn for_each_string(value: &Value, visit: &mut impl FnMut(&str)) {
    match value {
        Value::String(text) => visit(text),
        Value::Array(items) => items.iter().for_each(|item| for_each_string(item, visit)),
        Value::Object(fields) => fields.values().for_each(|field| for_each_string(field, visit)),
        _ => {}
    }
}
