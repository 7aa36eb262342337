//! Every look-up that the quota makes.
//!
//! Lists come from the engine's caches, which may lag; gets are live. What is read is remembered for
//! the rest of the request, or of the audit.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::autoscaler::{Autoscalers, CRON_FEDERATED_HPAS, FEDERATED_HPAS};
use plimsoll_kit::karmada::{
    self, Binding, CLUSTER_OVERRIDE_POLICIES, CLUSTER_PROPAGATION_POLICIES, CLUSTERS, MemberCluster, OVERRIDE_POLICIES,
    OverridePolicy, PROPAGATION_POLICIES, PropagationPolicy,
};
use plimsoll_kit::{Cluster, Failure, Kind, Memo, Named, Reference, Result, Source, kinds};

use crate::Settings;
use crate::model::limits::{self, Limit, Quota};
use crate::model::manifest::Manifest;
use crate::model::work::{self, BUCKET_LABEL, PRICED_LABEL, Sent, Work};

const QUOTAS: Source<Quota> =
    Source::new("policy.karmada.io/v1alpha1", "FederatedResourceQuota", &["spec.overall", "spec.staticAssignments"]);

const HPA: Kind = Kind { api_version: "autoscaling/v2", name: "HorizontalPodAutoscaler" };
const SCALED_OBJECT: Kind = Kind { api_version: "keda.sh/v1alpha1", name: "ScaledObject" };
const LIMIT_RANGE: Kind = Kind { api_version: "v1", name: "LimitRange" };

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

/// The override policies that reach a namespace.
pub struct OverridePolicies {
    pub cluster_wide: Vec<OverridePolicy>,
    pub namespaced: Vec<OverridePolicy>,
}

/// A write that is taken as made, to see what would come of it.
pub enum Proposal {
    Override(OverridePolicy),
    /// An autoscaler or a LimitRange.
    Companion(Manifest),
}

/// One namespace of the Karmada control plane.
pub struct Namespace<'a> {
    pub name: &'a str,
    pub settings: &'a Settings,
    cluster: &'a Cluster<'a>,
    /// With a memory of its own, as what follows from a proposal must not outlive the request.
    proposed: Option<(Proposal, Memo)>,
}

/// The namespaces that have a quota.
pub fn with_quotas(cluster: &Cluster) -> Result<Vec<String>> {
    let mut names: Vec<_> = cluster.list_all(&QUOTAS)?.iter().map(|quota| quota.metadata.namespace.clone()).collect();
    names.sort();
    names.dedup();
    Ok(names)
}

impl<'a> Namespace<'a> {
    pub fn new(name: &'a str, settings: &'a Settings, cluster: &'a Cluster<'a>) -> Self {
        Self { name, settings, cluster, proposed: None }
    }

    /// The namespace as it would be with `proposal`.
    pub fn with(&self, proposal: Proposal) -> Self {
        Self { proposed: Some((proposal, Memo::default())), ..*self }
    }

    pub fn proposal(&self) -> Option<&Proposal> {
        self.proposed.as_ref().map(|(proposal, _)| proposal)
    }

