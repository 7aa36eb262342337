//! The two custom resources, and the one view that the rules take of both.

use plimsoll_kit::{GroupKind, Metadata, Resource, Source};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::component::{self, Component, ComponentSpec};

pub const API_MANAGER: GroupKind = GroupKind::new("apps.3scale.net", "APIManager");
pub const APICAST: GroupKind = GroupKind::new("apps.3scale.net", "APIcast");

const BACKEND_REDIS: &str = "backend.redis";
const API_VERSION: &str = "apps.3scale.net/v1alpha1";
/// Without the fields that only a write of the APIManager itself is checked on.
pub const API_MANAGERS: Source<Resource<ApiManagerSpec>> = Source::new(
    API_VERSION,
    API_MANAGER.kind,
    &[
        "spec.backend.listenerSpec",
        "spec.backend.workerSpec",
        "spec.apicast.productionSpec",
        "spec.resourceRequirementsEnabled",
    ],
);
pub const APICASTS: Source<Resource<ApicastSpec>> =
    Source::new(API_VERSION, APICAST.kind, &["spec.hpa", "spec.resources", "spec.priorityClassName"]);

/// An APIManager or an APIcast.
#[derive(Default)]
pub struct Installation<'a> {
    pub components: Vec<Component<'a>>,
    /// The fields of `spec.externalComponents` that are not in effect.
    pub internal_databases: Vec<&'static str>,
    pub has_staging_hpa: bool,
}

impl<'a> Installation<'a> {
    /// The same component in this version of the custom resource.
    pub fn counterpart(&self, other: &Component) -> Option<&Component<'a>> {
        self.components.iter().find(|own| own.role.path == other.role.path)
    }

    pub fn has_internal_backend_redis(&self) -> bool {
        self.internal_databases.contains(&BACKEND_REDIS)
    }

    pub fn backends_with_hpa(&self) -> impl Iterator<Item = &Component<'a>> {
        self.components.iter().filter(|component| component.role.is_backend && component.spec.is_on())
    }
}

/// The `spec` of either custom resource.
pub trait Spec: Default + DeserializeOwned {
    fn installation<'a>(&'a self, metadata: &'a Metadata) -> Installation<'a>;
}

pub fn of<S: Spec>(resource: &Resource<S>) -> Installation<'_> {
    resource.spec.installation(&resource.metadata)
}

/// A standalone APIcast is a single component.
pub type ApicastSpec = ComponentSpec;

impl Spec for ApicastSpec {
    fn installation<'a>(&'a self, metadata: &'a Metadata) -> Installation<'a> {
        let (role, deployment) = (&component::STANDALONE, apicast_deployment(&metadata.name));
        let only = Component { role, spec: self, metadata, deployment, gets_default_resources: true };
        Installation { components: vec![only], ..Installation::default() }
    }
}

pub fn apicast_deployment(apicast: &str) -> String {
    format!("apicast-{apicast}")
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ApiManagerSpec {
    backend: Backend,
    apicast: Gateways,
    resource_requirements_enabled: Option<bool>,
    external_components: Option<ExternalComponents>,
    high_availability: HighAvailability,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Backend {
    listener_spec: ComponentSpec,
    worker_spec: ComponentSpec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Gateways {
    production_spec: ComponentSpec,
    staging_spec: ComponentSpec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ExternalComponents {
    backend: External,
    system: External,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct External {
    redis: bool,
    database: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct HighAvailability {
    enabled: bool,
}

impl Spec for ApiManagerSpec {
    fn installation<'a>(&'a self, metadata: &'a Metadata) -> Installation<'a> {
        let gets_default_resources = self.resource_requirements_enabled.unwrap_or(true);
        let component = |role, spec, deployment: &str| Component {
            role,
            spec,
            metadata,
            deployment: deployment.to_owned(),
            gets_default_resources,
        };
        let are_external = match &self.external_components {
            Some(ExternalComponents { backend, system }) => [backend.redis, system.redis, system.database],
            None => [self.high_availability.enabled; 3],
        };
        let databases = [BACKEND_REDIS, "system.redis", "system.database"].into_iter().zip(are_external);
        Installation {
            components: vec![
                component(&component::LISTENER, &self.backend.listener_spec, "backend-listener"),
                component(&component::WORKER, &self.backend.worker_spec, "backend-worker"),
                component(&component::PRODUCTION, &self.apicast.production_spec, "apicast-production"),
            ],
            internal_databases: databases.filter_map(|(name, is_external)| (!is_external).then_some(name)).collect(),
            has_staging_hpa: self.apicast.staging_spec.is_on(),
        }
    }
}
