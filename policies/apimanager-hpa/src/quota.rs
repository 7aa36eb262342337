//! The `maxPods` that a namespace's ResourceQuotas leave room for.

use plimsoll_kit::workload::Requirements;
use plimsoll_kit::{Cluster, Quantity, Resource, Resources, Result, Source, Unread};
use serde::Deserialize;

use crate::component::Component;
use crate::installation::Installation;
use crate::settings::MAX_REPLICAS;

/// The operator's own maximum.
const WITHOUT_QUOTA: u32 = 5;

const QUOTAS: Source<Resource<QuotaSpec, QuotaStatus>> =
    Source::new("v1", "ResourceQuota", &["spec.hard", "spec.scopes", "spec.scopeSelector", "status.used"]);
const DEPLOYMENTS: Source<Resource<DeploymentSpec, DeploymentStatus>> =
    Source::new("apps/v1", "Deployment", &["spec.replicas", "status.observedGeneration", "status.replicas"]);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct QuotaSpec {
    hard: Resources,
    scopes: Vec<String>,
    scope_selector: ScopeSelector,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ScopeSelector {
    match_expressions: Vec<ScopeExpression>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ScopeExpression {
    scope_name: String,
    operator: String,
    values: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct QuotaStatus {
    used: Resources,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct DeploymentSpec {
    replicas: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct DeploymentStatus {
    observed_generation: Option<Unread>,
    replicas: Option<u32>,
}

/// The pods that `component` has now, plus as many as fit if all autoscaled components grow alike.
pub fn max_pods(cluster: &Cluster, namespace: &str, installation: &Installation, component: &Component) -> Result<u32> {
    let Some(room) = room(cluster, namespace, installation, component)? else { return Ok(WITHOUT_QUOTA) };
    let running = cluster.get(&DEPLOYMENTS, namespace, &component.deployment)?.map_or(0, running_pods);
    Ok(room.saturating_add(running.into()).min(MAX_REPLICAS.into()) as u32)
}

/// A quota's usage counts the pods that exist. Those that are wanted stand in only until a status is reported.
fn running_pods(Resource { spec, status, .. }: Resource<DeploymentSpec, DeploymentStatus>) -> u32 {
    // Kubernetes leaves `status.replicas` out at 0.
    status.replicas.or(status.observed_generation.map(|_| 0)).or(spec.replicas).unwrap_or(1)
}

/// How many more pods of each autoscaled component fit; `None` if no quota limits `component`.
fn room(cluster: &Cluster, namespace: &str, installation: &Installation, component: &Component) -> Result<Option<u64>> {
    let quotas = cluster.list(&QUOTAS, namespace)?;
    let own = Pod::of(component)?;
    let autoscaled = installation.components.iter().filter(|component| component.is_autoscaled());
    let pods = autoscaled.map(Pod::of).collect::<Result<Vec<_>>>()?;
    let rooms = quotas.iter().filter(|quota| own.is_under(&quota.spec)).flat_map(|quota| {
        quota.spec.hard.iter().filter_map(|(key, hard)| {
            let step = pods.iter().filter(|pod| pod.is_under(&quota.spec)).map(|pod| pod.charge(key)).sum();
            hard.above(quota.status.used.get(key).copied().unwrap_or_default()).fits(step)
        })
    });
    Ok(rooms.min())
}

/// One pod of a component, as a ResourceQuota sees it.
struct Pod<'a> {
    resources: Requirements,
    priority_class: &'a str,
}

impl<'a> Pod<'a> {
    fn of(component: &Component<'a>) -> Result<Self> {
        Ok(Self { resources: component.resources()?, priority_class: &component.spec.priority_class_name })
    }

    fn charge(&self, key: &str) -> Quantity {
        match key.split_once('.') {
            _ if matches!(key, "pods" | "count/pods") => Quantity::ONE,
            Some(("requests", name)) => self.resources.request(name),
            // Kubernetes counts limits of no other resource, and an extended one only as `requests.<name>`.
            Some(("limits", name @ ("cpu" | "memory" | "ephemeral-storage"))) => {
                self.resources.limits.get(name).copied().unwrap_or_default()
            }
            _ if key.contains('/') => Quantity::ZERO,
            _ => self.resources.request(key),
        }
    }

    fn is_under(&self, quota: &QuotaSpec) -> bool {
        quota.scopes.iter().all(|scope| self.is_in(scope))
            && quota.scope_selector.match_expressions.iter().all(|expression| self.matches(expression))
    }

    fn matches(&self, expression: &ScopeExpression) -> bool {
        let is_listed = expression.values.iter().any(|value| value == self.priority_class);
        match (&*expression.scope_name, &*expression.operator) {
            ("PriorityClass", "In") => is_listed,
            ("PriorityClass", "NotIn") => !is_listed,
            ("PriorityClass", "DoesNotExist") => self.priority_class.is_empty(),
            (scope, _) => self.is_in(scope),
        }
    }

    fn is_in(&self, scope: &str) -> bool {
        let is_best_effort = || ["cpu", "memory"].iter().all(|name| self.resources.request(name) <= Quantity::ZERO);
        match scope {
            "NotTerminating" => true,
            "BestEffort" => is_best_effort(),
            "NotBestEffort" => !is_best_effort(),
            "PriorityClass" => !self.priority_class.is_empty(),
            _ => false,
        }
    }
}
