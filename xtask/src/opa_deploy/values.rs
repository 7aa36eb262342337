//! The chart's values: OPA with the bundle and the settings, its webhook, kube-mgmt and the sweeper.

use plimsoll_simulator::{GrantedKind, naming};
use serde_json::{Value, json};

use super::{NAMESPACE, group_kind, is_karmadas, is_used, name, replicated_kinds, used_kinds};
use crate::policy::Packaging;
use crate::release::{Release, VERSION};

const OPA_VERSION: &str = "1.22.4";
const KUBE_MGMT_IMAGE: &str = "openpolicyagent/kube-mgmt:11.0.14";
const PLACEHOLDER_REGISTRY: &str = "registry.example/plimsoll";
/// The chart's default.
const OPA_PORT: u16 = 8181;

/// The kubelet writes two of the pod's annotations here, as files. So they outlast a restart, and a change
/// replaces the pod.
const FOLDER: &str = "/etc/plimsoll";
/// The user's, in the form of `plimsoll --settings`.
const SETTINGS: &str = "settings";
/// `enabled` and `absentKinds`, which only the OPA module reads.
const ADAPTER: &str = "adapter";

pub fn values(policy: &Packaging, release: &Release) -> Value {
    let image = |name: &str| release.image(name).unwrap_or_else(|| format!("{PLACEHOLDER_REGISTRY}/{name}:v{VERSION}"));
    let files = [SETTINGS, ADAPTER];
    json!({
        "fullnameOverride": name(policy),
        "image": { "tag": OPA_VERSION },
        "opa": opa_config(&image("opa-bundle")),
        "annotations": {
            annotation(SETTINGS): format!("{}: {{}}", policy.name),
            annotation(ADAPTER): adapter_settings(policy).to_string(),
        },
        "extraArgs": files.map(|file| format!("plimsoll.settings:{FOLDER}/{file}.yaml")),
        "extraVolumes": [{ "name": "settings", "downwardAPI": { "items": files.map(annotation_file) } }],
        "extraVolumeMounts": [settings_mount()],
        "bootstrapPolicies": { "health": health_rule(policy), "health-authz": HEALTH_AUTHZ },
        "admissionController": webhook(policy),
        "timeoutSeconds": 10,
        // The chart's own container takes no liveness probe.
        "mgmt": { "enabled": false },
        "extraContainers": [kube_mgmt(policy), sweeper(policy, &image("plimsoll"))],
    })
}

fn opa_config(bundle: &str) -> Value {
    let registry = bundle.split('/').next().unwrap_or_default();
    json!({
        "default_decision": "plimsoll/main",
        "services": { "registry": { "type": "oci", "url": format!("https://{registry}") } },
        "bundles": { "plimsoll": { "service": "registry", "resource": bundle } },
    })
}

fn annotation(file: &str) -> String {
    format!("plimsoll/{file}")
}

fn annotation_file(file: &str) -> Value {
    let field = format!("metadata.annotations['{}']", annotation(file));
    json!({ "path": format!("{file}.yaml"), "fieldRef": { "fieldPath": field } })
}

fn settings_mount() -> Value {
    json!({ "name": "settings", "mountPath": FOLDER, "readOnly": true })
}

/// A cluster may lack any custom kind. Where it has one, its objects count all the same.
fn adapter_settings(policy: &Packaging) -> Value {
    let custom = used_kinds(policy).map(group_kind).filter(|kind| !kind.is_built_in());
    json!({ "enabled": [policy.name], "absentKinds": Vec::from_iter(custom.map(|kind| kind.to_string())) })
}

/// Answers `/health/replicated`, once OPA has the bundle and every kind that is sure to exist.
fn health_rule(policy: &Packaging) -> String {
    let mut rule = "package system.health\nreplicated if {\n  input.plugins_ready\n".to_owned();
    for kind in replicated_kinds(policy).filter(|kind| group_kind(kind).is_built_in()) {
        rule += &format!("  data.kubernetes.{}\n", naming::plural(&kind.kind));
    }
    rule + "}\n"
}

