//! One pod, as a ResourceQuota sees it.

use plimsoll_kit::workload::Requirements;
use plimsoll_kit::{Quantity, Resources};
use serde::Deserialize;

use crate::limit_range::ContainerDefaults;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct QuotaSpec {
    pub hard: Resources,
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

pub struct Pod<'a> {
    containers: Vec<Requirements>,
    init_containers: Vec<Requirements>,
    priority_class: &'a str,
}

impl<'a> Pod<'a> {
    pub fn new(
        containers: &[Requirements],
        init_containers: &[Requirements],
        priority_class: &'a str,
        defaults: &ContainerDefaults,
    ) -> Self {
        let running = |stated: &[Requirements]| stated.iter().map(|stated| defaults.apply(stated)).collect();
        Self { containers: running(containers), init_containers: running(init_containers), priority_class }
    }

    /// What it counts under a key of a quota.
    pub fn charge(&self, key: &str) -> Quantity {
        match key.split_once('.') {
            _ if matches!(key, "pods" | "count/pods") => Quantity::ONE,
            Some(("requests", name)) => self.request(name),
            // Kubernetes counts limits of no other resource, and an extended one only as `requests.<name>`.
            Some(("limits", name @ ("cpu" | "memory" | "ephemeral-storage"))) => {
                self.total(|container| container.limits.get(name).copied().unwrap_or_default())
            }
            _ if key.contains('/') => Quantity::ZERO,
            _ => self.request(key),
        }
    }

    fn request(&self, resource: &str) -> Quantity {
        self.total(|container| container.request(resource))
    }

    /// Init containers run one at a time, before the others.
    fn total(&self, amount: impl Fn(&Requirements) -> Quantity) -> Quantity {
        self.init_containers.iter().map(&amount).fold(self.containers.iter().map(&amount).sum(), Quantity::max)
    }

    pub fn is_under(&self, quota: &QuotaSpec) -> bool {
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
        let is_best_effort = || ["cpu", "memory"].iter().all(|name| self.request(name) <= Quantity::ZERO);
        match scope {
            "NotTerminating" => true,
            "BestEffort" => is_best_effort(),
            "NotBestEffort" => !is_best_effort(),
            "PriorityClass" => !self.priority_class.is_empty(),
            _ => false,
        }
    }
}
