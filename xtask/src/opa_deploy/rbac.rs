//! What kube-mgmt and the sweeper may do. They share the pod's account.

use std::collections::{BTreeMap, BTreeSet};

use plimsoll_simulator::naming;
use serde_json::{Value, json};

use super::{NAMESPACE, group_kind, is_karmadas, name, replicated_kinds};
use crate::policy::Packaging;

const GROUP: &str = "rbac.authorization.k8s.io";

pub fn rbac(policy: &Packaging) -> Value {
    let name = name(policy);
    let leases = json!([
        { "apiGroups": ["coordination.k8s.io"], "resources": ["leases"], "verbs": ["create"] },
        { "apiGroups": ["coordination.k8s.io"], "resources": ["leases"], "resourceNames": [name], "verbs": ["get", "patch"] },
    ]);
    let everywhere = grant("ClusterRole", json!({ "name": name }), cluster_rules(policy));
    let local = grant("Role", json!({ "name": name, "namespace": NAMESPACE }), leases);
    json!({ "apiVersion": "v1", "kind": "List", "items": ([everywhere, local].concat()) })
}

/// A role, and its binding to the account of the same name.
fn grant(kind: &str, metadata: Value, rules: Value) -> [Value; 2] {
    let (api_version, name) = (format!("{GROUP}/v1"), &metadata["name"]);
    let binding = json!({
        "apiVersion": api_version,
        "kind": format!("{kind}Binding"),
        "metadata": metadata,
        "roleRef": { "apiGroup": GROUP, "kind": kind, "name": name },
        "subjects": [{ "kind": "ServiceAccount", "name": name, "namespace": NAMESPACE }],
    });
    [json!({ "apiVersion": api_version, "kind": kind, "metadata": metadata, "rules": rules }), binding]
}

fn cluster_rules(policy: &Packaging) -> Value {
    let mut verbs: BTreeMap<(&str, String), BTreeSet<&str>> = BTreeMap::new();
    for kind in replicated_kinds(policy) {
        verbs.entry((group_kind(kind).group, naming::plural(&kind.kind))).or_default().extend(["get", "list", "watch"]);
    }
    for target in policy.deployment.sweep.iter().flat_map(|sweep| &sweep.targets) {
        let (resource, group) = target.resource.split_once('.').unwrap_or((&target.resource, ""));
        verbs.entry((group, resource.to_owned())).or_default().extend(["list", "patch", "watch"]);
    }
    verbs.retain(|(group, _), _| !is_karmadas(group));
    let rule = |((group, resource), verbs)| json!({ "apiGroups": [group], "resources": [resource], "verbs": verbs });
    verbs.into_iter().map(rule).collect()
}
