//! Writes of a propagation policy. They are never denied: what they place may wait for room.

use std::ptr;

use plimsoll_kit::karmada::{PropagationPolicy, claim};
use plimsoll_kit::{Cluster, Request, Result, Verdict};

use super::records::put_in_bucket;
use super::{or_unchecked, warn_in_every_namespace, warning_of_wait};
use crate::forecast::{self, Forecast};
use crate::member::is_only_counted;
use crate::namespace::Namespace;
use crate::{Settings, booking};

/// A PropagationPolicy or a ClusterPropagationPolicy.
pub fn warn_of_waiting(
    request: &Request<PropagationPolicy>,
    settings: &Settings,
    cluster: &Cluster,
) -> Result<Verdict> {
    let mut policy = request.object.clone();
    policy.metadata.namespace = request.namespace.to_owned();
    if request.namespace.is_empty() {
        return warn_in_every_namespace(settings, cluster, |namespace| warning(namespace, &policy));
    }
    let mut verdict = Verdict::allow();
    // A sweep only gives it its bucket.
    if !request.is_sweep {
        verdict = or_unchecked(warn_in(&Namespace::new(request.namespace, settings, cluster), &policy));
    }
    put_in_bucket(&mut verdict, &policy.metadata, request.namespace);
    Ok(verdict)
}

fn warn_in(namespace: &Namespace, policy: &PropagationPolicy) -> Result<Verdict> {
    if namespace.limits()?.is_empty() {
        return Ok(Verdict::allow());
    }
    Ok(warning(namespace, policy)?.map_or_else(Verdict::allow, Verdict::warning))
}

fn warning(namespace: &Namespace, written: &PropagationPolicy) -> Result<Option<String>> {
    let stored = namespace.propagation_policies()?;
    let key = |policy: &PropagationPolicy| (policy.metadata.namespace.clone(), policy.metadata.name.clone());
    let others = stored.iter().flat_map(|list| list.iter()).filter(|policy| key(policy) != key(written));
    let (cluster_wide, namespaced): (Vec<_>, Vec<_>) =
        others.chain([written]).partition(|policy| policy.metadata.namespace.is_empty());

    let (bindings, mut forecast) = (namespace.bindings()?, Forecast::default());
    for kind in written.selected_kinds().into_iter().filter(|kind| !is_only_counted(kind.group_kind())) {
        for template in namespace.templates(kind)?.iter() {
            let claimant = claim(&template.tree()?, namespaced.iter().copied(), cluster_wide.iter().copied());
            if !claimant.is_some_and(|claimant| ptr::eq(claimant, written)) {
                continue;
            }
            let new = forecast::binding_for(namespace, template)?;
            let stored = bindings.get(&new.metadata.name);
            let after =
                forecast::project_onto(namespace, stored.unwrap_or(&new), template, Some(&written.spec.placement))?;
            match stored {
                Some(binding) => {
                    forecast.add(namespace, binding, &booking::booked(namespace, binding)?.charge, after)?
                }
                None => forecast.add_new(&new, after),
            }
        }
    }
    let subject = format!("What policy {} would place from namespace {}", written.metadata.name, namespace.name);
    warning_of_wait(namespace, &subject, &forecast.ask(namespace)?)
}
