//! Keeping the values of Secrets out of what is printed or recorded.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::Value;

/// It repeats the whole manifest, values included.
pub(crate) const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const VALUE_FIELDS: [&str; 2] = ["data", "stringData"];

/// Hides every value of every Secret in both versions of an object, Secrets inside a Work too,
/// except an edited value under one of `shown_keys`.
pub(crate) fn hide_edit(before: &mut Value, after: &mut Value, shown_keys: &[String]) {
    let (old, new) = (before.clone(), after.clone());
    for (version, marker) in [(before, "(hidden)"), (after, "(hidden, changed)")] {
        for_each_secret(version, &mut |secret| {
            for_each_value(secret, |field, key, value| {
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
    let mut found = false;
    for_each_secret(&mut document.clone(), &mut |_| found = true);
    found
}

/// Empties every value of every Secret in `document` but those under `kept_keys`, and masks the
/// credentials in those.
pub fn strip(document: &mut Value, kept_keys: &[&str]) {
    for_each_secret(document, &mut |secret| {
        for_each_value(secret, |field, key, value| {
            let text = value.as_str().filter(|_| kept_keys.contains(&key)).unwrap_or_default();
            *value = if field == "data" {
                let decoded = BASE64_STANDARD.decode(text).unwrap_or_default();
                BASE64_STANDARD.encode(mask_credentials(&String::from_utf8_lossy(&decoded))).into()
            } else {
                mask_credentials(text).into()
            };
        });
    });
}

/// Masks the user, password and query of a URL, or of each in a comma-separated list.
fn mask_credentials(urls: &str) -> String {
    let mut masked: Vec<String> = Vec::new();
    // A password may hold commas, so whatever precedes an `@` is dropped back to the last scheme.
    for entry in urls.split(',') {
        let entry = match entry.split_once('?') {
            Some((address, query)) if !query.contains('@') => address,
            _ => entry,
        };
        let Some((credentials, address)) = entry.rsplit_once('@') else {
            masked.push(entry.to_owned());
            continue;
        };
        let first = credentials.contains("://").then(|| credentials.to_owned()).or_else(|| {
            let start = masked.iter().rposition(|earlier| earlier.contains("://")).unwrap_or(0);
            let start = start + masked[start..].iter().take_while(|earlier| earlier.contains("masked@")).count();
            masked.drain(start..).next()
        });
        let scheme = first.as_deref().and_then(|first| first.split_once("://")).map(|parts| format!("{}://", parts.0));
        masked.push(format!("{}masked@{address}", scheme.unwrap_or_default()));
    }
    masked.join(",")
}

fn for_each_secret(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    if value["kind"] == "Secret" {
        return visit(value);
    }
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| for_each_secret(field, visit)),
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_secret(item, visit)),
        _ => {}
    }
}

fn for_each_value(secret: &mut Value, mut visit: impl FnMut(&str, &str, &mut Value)) {
    for field in VALUE_FIELDS {
        match secret.get_mut(field) {
            Some(Value::Object(values)) => values.iter_mut().for_each(|(key, value)| visit(field, key, value)),
            Some(malformed) => *malformed = Value::Null,
            None => {}
        }
    }
    if let Some(Value::Object(annotations)) = secret.pointer_mut("/metadata/annotations") {
        // Deployment tools keep whole manifests in annotations; ours hold only numbers and flags.
        let foreign = annotations
            .iter_mut()
            .filter(|(key, value)| *key == LAST_APPLIED || value.as_str().is_some_and(|text| text.contains('{')));
        foreign.for_each(|(key, value)| visit("annotations", key, value));
    }
}

#[cfg(test)]
mod tests {
    use super::mask_credentials;

    #[test]
    fn credentials_are_masked_in_every_form() {
        for (url, masked) in [
            ("redis://host:6379/1", "redis://host:6379/1"),
            ("redis://:p@ss/w?rd@host/1", "redis://masked@host/1"),
            ("rediss://user:one,two@host/1", "rediss://masked@host/1"),
            ("redis://host/1?password=hunter2", "redis://host/1"),
            ("redis://:a@one:26379,redis://:b\\,c@two", "redis://masked@one:26379,redis://masked@two"),
            (":a@one,:b\\,c@two", "masked@one,masked@two"),
            ("one:26379,two:26379", "one:26379,two:26379"),
        ] {
            assert_eq!(mask_credentials(url), masked);
        }
    }
}
