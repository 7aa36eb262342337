//! The generated files of the Helm chart.

use std::collections::BTreeMap;

use plimsoll_simulator::deploy::DeploySpec;
use plimsoll_simulator::{GrantedKind, Rule, naming};
use serde::Serialize;
use serde_json::{Value, json};

use crate::listing::DESCRIPTION;
use crate::policy::Packaging;
use crate::release::VERSION;

/// What Kubewarden copies from a policy into its audit reports.
const REPORTED: [&str; 2] = ["io.kubewarden.policy.category", "io.kubewarden.policy.severity"];

/// Chart.yaml.
pub fn definition() -> Value {
    json!({
        "apiVersion": "v2",
        "name": "plimsoll",
        "description": DESCRIPTION,
        "version": VERSION,
        "appVersion": VERSION,
        // matchConditions are stable from here on.
        "kubeVersion": ">=1.30.0-0",
    })
}

/// All that the templates know of a policy.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Facts<'a> {
    mutating: bool,
    annotations: BTreeMap<&'a str, &'a str>,
    rules: &'a [Rule],
    lookups: Vec<Lookup<'a>>,
    host_capabilities: Vec<&'a str>,
    verbs: Vec<&'a str>,
    #[serde(flatten)]
    deployment: &'a DeploySpec,
}

#[derive(Serialize)]
struct Lookup<'a> {
    #[serde(flatten)]
    kind: &'a GrantedKind,
    resource: String,
}

/// policies.yaml.
pub fn facts(policies: &[Packaging]) -> BTreeMap<&str, Facts<'_>> {
    policies.iter().map(|policy| (policy.name, Facts::of(policy))).collect()
}

impl<'a> Facts<'a> {
    fn of(policy: &'a Packaging) -> Self {
        let metadata = &policy.metadata;
        let lookup = |kind: &'a GrantedKind| Lookup { kind, resource: naming::plural(&kind.kind) };
        let mut verbs = Vec::new();
        if metadata.may_call("kubernetes/get_resource") {
            verbs.push("get");
        }
        // Kubewarden answers a list from a watch.
        if ["kubernetes/list_resources_all", "kubernetes/list_resources_by_namespace"]
            .iter()
            .any(|call| metadata.may_call(call))
        {
            verbs.extend(["list", "watch"]);
        }
        let declared = metadata.host_capabilities.as_ref().map(|calls| calls.iter().map(String::as_str).collect());
        Self {
            mutating: metadata.mutating,
            annotations: REPORTED.into_iter().filter_map(|key| Some((key, policy.annotation(key)?))).collect(),
            rules: &metadata.rules,
            lookups: metadata.context_aware_resources.iter().map(lookup).collect(),
            host_capabilities: declared.unwrap_or_else(|| vec!["kubernetes/*"]),
            verbs,
            deployment: &policy.deployment,
        }
    }
}
