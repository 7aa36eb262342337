//! Reading what Karmada's controllers read, so that they can be played.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, anyhow};
use plimsoll_kit::{Query, kinds};
use plimsoll_simulator::naming::{key_of, text};
use plimsoll_simulator::rehearsal::{self, QUOTA};
use plimsoll_simulator::{Store, errors};
use serde_json::Value;

use super::packed::{Pack, Packed};
use super::{Cluster, lock};
use crate::output::print_note;

const POLICIES: &str = "policy.karmada.io/v1alpha1";
const WORKS: (&str, &str) = ("work.karmada.io/v1alpha1", "Work");
const BINDING_ID: &str = "resourcebinding.karmada.io/permanent-id";
/// Keeps a selector within the length of a URL.
const IDS_AT_ONCE: usize = 100;

impl Cluster {
    /// Copies the quotas of `namespace`, or of all, and returns the namespaces that have one.
    pub fn namespaces_with_quotas(&self, namespace: Option<&str>) -> Result<BTreeSet<String>> {
        self.fetch_if_installed(&Query { namespace, ..Query::all(POLICIES, QUOTA.kind) })?;
        Ok(self.snapshot().of_kind(QUOTA, namespace).map(|quota| key_of(quota).0.to_owned()).collect())
    }

    /// Copies the policies, bindings and templates of `namespace`, and the members. `manifests` may select more kinds.
    pub fn fetch_karmada(&self, namespace: &str, manifests: &[&Value]) -> Result<()> {
        if self.live.is_none() {
            return Ok(());
        }
        let in_namespace = |api_version, kind| Query { namespace: Some(namespace), ..Query::all(api_version, kind) };
        for query in [
            in_namespace(POLICIES, "PropagationPolicy"),
            in_namespace(POLICIES, "OverridePolicy"),
            in_namespace("work.karmada.io/v1alpha2", kinds::BINDING.kind),
            Query::all(POLICIES, "ClusterPropagationPolicy"),
            Query::all(POLICIES, "ClusterOverridePolicy"),
            Query::all("cluster.karmada.io/v1alpha1", "Cluster"),
        ] {
            self.fetch_if_installed(&query)?;
        }
        // Without them, the stored bindings tell which kinds have replicas.
        let _ = self.fetch(&Query::all("config.karmada.io/v1alpha1", "ResourceInterpreterCustomization"));

        let store = self.snapshot();
        let bound = store.of_kind(kinds::BINDING, Some(namespace)).map(|binding| &binding["spec"]["resource"]);
        let selected = manifests.iter().filter_map(|policy| policy["spec"]["resourceSelectors"].as_array()).flatten();
        let template_kinds: BTreeSet<_> =
            bound.chain(selected).map(|named| (text(named, &["apiVersion"]), text(named, &["kind"]))).collect();
        // What these hold costs nothing, and is not ours to read.
        for (api_version, kind) in
            template_kinds.into_iter().filter(|kind| !matches!(kind, ("v1", "Secret" | "ConfigMap")))
        {
            // A policy that needs them fails by itself.
            if let Err(error) = self.fetch_if_installed(&in_namespace(api_version, kind)) {
                print_note(&format!("the {kind} objects of {namespace} count as their bindings say: {error}"));
            }
        }
        Ok(())
    }

    /// Lists all Works of a live cluster, so that each namespace need not.
    pub fn fetch_all_works(&self) -> Result<()> {
        if lock(&self.works).is_none() {
            let mut works = Packed::default();
            self.list_works(None, &mut |work| works.add(Pack::of(work)))?;
            *lock(&self.works) = Some(works);
        }
        Ok(())
    }

    /// How many Works each namespace is known to have.
    pub fn work_counts(&self) -> BTreeMap<String, usize> {
        let works = lock(&self.works);
        works.iter().flat_map(Packed::counts).map(|(namespace, count)| (namespace.clone(), count)).collect()
    }

    /// Adds the Works of `namespace` that are known without asking a live cluster.
    pub fn add_known_works(&self, store: &mut Store, namespace: &str) {
        let texts = lock(&self.works).as_ref().map(|works| works.texts(Some(namespace), |_| true));
        texts.unwrap_or_default().parse().into_iter().for_each(|work| store.insert(work));
    }

    /// Before Karmada is played on the bindings of `namespace`: the members that other namespaces' bindings imply.
    pub fn assume_members(&self, store: &mut Store, namespace: &str) {
        if store.of_kind(kinds::BINDING, Some(namespace)).next().is_some() {
            rehearsal::assume_members(store, &self.members);
        }
    }

    /// Adds the Works of `namespace`, and says whether they are real. If they may not be read, they are assumed.
    pub fn add_works(&self, store: &mut Store, namespace: &str) -> Result<bool> {
        if lock(&self.works).is_some() {
            self.add_known_works(store, namespace);
        } else if let Err(error) = self.add_live_works(store, namespace) {
            print_note(&format!("the Works of {namespace} are taken to match their bindings: {error}"));
        }
        let are_real = store.works_of(namespace).next().is_some();
        rehearsal::assume_works(store, namespace).map_err(anyhow::Error::msg)?;
        Ok(are_real)
    }

    fn add_live_works(&self, store: &mut Store, namespace: &str) -> Result<()> {
        let bindings = store.of_kind(kinds::BINDING, Some(namespace));
        let ids: Vec<_> = bindings.filter_map(|binding| binding["metadata"]["labels"][BINDING_ID].as_str()).collect();
        let mut works = Vec::new();
        for some in ids.chunks(IDS_AT_ONCE) {
            self.list_works(Some(&format!("{BINDING_ID} in ({})", some.join(","))), &mut |work| works.push(work))?;
        }
        works.into_iter().for_each(|work| store.insert(work));
        Ok(())
    }

    fn list_works(&self, label_selector: Option<&str>, visit: &mut dyn FnMut(Value)) -> Result<()> {
        let query = Query { label_selector, ..Query::all(WORKS.0, WORKS.1) };
        match self.live.as_ref().map(|live| live.fetch(&query, visit)) {
            Some(Err(error)) if error != errors::not_installed(&query) => Err(anyhow!("{}", errors::cause(&error))),
            _ => Ok(()),
        }
    }
}
