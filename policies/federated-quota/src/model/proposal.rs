//! A placement that the scheduler proposed and did not get, written as in `east=2, west=3`.
//!
//! A denied write leaves nothing on the binding but the denial, which Karmada copies into a
//! condition. So the denial ends with the placement, and a sweep reads it back from there.

use plimsoll_kit::karmada::Target;

const OPENING: &str = "Refused placement: [";

pub fn written(clusters: &[Target]) -> String {
    clusters.iter().map(|target| format!("{}={}", target.name, target.replicas)).collect::<Vec<_>>().join(", ")
}

pub fn read(text: &str) -> Option<Vec<Target>> {
    let target = |entry: &str| {
        let (name, replicas) = entry.split_once('=')?;
        Some(Target { name: name.to_owned(), replicas: replicas.parse().ok()? })
    };
    text.split(", ").map(target).collect()
}

/// The last sentence of a placement's denial.
pub fn for_denial(clusters: &[Target]) -> String {
    format!("{OPENING}{}]", written(clusters))
}

/// The placement in a message that quotes a denial.
pub fn in_denial(message: &str) -> Option<Vec<Target>> {
    read(message.split_once(OPENING)?.1.split_once(']')?.0)
}
