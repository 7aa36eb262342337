//! A namespace's usage: the sum of what its bindings are charged.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use plimsoll_kit::{Quantity, Reference};

use super::charge::Charge;
use super::grant::Grant;
use super::limits::Limit;

/// One binding in a [`Ledger`].
#[derive(Clone, Default)]
pub struct Entry {
    pub template: Reference,
    /// When the binding was created. Of two that race, the older wins.
    pub created: Option<String>,
    /// Its grant, or what stands in for one.
    pub grant: Grant,
}

/// What each binding is charged, and the sums.
pub struct Ledger {
    /// By the binding's name.
    pub entries: BTreeMap<String, Entry>,
    /// The namespace's usage.
    pub used: Charge,
    /// What Works from before a reduction may cost on top of that.
    lingering: Charge,
}

impl Ledger {
    pub fn new(entries: BTreeMap<String, Entry>) -> Self {
        let used = entries.values().map(|entry| &entry.grant.charge).sum();
        let lingering = entries.values().map(|entry| &entry.grant.peak).sum();
        Self { entries, used, lingering }
    }

    /// The same with what `others`, which have no entry, may cost.
    pub fn beside(mut self, others: &Charge) -> Self {
        self.used += others;
        self
    }

    /// What some of the bindings are charged.
    pub fn charge_of(&self, bindings: &[&str]) -> Charge {
        bindings.iter().filter_map(|name| self.entries.get(*name)).map(|entry| &entry.grant.charge).sum()
    }

    /// Whether every Work fits, whatever has been sent so far. Then nobody needs to read them.
    pub fn has_room_for_all(&self, limits: &[Limit]) -> bool {
        limits.iter().all(|limit| !limit.is_enforced || self.at_most(limit) <= limit.amount)
    }

    /// The most that the namespace's Works can cost against `limit`.
    pub fn at_most(&self, limit: &Limit) -> Quantity {
        limit.share_of(&self.used) + limit.share_of(&self.lingering)
    }

    /// The workloads that count against `limit`, the largest first.
    pub fn largest(&self, limit: &Limit) -> Vec<(&Reference, Quantity)> {
        let shares = self.entries.values().map(|entry| (&entry.template, limit.share_of(&entry.grant.charge)));
        let mut shares: Vec<_> = shares.filter(|(_, share)| *share > Quantity::ZERO).collect();
        shares.sort_by_key(|(_, share)| Reverse(*share));
        shares
    }
}
