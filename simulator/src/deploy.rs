//! A policy's `deploy.yml`: what Kubewarden's metadata cannot say. docs/writing-a-policy.md has examples.

use std::collections::BTreeMap;

use plimsoll_kit::{GroupKind, Query};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::api_server::selector::Selector;
use crate::{GrantedKind, ModuleMetadata, Rule, naming};

/// The annotation of a module's metadata that holds its `deploy.yml`, as JSON.
pub const ANNOTATION: &str = "plimsoll/deploy";

/// How a policy is installed and swept.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct DeploySpec {
    /// What happens to a write while the server is down.
    pub failure_policy: FailurePolicy,
    /// CEL. The writes for which it holds fail closed, and the others open.
    pub fail_closed_when: Option<String>,
    /// CEL expressions by name. A write is sent only if all hold.
    pub match_conditions: BTreeMap<String, String>,
    /// Whether it comes after the other mutating policies, to see their edits.
    pub runs_last: bool,
    /// A setting whose keys, as `Kind.group`, are more kinds to see and to read.
    pub kinds_setting: Option<String>,
    /// The namespaces that it sees by default. Empty means all.
    pub namespaces: Vec<String>,
    /// Settings that the chart gives it where it sees only some namespaces, unless the user gives others.
    pub settings_with_namespaces: BTreeMap<String, Value>,
    /// The resources that it reads only in its `namespaces`.
    pub local_lookups: Vec<String>,
    /// Narrows its access to Secrets.
    pub secrets: SecretAccess,
    /// What the sweeper sweeps.
    pub sweep: Option<Sweep>,
    /// What the sweeper asks for reports on.
    pub report: Vec<Target>,
    /// A manifest that the policy is sent and admits. A dry run of it tells whether the policy is enforcing.
    pub probe: Option<Value>,
}

/// A webhook's `failurePolicy`.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum FailurePolicy {
    Fail,
    #[default]
    Ignore,
}

/// Which Secrets a policy needs, and when.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct SecretAccess {
    /// Only those of these names.
    pub names: Vec<String>,
    /// Only under these settings.
    pub only_with: BTreeMap<String, String>,
}

/// The objects that a policy keeps up to date.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Sweep {
    /// Whether there is nothing to do outside Karmada.
    pub karmada_only: bool,
    /// Each is swept apart from the others.
    pub targets: Vec<Target>,
    /// Kinds that change all the time.
    pub churn: Option<Churn>,
}

/// A sweep that only a change to one of `kinds` calls for waits until it has been called for throughout
/// `settle_seconds`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Churn {
    /// As `Kind.group`.
    pub kinds: Vec<String>,
    /// How long to wait.
    pub settle_seconds: u32,
}

/// The objects of one resource.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Target {
    /// As `resource.group`, such as `deployments.apps`.
    pub resource: String,
    /// Where a sweep writes, such as `status`, if not to the object itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subresource: Option<String>,
    /// A label selector.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub labelled: Option<String>,
    /// The annotation that names the namespace which an object belongs to, if it lives in another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namespace_annotation: Option<String>,
}

impl Target {
    /// Whether its label selector, if it has one, selects `object`.
    pub fn selects(&self, object: &Value) -> bool {
        Selector::of(&Query { label_selector: self.labelled.as_deref(), ..Query::all("", "") }).matches(object)
    }

    /// Whether these are the objects of `kind`.
    pub fn is_of(&self, kind: GroupKind) -> bool {
        self.resource.split_once('.').unwrap_or((&self.resource, "")) == (&naming::plural(kind.kind), kind.group)
    }
}

impl DeploySpec {
    /// Whether the sweeper sweeps objects of `kind`.
    pub fn sweeps(&self, kind: GroupKind) -> bool {
        self.targets().any(|target| target.is_of(kind))
    }

    /// Whether it sweeps only those objects of this one's kind that have other labels.
    pub fn leaves_out(&self, object: &Value) -> bool {
        let kind = naming::kind_of(object);
        self.sweeps(kind) && !self.targets().any(|target| target.is_of(kind) && target.selects(object))
    }

    fn targets(&self) -> impl Iterator<Item = &Target> {
        self.sweep.iter().flat_map(|sweep| &sweep.targets)
    }
}

impl ModuleMetadata {
    /// The module's `deploy.yml`. The default if it carries none.
    pub fn deploy_spec(&self) -> serde_json::Result<DeploySpec> {
        self.annotations.get(ANNOTATION).map_or_else(|| Ok(DeploySpec::default()), |text| serde_json::from_str(text))
    }

    /// Lets the module see and read the kinds that its `kindsSetting` names in `settings`, as the chart does.
    pub fn add_kinds_of(&mut self, settings: &Value) {
        let Some(setting) = self.deploy_spec().ok().and_then(|spec| spec.kinds_setting) else { return };
        for (name, description) in settings[setting].as_object().into_iter().flatten() {
            let Some(version) = description["version"].as_str() else { continue };
            let (kind, group) = name.split_once('.').unwrap_or((name, ""));
            let api_version = if group.is_empty() { version.to_owned() } else { format!("{group}/{version}") };
            self.context_aware_resources.push(GrantedKind { api_version, kind: kind.to_owned() });
            self.rules.push(Rule {
                api_groups: vec![group.to_owned()],
                api_versions: vec![version.to_owned()],
                resources: vec![description["resource"].as_str().map_or_else(|| naming::plural(kind), str::to_owned)],
                operations: vec!["CREATE".to_owned(), "UPDATE".to_owned()],
            });
        }
    }
}
