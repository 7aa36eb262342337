//! What runs the policies in a rehearsal.

use plimsoll_kit::kinds;
use serde_json::Value;

use crate::{Decision, Evaluator, Linked, Request, Store, admit, sweep};

/// Whatever runs the policies.
pub trait Engine {
    /// Runs the policies that see `request`.
    fn admit(&self, store: &Store, request: Request) -> Decision;

    /// Sweeps each of the `bindings` of one namespace, while `store` stands still.
    fn sweep(&self, store: &Store, bindings: &[&Value]) -> Vec<Decision>;
}

/// They must be [in admission order](crate::in_admission_order).
impl Engine for Vec<Linked> {
    fn admit(&self, store: &Store, request: Request) -> Decision {
        let lookups = store.seen_from(request.owner_namespace());
        admit(self, request, &lookups)
    }

    fn sweep(&self, store: &Store, bindings: &[&Value]) -> Vec<Decision> {
        let sweeps_bindings = |policy: &&Linked| {
            Evaluator::<Store>::metadata(*policy).deploy_spec().is_ok_and(|spec| spec.sweeps(kinds::BINDING))
        };
        let policies: Vec<_> = self.iter().filter(sweeps_bindings).collect();
        bindings.iter().filter_map(|binding| sweep(&policies, binding, store).ok()).collect()
    }
}
