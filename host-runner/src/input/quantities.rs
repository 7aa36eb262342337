//! Finding quantities that an API server would have refused before admission.

use plimsoll_kit::{GroupKind, Quantity};
use plimsoll_simulator::naming::{key_of, kind_of};
use serde_json::Value;

pub struct Malformed {
    pub key: String,
    pub text: String,
    pub message: String,
}

/// Searches an object, or the objects of a request.
pub fn first_malformed(document: &Value) -> Option<Malformed> {
    let request = document.get("request").unwrap_or(document);
    [document, &request["object"], &request["oldObject"]].into_iter().find_map(in_object)
}

fn in_object(object: &Value) -> Option<Malformed> {
    let kind = kind_of(object);
    let mut fault = has_quantities(kind).then(|| search("spec", &object["spec"]))??;
    fault.message = format!("{} {}: {}", kind.kind, key_of(object).1, fault.message);
    Some(fault)
}

/// Other kinds may use the same field names for anything, such as Helm values.
fn has_quantities(kind: GroupKind) -> bool {
    matches!(kind.group, "" | "apps" | "batch" | "work.karmada.io" | "apps.3scale.net")
        || kind.kind == "FederatedResourceQuota"
}

fn search(name: &str, value: &Value) -> Option<Malformed> {
    match (name, value) {
        ("manifests", Value::Array(manifests)) => manifests.iter().find_map(in_object),
        ("requests" | "limits" | "resourceRequest" | "overall" | "hard" | "overhead", Value::Object(amounts)) => {
            amounts.iter().filter(|(_, amount)| !amount.is_null() && !amount.is_number()).find_map(|(key, amount)| {
                let text = amount.as_str().map_or_else(|| amount.to_string(), str::to_owned);
                let failure = text.parse::<Quantity>().err()?;
                Some(Malformed { key: key.clone(), text, message: format!("{name}.{key}: {failure}") })
            })
        }
        ("metadata" | "selector" | "nodeSelector", _) => None,
        (_, Value::Object(fields)) => fields.iter().find_map(|(name, field)| search(name, field)),
        (_, Value::Array(items)) => items.iter().find_map(|item| search("", item)),
        _ => None,
    }
}
