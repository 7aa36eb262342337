//! A propagation policy that takes over members' objects preserves them.

use plimsoll_kit::karmada::{ConflictResolution, Failover};
use plimsoll_kit::{Cluster, Reference, Request, Resource, Result, Verdict};
use serde::Deserialize;

use crate::preservation::PRESERVE;
use crate::{Settings, template};

/// Each is a live request, and running out of time would deny the policy.
const MAX_TEMPLATES: usize = 100;

pub type PropagationPolicy = Resource<Spec>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Spec {
    resource_selectors: Vec<Selector>,
    conflict_resolution: ConflictResolution,
    preserve_resources_on_deletion: Option<bool>,
    propagate_deps: bool,
    failover: Failover,
}

#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Selector {
    api_version: String,
    kind: String,
    namespace: String,
    name: String,
}

/// How many of a policy's selectors name a promoted template.
#[derive(Clone, Copy, PartialEq)]
enum Promoted {
    None,
    Some,
    All,
}

pub fn preserve_takeover(request: &Request<PropagationPolicy>, _: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let (policy, mut verdict) = (request.object, Verdict::allow());
    let preserve = policy.spec.preserve_resources_on_deletion;
    let stored = request.old.and_then(|old| old.spec.preserve_resources_on_deletion);
    let loses_field = preserve.is_none() && stored.is_some();
    let turns_it_off = preserve == Some(false) && stored != preserve;
    let gains_failover = policy.spec.failover.is_on() && !request.old.is_some_and(|old| old.spec.failover.is_on());
    // Only a new policy, a new takeover, or one that loses the field is edited.
    let may_edit =
        loses_field || request.old.is_none_or(|old| may_become_takeover(old, request, cluster, &mut verdict));
    if !may_edit && !turns_it_off && !gains_failover {
        return Ok(verdict);
    }
    let templates =
        if is_declared(policy) { Promoted::None } else { promoted(policy, request.namespace, cluster, &mut verdict) };
    if !is_declared(policy) && templates == Promoted::None {
        return Ok(verdict);
    }

    match preserve {
        None if policy.spec.failover.is_on() => verdict.warn(
            "This policy takes over objects in the members without preserveResourcesOnDeletion: deleting a template \
             deletes the originals too. It is not filled in, as a failover would then leave the evicted copy running \
             beside the new one. Set it to true before you delete a template whose original must stay.",
        ),
        None => {
            verdict.set(PRESERVE, true);
            verdict.explain(
                "preserveResourcesOnDeletion is set to true, as this policy takes over objects in the members: deleting a \
                 template leaves them running. Pods also stay behind after a move to another cluster, and can after a scale to 0.",
            );
        }
        Some(false) => verdict.warn(
            "This policy takes over objects in the members and preserveResourcesOnDeletion is false: \
             deleting a template deletes the originals too.",
        ),
        Some(true) if policy.spec.failover.is_on() => verdict.warn(
            "With preserveResourcesOnDeletion, a failover leaves the evicted copy running beside the new one. \
             Without it, deleting a template deletes the member's original too.",
        ),
        Some(true) => {}
    }
    // Overwrite reaches every selected template and its dependencies, so all must have asked for it.
    let all_ask = is_labelled(policy) || templates == Promoted::All && !policy.spec.propagate_deps;
    if may_edit && all_ask && policy.spec.conflict_resolution == ConflictResolution::Abort {
        verdict.set(&["spec", "conflictResolution"], "Overwrite");
        verdict.explain("conflictResolution is set to Overwrite, as this policy is a promotion.");
    }
    Ok(verdict)
}

/// Whether `old` is no takeover, and the update changes something that could make it one.
fn may_become_takeover(
    old: &PropagationPolicy,
    request: &Request<PropagationPolicy>,
    cluster: &Cluster,
    verdict: &mut Verdict,
) -> bool {
    let new = request.object;
    (is_declared(new) || new.spec.resource_selectors != old.spec.resource_selectors)
        && !is_declared(old)
        && promoted(old, request.namespace, cluster, verdict) == Promoted::None
}

fn is_labelled(policy: &PropagationPolicy) -> bool {
    policy.metadata.labels.is("plimsoll/promotion", "true")
}

/// Whether the policy says itself that it is a takeover.
fn is_declared(policy: &PropagationPolicy) -> bool {
    policy.spec.conflict_resolution == ConflictResolution::Overwrite || is_labelled(policy)
}

/// A template that cannot be read counts as not promoted, with a warning.
fn promoted(policy: &PropagationPolicy, namespace: &str, cluster: &Cluster, verdict: &mut Verdict) -> Promoted {
    let (mut some, mut all) = (false, true);
    for (index, selector) in policy.spec.resource_selectors.iter().enumerate() {
        if index == MAX_TEMPLATES {
            verdict.warn(format!("Only the first {MAX_TEMPLATES} selectors were checked for promoted templates."));
            return if some { Promoted::Some } else { Promoted::None };
        }
        let Selector { api_version, kind, name, .. } = selector;
        let template = Reference {
            api_version: api_version.clone(),
            kind: kind.clone(),
            name: name.clone(),
            ..Reference::default()
        };
        // A PropagationPolicy selects only in its own namespace.
        let namespace = if namespace.is_empty() { &selector.namespace } else { namespace };
        let is_promoted = !name.is_empty()
            && template::is_promoted(cluster, &template, namespace).unwrap_or_else(|failure| {
                verdict.warn(format!(
                    "If {kind} {name} is being promoted, set preserveResourcesOnDeletion yourself ({failure})."
                ));
                false
            });
        (some, all) = (some || is_promoted, all && is_promoted);
        if some && !all {
            return Promoted::Some;
        }
    }
    if some { Promoted::All } else { Promoted::None }
}
