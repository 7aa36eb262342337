//! The `maxPods` that a namespace's ResourceQuotas leave room for.

use plimsoll_kit::{Cluster, Quantity, Resource, Resources, Result, Source};
use serde::Deserialize;

use crate::component::Component;
use crate::installation::Installation;
use crate::limit_range::ContainerDefaults;
use crate::numbers::{MIN_REPLICAS, Numbers};
use crate::pod::QuotaSpec;
use crate::pool::Pool;
use crate::settings::MAX_REPLICAS;

/// The operator's own maximum.
const WITHOUT_QUOTA: u32 = 5;

type Quota = Resource<QuotaSpec, QuotaStatus>;

const QUOTAS: Source<Quota> =
    Source::new("v1", "ResourceQuota", &["spec.hard", "spec.scopes", "spec.scopeSelector", "status.used"]);

#[derive(Default, Deserialize)]
#[serde(default)]
struct QuotaStatus {
    used: Resources,
}

/// An autoscaled component.
struct Sharer<'a> {
    pool: Pool<'a>,
    /// It never has fewer pods than this.
    least: u32,
    is_own: bool,
}

impl Sharer<'_> {
    fn pods_after(&self, change: i64) -> u64 {
        (i64::from(self.pool.running) + change).max(self.least.into()).unsigned_abs()
    }
}

/// What the autoscaled components may use together under one key of one quota.
struct Budget<'a> {
    key: &'a str,
    amount: Quantity,
    sharers: Vec<&'a Sharer<'a>>,
}

impl<'a> Budget<'a> {
    /// `None` if their pods count nothing under `key`.
    fn of(quota: &'a Quota, key: &'a str, all: &'a [Sharer]) -> Option<Self> {
        let sharers: Vec<_> = all.iter().filter(|sharer| sharer.pool.pod.is_under(&quota.spec)).collect();
        if sharers.iter().all(|sharer| sharer.pool.pod.charge(key) <= Quantity::ZERO) {
            return None;
        }
        let used = quota.status.used.get(key).copied();
        let mut amount = quota.spec.hard[key].above(used.unwrap_or_default());
        // What their pods use now is theirs too, and is no more than the quota has counted.
        let mut counted = Quantity::ZERO;
        for Sharer { pool, .. } in &sharers {
            match pool.present_charge(key) {
                Some(charge) => counted += charge,
                None => amount += pool.pod.charge(key) * pool.running.into(),
            }
        }
        amount += counted.min(used.unwrap_or(counted));
        Some(Self { key, amount, sharers })
    }

    fn allows(&self, change: i64) -> bool {
        let charges = self.sharers.iter().map(|sharer| sharer.pool.pod.charge(self.key) * sharer.pods_after(change));
        charges.sum::<Quantity>() <= self.amount
    }
}

/// The most pods of `component` that fit at their size with `hpa` on, if all autoscaled components change by as many.
pub fn max_pods(cluster: &Cluster, namespace: &str, installation: &Installation, component: &Component) -> Result<u32> {
    let quotas = cluster.list(&QUOTAS, namespace)?;
    if quotas.is_empty() {
        return Ok(WITHOUT_QUOTA);
    }
    let sharers = sharers(cluster, namespace, installation, component)?;
    let own = sharers.iter().find(|sharer| sharer.is_own).expect("the component is among the sharers");
    let mut budgets = Vec::new();
    for quota in quotas.iter().filter(|quota| own.pool.pod.is_under(&quota.spec)) {
        budgets.extend(quota.spec.hard.keys().filter_map(|key| Budget::of(quota, key, &sharers)));
    }
    if budgets.is_empty() {
        return Ok(WITHOUT_QUOTA);
    }
    let running = i64::from(own.pool.running);
    let (mut fitting, mut too_many) = (0, i64::from(MAX_REPLICAS) + 1);
    while too_many - fitting > 1 {
        let pods = (fitting + too_many) / 2;
        if budgets.iter().all(|budget| budget.allows(pods - running)) {
            fitting = pods;
        } else {
            too_many = pods;
        }
    }
    Ok(fitting as u32)
}

fn sharers<'a>(
    cluster: &Cluster,
    namespace: &str,
    installation: &Installation<'a>,
    own: &Component,
) -> Result<Vec<Sharer<'a>>> {
    let defaults = ContainerDefaults::read(cluster, namespace)?;
    let mut sharers = Vec::new();
    for component in &installation.components {
        let is_own = component.deployment == own.deployment;
        if is_own || component.is_autoscaled() {
            let pool = Pool::read(component, &defaults, cluster, namespace)?;
            let min_pods = Numbers::read(component, MIN_REPLICAS).0.min_pods.unwrap_or(MIN_REPLICAS);
            sharers.push(Sharer { least: min_pods.min(pool.running), pool, is_own });
        }
    }
    Ok(sharers)
}
