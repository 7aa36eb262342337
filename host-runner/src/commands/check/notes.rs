//! What a verdict had to assume, or could not see.

use std::collections::BTreeSet;

use plimsoll_kit::kinds;
use plimsoll_simulator::Decision;
use plimsoll_simulator::naming::key_of;
use plimsoll_simulator::rehearsal::{QUOTA, Rehearsal};
use serde_json::Value;

use super::manifests::Manifest;
use crate::installed::Installed;

/// The notes on one manifest.
pub fn on(rehearsal: &Rehearsal<Installed>, manifest: &Value, decision: &Decision) -> Vec<String> {
    if decision.denial.is_some() || !rehearsal.has_quota(key_of(manifest).0) {
        return Vec::new();
    }
    rehearsal.note_on(manifest).into_iter().collect()
}

/// The warnings that the cluster lacks what a check against a quota needs.
pub fn on_namespaces(installed: &Installed, rehearsal: &Rehearsal<Installed>, manifests: &[Manifest]) -> Vec<String> {
    let namespaces: BTreeSet<_> = manifests.iter().map(|manifest| key_of(&manifest.object).0).collect();
    let mut warnings = Vec::new();
    for namespace in namespaces.into_iter().filter(|namespace| !namespace.is_empty()) {
        if !installed.policies.all().iter().any(|policy| policy.reports_on(QUOTA) && policy.covers(namespace)) {
            continue;
        }
        let has_bindings = rehearsal.store.of_kind(kinds::BINDING, Some(namespace)).next().is_some();
        if !rehearsal.has_quota(namespace) {
            warnings.push(format!(
                "namespace {namespace} has no {} in this cluster, so nothing there was checked against a quota",
                QUOTA.kind
            ));
        } else if has_bindings && !rehearsal.knows_members() {
            warnings.push(format!(
                "the cluster has no Cluster objects, so {namespace} was placed only in members that bindings and policies name"
            ));
        }
    }
    warnings
}