    /// Computes a `T` once for this namespace and `key`.
    pub fn remember<T: 'static>(&self, key: &str, compute: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        match &self.proposed {
            Some((_, memo)) => memo.remember(key, compute),
            None => self.remember_stored(key, compute),
        }
    }

    /// The same, for what no proposal changes.
    fn remember_stored<T: 'static>(&self, key: &str, compute: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        self.cluster.remember(&format!("{}/{key}", self.name), compute)
    }

    pub fn quotas(&self) -> Result<Rc<Vec<Quota>>> {
        self.cluster.list(&QUOTAS, self.name)
    }

    /// The limits of all its quotas, in an order that does not depend on the list's.
    pub fn limits(&self) -> Result<Rc<Vec<Limit>>> {
        self.remember_stored("limits", || {
            let of_quota = |quota| limits::of_quota(self.name, quota, self.settings.missing_requests);
            let quotas = self.quotas()?;
            let mut limits: Vec<_> = quotas.iter().flat_map(of_quota).collect();
            limits.sort();
            Ok(limits)
        })
    }

    pub fn bindings(&self) -> Result<Rc<Named<Binding>>> {
        self.remember_stored("bindings", || self.list_bindings(&[]))
    }

    /// The bindings, with what the scheduler has said of them.
    pub fn scheduled_bindings(&self) -> Result<Rc<Named<Binding>>> {
        self.remember_stored("scheduled bindings", || self.list_bindings(SCHEDULING_FIELDS))
    }

    fn list_bindings(&self, more_fields: &[&str]) -> Result<Named<Binding>> {
        let reported = self.settings.workload_kinds.status_fields();
        let reported: Vec<_> = reported.iter().map(|field| format!("status.aggregatedStatus.status.{field}")).collect();
        let fields: Vec<&str> =
            BINDING_FIELDS.iter().chain(more_fields).copied().chain(reported.iter().map(String::as_str)).collect();
        Ok(Named::new(self.cluster.list_once(&binding_source(&fields), Some(self.name))?))
    }

    /// One binding, whole and live.
    pub fn binding(&self, name: &str) -> Result<Option<Binding>> {
        self.cluster.get(&binding_source(&["spec", "status"]), self.name, name)
    }

    /// The binding of a template, whole and live.
    pub fn binding_of(&self, template: &Reference) -> Result<Option<Binding>> {
        let binding = self.binding(&karmada::binding_name(&template.kind, &template.name))?;
        Ok(binding.filter(|binding| binding.spec.resource.is_same(template)))
    }

    /// A template, live. `None` also if the policy may not read its kind.
    pub fn template(&self, template: &Reference) -> Result<Option<Manifest>> {
        let kind = template.versioned_kind();
        if !self.settings.workload_kinds.is_listed(kind.group_kind()) {
            return Ok(None);
        }
        match self.cluster.get(&manifests(kind), self.name, &template.name) {
            Err(failure) if failure.is_not_granted() => Ok(None),
            found => Ok(found?.map(|found| found.of_kind(kind))),
        }
    }

    /// The templates of one kind; none if the policy may not read it.
    pub fn templates(&self, kind: Kind) -> Result<Rc<Named<Manifest>>> {
        self.remember_stored(&format!("{} {}", kind.api_version, kind.name), || {
            if !self.settings.workload_kinds.is_listed(kind.group_kind()) {
                return Ok(Named::default());
            }
            match self.list_manifests(kind) {
                Err(failure) if failure.is_not_granted() => Ok(Named::default()),
                listed => Ok(Named::new(listed?)),
            }
        })
    }

    fn list_manifests(&self, kind: Kind) -> Result<Vec<Manifest>> {
        Ok(self.cluster.list(&manifests(kind), self.name)?.iter().map(|item| item.clone().of_kind(kind)).collect())
    }

    /// Its autoscalers and LimitRanges, wherever they go.
    pub fn companion_templates(&self) -> Result<Rc<Vec<Manifest>>> {
        self.remember("companions", || {
            let mut all = self.list_manifests(LIMIT_RANGE)?;
            if self.settings.charges_ceilings() {
                all.extend(self.list_manifests(HPA)?);
                // Asking for a kind that is not installed costs a discovery request each time.
                if self.bindings()?.iter().any(|binding| binding.spec.resource.group_kind() == kinds::SCALED_OBJECT) {
                    all.extend(self.list_manifests(SCALED_OBJECT)?);
                }
            }
            all.retain(|companion| !companion.metadata.is_being_deleted());
            if let Some(Proposal::Companion(proposed)) = self.proposal() {
                all.retain(|companion| !companion.reference().is_same(&proposed.reference()));
                all.push(proposed.clone());
            }
            // The first LimitRange to give a default wins, so the order must not be the list's.
            all.sort_by(|a, b| a.metadata.name.cmp(&b.metadata.name));
            Ok(all)
        })
    }

    pub fn override_policies(&self) -> Result<Rc<OverridePolicies>> {
        self.remember("overrides", || {
            let mut cluster_wide = self.cluster.list_all(&CLUSTER_OVERRIDE_POLICIES)?.to_vec();
            let mut namespaced = self.cluster.list(&OVERRIDE_POLICIES, self.name)?.to_vec();
            if let Some(Proposal::Override(proposed)) = self.proposal() {
                let peers = if proposed.metadata.namespace.is_empty() { &mut cluster_wide } else { &mut namespaced };
                peers.retain(|policy| policy.metadata.name != proposed.metadata.name);
                peers.push(proposed.clone());
            }
            if !cluster_wide.iter().chain(&namespaced).any(OverridePolicy::may_change_price) {
                (cluster_wide, namespaced) = Default::default();
            }
            Ok(OverridePolicies { cluster_wide, namespaced })
        })
    }

    /// Its own propagation policies, and the cluster-wide ones.
    pub fn propagation_policies(&self) -> Result<[Rc<Vec<PropagationPolicy>>; 2]> {
        Ok([
            self.cluster.list(&PROPAGATION_POLICIES, self.name)?,
            self.cluster.list_all(&CLUSTER_PROPAGATION_POLICIES)?,
        ])
    }

    /// Whether a FederatedHPA or a CronFederatedHPA sets the count of `template`.
    pub fn has_federated_autoscaler(&self, template: &Reference) -> Result<bool> {
        for source in [&FEDERATED_HPAS, &CRON_FEDERATED_HPAS] {
            if Autoscalers::of(self.cluster, source, self.name)?.targeting(template).next().is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The member clusters.
    pub fn members(&self) -> Result<Rc<Named<MemberCluster>>> {
        self.cluster.remember("members", || Ok(Named::new(self.cluster.list_once(&CLUSTERS, None)?)))
    }

    /// Its Works, but for those that are being deleted.
    pub fn works(&self) -> Result<Rc<Works>> {
        self.remember_stored("works", || {
            let mut works = Works::new();
            for (binding, work) in self.list_works(&format!("{BUCKET_LABEL}={}", work::bucket(self.name)))? {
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
        let selector = format!("{BUCKET_LABEL}={},{PRICED_LABEL}={}", work::bucket(self.name), work::BY_WORK);
        Ok(*self.remember_stored("unlisted pods", || Ok(!self.list_works(&selector)?.is_empty()))?)
    }

    /// Its Works that match `selector`, and those that have not been labelled yet, each with its binding's name.
    fn list_works(&self, selector: &str) -> Result<Vec<(String, Work)>> {
        let mut own = Vec::new();
        for selector in [selector, &format!("!{BUCKET_LABEL}")] {
            let by_namespace = self.cluster.remember(selector, || self.group_works(selector))?;
            own.extend(by_namespace.get(self.name).into_iter().flatten().cloned());
        }
        Ok(own)
    }

    fn group_works(&self, selector: &str) -> Result<BTreeMap<String, Vec<(String, Work)>>> {
        let source: Source<Work> = Source::new("work.karmada.io/v1alpha1", "Work", WORK_FIELDS).labelled(selector);
        let mut by_namespace = BTreeMap::<_, Vec<_>>::new();
        for work in self.cluster.list_once(&source, None)? {
            if let Some((namespace, binding)) = karmada::binding_of_work(&work.metadata)
                && !work.metadata.is_being_deleted()
            {
                by_namespace.entry(namespace).or_default().push((binding, work));
            }
        }
        Ok(by_namespace)
    }
}

fn binding_source<'a>(fields: &'a [&'a str]) -> Source<'a, Binding> {
    Source::new("work.karmada.io/v1alpha2", "ResourceBinding", fields)
}

fn manifests(kind: Kind<'_>) -> Source<'_, Manifest> {
    Source::new(kind.api_version, kind.name, &["spec"])
}
