//! Under `sharedRedis: deny`, the Redis Secret may not join storage and queues beneath a backend `hpa`.

use plimsoll_kit::{Cluster, Request, Result, Secret, Verdict};

use crate::Settings;
use crate::faults::{self, Fault, Flaw};
use crate::installation::{self, API_MANAGERS};
use crate::redis::{self, Layout};

pub fn judge(request: &Request<Secret>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    if !settings.denies_shared_redis() || request.name != redis::SECRET {
        return Ok(Verdict::allow());
    }
    let layout_of = |secret| Layout::of(secret, request.namespace);
    let layout = layout_of(request.object);
    if !layout.is_worse_than(request.old.map(layout_of).as_ref()) {
        return Ok(Verdict::allow());
    }
    let managers = cluster.list(&API_MANAGERS, request.namespace)?;
    let mut faults = Vec::new();
    for manager in managers.iter().filter(|manager| !manager.metadata.is_being_deleted()) {
        faults.extend(installation::of(manager).backends_with_hpa().map(|backend| {
            Fault::new(format!("{} of APIManager {}", backend.field("hpa"), manager.metadata.name), Flaw::SharedRedis)
        }));
    }
    Ok(if !faults.is_empty() && layout.is_shared()? {
        Verdict::deny(faults::sentences(&faults).join(" "))
    } else {
        Verdict::allow()
    })
}
