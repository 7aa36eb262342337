//! The worst that the scheduler could choose, where only it knows the clusters.

use std::collections::BTreeMap;

use plimsoll_kit::{Quantity, Resources};
use serde_json::Value;

use super::engine::Engine;
use super::kinds::{QUOTA, has_overrides};
use crate::karmada::Choice;
use crate::naming::text;
use crate::{Decision, Store};

/// The candidates: first those where the workload would be refused, then the others by what it is granted there.
pub(super) fn first(engine: &impl Engine, store: &Store, choice: &Choice) -> Vec<String> {
    if !may_differ(store, &choice.template.namespace) {
        return Vec::new();
    }
    let mut prices = Vec::new();
    for cluster in choice.candidates {
        let Ok(request) = choice.only_in(cluster) else { continue };
        prices.push((cluster, granted(&engine.admit(store, request), cluster)));
    }
    let mut highest = BTreeMap::<&String, Quantity>::new();
    for (key, amount) in prices.iter().flat_map(|(_, price)| price.iter().flatten()) {
        highest.entry(key).and_modify(|most| *most = (*most).max(*amount)).or_insert(*amount);
    }
    // Amounts of cpu and memory do not compare, but their shares of the highest do.
    let share = |(key, amount): (&String, &Quantity)| (*amount * 1000).fits(highest[key]).unwrap_or(0);
    let dearness = |price: &Option<Resources>| price.as_ref().map_or(u64::MAX, |price| price.iter().map(share).sum());
    let mut ranked: Vec<_> = prices.iter().map(|(cluster, price)| (u64::MAX - dearness(price), *cluster)).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, cluster)| cluster.clone()).collect()
}

/// Only overrides and static assignments make one cluster worse than another.
fn may_differ(store: &Store, namespace: &str) -> bool {
    let has_overrides = has_overrides(store, namespace);
    store.of_kind(QUOTA, Some(namespace)).any(|quota| has_overrides || !quota["spec"]["staticAssignments"].is_null())
}

/// What the binding's grant charges in `cluster`. `None` if the placement does not pass whole.
fn granted(decision: &Decision, cluster: &str) -> Option<Resources> {
    let binding = &decision.request.object;
    if decision.denial.is_some() || binding["spec"]["clusters"] != decision.sent()["spec"]["clusters"] {
        return None;
    }
    let grant: Value =
        serde_json::from_str(text(binding, &["metadata", "annotations", "plimsoll/grant"])).unwrap_or_default();
    Some(serde_json::from_value(grant["charge"]["clusters"][cluster].clone()).unwrap_or_default())
}
