//! Which grants may be sent, when together they exceed a limit.
//!
//! A policy cannot reserve, so bindings that are written at the same moment may all get a grant.
//! Their Works then decide. Starting from what has been sent, the bindings are taken oldest first,
//! and each one's unsent growth is added if it fits. Every reader of the same objects gets the same order.

use std::collections::BTreeMap;

use plimsoll_kit::Quantity;

use super::charge::Charge;
use super::ledger::Entry;
use super::limits::Limit;
use super::question::{Answer, Overrun};

/// At least as much as [`rank`] can come to, in any order.
pub fn most(entries: &BTreeMap<String, Entry>, sent: &BTreeMap<String, Charge>) -> Charge {
    let mut most: Charge = sent.values().sum();
    for (name, Entry { grant, .. }) in entries {
        most += &grant.charge.above(sent.get(name).unwrap_or(&Charge::default()));
        most.kept += &grant.ran;
    }
    most
}

/// Whether the unsent growth of the binding `name` may go out. `sent` is what each binding's Works cost.
pub fn rank(limits: &[Limit], entries: &BTreeMap<&str, &Entry>, sent: &BTreeMap<String, Charge>, name: &str) -> Answer {
    let limits: Vec<_> = limits.iter().filter(|limit| limit.is_enforced).collect();
    let nothing = Charge::default();
    let sent_by = |name: &str, limit: &Limit| {
        let works = limit.share_of(sent.get(name).unwrap_or(&nothing));
        match entries.get(name) {
            Some(entry) if limit.cluster.is_none() => works.max(entry.grant.ran.get(&limit.key)),
            _ => works,
        }
    };
    let bindingless = sent.keys().map(String::as_str).filter(|name| !entries.contains_key(name));
    let names: Vec<&str> = entries.keys().copied().chain(bindingless).collect();
    let mut used: Vec<Quantity> =
        limits.iter().map(|limit| names.iter().map(|name| sent_by(name, limit)).sum()).collect();

    // What has started goes first, so that a workload is not left in half of its clusters.
    let has_started = |name: &str| sent.get(name).is_some_and(|sent| sent.clusters.values().any(|it| !it.is_empty()));
    let mut oldest_first: Vec<_> = entries.iter().collect();
    oldest_first.sort_by_key(|(name, entry)| (!has_started(name), entry.created.is_none(), &entry.created));
    for (rival, Entry { grant, .. }) in oldest_first {
        let unsent = |limit: &&Limit| limit.share_of(&grant.charge).above(sent_by(rival, limit));
        let growth: Vec<Quantity> = limits.iter().map(unsent).collect();
        let mut overruns = Vec::new();
        for ((&limit, &used), &growth) in limits.iter().zip(&used).zip(&growth) {
            let is_exempt = grant.passes_assignments && limit.cluster.is_some();
            if growth > Quantity::ZERO && used + growth > limit.amount && !is_exempt {
                overruns.push(Overrun { limit: limit.clone(), used, would_be: used + growth });
            }
        }
        if *rival == name {
            return Answer::of(overruns);
        }
        if overruns.is_empty() {
            used.iter_mut().zip(growth).for_each(|(used, growth)| *used += growth);
        }
    }
    Answer::default()
}
