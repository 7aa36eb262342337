//! What an API server refuses before admission, as far as it would otherwise change a verdict in silence.

use std::fmt;

use plimsoll_kit::{GroupKind, Quantity};
use serde_json::Value;

use super::served;
use crate::Request;
use crate::naming::{is_cluster_scoped, key_of, kind_of, text};

/// Where a kind that is [known](served::is_known) may have a number of pods.
const COUNTS: [&str; 9] = [
    "/spec/replicas",
    "/spec/minReplicas",
    "/spec/maxReplicas",
    "/spec/minReplicaCount",
    "/spec/maxReplicaCount",
    "/spec/parallelism",
    "/spec/completions",
    "/spec/jobTemplate/spec/parallelism",
    "/spec/jobTemplate/spec/completions",
];

/// Why an object would never reach admission.
#[derive(Debug)]
pub struct Invalid {
    /// The key of the field at fault, to find its line by.
    pub key: String,
    /// Its value, as a file would have it.
    pub value: String,
    message: String,
}

impl Invalid {
    fn new(key: &str, value: &Value, message: String) -> Self {
        Self { key: key.to_owned(), value: written(value), message }
    }
}

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Invalid {}

/// Checks a manifest or a stored object.
pub fn check_object(object: &Value) -> Result<(), Invalid> {
    check_kind(object)?;
    check_fields(object)
}

/// Checks the objects of a request. One with a `uid` was recorded, so some API server served its kind.
pub fn check_request(request: &Request) -> Result<(), Invalid> {
    let check = if request.uid.is_empty() { check_object } else { check_fields };
    [&request.object, &request.old_object].into_iter().try_for_each(check)
}

/// Whether the object names no namespace, though its kind is known to have one.
pub fn lacks_namespace(object: &Value) -> bool {
    key_of(object).0.is_empty() && served::is_known(kind_of(object)) && !is_cluster_scoped(kind_of(object))
}

fn check_kind(object: &Value) -> Result<(), Invalid> {
    let (api_version, kind) = (text(object, &["apiVersion"]), text(object, &["kind"]));
    if api_version.is_empty() || kind.is_empty() {
        return Ok(());
    }
    let Some(message) = served::fault(api_version, kind) else { return Ok(()) };
    let key = if message.contains("apiVersion") { "apiVersion" } else { "kind" };
    Err(Invalid::new(key, &object[key], message))
}

fn check_fields(object: &Value) -> Result<(), Invalid> {
    for key in ["name", "namespace"] {
        let value = &object["metadata"][key];
        if !value.is_string() && !value.is_null() {
            return Err(Invalid::new(key, value, format!("metadata.{key} must be a string; put it in quotes")));
        }
    }
    // A near miss would be another namespace, and so have no quota.
    let namespace = key_of(object).0;
    if !namespace.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-') {
        let message = format!("the namespace {namespace:?} may hold only a-z, 0-9 and -");
        return Err(Invalid::new("namespace", &namespace.into(), message));
    }
    let kind = kind_of(object);
    let mut fault = if served::is_known(kind) { malformed_count(object) } else { None };
    if fault.is_none() && has_quantities(kind) {
        fault = malformed_quantity("spec", &object["spec"]);
    }
    let named = |fault: Invalid| Invalid { message: format!("{} {}: {fault}", kind.kind, key_of(object).1), ..fault };
    fault.map(named).map_or(Ok(()), Err)
}

fn malformed_count(object: &Value) -> Option<Invalid> {
    let is_count = |number: f64| number.fract() == 0.0 && (0.0..=f64::from(i32::MAX)).contains(&number);
    COUNTS.into_iter().find_map(|pointer| {
        let value =
            object.pointer(pointer).filter(|value| !value.is_null() && !value.as_f64().is_some_and(is_count))?;
        let path = pointer[1..].replace('/', ".");
        let hint = if value.is_string() { ", without quotes" } else { "" };
        let message = format!("{path} must be a whole number from 0 to {}{hint}", i32::MAX);
        Some(Invalid::new(path.rsplit('.').next()?, value, message))
    })
}

/// Other kinds may use the same field names for anything, such as Helm values.
fn has_quantities(kind: GroupKind) -> bool {
    matches!(kind.group, "" | "apps" | "batch" | "work.karmada.io" | "apps.3scale.net")
        || kind.kind == "FederatedResourceQuota"
}

fn malformed_quantity(name: &str, value: &Value) -> Option<Invalid> {
    match (name, value) {
        ("manifests", Value::Array(manifests)) => manifests.iter().find_map(|manifest| check_fields(manifest).err()),
        ("requests" | "limits" | "resourceRequest" | "overall" | "hard" | "overhead", Value::Object(amounts)) => {
            amounts.iter().filter(|(_, amount)| !amount.is_null() && !amount.is_number()).find_map(|(key, amount)| {
                let failure = written(amount).parse::<Quantity>().err()?;
                Some(Invalid::new(key, amount, format!("{name}.{key}: {failure}")))
            })
        }
        ("metadata" | "selector" | "nodeSelector", _) => None,
        (_, Value::Object(fields)) => fields.iter().find_map(|(name, field)| malformed_quantity(name, field)),
        (_, Value::Array(items)) => items.iter().find_map(|item| malformed_quantity("", item)),
        _ => None,
    }
}

fn written(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}
