//! What there is to say of one quota: its usage, and what waits.

use std::collections::BTreeMap;

use plimsoll_kit::karmada::Binding;
use plimsoll_kit::report::{Event, InvolvedObject, Metric, Report};
use plimsoll_kit::{Cluster, GroupKind, Quantity, Result};
use serde_json::{Value, json};

use crate::model::ledger::Ledger;
use crate::model::limits::{self, Quota, as_in_quota};
use crate::namespace::Namespace;
use crate::waiting::Standing;
use crate::workload::Workload;
use crate::{Settings, booking};

/// Reports on a FederatedResourceQuota. The details are what `plimsoll usage` prints.
pub fn report(_: GroupKind, quota: &Quota, settings: &Settings, cluster: &Cluster) -> Result<Report> {
    let namespace = Namespace::new(&quota.metadata.namespace, settings, cluster);
    let (ledger, bindings) = (booking::ledger(&namespace)?, namespace.scheduled_bindings()?);
    let mut waiting = Vec::new();
    for binding in bindings.iter().filter(|binding| !binding.metadata.is_being_deleted()) {
        let Standing { reason, held_in, .. } = Standing::of(&Workload::listed(&namespace, binding)?)?;
        waiting.extend(reason.map(|reason| Waiting { binding, reason, held_works: held_in.len() }));
    }
    // What waits is the namespace's, so only one of its quotas tells the users.
    let is_first = namespace.quotas()?.iter().all(|other| other.metadata.name >= quota.metadata.name);
    Ok(Report {
        metrics: metrics(quota, settings, &ledger, &waiting),
        events: if is_first { waiting.iter().map(Waiting::event).collect() } else { Vec::new() },
        details: details(quota, &ledger, &waiting),
    })
}

struct Waiting<'a> {
    binding: &'a Binding,
    reason: String,
    held_works: usize,
}

impl Waiting<'_> {
    fn event(&self) -> Event {
        let template = self.binding.spec.resource.clone();
        let object = InvolvedObject {
            api_version: template.api_version,
            kind: template.kind,
            namespace: self.binding.metadata.namespace.clone(),
            name: template.name,
            uid: template.uid,
        };
        Event { object, reason: "WaitingForQuota".to_owned(), message: self.reason.clone() }
    }
}

fn metrics(quota: &Quota, settings: &Settings, ledger: &Ledger, waiting: &[Waiting]) -> Vec<Metric> {
    let of_quota = [("namespace", &*quota.metadata.namespace), ("quota", &*quota.metadata.name)];
    let held_works: usize = waiting.iter().map(|waiting| waiting.held_works).sum();
    let mut metrics = vec![
        Metric::new(
            "plimsoll_quota_waiting_workloads",
            "Workloads that wait for room.",
            &of_quota,
            waiting.len() as f64,
        ),
        Metric::new(
            "plimsoll_quota_held_works",
            "Works that are kept from their member.",
            &of_quota,
            held_works as f64,
        ),
    ];
    for limit in limits::of_quota(&quota.metadata.namespace, quota, settings.missing_requests) {
        if limit.is_on_unstated {
            continue;
        }
        let of_limit = [("resource", &*limit.spelling), ("cluster", limit.cluster.as_deref().unwrap_or_default())];
        let labels = [of_quota, of_limit].concat();
        let sample = |name, help, amount: Quantity| Metric::new(name, help, &labels, amount.as_f64());
        metrics.push(sample("plimsoll_quota_limit", "What a quota allows, overall or in one cluster.", limit.amount));
        metrics.push(sample(
            "plimsoll_quota_used",
            "What is charged against that limit.",
            limit.share_of(&ledger.used),
        ));
    }
    metrics
}

fn details(quota: &Quota, ledger: &Ledger, waiting: &[Waiting]) -> Value {
    let mut workloads = Vec::new();
    for entry in ledger.entries.values() {
        let charge = &entry.grant.charge;
        let used = as_in_quota(quota, &charge.total());
        if used.values().any(|amount| amount != "0") {
            let clusters: BTreeMap<_, _> =
                charge.clusters.iter().map(|(cluster, price)| (cluster, as_in_quota(quota, price))).collect();
            let template = &entry.template;
            workloads.push(json!({ "kind": template.kind, "name": template.name, "used": used, "clusters": clusters }));
        }
    }
    let waiting = waiting.iter().map(|Waiting { binding, reason, .. }| {
        json!({ "kind": binding.spec.resource.kind, "name": binding.spec.resource.name, "reason": reason })
    });
    let limit: BTreeMap<_, _> = quota.spec.overall.iter().map(|(key, amount)| (key, amount.written_for(key))).collect();
    json!({
        "namespace": quota.metadata.namespace,
        "quota": quota.metadata.name,
        "limit": limit,
        "used": as_in_quota(quota, &ledger.used.total()),
        "workloads": workloads,
        "waiting": waiting.collect::<Vec<_>>(),
    })
}
