//! The limits that a namespace's quotas set.

use std::fmt;
use std::rc::Rc;

use plimsoll_kit::{Cluster, Quantity, Resource, Resources, Result, Source};
use serde::Deserialize;

pub type Quota = Resource<QuotaSpec>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct QuotaSpec {
    pub overall: Resources,
    pub static_assignments: Vec<Assignment>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Assignment {
    cluster_name: String,
    pub hard: Resources,
}

const QUOTAS: Source<Quota> =
    Source::new("policy.karmada.io/v1alpha1", "FederatedResourceQuota", &["spec.overall", "spec.staticAssignments"]);

/// The resource that every replica takes one of.
pub const PODS: &str = "pods";

/// The resource that a quota key limits, if a binding says enough to charge it.
pub fn charged_resource(key: &str) -> Option<&str> {
    let name = key.strip_prefix("requests.").unwrap_or(key);
    let is_extended = name.split_once('/').is_some_and(|(domain, _)| {
        let is_object_count =
            domain == "count" || domain.ends_with(".storage.k8s.io") || domain.ends_with(".resource.k8s.io");
        !is_object_count && !domain.starts_with("limits.")
    });
    let is_standard = matches!(name, "cpu" | "memory" | "ephemeral-storage" | PODS) || name.starts_with("hugepages-");
    (is_standard || is_extended).then_some(name)
}

/// One key of one quota, overall or in one cluster.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Limit {
    quota: String,
    /// `None` for `spec.overall`.
    pub cluster: Option<String>,
    key: String,
    pub resource: String,
    pub amount: Quantity,
}

impl Limit {
    /// Whether pods in `cluster` count against it.
    pub fn covers(&self, cluster: &str) -> bool {
        self.cluster.as_ref().is_none_or(|own| own == cluster)
    }

    pub fn written(&self, amount: Quantity) -> String {
        amount.written_for(&self.resource)
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "quota {} allows {} {}", self.quota, self.written(self.amount), self.key)?;
        self.cluster.iter().try_for_each(|cluster| write!(f, " in cluster {cluster}"))
    }
}

/// The limits of one quota.
pub fn of_quota(namespace: &str, name: &str, spec: &QuotaSpec) -> Vec<Limit> {
    let assigned = spec.static_assignments.iter().map(|assignment| (Some(&assignment.cluster_name), &assignment.hard));
    let mut limits = Vec::new();
    for (cluster, amounts) in [(None, &spec.overall)].into_iter().chain(assigned) {
        limits.extend(amounts.iter().filter_map(|(key, &amount)| {
            let resource = charged_resource(key)?.to_owned();
            Some(Limit {
                quota: format!("{namespace}/{name}"),
                cluster: cluster.cloned(),
                key: key.clone(),
                resource,
                amount,
            })
        }));
    }
    limits
}

/// The limits of all the namespace's quotas, in an order that does not depend on the list's.
pub fn of_namespace(cluster: &Cluster, namespace: &str) -> Result<Rc<Vec<Limit>>> {
    cluster.remember(namespace, || {
        let quotas = cluster.list(&QUOTAS, namespace)?;
        let mut limits: Vec<_> =
            quotas.iter().flat_map(|quota| of_quota(namespace, &quota.metadata.name, &quota.spec)).collect();
        limits.sort();
        Ok(limits)
    })
}

/// Limits that would be exceeded, each with the usage that would do it.
pub struct Breaches<'a>(Vec<(&'a Limit, Quantity)>);

impl<'a> Breaches<'a> {
    /// Keeps the pairs whose usage lies above the limit; `None` if there is none.
    pub fn among(usage: impl Iterator<Item = (&'a Limit, Quantity)>) -> Option<Self> {
        let breaches: Vec<_> = usage.filter(|(limit, used)| *used > limit.amount).collect();
        (!breaches.is_empty()).then_some(Self(breaches))
    }

    /// Those that remain once `freed` is taken off the usage.
    pub fn less(self, freed: impl Fn(&Limit) -> Quantity) -> Option<Self> {
        Self::among(self.0.into_iter().map(|(limit, used)| (limit, used - freed(limit))))
    }

    /// As in "quota a/b allows 4 cpu, but `usage_is` 5".
    pub fn describe(&self, usage_is: &str) -> String {
        const SHOWN: usize = 3;
        let clauses =
            self.0.iter().take(SHOWN).map(|(limit, used)| format!("{limit}, but {usage_is} {}", limit.written(*used)));
        let text = clauses.collect::<Vec<_>>().join("; ");
        match self.0.len().saturating_sub(SHOWN) {
            0 => text,
            more => format!("{text}; and {more} more"),
        }
    }
}
