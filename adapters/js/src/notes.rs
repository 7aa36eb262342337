//! What makes an "allowed" mean less than it seems to.

use plimsoll_kit::kinds;
use plimsoll_simulator::Decision;
use plimsoll_simulator::karmada::Template;
use plimsoll_simulator::rehearsal::QUOTA;

use crate::rehearse::LinkedRehearsal;

pub fn on(rehearsal: &LinkedRehearsal, decision: &Decision) -> Vec<String> {
    let (object, store) = (&decision.request.object, &rehearsal.store);
    let template = Template::of(object);
    let has_pods = ["template", "jobTemplate", "containers"].iter().any(|field| !object["spec"][field].is_null());
    let mut notes = Vec::new();
    if decision.denial.is_some() {
        return notes;
    }
    if store.of_kind(QUOTA, Some(&template.namespace)).next().is_none() {
        // Elsewhere than on Karmada, nobody expects one.
        let is_karmada = [QUOTA, kinds::BINDING].into_iter().any(|kind| store.of_kind(kind, None).next().is_some());
        if has_pods && is_karmada {
            notes.push(format!("Namespace {} has no {}, so no quota was checked.", template.namespace, QUOTA.kind));
        }
    } else if let Some(guess) = rehearsal.guess(&template) {
        notes.push(format!("Only the scheduler knows the clusters, so the dearest placement is assumed: {guess}."));
    } else if has_pods && template.binding(store).is_none() {
        notes.push("No propagation policy claims it, so it runs nowhere and is not charged.".to_owned());
    } else if has_pods && !rehearsal.knows_members() {
        notes.push("There are no Cluster objects, so it is placed only in members that others name.".to_owned());
    }
    notes
}
