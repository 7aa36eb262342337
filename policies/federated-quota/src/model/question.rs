//! The question that every rule asks: with this write, would the namespace's charge grow on a key,
//! and end above its limit?

use plimsoll_kit::{Quantity, Result};

use super::charge::Charge;
use super::ledger::Ledger;
use super::limits::Limit;

/// How many limits, and how many of the largest users, a message names.
const NAMED: usize = 3;

/// A write, in terms of the workloads that it touches.
pub struct Question<'a> {
    pub limits: &'a [Limit],
    /// The namespace's usage.
    pub used: &'a Charge,
    /// The part of it that is these workloads'.
    pub booked: &'a Charge,
    /// What they may cost without that being growth.
    pub before: &'a Charge,
}

impl Question<'_> {
    /// Asks what happens if they cost `after`.
    pub fn ask(&self, after: &Charge) -> Answer {
        let mut overruns = Vec::new();
        for limit in self.limits.iter().filter(|limit| grows(limit, self.before, after)) {
            let used = limit.share_of(self.used);
            let would_be = used.above(limit.share_of(self.booked)) + limit.share_of(after);
            if would_be > limit.amount {
                overruns.push(Overrun { limit: limit.clone(), used, would_be });
            }
        }
        Answer::of(overruns)
    }
}

/// Whether going from `before` to `after` is growth against `limit`.
pub fn grows(limit: &Limit, before: &Charge, after: &Charge) -> bool {
    limit.share_of(after) > limit.share_of(before)
}

/// A limit that would be exceeded.
#[derive(Clone)]
pub struct Overrun {
    pub limit: Limit,
    pub used: Quantity,
    pub would_be: Quantity,
}

/// The limits that a write would exceed: none, if it fits.
#[derive(Clone, Default)]
pub struct Answer(Vec<Overrun>);

impl Answer {
    /// Enforced limits come first, as they are the reason for a refusal.
    pub fn of(mut overruns: Vec<Overrun>) -> Self {
        overruns.sort_by_key(|overrun| !overrun.limit.is_enforced);
        Self(overruns)
    }

    /// Whether it exceeds no limit, not even a monitored one.
    pub fn fits(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it exceeds a limit that is enforced.
    pub fn is_refusal(&self) -> bool {
        self.0.iter().any(|overrun| overrun.limit.is_enforced)
    }

    /// The same answer where static assignments do not apply.
    pub fn overall(mut self) -> Self {
        self.0.retain(|overrun| overrun.limit.cluster.is_none());
        self
    }

    /// As in "quota a/b allows 4 cpu, but `usage_is` 5".
    pub fn limits(&self, usage_is: &str) -> String {
        let clauses: Vec<_> = self.0.iter().take(NAMED).map(|overrun| overrun.clause(usage_is)).collect();
        match self.0.len().saturating_sub(NAMED) {
            0 => clauses.join("; "),
            more => format!("{}; and {more} more", clauses.join("; ")),
        }
    }

    /// The limits, and for the first of them the present usage and the largest users.
    pub fn explain(&self, ledger: &Ledger) -> String {
        let mut text = format!("{}.", self.limits("usage would be"));
        let Some(Overrun { limit, used, .. }) = self.0.iter().find(|overrun| !overrun.limit.is_on_unstated) else {
            return text;
        };
        let largest = ledger.largest(limit);
        let users = largest.iter().take(NAMED).map(|(user, share)| format!("{user} {}", limit.written(*share)));
        text += &format!(" Usage is {} now", limit.written(*used));
        if !largest.is_empty() {
            let more = if largest.len() > NAMED { ", …" } else { "" };
            text += &format!(" ({}{more})", users.collect::<Vec<_>>().join(", "));
        }
        text + "."
    }

    /// What the user can do about it.
    pub fn advice(&self) -> &'static str {
        if !self.is_refusal() {
            "This is only a warning, as that limit is not enforced."
        } else if self.0.iter().all(|overrun| overrun.limit.is_on_unstated || !overrun.limit.is_enforced) {
            "State it for every container, or propagate a LimitRange with defaults."
        } else {
            "Ask for less, free some room, or raise the quota."
        }
    }
}

impl Overrun {
    fn clause(&self, usage_is: &str) -> String {
        let Limit { quota, spelling, cluster, amount, .. } = &self.limit;
        if self.limit.is_on_unstated {
            let field = if spelling.contains('.') { spelling.clone() } else { format!("requests.{spelling}") };
            return format!("quota {quota} limits {spelling}, but some pods state no {field}");
        }
        let place = cluster.as_ref().map(|cluster| format!(" in cluster {cluster}")).unwrap_or_default();
        let [amount, would_be] = [*amount, self.would_be].map(|amount| self.limit.written(amount));
        format!("quota {quota} allows {amount} {spelling}{place}, but {usage_is} {would_be}")
    }
}

/// The largest count in `least..=most` that `fits`. `least` is taken to fit, and no count above one that does not.
pub fn most_that_fit(mut least: u32, mut most: u32, mut fits: impl FnMut(u32) -> Result<bool>) -> Result<u32> {
    while least < most {
        let middle = least + (most - least).div_ceil(2);
        if fits(middle)? {
            least = middle;
        } else {
            most = middle - 1;
        }
    }
    Ok(least)
}
