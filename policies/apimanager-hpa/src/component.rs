//! The parts of 3scale that can autoscale.

use plimsoll_kit::workload::Requirements;
use plimsoll_kit::{Metadata, Raw, Resources, Result, Unread};
use serde::Deserialize;
use serde_json::{Map, Value};

/// What the operator fixes about a component.
pub struct Role {
    /// Where its spec lies in the custom resource.
    pub path: &'static [&'static str],
    /// The annotation of the custom resource that holds its numbers.
    pub annotation: &'static str,
    pub is_backend: bool,
    /// With `hpa` on, a pod requests this and one CPU, and is limited to the same.
    default_memory: &'static str,
}

pub const LISTENER: Role = Role {
    path: &["spec", "backend", "listenerSpec"],
    annotation: "plimsoll/hpa.backend-listener",
    is_backend: true,
    default_memory: "700Mi",
};
pub const WORKER: Role = Role {
    path: &["spec", "backend", "workerSpec"],
    annotation: "plimsoll/hpa.backend-worker",
    is_backend: true,
    default_memory: "300Mi",
};
pub const PRODUCTION: Role = Role {
    path: &["spec", "apicast", "productionSpec"],
    annotation: "plimsoll/hpa.apicast-production",
    is_backend: false,
    default_memory: "128Mi",
};
pub const STANDALONE: Role = Role { path: &["spec"], annotation: "plimsoll/hpa", ..PRODUCTION };

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ComponentSpec {
    hpa: Value,
    pub replicas: Option<Unread>,
    resources: Raw,
    pub priority_class_name: String,
}

/// The value of `hpa`.
#[derive(Clone, Copy, PartialEq)]
pub enum Hpa<'a> {
    Off,
    /// `true`, as the shipped CRD has it.
    Flag,
    /// `{minPods, maxPods, cpuPercent}`.
    Object(&'a Map<String, Value>),
    Malformed,
}

impl ComponentSpec {
    pub fn hpa(&self) -> Hpa<'_> {
        match &self.hpa {
            Value::Null | Value::Bool(false) => Hpa::Off,
            Value::Bool(true) => Hpa::Flag,
            Value::Object(numbers) => Hpa::Object(numbers),
            _ => Hpa::Malformed,
        }
    }

    pub fn is_on(&self) -> bool {
        matches!(self.hpa(), Hpa::Flag | Hpa::Object(_))
    }
}

/// One component of one custom resource.
pub struct Component<'a> {
    pub role: &'static Role,
    pub spec: &'a ComponentSpec,
    /// The custom resource's.
    pub metadata: &'a Metadata,
    pub deployment: String,
    pub gets_default_resources: bool,
}

pub const DISABLE_ASYNC: &str = "apps.3scale.net/disable-async";

impl Component<'_> {
    /// The path of one of its fields, for a message.
    pub fn field(&self, name: &str) -> String {
        format!("{}.{name}", self.role.path.join("."))
    }

    /// Whether the operator deletes its HPA, whatever `hpa` says.
    pub fn lacks_async_mode(&self) -> bool {
        self.role.is_backend && self.metadata.annotations.is(DISABLE_ASYNC, "true")
    }

    pub fn is_autoscaled(&self) -> bool {
        self.spec.is_on() && !self.lacks_async_mode()
    }

    /// A pod's resources with `hpa` on. The component's own replace the defaults whole, even if empty.
    pub fn resources(&self) -> Result<Requirements> {
        if self.spec.resources.text().is_none() && self.gets_default_resources {
            let defaults = [("cpu".into(), "1".parse()?), ("memory".into(), self.role.default_memory.parse()?)];
            return Ok(Requirements { requests: Resources::new(), limits: Resources::from_iter(defaults) });
        }
        self.spec.resources.read().map_err(|failure| failure.reading(self.field("resources")))
    }
}
