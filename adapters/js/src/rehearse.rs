//! What `admit` and `check` share: the start of a rehearsal, and the form of a verdict.

use std::collections::BTreeSet;

use plimsoll_simulator::naming::key_of;
use plimsoll_simulator::rehearsal::{QUOTA, Rehearsal};
use plimsoll_simulator::{Decision, Linked, Store};
use serde_json::{Value, json};

pub type LinkedRehearsal<'a> = Rehearsal<'a, Vec<Linked>>;

/// A rehearsal of writes to `namespaces`. The empty one, of cluster-scoped objects, stands for all that have a quota.
pub fn start<'a, 'n>(
    store: Store,
    policies: &'a Vec<Linked>,
    namespaces: impl IntoIterator<Item = &'n str>,
) -> Result<LinkedRehearsal<'a>, String> {
    let mut namespaces: BTreeSet<String> = namespaces.into_iter().map(str::to_owned).collect();
    if namespaces.remove("") {
        namespaces.extend(store.of_kind(QUOTA, None).map(|quota| key_of(quota).0.to_owned()));
    }
    let mut rehearsal = Rehearsal::new(store, policies);
    namespaces.iter().try_for_each(|namespace| rehearsal.open(namespace))?;
    Ok(rehearsal)
}

/// What `plimsoll --output json` prints, and if asked the object on either side of the edits.
pub fn verdict(decision: &Decision, with_diff: bool) -> Value {
    let mut verdict = json!(decision.report());
    if with_diff && let Some((before, after)) = decision.printable_edit() {
        verdict["diff"] = json!({ "before": before, "after": after });
    }
    verdict
}
