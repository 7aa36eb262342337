//! Waking Karmada for a binding once for each state of its namespace, so that something else that
//! keeps it waiting does not cause a write at every sweep.

use plimsoll_kit::karmada::{Binding, fnv};

use super::ledger::Ledger;
use super::limits::Limit;
use super::proposal;

/// Holds the [`state`] in which a binding was last woken.
pub const ANNOTATION: &str = "plimsoll/woken";

/// A digest of the binding's placement, and of the room that the others leave it.
pub fn state(binding: &Binding, limits: &[Limit], ledger: &Ledger) -> String {
    let own = ledger.entries.get(&binding.metadata.name).map(|entry| entry.grant.clone()).unwrap_or_default();
    let mut text = proposal::written(&binding.spec.clusters);
    for limit in limits.iter().filter(|limit| limit.is_enforced) {
        let others = ledger.at_most(limit) - limit.share_of(&own.charge) - limit.share_of(&own.peak);
        text += &format!(" {}", limit.amount - others);
    }
    format!("{:08x}", fnv(&text))
}
