//! Kubewarden's host calls.

use plimsoll_kit::{Host, Query};
use plimsoll_simulator::{Granted, ModuleMetadata, errors};
use serde::Deserialize;

use super::Lookups;

#[derive(Deserialize)]
struct Payload {
    api_version: String,
    kind: String,
    namespace: Option<String>,
    name: Option<String>,
    label_selector: Option<String>,
    field_selector: Option<String>,
    field_masks: Option<Vec<String>>,
    disable_cache: Option<bool>,
}

/// Answers the call `capability`, such as `kubernetes/get_resource`.
pub(super) fn answer(
    capability: &str,
    payload: &[u8],
    metadata: &ModuleMetadata,
    lookups: Option<&Lookups>,
) -> Result<Vec<u8>, String> {
    let is_look_up = capability == "kubernetes/get_resource" || capability.starts_with("kubernetes/list_resources_");
    match lookups {
        Some(host) if is_look_up => look_up(capability, payload, &Granted { metadata, host: &**host }),
        _ if capability == "tracing/log" => Ok(Vec::new()),
        _ if !metadata.may_call(capability) => Err(errors::capability_not_granted(capability)),
        _ => Err(errors::failed(format_args!("plimsoll does not provide {capability}"))),
    }
}

fn look_up(capability: &str, payload: &[u8], host: &Granted) -> Result<Vec<u8>, String> {
    let payload: Payload = serde_json::from_slice(payload).map_err(|error| error.to_string())?;
    let masks: Vec<&str> = payload.field_masks.iter().flatten().map(String::as_str).collect();
    let query = Query {
        api_version: &payload.api_version,
        kind: &payload.kind,
        namespace: payload.namespace.as_deref(),
        name: if capability == "kubernetes/get_resource" { payload.name.as_deref() } else { None },
        label_selector: payload.label_selector.as_deref(),
        field_selector: payload.field_selector.as_deref(),
        field_masks: &masks,
        disable_cache: payload.disable_cache.unwrap_or(false),
        is_shared: capability == "kubernetes/list_resources_all" && payload.namespace.is_some(),
    };
    if !capability.ends_with(query.operation()) || query.name.is_some() && payload.disable_cache.is_none() {
        return Err(format!("the payload of {capability} lacks a required field"));
    }
    host.look_up(&query)
}
