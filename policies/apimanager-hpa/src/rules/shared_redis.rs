//! Under `sharedRedis: deny`, a backend `hpa` needs a Redis each for storage and queues, whichever is written last.

use plimsoll_kit::{Cluster, Request, Result, Secret, Verdict};

use crate::component::Component;
use crate::faults::{self, Fault, Flaw};
use crate::installation::{self, API_MANAGERS, Installation};
use crate::redis::{self, Layout};
use crate::settings::Settings;

/// A write of the APIManager leaves the Secret as it is, so only switching `hpa` on can add the fault.
pub fn deny_hpa_on_shared_redis(
    sent: &Installation,
    stored: &Installation,
    namespace: &str,
    settings: &Settings,
    cluster: &Cluster,
) -> Result<Vec<Fault>> {
    let was_on = |component: &Component| stored.counterpart(component).is_some_and(|old| old.spec.is_on());
    let switched_on: Vec<_> = sent.backends_with_hpa().filter(|component| !was_on(component)).collect();
    if switched_on.is_empty() || !settings.denies_shared_redis() {
        return Ok(Vec::new());
    }
    let flaw = match cluster.get(&redis::SECRETS, namespace, redis::SECRET)? {
        Some(secret) if Layout::of(&secret, namespace).is_shared()? => Flaw::SharedRedis,
        None if sent.has_internal_backend_redis() => Flaw::DefaultRedis,
        _ => return Ok(Vec::new()),
    };
    Ok(switched_on.iter().map(|backend| Fault::new(backend.field("hpa"), flaw.clone())).collect())
}

pub fn deny_shared_redis_under_hpa(request: &Request<Secret>, cluster: &Cluster) -> Result<Verdict> {
    let layout_of = |secret| Layout::of(secret, request.namespace);
    let layout = layout_of(request.object);
    if !layout.is_worse_than(request.old.map(layout_of).as_ref()) {
        return Ok(Verdict::allow());
    }
    let managers = cluster.list(&API_MANAGERS, request.namespace)?;
    let mut faults = Vec::new();
    for manager in managers.iter().filter(|manager| !manager.metadata.is_being_deleted()) {
        for backend in installation::of(manager).backends_with_hpa() {
            let field = format!("{} of APIManager {}", backend.field("hpa"), manager.metadata.name);
            faults.push(Fault::new(field, Flaw::SharedRedis));
        }
    }
    if faults.is_empty() || !layout.is_shared()? {
        return Ok(Verdict::allow());
    }
    Ok(Verdict::deny(faults::sentences(&faults).join(" ")))
}
