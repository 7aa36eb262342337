//! The quota's module as the bookkeeper of a rehearsal.

use plimsoll_simulator::naming::key_of;
use plimsoll_simulator::rehearsal::{Bookkeeper, QUOTA};
use plimsoll_simulator::{Store, Subject};
use serde_json::Value;

use crate::installed::Installed;
use crate::kept::KeptPolicy;
use crate::parallel;

/// Up to this many objects are swept as single requests.
const FEW: usize = 8;

impl Bookkeeper for Installed<'_> {
    fn keep_books(&self, store: &Store, objects: &[&Value], note: &str) -> Vec<Value> {
        let Some((namespace, _)) = objects.first().map(|object| key_of(object)) else { return Vec::new() };
        let policy = self.policies.all().iter().find(|policy| policy.reports_on(QUOTA) && policy.covers(namespace));
        let Some(policy) = policy else { return Vec::new() };
        let lookups = self.cluster.lookups_in(store, namespace);
        // A kept instance reads fuller lists, for the sake of the objects that follow.
        if objects.len() <= FEW {
            let sweep = |object: &&Value| Subject::new(object).with_books_kept(policy, &lookups, note);
            return objects.iter().filter_map(sweep).collect();
        }
        let sweep = |kept: &KeptPolicy, object: &&Value| Subject::new(object).with_books_kept(kept, &lookups, note);
        parallel::map_with(objects, || KeptPolicy::new(policy), sweep).into_iter().flatten().collect()
    }
}
