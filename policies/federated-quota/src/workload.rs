//! A workload's charge: in each cluster, the price of what Karmada sends there.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::karmada::{Binding, BindingSpec, Eviction, Target, claim_id};
use plimsoll_kit::{Failure, GroupKind, Result};
use serde_json::{Value, json};

use crate::member::{self, Beside, Reports, is_only_counted};
use crate::model::charge::Charge;
use crate::model::eviction;
use crate::model::grant::Grant;
use crate::model::manifest::Manifest;
use crate::namespace::Namespace;
use crate::price::{Member, count_of, pod_from_requests};
use crate::priced::Priced;
use crate::usage::Usage;

/// The largest count that Kubernetes takes.
const MOST_REPLICAS: u32 = i32::MAX as u32;
/// How many versions of a template are remembered. With an override for each cluster, none is used again.
const MOST_VERSIONS: usize = 16;

/// A binding with what is known of its template. Anything that Karmada propagates counts as a workload here.
pub struct Workload<'a> {
    pub namespace: &'a Namespace<'a>,
    pub binding: &'a Binding,
    basis: Basis,
    reports: Reports,
    /// What its clusters get.
    versions: RefCell<BTreeMap<Version, Rc<Priced>>>,
}

/// A cluster's replicas and [override rules](member::override_rules), which decide what it gets.
type Version = (u32, Vec<bool>);

/// What the price is taken from.
enum Basis {
    Count,
    Template {
        tree: Value,
        generation: i64,
    },
    /// What the template gave when the binding was last priced.
    Granted {
        per_replica: Charge,
        generation: i64,
    },
    /// The template cannot be read. The binding's figures stand in, with the manifests of its Works by cluster.
    Estimate(BTreeMap<String, Value>),
}

impl<'a> Workload<'a> {
    /// With its template read live.
    pub fn live(namespace: &'a Namespace<'a>, binding: &'a Binding) -> Result<Self> {
        let template = &binding.spec.resource;
        let found = if is_only_counted(template.group_kind()) { None } else { namespace.template(template)? };
        Self::new(namespace, binding, found.as_ref())
    }

    /// For a request that may price all the namespace's workloads.
    pub fn listed(namespace: &'a Namespace<'a>, binding: &'a Binding) -> Result<Self> {
        Self::among(namespace, binding, namespace.brief_bindings()?.all().len())
    }

    /// For a request that prices `count` workloads.
    pub fn among(namespace: &'a Namespace<'a>, binding: &'a Binding, count: usize) -> Result<Self> {
        let template = &binding.spec.resource;
        if is_only_counted(template.group_kind()) {
            return Self::new(namespace, binding, None);
        }
        Self::new(namespace, binding, namespace.template_among(template, count)?.as_ref())
    }

    /// With the prices that `old` was granted at, if `binding` only has other counts in the same clusters.
    pub fn recounted(namespace: &'a Namespace<'a>, binding: &'a Binding, old: &Binding) -> Option<Self> {
        let Grant { per_replica, generation, evicted, .. } = Grant::on(&old.metadata)?;
        let (spec, per_replica) = (&binding.spec, per_replica.read::<Charge>().ok()?);
        let is_priced = |target: &Target| target.replicas > 0 && per_replica.clusters.contains_key(&target.name);
        let is_recount = spec.gains_on(&old.spec)
            && spec.clusters.iter().all(is_priced)
            && spec.resource == old.spec.resource
            && claim_id(&binding.metadata) == claim_id(&old.metadata)
            && spec.is_workload()
            && spec.required_by.is_empty()
            && spec.graceful_eviction_tasks.is_empty()
            && evicted.is_empty();
        let basis = Basis::Granted { per_replica, generation: generation? };
        is_recount.then(|| Self {
            namespace,
            binding,
            basis,
            reports: Reports::default(),
            versions: RefCell::default(),
        })
    }

    pub fn new(namespace: &'a Namespace<'a>, binding: &'a Binding, template: Option<&Manifest>) -> Result<Self> {
        let basis = match template {
            _ if is_only_counted(binding.spec.resource.group_kind()) => Basis::Count,
            Some(template) => Basis::Template { tree: template.tree()?, generation: template.metadata.generation },
            None => Basis::Estimate(sent_manifests(namespace, binding)?),
        };
        Ok(Self { namespace, binding, basis, reports: Reports::of(binding)?, versions: RefCell::default() })
    }

    fn spec(&self) -> &BindingSpec {
        &self.binding.spec
    }

