//! Buckets: the labels by which a namespace's Karmada objects are found without reading the fleet's.
//!
//! Kubewarden keeps a watch for each distinct list for good, so namespaces share these few.

use plimsoll_kit::karmada::fnv;

pub const LABEL: &str = "plimsoll/bucket";
/// Selects what the policy has not seen yet. Every namespace has to read it.
pub const UNLABELLED: &str = "!plimsoll/bucket";
/// The bucket of a Work that has no binding in a namespace.
pub const NONE: &str = "none";

/// While an object gets its bucket, the watch that it leaves may be ahead of the one that it joins.
/// A quota must never be missed, so it stays in the list of all namespaces until a later write gives it this.
pub const SETTLED_LABEL: &str = "plimsoll/settled";

const BUCKETS: u32 = 64;

/// The value of [`LABEL`] for what belongs to `namespace`. It is stored, so it must never change.
pub fn of(namespace: &str) -> String {
    (fnv(namespace) % BUCKETS).to_string()
}

/// Selects the bucket of `namespace`.
pub fn selector(namespace: &str) -> String {
    format!("{LABEL}={}", of(namespace))
}
