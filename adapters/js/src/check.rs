//! Manifests that add up, each followed by what Karmada would then do.

use std::collections::BTreeSet;

use plimsoll_simulator::karmada::Template;
use plimsoll_simulator::naming::key_of;
use plimsoll_simulator::rehearsal::Held;
use plimsoll_simulator::{Decision, Denial, Request, Store, kubectl, validation};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::input::{self, Fault, Field, Place};
use crate::settings::Settings;
use crate::{notes, rehearse};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with manifests")]
pub struct Question {
    manifests: Value,
    namespace: Option<String>,
    #[serde(default)]
    cluster: Value,
    settings: Option<Settings>,
}

pub fn answer(question: Question) -> Result<Value, Fault> {
    let namespace = question.namespace.as_deref().unwrap_or("default");
    let settings = question.settings.unwrap_or_default();
    let policies = settings.policies(None)?;
    let mut manifests = input::objects(Field::Manifests, question.manifests)?;
    for (place, manifest) in manifests.iter_mut().filter(|(_, manifest)| !is_request(manifest)) {
        place.check(manifest)?;
        kubectl::default_namespace(manifest, namespace);
    }
    let in_cluster = |reason| Place(Field::Cluster, 0).fault(reason);
    let store = input::store(question.cluster, namespace, false)?;
    // Every quota's usage is shown, so every namespace with one counts.
    let namespaces = manifests.iter().map(|(_, manifest)| key_of(manifest).0).chain([""]);
    let mut rehearsal = rehearse::start(store, &policies, namespaces).map_err(in_cluster)?;
    let before = settings.usage(&rehearsal.store).map_err(in_cluster)?;

    let mut decisions = Vec::new();
    for (place, manifest) in manifests {
        let request = request_for(manifest, place, &rehearsal.store, namespace)?;
        decisions.push((place, rehearsal.apply(request, Decision::clone).map_err(|reason| place.fault(reason))?));
    }
    let mut waiting = vec![Vec::new(); decisions.len()];
    for held in rehearsal.finish().map_err(in_cluster)? {
        waiting[held.write].push(held);
    }
    let (mut verdicts, mut written) = (Vec::new(), BTreeSet::new());
    for ((place, decision), waiting) in decisions.iter().zip(waiting) {
        let (mut notes, template) = (notes::on(&rehearsal, decision), Template::of(&decision.request.object));
        if !template.name.is_empty() && !written.insert(template) {
            notes.push("An earlier manifest describes the same object, and this one is applied over it.".to_owned());
        }
        verdicts.push(verdict(decision, *place, &waiting, notes));
    }
    let after = settings.usage(&rehearsal.store).map_err(in_cluster)?;
    Ok(json!({ "verdicts": verdicts, "usage": { "before": before, "after": after } }))
}

fn request_for(manifest: Value, place: Place, store: &Store, namespace: &str) -> Result<Request, Fault> {
    if !is_request(&manifest) {
        return kubectl::apply(manifest, store, namespace).map_err(|reason| place.fault(reason));
    }
    let request = Request::from_review(manifest).map_err(|reason| place.fault(reason))?;
    validation::check_request(&request).map_err(|invalid| place.invalid(invalid))?;
    Ok(request)
}

fn verdict(decision: &Decision, Place(_, index): Place, waiting: &[Held], notes: Vec<String>) -> Value {
    let mut verdict = rehearse::verdict(decision, true);
    let has_failed = decision.denial.as_ref().is_some_and(Denial::is_failure) || waiting.iter().any(Held::is_failure);
    verdict["index"] = json!(index);
    verdict["failed"] = json!(has_failed);
    verdict["waiting"] = json!(waiting);
    verdict["notes"] = json!(notes);
    verdict["seenBy"] = json!(decision.seen_by);
    verdict["editedBy"] = json!(decision.edited_by);
    verdict["warnedBy"] = decision.warnings.iter().map(|warning| &*warning.policy).collect();
    verdict
}

/// Whether it is an AdmissionReview or an AdmissionRequest, which can say what no manifest can, such as `/scale`.
fn is_request(value: &Value) -> bool {
    let has = |field| value.get(field).is_some();
    value["kind"] == "AdmissionReview" || !has("apiVersion") && (has("operation") || has("request"))
}