const HEALTH_AUTHZ: &str = r#"package system.authz
allow if { input.path == ["health", "replicated"]; input.method == "GET" }
"#;

fn webhook(policy: &Packaging) -> Value {
    let mut rules = policy.metadata.rules.clone();
    rules.iter_mut().for_each(|rule| rule.resources.retain(|resource| is_used(policy, resource)));
    rules.retain(|rule| !rule.resources.is_empty() && !rule.api_groups.iter().all(|group| is_karmadas(group)));
    // With its own namespace, faulty settings would block the upgrade that mends them.
    let excluded = ["kube-system", NAMESPACE];
    json!({
        "enabled": true,
        "kind": "MutatingWebhookConfiguration",
        "failurePolicy": policy.deployment.failure_policy,
        "annotations": { "plimsoll/installation": installation(policy).to_string() },
        "namespaceSelector": {
            "matchExpressions": [{ "key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": excluded }],
        },
        "rules": rules,
    })
}

/// For `plimsoll status`.
fn installation(policy: &Packaging) -> Value {
    let name = name(policy);
    let webhooks = ["webhook.openpolicyagent.org"];
    json!({
        "name": name,
        "namespace": NAMESPACE,
        "setup": "opa",
        "certificateSecret": format!("{name}-cert"),
        "policies": { policy.name: { "mode": "protect", "probeNamespace": "default", "webhooks": webhooks, "lease": name } },
    })
}

/// kube-mgmt does not notice that OPA has restarted, and would send it only what changes from then on. So its probes
/// ask OPA: they restart it, and keep the pod out of its Service until the data is back.
fn kube_mgmt(policy: &Packaging) -> Value {
    let mut args = vec![
        format!("--opa-url=https://127.0.0.1:{OPA_PORT}/v1"),
        "--opa-allow-insecure".to_owned(),
        "--opa-auth-token-file=/bootstrap/mgmt-token".to_owned(),
        "--enable-data=false".to_owned(),
        "--enable-policies=false".to_owned(),
        "--replicate-ignore-namespaces=".to_owned(),
    ];
    args.extend(replicated_kinds(policy).map(replicate_flag));
    let probe = |threshold: &str, times: u32| {
        let request = json!({ "path": "/health/replicated", "port": OPA_PORT, "scheme": "HTTPS" });
        json!({ "httpGet": request, "periodSeconds": 2, "timeoutSeconds": 10, threshold: times })
    };
    json!({
        "name": "mgmt",
        "image": KUBE_MGMT_IMAGE,
        "args": args,
        "startupProbe": probe("failureThreshold", 150),
        "livenessProbe": probe("failureThreshold", 1),
        // Custom kinds are loaded beside the others, and may take a little longer.
        "readinessProbe": probe("successThreshold", 3),
        "securityContext": security_context(),
        "volumeMounts": [{ "name": "bootstrap", "mountPath": "/bootstrap", "readOnly": true }],
    })
}

fn replicate_flag(kind: &GrantedKind) -> String {
    let scope = if naming::is_cluster_scoped(group_kind(kind)) { "-cluster" } else { "" };
    format!("--replicate{scope}={}/{}", kind.api_version, naming::plural(&kind.kind))
}

fn sweeper(policy: &Packaging, image: &str) -> Value {
    let (settings, lease) =
        (format!("--settings={FOLDER}/{SETTINGS}.yaml"), format!("--lease={NAMESPACE}/{}", name(policy)));
    json!({
        "name": "sweeper",
        "image": image,
        "args": ["sweep", policy.name, settings, lease],
        "resources": { "requests": { "cpu": "50m", "memory": "128Mi" } },
        "securityContext": security_context(),
        "volumeMounts": [settings_mount()],
    })
}

fn security_context() -> Value {
    json!({
        "allowPrivilegeEscalation": false,
        "capabilities": { "drop": ["ALL"] },
        "readOnlyRootFilesystem": true,
        "runAsNonRoot": true,
        "runAsUser": 65533,
    })
}
