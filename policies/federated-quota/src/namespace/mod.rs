//! Every look-up that the quota makes.
//!
//! Lists come from the engine's caches, which may lag; gets are live. What is read is remembered for
//! the rest of the request, or of the audit.

mod bindings;
mod buckets;
mod templates;
mod works;

use std::rc::Rc;

use plimsoll_kit::autoscaler::{Autoscalers, CRON_FEDERATED_HPAS, FEDERATED_HPAS};
use plimsoll_kit::karmada::{
    CLUSTER_OVERRIDE_POLICIES, CLUSTER_PROPAGATION_POLICIES, CLUSTERS, MemberCluster, OVERRIDE_POLICIES,
    OverridePolicy, PROPAGATION_POLICIES, PropagationPolicy,
};
use plimsoll_kit::{Cluster, Memo, Named, Reference, Result, Source};

use crate::Settings;
use crate::model::limits::{self, Limit, Quota};
use crate::model::manifest::Manifest;

const QUOTAS: Source<Quota> =
    Source::new("policy.karmada.io/v1alpha1", "FederatedResourceQuota", &["spec.overall", "spec.staticAssignments"]);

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
        self.remember_stored("quotas", || self.list_quotas(&QUOTAS))
    }

    /// One quota, live.
    pub fn quota(&self, name: &str) -> Result<Option<Quota>> {
        self.cluster.get(&QUOTAS, self.name, name)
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

    pub fn override_policies(&self) -> Result<Rc<OverridePolicies>> {
        self.remember("overrides", || {
            let mut cluster_wide = self.cluster.list_all(&CLUSTER_OVERRIDE_POLICIES)?.to_vec();
            let mut namespaced = self.list_bucketed(&OVERRIDE_POLICIES)?;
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
            self.remember_stored("propagation", || self.list_bucketed(&PROPAGATION_POLICIES))?,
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
}
