//! Names of kinds.

use std::fmt;

use serde::Deserialize;

/// The API server's own groups under `k8s.io`. Spark, Gateway API and others have groups there too.
const API_GROUPS: [&str; 16] = [
    "admissionregistration",
    "apiextensions",
    "apiregistration",
    "authentication",
    "authorization",
    "certificates",
    "coordination",
    "discovery",
    "events",
    "flowcontrol.apiserver",
    "networking",
    "node",
    "rbac.authorization",
    "resource",
    "scheduling",
    "storage",
];

/// A kind at one API version, as a look-up names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind<'a> {
    /// Such as `apps/v1`.
    pub api_version: &'a str,
    /// Such as `Deployment`.
    pub name: &'a str,
}

impl<'a> Kind<'a> {
    /// The kind without its version.
    pub fn group_kind(self) -> GroupKind<'a> {
        let group = self.api_version.split_once('/').map_or("", |parts| parts.0);
        GroupKind::new(group, self.name)
    }
}

/// A kind at any version. The constants of this module work as `match` patterns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(default)]
pub struct GroupKind<'a> {
    /// Empty for the core group.
    pub group: &'a str,
    /// Such as `Deployment`.
    pub kind: &'a str,
}

impl<'a> GroupKind<'a> {
    /// Names `kind` in `group`.
    pub const fn new(group: &'a str, kind: &'a str) -> Self {
        Self { group, kind }
    }

    /// The kind of an object with this `apiVersion` and `kind`.
    pub fn of(api_version: &'a str, name: &'a str) -> Self {
        Kind { api_version, name }.group_kind()
    }

    /// Whether the API server itself defines the kind.
    pub fn is_built_in(self) -> bool {
        !self.group.contains('.') || self.group.strip_suffix(".k8s.io").is_some_and(|name| API_GROUPS.contains(&name))
    }
}

impl fmt::Display for GroupKind<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.group {
            "" => f.write_str(self.kind),
            group => write!(f, "{}.{group}", self.kind),
        }
    }
}

/// The kinds that a setting may name without a group.
const CORE_KINDS: [&str; 7] =
    ["ConfigMap", "Endpoints", "PersistentVolumeClaim", "Pod", "ReplicationController", "Secret", "Service"];

/// A `Kind.group` entry of a setting, such as `StatefulSet.apps`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct KindName(String);

impl KindName {
    /// Whether this entry names `kind`.
    pub fn is(&self, kind: GroupKind) -> bool {
        self.group_kind() == kind
    }

    /// The kind that it names.
    pub fn group_kind(&self) -> GroupKind<'_> {
        let (kind, group) = self.0.split_once('.').unwrap_or((&self.0, ""));
        GroupKind::new(group, kind)
    }
}

impl TryFrom<String> for KindName {
    type Error = String;

    fn try_from(entry: String) -> Result<Self, String> {
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '.' || c == '-';
        let well_formed =
            entry.starts_with(|c: char| c.is_ascii_uppercase()) && entry.chars().all(allowed) && !entry.ends_with('.');
        // A bare `Deployment` would name a core kind that does not exist, and silently match nothing.
        let has_group = entry.contains('.') || CORE_KINDS.contains(&&*entry);
        if well_formed && has_group {
            Ok(Self(entry))
        } else {
            Err(format!("\"{entry}\" is not written Kind.group, as in StatefulSet.apps"))
        }
    }
}

/// The resource name of a kind, by the rule that Kubernetes' generators follow.
pub fn plural(kind: &str) -> String {
    let name = kind.to_ascii_lowercase();
    match name.as_bytes() {
        b"endpoints" => name,
        [.., b'a' | b'e' | b'o' | b'u', b'y'] => name + "s",
        [.., b'y'] => format!("{}ies", &name[..name.len() - 1]),
        [.., b's' | b'x'] | [.., b'c' | b's', b'h'] => name + "es",
        _ => name + "s",
    }
}

macro_rules! kinds {
    ($($constant:ident = $group:literal $kind:literal;)*) => {$(
        #[doc = concat!("`", $kind, "`.")]
        pub const $constant: GroupKind = GroupKind::new($group, $kind);
    )*};
}

kinds! {
    NAMESPACE = "" "Namespace";
    POD = "" "Pod";
    LIMIT_RANGE = "" "LimitRange";
    SECRET = "" "Secret";
    DEPLOYMENT = "apps" "Deployment";
    REPLICA_SET = "apps" "ReplicaSet";
    STATEFUL_SET = "apps" "StatefulSet";
    JOB = "batch" "Job";
    HPA = "autoscaling" "HorizontalPodAutoscaler";
    SCALE = "autoscaling" "Scale";
    FEDERATED_HPA = "autoscaling.karmada.io" "FederatedHPA";
    CRON_FEDERATED_HPA = "autoscaling.karmada.io" "CronFederatedHPA";
    SCALED_OBJECT = "keda.sh" "ScaledObject";
    BINDING = "work.karmada.io" "ResourceBinding";
    WORK = "work.karmada.io" "Work";
}

#[cfg(test)]
mod tests {
    #[test]
    fn plurals_follow_kubernetes() {
        let kinds = ["Ingress", "OverridePolicy", "Gateway", "FederatedHPA", "APIcast", "Endpoints"];
        let expected = ["ingresses", "overridepolicies", "gateways", "federatedhpas", "apicasts", "endpoints"];
        assert_eq!(kinds.map(super::plural), expected);
    }
}
