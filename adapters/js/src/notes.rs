//! What makes an "allowed" mean less than it seems to.

use plimsoll_kit::kinds;
use plimsoll_simulator::Decision;
use plimsoll_simulator::naming::key_of;
use plimsoll_simulator::rehearsal::{QUOTA, has_pods};

use crate::rehearse::LinkedRehearsal;

pub fn on(rehearsal: &LinkedRehearsal, decision: &Decision) -> Vec<String> {
    let (object, store) = (&decision.request.object, &rehearsal.store);
    let (namespace, has_pods) = (key_of(object).0, has_pods(object));
    let mut notes = Vec::new();
    if decision.denial.is_some() {
        return notes;
    }
    if !rehearsal.has_quota(namespace) {
        // Elsewhere than on Karmada, nobody expects one.
        let is_karmada = [QUOTA, kinds::BINDING].into_iter().any(|kind| store.of_kind(kind, None).next().is_some());
        if has_pods && is_karmada {
            notes.push(format!("Namespace {namespace} has no {}, so no quota was checked.", QUOTA.kind));
        }
    } else if let Some(note) = rehearsal.note_on(object) {
        notes.push(note);
    } else if has_pods && !rehearsal.knows_members() {
        notes.push("There are no Cluster objects, so it is placed only in members that others name.".to_owned());
    }
    notes
}
