//! A Work that takes over a member's object is preserved, whichever policy claimed its template.

use plimsoll_kit::{Cluster, Request, Result, Verdict};

use crate::Settings;
use crate::preservation::{PRESERVE, Preservation};
use crate::work::{self, Work};

/// Remembers a takeover once Karmada's annotation has gone. Karmada keeps a Work's other annotations.
const TOOK_OVER: &str = "plimsoll/took-over";

pub fn preserve_work(request: &Request<Work>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (work, mut verdict) = (request.object, Verdict::allow());
    if work.spec.preserve_resources_on_deletion || work.metadata.is_skipped() {
        return Ok(verdict);
    }
    let overwrites = work::overwrites(work)?;
    if !overwrites && !took_over(request.old.unwrap_or(work))? {
        return Ok(verdict);
    }
    if !overwrites {
        verdict.set(&["metadata", "annotations", TOOK_OVER], "true");
    }
    // Without a binding, nobody has chosen otherwise.
    let binding = work::binding_of(work, cluster)?;
    match binding.map_or(Preservation::Open, |binding| Preservation::of(&binding.spec)) {
        // Karmada's namespace controller rewrites a Work without what its binding chose.
        Preservation::Open | Preservation::Chosen(true) => {
            verdict.set(PRESERVE, true);
            verdict.explain(
                "preserveResourcesOnDeletion is set to true, as this Work takes over the member's own object.",
            );
        }
        Preservation::ConflictsWithFailover => verdict.warn(
            "This Work takes over the member's own object, and deleting its template deletes that too. It is not \
             preserved, as a failover would then leave the evicted copy running. Set preserveResourcesOnDeletion on \
             its propagation policy to choose.",
        ),
        Preservation::Chosen(false) | Preservation::Waived => {}
    }
    Ok(verdict)
}

fn took_over(stored: &Work) -> Result<bool> {
    Ok(stored.metadata.annotations.has(TOOK_OVER)
        || stored.spec.preserve_resources_on_deletion && work::overwrites(stored)?)
}
