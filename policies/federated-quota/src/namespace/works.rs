//! Looking up a namespace's Works, which live in their clusters' namespaces.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::{Failure, Result, Source, karmada};

use super::Namespace;
use crate::model::bucket;
use crate::model::work::{self, PRICED_LABEL, Sent, Work};

/// Not `data`, so that no Secret's values are read.
const WORK_FIELDS: &[&str] = &[
    "spec.suspendDispatching",
    "spec.workload.manifests.apiVersion",
    "spec.workload.manifests.kind",
    "spec.workload.manifests.metadata.labels",
    "spec.workload.manifests.metadata.name",
    "spec.workload.manifests.spec",
];

/// A namespace's Works, by cluster and then by the name of their binding.
pub type Works = BTreeMap<String, BTreeMap<String, Rc<Sent>>>;

impl Namespace<'_> {
    /// Its Works, but for those that are being deleted.
    pub fn works(&self) -> Result<Rc<Works>> {
        self.remember_stored("works", || {
            let mut works = Works::new();
            for (binding, work) in self.list_works(&bucket::selector(self.name))? {
                let reading = |failure: Failure| failure.reading(format_args!("Work {}", work.metadata.name));
                if let Some(sent) = Sent::of(&work).map_err(reading)? {
                    let cluster = work::cluster_of(&work.metadata.namespace).to_owned();
                    works.entry(cluster).or_default().insert(binding, Rc::new(sent));
                }
            }
            Ok(works)
        })
    }

    /// Whether any of its Works may run pods of a kind whose templates the policy does not read.
    /// Most such kinds run none, and this list is far shorter than that of all Works.
    pub fn may_have_unlisted_pods(&self) -> Result<bool> {
        let selector = format!("{},{PRICED_LABEL}={}", bucket::selector(self.name), work::BY_WORK);
        Ok(*self.remember_stored("unlisted pods", || Ok(!self.list_works(&selector)?.is_empty()))?)
    }

    /// Its Works that match `selector`, and those that have not been labelled yet, each with its binding's name.
    fn list_works(&self, selector: &str) -> Result<Vec<(String, Work)>> {
        let mut own = Vec::new();
        for selector in [selector, bucket::UNLABELLED] {
            let source: Source<Work> = Source::new("work.karmada.io/v1alpha1", "Work", WORK_FIELDS).labelled(selector);
            for work in self.cluster.list_mentioning(&source, self.name)? {
                if let Some((namespace, binding)) = karmada::binding_of_work(&work.metadata)
                    && namespace == self.name
                    && !work.metadata.is_being_deleted()
                {
                    own.push((binding, work));
                }
            }
        }
        Ok(own)
    }
}
