//! The list of Plimsoll's policies, from which every adapter takes them.

use plimsoll_kit::{CatalogEntry, Review, check_settings};

/// Every policy, in name order.
pub const POLICIES: &[CatalogEntry] = include!(concat!(env!("OUT_DIR"), "/policies.rs"));

/// The policy called `name`. Used in a constant, it leaves the other policies out of the binary.
pub const fn named(name: &str) -> Option<CatalogEntry> {
    let mut rest = POLICIES;
    while let [policy, others @ ..] = rest {
        if policy.name.eq_ignore_ascii_case(name) {
            return Some(*policy);
        }
        rest = others;
    }
    None
}
