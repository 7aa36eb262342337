//! One policy as a Kubewarden module. `PLIMSOLL_POLICY` names it at build time.

#![cfg(target_arch = "wasm32")]

mod log;

use kubewarden_policy_sdk::protocol_version_guest;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use kubewarden_policy_sdk::wapc_guest::{CallResult, host_call, register_function};
use plimsoll_kit::sweep::{ANNOTATION_PREFIX, GUARD_SUFFIX};
use plimsoll_kit::{CatalogEntry, Cluster, Host, Query, Reply};
use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

const POLICY: CatalogEntry = plimsoll_catalog::named(env!("PLIMSOLL_POLICY")).expect("PLIMSOLL_POLICY names no policy");

/// What `kwctl annotate` would add; policy-server refuses a module without it.
#[allow(unsafe_code)]
#[unsafe(link_section = "io.kubewarden.metadata")]
#[used]
static METADATA: [u8; POLICY.metadata.len()] = *POLICY.metadata.as_bytes().first_chunk().unwrap();

#[global_allocator]
static ALLOCATOR: WasmDynamicTalc = new_wasm_dynamic_allocator();

// For `audit` and `report`, which share the lists that they have read.
thread_local!(static CLUSTER: Cluster<'static> = Cluster::new(&Kubewarden));

/// The host calls this once for each instance.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
pub extern "C" fn wapc_init() {
    register_function("validate", validate);
    register_function("audit", audit);
    register_function("report", report);
    register_function("validate_settings", validate_settings);
    register_function("protocol_version", protocol_version_guest);
}

fn validate(payload: &[u8]) -> CallResult {
    let payload = str::from_utf8(payload)?;
    let reply = (POLICY.validate)(payload, &Cluster::sharing_lists(&Kubewarden));
    log::verdict(POLICY.name, payload, &reply);
    answer(payload, reply)
}

/// `validate` for a host that keeps the instance, and promises that objects and settings stand still.
fn audit(payload: &[u8]) -> CallResult {
    let payload = str::from_utf8(payload)?;
    answer(payload, CLUSTER.with(|cluster| (POLICY.validate)(payload, cluster)))
}

/// Answers `{"Ok":…}` or `{"Err":…}`, under the same promise as `audit`.
fn report(payload: &[u8]) -> CallResult {
    let payload = str::from_utf8(payload)?;
    let report = CLUSTER.with(|cluster| (POLICY.report)(payload, cluster));
    Ok(serde_json::to_vec(&report.map_err(|failure| failure.to_string()))?)
}

// The SDK's request and response types hold each object as a parsed tree, which costs more than
// any rule here; kit's read and write the same JSON.
fn answer(payload: &str, mut reply: Reply) -> CallResult {
    acknowledge_guard(payload, &mut reply);
    Ok(serde_json::to_vec(&reply)?)
}

/// Monitor mode lets only warnings out. So by this one `plimsoll status` tells it from a server that is down.
fn acknowledge_guard(payload: &str, reply: &mut Reply) {
    // A sweep is always edited or denied, so other writes are spared the search.
    if reply.accepted && reply.mutated_object.is_none() {
        return;
    }
    let guard = format!("{ANNOTATION_PREFIX}{}{GUARD_SUFFIX}", POLICY.name);
    if payload.contains(&guard) {
        reply.warnings.get_or_insert_default().push(format!("The policy has seen {guard}."));
    }
}

fn validate_settings(payload: &[u8]) -> CallResult {
    let message = (POLICY.validate_settings)(str::from_utf8(payload)?).err().map(|failure| failure.to_string());
    Ok(serde_json::to_vec(&SettingsValidationResponse { valid: message.is_none(), message })?)
}

struct Kubewarden;

impl Host for Kubewarden {
    fn look_up(&self, query: &Query) -> Result<Vec<u8>, String> {
        let payload = serde_json::to_vec(query).map_err(|error| error.to_string())?;
        host_call("kubewarden", "kubernetes", query.operation(), &payload).map_err(|error| error.to_string())
    }
}
