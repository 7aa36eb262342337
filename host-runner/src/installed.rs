//! The modules as the engine of a rehearsal.

use std::sync::Arc;

use plimsoll_kit::kinds;
use plimsoll_simulator::naming::key_of;
use plimsoll_simulator::rehearsal::Engine;
use plimsoll_simulator::{Decision, Request, Store, admit, sweep};
use serde_json::Value;

use crate::cluster::Cluster;
use crate::kept::KeptPolicy;
use crate::policies::Policies;

/// Policies, as if they were installed in a cluster.
pub struct Installed<'a> {
    pub policies: &'a Policies,
    pub cluster: &'a Arc<Cluster>,
}

impl Engine for Installed<'_> {
    fn admit(&self, store: &Store, request: Request) -> Decision {
        let lookups = self.cluster.lookups_in(store, request.owner_namespace());
        admit(self.policies.all(), request, &lookups)
    }

    fn sweep(&self, store: &Store, bindings: &[&Value]) -> Vec<Decision> {
        let Some((namespace, _)) = bindings.first().map(|binding| key_of(binding)) else { return Vec::new() };
        let sweeping =
            self.policies.all().iter().filter(|policy| policy.sweeps(kinds::BINDING) && policy.covers(namespace));
        let kept: Vec<_> = sweeping.map(KeptPolicy::new).collect();
        let (kept, lookups) = (Vec::from_iter(&kept), self.cluster.lookups_in(store, namespace));
        bindings.iter().filter_map(|binding| sweep(&kept, binding, &lookups).ok()).collect()
    }
}
