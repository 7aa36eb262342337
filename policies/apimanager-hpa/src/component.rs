//! The parts of 3scale that can autoscale.

use plimsoll_kit::workload::Requirements;
use plimsoll_kit::{Metadata, Raw, Resources, Result, Unread};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::limit_range::ContainerDefaults;
use crate::pod::Pod;

/// What the operator fixes about a component.
pub struct Role {
    /// Where its spec lies in the custom resource.
    pub path: &'static [&'static str],
    /// The annotation of the custom resource that holds its numbers.
    pub annotation: &'static str,
    pub is_backend: bool,
    /// With `hpa` on, a pod requests this and one CPU, and is limited to the same.
    default_memory: &'static str,
    /// The CPU and memory that it requests with `hpa` off, under the same limits.
    requests_without_hpa: [&'static str; 2],
    /// One that states no resources.
    has_init_container: bool,
    /// Whether the operator resets each scale-up if `replicas` is set, and does not just ignore that.
    pub enforces_replicas: bool,
}

pub const LISTENER: Role = Role {
    path: &["spec", "backend", "listenerSpec"],
    annotation: "plimsoll/hpa.backend-listener",
    is_backend: true,
    default_memory: "700Mi",
    requests_without_hpa: ["500m", "550Mi"],
    has_init_container: false,
    enforces_replicas: true,
};
pub const WORKER: Role = Role {
    path: &["spec", "backend", "workerSpec"],
    annotation: "plimsoll/hpa.backend-worker",
    is_backend: true,
    default_memory: "300Mi",
    requests_without_hpa: ["150m", "50Mi"],
    has_init_container: true,
    enforces_replicas: true,
};
pub const PRODUCTION: Role = Role {
    path: &["spec", "apicast", "productionSpec"],
    annotation: "plimsoll/hpa.apicast-production",
    is_backend: false,
    default_memory: "128Mi",
    requests_without_hpa: ["500m", "64Mi"],
    has_init_container: true,
    enforces_replicas: true,
};
pub const STANDALONE: Role = Role {
    path: &["spec"],
    annotation: "plimsoll/hpa",
    has_init_container: false,
    enforces_replicas: false,
    ..PRODUCTION
};

impl Role {
    fn default_limits(&self) -> Result<Resources> {
        cpu_and_memory(["1", self.default_memory])
    }

    pub fn resources_without_hpa(&self) -> Result<Requirements> {
        Ok(Requirements { requests: cpu_and_memory(self.requests_without_hpa)?, limits: self.default_limits()? })
    }
}

fn cpu_and_memory([cpu, memory]: [&str; 2]) -> Result<Resources> {
    Ok(Resources::from([("cpu".into(), cpu.parse()?), ("memory".into(), memory.parse()?)]))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ComponentSpec {
    hpa: Value,
    pub replicas: Option<Unread>,
    resources: Raw,
    priority_class_name: String,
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

impl<'a> Component<'a> {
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

    /// One of its pods, with these containers.
    pub fn pod(&self, containers: &[Requirements], defaults: &ContainerDefaults) -> Pod<'a> {
        let init_container = self.role.has_init_container.then(Requirements::default);
        Pod::new(containers, init_container.as_slice(), &self.spec.priority_class_name, defaults)
    }

    /// A pod's resources with `hpa` on. The component's own replace the defaults whole, even if empty.
    pub fn resources(&self) -> Result<Requirements> {
        if self.spec.resources.text().is_none() && self.gets_default_resources {
            return Ok(Requirements { requests: Resources::new(), limits: self.role.default_limits()? });
        }
        self.spec.resources.read().map_err(|failure| failure.reading(self.field("resources")))
    }
}