    pub fn kind(&self) -> GroupKind<'_> {
        self.spec().resource.group_kind()
    }

    /// The generation of the template, unless the charge is an estimate.
    pub fn generation(&self) -> Option<i64> {
        match self.basis {
            Basis::Count => Some(0),
            Basis::Template { generation, .. } | Basis::Granted { generation, .. } => Some(generation),
            Basis::Estimate(_) => None,
        }
    }

    /// Its charge with these `clusters`, and these `evicted` replicas still to place. `before` is its
    /// charge so far, which stays wherever a member keeps what it had.
    pub fn charge(&self, clusters: &[Target], evicted: &[Target], before: &Charge) -> Result<Charge> {
        let mut charge = Charge::default();
        for target in clusters.iter().chain(self.spec().dependents_clusters()) {
            if !charge.clusters.contains_key(&target.name) {
                charge.clusters.insert(target.name.clone(), self.charge_in(&target.name, target.replicas, before)?);
            }
        }
        let unplaced: Vec<_> = evicted.iter().filter(|target| !charge.clusters.contains_key(&target.name)).collect();
        for task in self.spec().graceful_eviction_tasks.iter().filter(|task| eviction::runs_on(task, evicted)) {
            if let Some(copy) = self.evicted_copy(task, before)? {
                charge.clusters.entry(task.from_cluster.clone()).or_insert(copy);
            }
        }
        // Scaled to 0, it will not be placed again. And the replacement of a copy that stays is growth.
        let is_stopped = self.is_revised() && self.spec().replicas == 0;
        for target in unplaced.into_iter().filter(|target| !is_stopped && !self.spec().keeps_copy_in(&target.name)) {
            let price = self.price_in(&target.name, target.replicas, false)?;
            charge.kept += &price.above(charge.clusters.get(&target.name).unwrap_or(&Usage::default()));
        }
        if self.is_unknown() && !evicted.is_empty() {
            charge.kept = charge.kept.max(&before.total().above(&charge.clusters.values().sum()));
        }
        Ok(charge)
    }

    /// The price of a copy that runs on after its eviction. Karmada leaves its Work as it is, whatever
    /// becomes of the template, but an autoscaler there still scales it.
    fn evicted_copy(&self, task: &Eviction, before: &Charge) -> Result<Option<Usage>> {
        let (cluster, earlier) = (&*task.from_cluster, before.clusters.get(&task.from_cluster));
        let works = self.namespace.works()?;
        if let Some(sent) = works.get(cluster).and_then(|works| works.get(&self.binding.metadata.name)) {
            let price =
                self.price_of(&Priced::new(self.namespace, sent.manifest.tree()?), cluster, self.beside(false))?;
            return Ok(Some(match earlier {
                Some(running) if sent.is_suspended => price.max(running),
                _ => price,
            }));
        }
        if !task.keeps_copy() || member::is_gone(self.namespace, cluster)? {
            return Ok(None);
        }
        // The list may lag, or a dump may leave Works out.
        match earlier {
            Some(price) => Ok(Some(price.clone())),
            None => self.price_in(cluster, task.target().replicas, false).map(Some),
        }
    }

    /// Its charge in one cluster with that many replicas.
    pub fn charge_in(&self, cluster: &str, replicas: u32, before: &Charge) -> Result<Usage> {
        let earlier = before.clusters.get(cluster);
        let price = self.price_in(cluster, replicas, earlier.is_none() && !before.is_empty())?;
        Ok(if self.is_unknown() {
            // Between a move's old Work and its new one, only the earlier charge knows the price.
            price.max(earlier.or(before.clusters.values().next()).unwrap_or(&before.kept))
        } else if let Some(running) = earlier
            && self.spec().is_suspended_in(cluster)
        {
            price.max(running)
        } else {
            price
        })
    }

    /// Whether neither a template, nor a Work, nor the binding tells what it runs.
    fn is_unknown(&self) -> bool {
        matches!(&self.basis, Basis::Estimate(sent) if sent.is_empty()) && !self.spec().is_workload()
    }

    fn beside(&self, is_arriving: bool) -> Beside<'_> {
        Beside { policy: claim_id(&self.binding.metadata), is_arriving }
    }

    fn price_of(&self, manifest: &Priced, cluster: &str, beside: Beside) -> Result<Usage> {
        let companions = member::companions(self.namespace, cluster, beside)?;
        manifest.price_in(self.namespace, cluster, &companions, self.reports.from(cluster))
    }

    fn price_in(&self, cluster: &str, replicas: u32, is_arriving: bool) -> Result<Usage> {
        let beside = self.beside(is_arriving);
        let price_of = |manifest: &Priced| self.price_of(manifest, cluster, beside);
        match &self.basis {
            Basis::Count => Ok(count_of(self.kind())),
            Basis::Template { tree, .. } => price_of(&*self.send(tree, cluster, replicas)?),
            Basis::Granted { per_replica, .. } => {
                let each = per_replica.clusters.get(cluster).ok_or_else(|| Failure::new("it has no price there"))?;
                Ok(in_proportion(&self.fixed_price()?, each, replicas))
            }
            Basis::Estimate(sent) => {
                let figures = self.by_figures(cluster, replicas, beside)?;
                match sent.get(cluster).or(sent.values().next()) {
                    Some(manifest) => {
                        Ok(figures.max(&price_of(&Priced::new(self.namespace, self.revised(manifest, replicas)))?))
                    }
                    None => Ok(figures),
                }
            }
        }
    }

    /// The price of one replica in each cluster of `charge`. Empty unless every replica adds as much, which
    /// it does not under an autoscaler's ceiling, say, or an override of the count.
    pub fn per_replica(&self, charge: &Charge) -> Result<Charge> {
        let mut per_replica = Charge::default();
        if !self.is_revised() || matches!(self.basis, Basis::Count | Basis::Estimate(_)) {
            return Ok(per_replica);
        }
        if let Basis::Granted { per_replica: known, .. } = &self.basis {
            return Ok(known.clone());
        }
        let Ok(fixed) = self.fixed_price() else { return Ok(per_replica) };
        for name in charge.clusters.keys() {
            let each = self.price_in(name, 1, false)?.above(&fixed);
            if self.price_in(name, MOST_REPLICAS, false)? != in_proportion(&fixed, &each, MOST_REPLICAS) {
                return Ok(Charge::default());
            }
            per_replica.clusters.insert(name.clone(), each);
        }
        Ok(per_replica)
    }

    /// What its kind costs with no replicas.
    fn fixed_price(&self) -> Result<Usage> {
        let (template, kinds) = (&self.spec().resource, &self.namespace.settings.workload_kinds);
        let mut bare = json!({ "apiVersion": template.api_version, "kind": template.kind, "spec": {} });
        kinds.set_replicas(&mut bare, 0);
        kinds.price(&bare, &Member::default())
    }

    /// The manifest that `cluster` would get, if the template is known.
    pub fn manifest_in(&self, cluster: &str, replicas: u32) -> Result<Option<Rc<Manifest>>> {
        match &self.basis {
            Basis::Template { tree, .. } => self.send(tree, cluster, replicas)?.manifest().map(Some),
            _ => Ok(None),
        }
    }

    fn send(&self, template: &Value, cluster: &str, replicas: u32) -> Result<Rc<Priced>> {
        let key = (replicas, member::override_rules(self.namespace, cluster, template)?);
        if let Some(known) = self.versions.borrow().get(&key) {
            return Ok(known.clone());
        }
        let tree = member::overridden(self.namespace, cluster, self.revised(template, replicas))?;
        let version = Rc::new(Priced::new(self.namespace, tree));
        let mut versions = self.versions.borrow_mut();
        if versions.len() == MOST_VERSIONS {
            versions.clear();
        }
        versions.insert(key, version.clone());
        Ok(version)
    }

    fn revised(&self, template: &Value, replicas: u32) -> Value {
        let mut manifest = template.clone();
        if self.is_revised() {
            self.namespace.settings.workload_kinds.set_replicas(&mut manifest, replicas);
        }
        manifest
    }

    /// Whether a Work gets its cluster's share of the replicas. Otherwise it gets all of the template's.
    fn is_revised(&self) -> bool {
        self.spec().is_workload() && self.namespace.settings.is_revisable(self.kind())
    }

    /// The price by the binding's own figures, which know only requests.
    fn by_figures(&self, cluster: &str, replicas: u32, beside: Beside) -> Result<Usage> {
        let (spec, mut price) = (self.spec(), count_of(self.kind()));
        let kinds = &self.namespace.settings.workload_kinds;
        if !spec.is_workload()
            || self.reports.from(cluster).is_some_and(|status| kinds.is_finished(self.kind(), status))
        {
            return Ok(price);
        }
        for component in &spec.components {
            price +=
                &pod_from_requests(&component.replica_requirements.resource_request).times(component.replicas.into());
        }
        if spec.components.is_empty() {
            let replicas = if self.is_revised() { replicas } else { replicas.max(spec.replicas) };
            let ceiling = member::companions(self.namespace, cluster, beside)?.ceiling(&spec.resource, replicas == 0);
            let requests = spec.replica_requirements.clone().unwrap_or_default().resource_request;
            price += &pod_from_requests(&requests).times(replicas.max(ceiling.unwrap_or(0)).into());
        }
        Ok(price)
    }
}

fn in_proportion(fixed: &Usage, each: &Usage, replicas: u32) -> Usage {
    [fixed, &each.times(replicas.into())].into_iter().sum()
}

/// Whether the Works of `binding` can cost more than their count.
pub fn may_have_priced_works(namespace: &Namespace, binding: &Binding) -> Result<bool> {
    let kind = binding.spec.resource.group_kind();
    if is_only_counted(kind) {
        return Ok(false);
    }
    Ok(namespace.settings.workload_kinds.is_listed(kind) || namespace.may_have_unlisted_pods()?)
}

fn sent_manifests(namespace: &Namespace, binding: &Binding) -> Result<BTreeMap<String, Value>> {
    let mut manifests = BTreeMap::new();
    if may_have_priced_works(namespace, binding)? {
        for (cluster, works) in namespace.works()?.iter() {
            if let Some(sent) = works.get(&binding.metadata.name) {
                manifests.insert(cluster.clone(), sent.manifest.tree()?);
            }
        }
    }
    Ok(manifests)
}
