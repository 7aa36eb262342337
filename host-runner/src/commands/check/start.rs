//! The cluster as it is before the manifests.

use std::collections::BTreeSet;

use anyhow::{Context, Error, Result};
use plimsoll_kit::{Query, kinds};
use plimsoll_simulator::naming::{key_of, kind_of, text};
use plimsoll_simulator::rehearsal::Rehearsal;
use plimsoll_simulator::{Evaluator, Operation, Request};
use serde_json::Value;

use super::manifests::Manifest;
use crate::installed::Installed;

/// A rehearsal with all that the manifests' namespaces hold.
pub fn rehearsal<'a>(installed: &'a Installed, manifests: &[Manifest]) -> Result<Rehearsal<'a, Installed<'a>>> {
    let cluster = installed.cluster;
    let objects: Vec<_> = manifests.iter().map(|manifest| &manifest.object).collect();
    let namespaces = namespaces_affected(installed, &objects)?;
    for namespace in &namespaces {
        cluster.namespaces_with_quotas(Some(namespace))?;
        cluster.fetch_karmada(namespace, &objects)?;
    }
    if cluster.live().is_some() {
        for Manifest { object, place, .. } in manifests {
            fetch_stored(installed, object).with_context(|| place.to_string())?;
        }
    }
    let mut store = cluster.snapshot();
    for namespace in namespaces.iter().map(String::as_str).chain([""]) {
        cluster.add_objects(&mut store, namespace);
        cluster.add_known_works(&mut store, namespace);
    }
    let mut rehearsal = Rehearsal::new(store, installed);
    rehearsal.keep_count_by(installed);
    for namespace in &namespaces {
        cluster.assume_members(&mut rehearsal.store, namespace);
        rehearsal.open(namespace).map_err(Error::msg)?;
    }
    Ok(rehearsal)
}

/// The manifests' own, and all others if one of Karmada's cluster-scoped objects is among them.
fn namespaces_affected(installed: &Installed, manifests: &[&Value]) -> Result<BTreeSet<String>> {
    let mut namespaces: BTreeSet<_> = manifests.iter().map(|object| key_of(object).0.to_owned()).collect();
    if manifests.iter().any(|object| key_of(object).0.is_empty() && kind_of(object).group.ends_with(".karmada.io")) {
        installed.cluster.unpack_all();
        namespaces.extend(installed.cluster.namespaces_with_quotas(None)?);
        let store = installed.cluster.snapshot();
        namespaces.extend(store.of_kind(kinds::BINDING, None).map(|binding| key_of(binding).0.to_owned()));
    }
    namespaces.remove("");
    Ok(namespaces)
}

/// Reads the manifest's stored version, if it is of a kind that some policy would see.
fn fetch_stored(installed: &Installed, manifest: &Value) -> Result<()> {
    let mut request = Request::write(manifest.clone(), None).map_err(Error::msg)?;
    let is_seen = [Operation::Create, Operation::Update].into_iter().any(|operation| {
        request.operation = operation;
        installed.policies.all().iter().any(|policy| policy.sees(&request) && policy.reads(manifest))
    });
    if !is_seen || request.name.is_empty() {
        return Ok(());
    }
    let list = Query::all(text(manifest, &["apiVersion"]), &request.kind.kind);
    installed.cluster.fetch_if_installed(&Query {
        namespace: Some(&request.namespace),
        name: Some(&request.name),
        ..list
    })
}
