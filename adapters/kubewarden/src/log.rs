//! Denials and warnings in policy-server's log. The server itself logs none in protect mode, and no user in either mode.

use kubewarden_policy_sdk::wapc_guest::host_call;
use plimsoll_kit::{GroupResource, Reply, UserInfo};
use serde::Deserialize;
use serde_json::json;

#[derive(Default, Deserialize)]
struct Payload {
    request: Request,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Request {
    operation: String,
    resource: GroupResource,
    sub_resource: Option<String>,
    namespace: Option<String>,
    name: Option<String>,
    user_info: UserInfo,
    dry_run: Option<bool>,
}

/// Logs who was denied or warned, and for which object. A quota that is only monitored warns in place of denying.
pub fn verdict(policy: &str, payload: &str, reply: &Reply) {
    let (verdict, reason) = match (&reply.message, &reply.warnings) {
        (Some(message), _) if !reply.accepted => ("deny", message.clone()),
        (_, Some(warnings)) => ("warn", warnings.join(" ")),
        _ => return,
    };
    let Payload { request } = serde_json::from_str(payload).unwrap_or_default();
    let path = [request.namespace, Some(request.resource.resource), request.name, request.sub_resource];
    let object = Vec::from_iter(path.into_iter().flatten().filter(|part| !part.is_empty())).join("/");
    let (operation, user) = (request.operation, request.user_info.username);
    let dry_run = if request.dry_run == Some(true) { " (dry run)" } else { "" };

    let message = format!("{policy}: {verdict} {operation} {object} by {user}{dry_run}: {reason}");
    let entry = json!({"level": "warning", "message": message});
    // The verdict must not depend on the log.
    host_call("kubewarden", "tracing", "log", entry.to_string().as_bytes()).ok();
}
