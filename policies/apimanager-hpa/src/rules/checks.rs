//! The faults that a custom resource shows by itself.

use plimsoll_kit::{Quantity, Request, Resource, Verdict};

use crate::component::{Component, Hpa};
use crate::faults::{Fault, Flaw};
use crate::installation::{Installation, Spec};
use crate::limit_range::ContainerDefaults;
use crate::numbers::Numbers;
use crate::settings::Settings;

/// How every annotation for numbers begins.
const ANNOTATION_PREFIX: &str = "plimsoll/hpa";

pub fn faults_of(installation: &Installation, settings: &Settings, defaults: &ContainerDefaults) -> Vec<Fault> {
    let mut faults = Vec::new();
    for component in &installation.components {
        if component.spec.is_on() {
            let flaws = [
                deny_hpa_beside_replicas(component),
                warn_of_ignored_replicas(component),
                require_external_databases(installation, settings),
                require_async_mode(component),
                require_cpu_request(component, defaults),
            ];
            faults.extend(flaws.into_iter().flatten().map(|flaw| Fault::new(component.field("hpa"), flaw)));
        }
        faults.extend(require_valid_numbers(component, settings));
    }
    faults.extend(deny_hpa_on_staging(installation));
    faults
}

fn deny_hpa_beside_replicas(component: &Component) -> Option<Flaw> {
    (component.spec.replicas.is_some() && component.role.enforces_replicas).then_some(Flaw::BesideReplicas)
}

fn warn_of_ignored_replicas(component: &Component) -> Option<Flaw> {
    (component.spec.replicas.is_some() && !component.role.enforces_replicas).then_some(Flaw::IgnoresReplicas)
}

fn deny_hpa_on_staging(installation: &Installation) -> Option<Fault> {
    installation.has_staging_hpa.then(|| Fault::new("spec.apicast.stagingSpec.hpa".to_owned(), Flaw::OnStaging))
}

fn require_external_databases(installation: &Installation, settings: &Settings) -> Option<Flaw> {
    let internal = &installation.internal_databases;
    (settings.require_external_databases && !internal.is_empty()).then(|| Flaw::InternalDatabases(internal.clone()))
}

/// Utilisation is a share of the request, so a request of 0 is as good as none.
fn require_cpu_request(component: &Component, defaults: &ContainerDefaults) -> Option<Flaw> {
    match component.resources().map(|stated| defaults.apply(&stated)) {
        Ok(pod) if pod.request("cpu") <= Quantity::ZERO => Some(Flaw::NoCpu),
        Ok(pod) if pod.request("memory") <= Quantity::ZERO => Some(Flaw::NoMemory),
        Ok(_) => None,
        Err(failure) => Some(Flaw::Unreadable(failure)),
    }
}

fn require_async_mode(component: &Component) -> Option<Flaw> {
    component.lacks_async_mode().then_some(Flaw::AsyncOff)
}

fn require_valid_numbers(component: &Component, settings: &Settings) -> Vec<Fault> {
    let (_, mut faults) = Numbers::read(component, settings.min_pods.0);
    if component.spec.hpa() == Hpa::Malformed {
        faults.insert(0, Fault::new(component.field("hpa"), Flaw::NeitherFlagNorObject));
    }
    faults
}

pub fn warn_of_misnamed_annotations<S: Spec>(
    request: &Request<Resource<S>>,
    sent: &Installation,
    verdict: &mut Verdict,
) {
    let known: Vec<_> = sent.components.iter().map(|component| component.role.annotation).collect();
    for key in request.object.metadata.annotations.keys() {
        let is_new = request.old.is_none_or(|old| !old.metadata.annotations.has(key));
        if is_new && key.starts_with(ANNOTATION_PREFIX) && !known.contains(&key) {
            let (key, known) = (key.escape_debug(), known.join(", "));
            verdict.warn(format!("metadata.annotations[{key}]: names no component, and is ignored; use {known}."));
        }
    }
}
