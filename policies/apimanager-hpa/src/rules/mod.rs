//! One function for each row of the README, and here the choice of those that a write calls for.

mod autoscaler;
mod checks;
mod hpa_object;
mod shared_redis;

use plimsoll_kit::{Cluster, Request, Resource, Result, Secret, Verdict, kinds};

use self::autoscaler::HpaWrite;
use crate::faults::{self, Fault, Flaw};
use crate::hpa::Autoscaler;
use crate::installation::{self, API_MANAGER, API_MANAGERS, APICASTS, Installation, Spec};
use crate::limit_range::ContainerDefaults;
use crate::numbers::{MIN_REPLICAS, Numbers};
use crate::redis;
use crate::settings::Settings;

/// An APIManager or APIcast may gain no fault. Those that it had already only warn: the operator writes to its own
/// resource, and stops reconciling if it is refused.
pub fn admit_installation<S: Spec>(
    request: &Request<Resource<S>>,
    settings: &Settings,
    cluster: &Cluster,
) -> Result<Verdict> {
    let (sent, namespace) = (installation::of(request.object), request.namespace);
    let stored = request.old.map(installation::of).unwrap_or_default();
    let no_defaults = ContainerDefaults::default();
    let stored_faults = checks::faults_of(&stored, settings, &no_defaults);
    let blocks = |fault: &Fault| fault.blocks(&stored_faults);

    let mut found = checks::faults_of(&sent, settings, &no_defaults);
    if found.iter().any(Fault::lacks_request) {
        match ContainerDefaults::read(cluster, namespace) {
            Ok(defaults) => found = checks::faults_of(&sent, settings, &defaults),
            Err(failure) if found.iter().any(|fault| fault.lacks_request() && blocks(fault)) => return Err(failure),
            // The fault is old, or only warns.
            Err(_) => {}
        }
    }
    match shared_redis::deny_hpa_on_shared_redis(&sent, &stored, namespace, settings, cluster) {
        Ok(faults) => found.extend(faults),
        Err(failure) if !found.iter().any(blocks) => return Err(failure),
        Err(failure) => found.push(Fault::new("spec.backend".to_owned(), Flaw::Unreadable(failure))),
    }
    let (new, tolerated): (Vec<_>, Vec<_>) = found.into_iter().partition(blocks);
    let mut verdict = Verdict::allow();
    if new.is_empty() {
        faults::sentences(&tolerated).into_iter().for_each(|sentence| verdict.warn(sentence));
        hpa_object::fill_in_hpa_objects(&sent, &stored, namespace, settings, cluster, &mut verdict)?;
    } else {
        verdict = Verdict::deny(faults::sentences(&new).join(" "));
    }
    checks::warn_of_misnamed_annotations(request, &sent, &mut verdict);
    Ok(verdict)
}

pub fn admit_secret(request: &Request<Secret>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    if !settings.denies_shared_redis() || request.name != redis::SECRET {
        return Ok(Verdict::allow());
    }
    shared_redis::deny_shared_redis_under_hpa(request, cluster)
}

pub fn admit_hpa(request: &Request<Autoscaler>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let Resource { metadata, spec, .. } = request.object;
    if request.old.is_some() && !request.is_sweep || metadata.is_skipped() {
        return Ok(Verdict::allow());
    }
    let scales = |deployment: &str| spec.scale_target_ref.is(kinds::DEPLOYMENT, deployment);
    if scales(request.name)
        && let Some(owner) = metadata.owner(API_MANAGER)
        && let Some(manager) = cluster.get(&API_MANAGERS, request.namespace, owner)?
    {
        return tune_hpa(request, &format!("APIManager {owner}"), &installation::of(&manager), settings, cluster);
    }
    // Its operator sets no owner, so an APIcast's HPA is known only by its name and target.
    if scales(&installation::apicast_deployment(request.name))
        && let Some(apicast) = cluster.get(&APICASTS, request.namespace, request.name)?
    {
        return tune_hpa(request, &format!("APIcast {}", request.name), &installation::of(&apicast), settings, cluster);
    }
    Ok(Verdict::allow())
}

fn tune_hpa(
    request: &Request<Autoscaler>,
    origin: &str,
    installation: &Installation,
    settings: &Settings,
    cluster: &Cluster,
) -> Result<Verdict> {
    let spec = &request.object.spec;
    let component = installation.components.iter().find(|component| component.deployment == spec.scale_target_ref.name);
    let Some(component) = component.filter(|component| component.spec.is_on()) else { return Ok(Verdict::allow()) };
    // A stored `maxPods` is not held to the default `minPods`, which may have been raised since.
    let given = match Numbers::of(component, MIN_REPLICAS) {
        Ok(given) => given,
        // Refusing the HPA would stop the operator, and the fault is not in it.
        Err(faults) => {
            let faults = faults::sentences(&faults).join(" ");
            return Ok(Verdict::warning(format!("The numbers of {origin} were not applied. {faults}")));
        }
    };
    let write = HpaWrite { spec, origin, component, given };
    if request.old.is_none() {
        autoscaler::set_numbers_of_new_hpa(&write, installation, request.namespace, settings, cluster)
    } else {
        autoscaler::update_given_numbers(&write)
    }
}
