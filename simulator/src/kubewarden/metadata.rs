//! A module's metadata: which requests it sees, and what it may look up.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Request, SecretUse};

/// The content of a module's `io.kubewarden.metadata` section.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ModuleMetadata {
    /// The requests that it sees.
    pub rules: Vec<Rule>,
    /// Whether it may edit.
    pub mutating: bool,
    /// The kinds that it may look up.
    #[serde(default)]
    pub context_aware_resources: Vec<GrantedKind>,
    /// The host calls that it may make. Modules older than this field may make all.
    pub host_capabilities: Option<Vec<String>>,
    /// Title, description and the like.
    #[serde(default)]
    pub annotations: BTreeMap<String, String>,
}

/// One rule of a webhook.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Rule {
    pub api_groups: Vec<String>,
    pub api_versions: Vec<String>,
    pub resources: Vec<String>,
    pub operations: Vec<String>,
}

/// A kind that may be looked up.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct GrantedKind {
    pub api_version: String,
    pub kind: String,
}

impl ModuleMetadata {
    /// Whether an API server would send `request` to the module.
    pub fn matches(&self, request: &Request) -> bool {
        self.rules.iter().any(|rule| rule.matches(request))
    }

    /// What the module says it reads of Secrets.
    pub fn secret_use(&self) -> SecretUse<'_> {
        SecretUse(self)
    }

    /// Whether the module may make the host call `capability`, such as `kubernetes/get_resource`.
    pub fn may_call(&self, capability: &str) -> bool {
        let grants = |pattern: &String| {
            pattern.strip_suffix('*').map_or(pattern == capability, |prefix| capability.starts_with(prefix))
        };
        self.host_capabilities.as_ref().is_none_or(|patterns| patterns.iter().any(grants))
    }
}

impl Rule {
    fn matches(&self, request: &Request) -> bool {
        let fits = |pattern: &str, value: &str| pattern == "*" || pattern == value;
        let lists = |patterns: &[String], value: &str| patterns.iter().any(|pattern| fits(pattern, value));
        let names_resource = |pattern: &String| {
            let (resource, sub_resource) = pattern.split_once('/').unwrap_or((pattern, ""));
            fits(resource, &request.resource.resource) && fits(sub_resource, &request.sub_resource)
        };
        lists(&self.operations, request.operation.as_str())
            && lists(&self.api_groups, &request.resource.group)
            && lists(&self.api_versions, &request.resource.version)
            && self.resources.iter().any(names_resource)
    }
}
