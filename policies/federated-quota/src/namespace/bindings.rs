//! Looking up a namespace's bindings. A list costs as much as it holds, so there is one for each need.

use std::rc::Rc;

use plimsoll_kit::karmada::{self, Binding};
use plimsoll_kit::{Named, Reference, Result, Source};

use super::Namespace;
use crate::model::{companions, tally};

/// A binding's grant is in its metadata, which every list has.
const BRIEF_FIELDS: &[&str] = &["spec.resource.apiVersion", "spec.resource.kind", "spec.resource.name"];
/// What a binding's charge depends on, besides what its members report.
const BINDING_FIELDS: &[&str] = &[
    "spec.clusters",
    "spec.components.replicaRequirements.resourceRequest",
    "spec.components.replicas",
    "spec.gracefulEvictionTasks.clustersBeforeFailover",
    "spec.gracefulEvictionTasks.fromCluster",
    "spec.gracefulEvictionTasks.purgeMode",
    "spec.gracefulEvictionTasks.replicas",
    "spec.gracefulEvictionTasks.suppressDeletion",
    "spec.placement.replicaScheduling.replicaSchedulingType",
    "spec.replicaRequirements.resourceRequest",
    "spec.replicas",
    "spec.requiredBy.clusters",
    "spec.resource.apiVersion",
    "spec.resource.kind",
    "spec.resource.name",
    "spec.suspension",
    "status.aggregatedStatus.clusterName",
    "status.schedulerObservedGeneration",
];
/// What tells whether a binding waits. Few requests need it, and it would double the list.
const SCHEDULING_FIELDS: &[&str] = &["spec.resource.uid", "status.conditions"];

impl Namespace<'_> {
    pub fn bindings(&self) -> Result<Rc<Named<Binding>>> {
        self.remember_stored("bindings", || self.list_in_detail(&[]))
    }

    /// The bindings, with no more than their metadata and the name of their template.
    pub fn brief_bindings(&self) -> Result<Rc<Named<Binding>>> {
        if self.reads_one_list()? {
            return self.bindings();
        }
        self.remember_stored("brief bindings", || Ok(Named::new(self.list_bindings(&source(BRIEF_FIELDS), None)?)))
    }

    /// The bindings, with what the scheduler has said of them.
    pub fn scheduled_bindings(&self) -> Result<Rc<Named<Binding>>> {
        self.remember_stored("scheduled bindings", || self.list_in_detail(SCHEDULING_FIELDS))
    }

    /// The bindings that its [tally](tally::Tally) may not cover, in brief.
    pub fn uncounted_bindings(&self) -> Result<Rc<Named<Binding>>> {
        self.remember_stored("uncounted bindings", || {
            Ok(Named::new(self.list_bindings(&source(BRIEF_FIELDS), Some(tally::UNCOUNTED_LABEL))?))
        })
    }

    /// The bindings of its autoscalers and LimitRanges, and maybe others.
    pub fn companion_bindings(&self) -> Result<Rc<Named<Binding>>> {
        if self.reads_one_list()? {
            return self.bindings();
        }
        self.remember_stored("companion bindings", || {
            Ok(Named::new(self.list_bindings(&source(BINDING_FIELDS), Some(companions::LABEL))?))
        })
    }

    /// One binding, whole and live.
    pub fn binding(&self, name: &str) -> Result<Option<Binding>> {
        self.cluster.get(&source(&["spec", "status"]), self.name, name)
    }

    /// The binding of a template, whole and live.
    pub fn binding_of(&self, template: &Reference) -> Result<Option<Binding>> {
        let binding = self.binding(&karmada::binding_name(&template.kind, &template.name))?;
        Ok(binding.filter(|binding| binding.spec.resource.is_same(template)))
    }

    /// Whether the full list should serve every need. A host that shares no lists keeps it for many requests.
    /// And before a first sweep, or in monitor mode, each list holds the fleet's bindings, and none has a grant.
    fn reads_one_list(&self) -> Result<bool> {
        Ok(!self.cluster.shares_lists() || !self.has_tally()?)
    }

    fn list_in_detail(&self, more_fields: &[&str]) -> Result<Named<Binding>> {
        let reported = self.settings.workload_kinds.status_fields();
        let reported: Vec<_> = reported.iter().map(|field| format!("status.aggregatedStatus.status.{field}")).collect();
        let fields: Vec<&str> =
            BINDING_FIELDS.iter().chain(more_fields).copied().chain(reported.iter().map(String::as_str)).collect();
        Ok(Named::new(self.list_bindings(&source(&fields), None)?))
    }
}

fn source<'a>(fields: &'a [&'a str]) -> Source<'a, Binding> {
    Source::new("work.karmada.io/v1alpha2", "ResourceBinding", fields)
}
