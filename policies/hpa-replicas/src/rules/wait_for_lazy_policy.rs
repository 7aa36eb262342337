//! Our edits do not activate a propagation policy that waits for the user's next change.
//!
//! With `activationPreference: Lazy`, Karmada applies a changed policy at the next stored change to
//! the template, whoever makes it.

use plimsoll_kit::karmada::{self, CLAIMED_BY, CLAIMED_CLUSTER_WIDE_BY, ConflictResolution};
use plimsoll_kit::{Resource, Result, Source, StringMap, Verdict, sweep};
use serde::Deserialize;
use serde_json::Value;

use crate::requested_count::RequestedCount;
use crate::retention;
use crate::write::Write;

const FIELDS: &[&str] = &[
    "spec.activationPreference",
    "spec.conflictResolution",
    "spec.failover",
    "spec.placement",
    "spec.preserveResourcesOnDeletion",
    "spec.propagateDeps",
    "spec.schedulerName",
    "spec.suspension",
];
const POLICIES: Source<Resource<Spec>> = Source::new("policy.karmada.io/v1alpha1", "PropagationPolicy", FIELDS);
const CLUSTER_POLICIES: Source<Resource<Spec>> =
    Source::new("policy.karmada.io/v1alpha1", "ClusterPropagationPolicy", FIELDS);
const BINDINGS: Source<Resource<Spec>> = Source::new("work.karmada.io/v1alpha2", "ResourceBinding", FIELDS);

/// The `spec` of a propagation policy or a binding.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    activation_preference: String,
    #[serde(flatten)]
    copied: Copied,
}

/// What activation copies from the policy to the binding.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Copied {
    conflict_resolution: ConflictResolution,
    failover: Value,
    placement: Value,
    preserve_resources_on_deletion: bool,
    propagate_deps: bool,
    scheduler_name: String,
    suspension: Suspension,
}

/// A binding's also has `scheduling`, which is not the policy's.
#[derive(Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Suspension {
    dispatching: bool,
    dispatching_on_clusters: Value,
}

/// The verdict that leaves the template as it is, if an edit would activate its policy.
pub fn wait_for_lazy_policy(write: &Write) -> Result<Option<Verdict>> {
    let (request, template) = (write.request, write.metadata());
    let may_edit = !write.member_scalers.is_empty() || retention::is_ours(template) || RequestedCount::is_on(template);
    if !write.is_template || !may_edit || activates_by_itself(write) {
        return Ok(None);
    }
    let policy = match (template.annotations.get(CLAIMED_BY), template.annotations.get(CLAIMED_CLUSTER_WIDE_BY)) {
        (Some(name), _) => write.cluster.get(&POLICIES, request.namespace, name)?,
        (None, Some(name)) => write.cluster.get(&CLUSTER_POLICIES, "", name)?,
        (None, None) => None,
    };
    let Some(policy) = policy else { return Ok(None) };
    if policy.spec.activation_preference != "Lazy" {
        return Ok(None);
    }
    let binding =
        write.cluster.get(&BINDINGS, request.namespace, &karmada::binding_name(request.kind.kind, request.name))?;
    if binding.is_some_and(|binding| binding.spec.copied == policy.spec.copied) {
        return Ok(None);
    }
    Ok(Some(Verdict::warning(format!(
        "Retention and the count do not follow the autoscalers until you next change this {}: any edit would \
         activate the pending Lazy policy {}.",
        request.kind.kind, policy.metadata.name,
    ))))
}

/// Whether Karmada takes the write for a user's change. A sweep is none, and nor is Karmada's own claim.
fn activates_by_itself(write: &Write) -> bool {
    let (Some(old), new) = (write.request.old, write.request.object) else { return true };
    old.spec.text() != new.spec.text()
        || !users_entries(&old.metadata.labels).eq(users_entries(&new.metadata.labels))
        || !users_entries(&old.metadata.annotations).eq(users_entries(&new.metadata.annotations))
}

fn users_entries(map: &StringMap) -> impl Iterator<Item = (&str, Option<&str>)> {
    let is_users = |key: &&str| !key.contains(".karmada.io") && !key.starts_with(sweep::ANNOTATION_PREFIX);
    map.keys().filter(is_users).map(|key| (key, map.get(key)))
}
