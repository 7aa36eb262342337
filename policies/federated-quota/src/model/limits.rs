//! The limits that a FederatedResourceQuota sets.

use std::collections::BTreeMap;

use plimsoll_kit::{Quantity, Resource, Resources};
use serde::Deserialize;

use super::charge::Charge;
use crate::usage::{Usage, canonical_key, unstated_key};

/// A FederatedResourceQuota.
pub type Quota = Resource<QuotaSpec>;

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct QuotaSpec {
    pub overall: Resources,
    static_assignments: Vec<Assignment>,
}

#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Assignment {
    cluster_name: String,
    hard: Resources,
}

/// What becomes of growth by pods that state no request or limit for a resource that a quota limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum MissingRequests {
    #[default]
    Deny,
    Warn,
}

/// One key of one quota, overall or in one cluster.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Limit {
    /// The quota's namespace and name, as in `harbor/budget`.
    pub quota: String,
    /// `None` for `spec.overall`.
    pub cluster: Option<String>,
    /// The key as the quota spells it.
    pub spelling: String,
    /// The key under which a [`Usage`] holds it.
    pub key: String,
    pub amount: Quantity,
    /// False if going past it only draws a warning.
    pub is_enforced: bool,
    /// Whether it counts the pods that leave `spelling` unstated, of which none are allowed.
    pub is_on_unstated: bool,
}

impl Limit {
    /// How much of `charge` counts against this limit.
    pub fn share_of(&self, charge: &Charge) -> Quantity {
        charge.amount(&self.key, self.cluster.as_deref())
    }

    /// Whether going from `before` to `after` in `cluster` is growth against this limit.
    pub fn grows_in(&self, cluster: &str, before: Option<&Usage>, after: &Usage) -> bool {
        let had = || before.map_or(Quantity::ZERO, |price| price.get(&self.key));
        self.cluster.as_ref().is_none_or(|own| own == cluster) && after.get(&self.key) > had()
    }

    /// An amount as people write it for this key.
    pub fn written(&self, amount: Quantity) -> String {
        amount.written_for(&self.key)
    }
}

/// The limits of one quota.
pub fn of_quota(namespace: &str, quota: &Quota, missing_requests: MissingRequests) -> Vec<Limit> {
    let is_enforced = !quota.metadata.annotations.is("plimsoll/mode", "monitor");
    let limit = |cluster: Option<&String>, spelling: &String, amount: Quantity| Limit {
        quota: format!("{namespace}/{}", quota.metadata.name),
        cluster: cluster.cloned(),
        spelling: spelling.clone(),
        key: canonical_key(spelling).to_owned(),
        amount,
        is_enforced,
        is_on_unstated: false,
    };
    let mut limits = Vec::new();
    for (spelling, amount) in &quota.spec.overall {
        limits.push(limit(None, spelling, *amount));
        if let Some(key) = unstated_key(canonical_key(spelling)) {
            limits.push(Limit {
                key: key.to_owned(),
                is_enforced: is_enforced && missing_requests == MissingRequests::Deny,
                is_on_unstated: true,
                ..limit(None, spelling, Quantity::ZERO)
            });
        }
    }
    for Assignment { cluster_name, hard } in &quota.spec.static_assignments {
        limits.extend(hard.iter().map(|(spelling, amount)| limit(Some(cluster_name), spelling, *amount)));
    }
    limits
}

/// Whether going from `before` to `after` in `cluster` is growth against an enforced limit.
pub fn is_limited_growth(limits: &[Limit], cluster: &str, before: Option<&Usage>, after: &Usage) -> bool {
    limits.iter().any(|limit| limit.is_enforced && limit.grows_in(cluster, before, after))
}

/// The amounts of `usage` that a quota limits overall, under the quota's own keys.
pub fn as_in_quota(quota: &Quota, usage: &Usage) -> BTreeMap<String, String> {
    let written = |key: &String| (key.clone(), usage.get(canonical_key(key)).written_for(key));
    quota.spec.overall.keys().map(written).collect()
}
