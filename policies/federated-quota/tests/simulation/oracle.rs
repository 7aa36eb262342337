//! Judges a sequence by whole cpus in the members' manifests. It uses none of the policy's code, and reads none of its
//! annotations.
//!
//! Three things may take the members past the quota:
//!
//! - **The overlap of a move**: what a workload still holds in the clusters that it is moving out of.
//! - **A move while over**: where the namespace was over already, a workload gets back what it held before it moved
//!   or changed its shape.
//! - **Unseen Works**: the growth of Works that the policy's list did not show yet when it admitted this one. If one
//!   of them is the same workload's or its autoscaler's in the same cluster, also the growth of this one.

use std::collections::BTreeSet;

use plimsoll_kit::{GroupKind, kinds};
use plimsoll_simulator::Store;
use plimsoll_simulator::karmada::{Change, Controller, Karmada, Task, Template, Unchecked};
use plimsoll_simulator::naming::key_of;
use serde_json::Value;

use crate::actions::{CLUSTERS, NAMESPACE, WORKLOADS};
use crate::cache::{Cache, copy, kind_changed};

const QUOTA: GroupKind = GroupKind::new("policy.karmada.io", "FederatedResourceQuota");
const OVERRIDE: GroupKind = GroupKind::new("policy.karmada.io", "OverridePolicy");

#[derive(Debug)]
#[expect(dead_code, reason = "a failing seed prints the texts")]
pub enum Fault {
    Breach(String),
    LostReduction(String),
    Stranded(String),
    Crash(String),
    NeverRests,
}

/// One workload in one member.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Held {
    replicas: u64,
    cpu_each: u64,
    ceiling: u64,
}

impl Held {
    /// An HPA leaves a workload of 0 replicas alone.
    fn cpu(self) -> u64 {
        if self.replicas == 0 { 0 } else { self.replicas.max(self.ceiling) * self.cpu_each }
    }
}

/// By workload and cluster, as they are numbered in [`WORKLOADS`] and [`CLUSTERS`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Members([[Held; 3]; 3]);

impl Members {
    fn of(store: &Store) -> Self {
        let mut members = Self::default();
        store.of_kind(kinds::WORK, None).for_each(|work| members.apply(work, true));
        members
    }

    fn apply(&mut self, work: &Value, exists: bool) {
        let (workload, cluster) = address(work);
        let (held, manifest) = (&mut self.0[workload][cluster], &work["spec"]["workload"]["manifests"][0]);
        let spec = if exists { &manifest["spec"] } else { &Value::Null };
        if manifest["kind"] == "Deployment" {
            held.replicas = number(&spec["replicas"]);
            held.cpu_each = number(&spec["template"]["spec"]["containers"][0]["resources"]["requests"]["cpu"]);
        } else {
            held.ceiling = number(&spec["maxReplicas"]);
        }
    }

    /// The dearer of the two in each place.
    fn or_dearer(mut self, other: &Self) -> Self {
        for (own, other) in self.0.iter_mut().flatten().zip(other.0.iter().flatten()) {
            let ceiling = own.ceiling.max(other.ceiling);
            let (one, other) = (Held { ceiling, ..*own }, Held { ceiling, ..*other });
            *own = if other.cpu() > one.cpu() { other } else { one };
        }
        self
    }

    fn of_workload(&self, workload: usize) -> u64 {
        self.0[workload].iter().map(|held| held.cpu()).sum()
    }

    fn in_a(&self) -> u64 {
        self.0.iter().map(|workload| workload[0].cpu()).sum()
    }

    fn total(&self) -> u64 {
        (0..WORKLOADS.len()).map(|workload| self.of_workload(workload)).sum()
    }
}

fn number(value: &Value) -> u64 {
    value.as_u64().or_else(|| value.as_str()?.parse().ok()).unwrap_or(0)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn workload_named(name: &Value) -> usize {
    WORKLOADS.iter().position(|known| name == known).unwrap()
}

fn address(work: &Value) -> (usize, usize) {
    let namespace = work["metadata"]["namespace"].as_str().unwrap();
    let cluster = CLUSTERS.iter().position(|name| namespace.strip_prefix("karmada-es-") == Some(name)).unwrap();
    (workload_named(&work["spec"]["workload"]["manifests"][0]["metadata"]["name"]), cluster)
}

fn binding_of(store: &Store, workload: usize) -> &Value {
    store.find(kinds::BINDING, NAMESPACE, &format!("{}-deployment", WORKLOADS[workload])).unwrap_or(&Value::Null)
}

fn share(binding: &Value, cluster: usize) -> Option<u64> {
    let target = list(&binding["spec"]["clusters"]).iter().find(|target| target["name"] == CLUSTERS[cluster]);
    target.map(|target| number(&target["replicas"]))
}

fn is_divided(binding: &Value) -> bool {
    binding["spec"]["placement"]["replicaScheduling"]["replicaSchedulingType"] == "Divided"
}

fn is_evicting(binding: &Value) -> bool {
    !list(&binding["spec"]["gracefulEvictionTasks"]).is_empty()
}

fn keeps_copy(binding: &Value, cluster: usize) -> bool {
    let mut tasks = list(&binding["spec"]["gracefulEvictionTasks"]).iter();
    tasks.any(|task| task["fromCluster"] == CLUSTERS[cluster] && task["purgeMode"] == "Never")
}

#[derive(Clone, Copy, Debug)]
struct Limits {
    overall: u64,
    in_a: u64,
}

impl Limits {
    fn of(store: &Store) -> Self {
        Self::in_quota(store.find(QUOTA, NAMESPACE, "quota").unwrap_or(&Value::Null))
    }

    fn in_quota(quota: &Value) -> Self {
        let limit = |cpu: &Value| if cpu.is_null() { u64::MAX } else { number(cpu) };
        let spec = &quota["spec"];
        Self { overall: limit(&spec["overall"]["cpu"]), in_a: limit(&spec["staticAssignments"][0]["hard"]["cpu"]) }
    }
}

/// What the policy could know when it admitted a write.
pub struct Unseen {
    limits: Limits,
    /// How many changes of Works its list showed.
    works_seen: usize,
}

pub struct Oracle {
    /// What the members hold. A suspended Work changes nothing there, until it is deleted.
    running: Members,
    /// What the Works say.
    sent: Members,
    /// The dearer of those. A suspended Work counts from when it is stored, as resuming cannot be refused.
    members: Members,
    limits: Limits,
    /// For each change of a Work, its workload and cluster, and by how much it raised what the members hold.
    growths: Vec<((usize, usize), u64)>,
    /// The most that each workload held when it started to leave a cluster or to change its shape.
    before_moving: [u64; 3],
    /// The workloads that have gained in some cluster. What they still have to give up in others is a move's overlap.
    has_gained: BTreeSet<usize>,
    has_failed_over: BTreeSet<usize>,
    has_been_over: bool,
    /// What unseen Works have added past the quota so far.
    pub let_through: u64,
}

impl Oracle {
    pub fn new(store: &Store) -> Self {
        let (members, limits) = (Members::of(store), Limits::of(store));
        Self {
            has_been_over: members.total() > limits.overall,
            running: members,
            sent: members,
            members,
            limits,
            growths: Vec::new(),
            before_moving: [0; 3],
            has_gained: BTreeSet::new(),
            has_failed_over: BTreeSet::new(),
            let_through: 0,
        }
    }

    pub fn held(&self) -> u64 {
        self.members.total()
    }

    pub fn unseen(&self, cache: &Cache) -> Unseen {
        let unseen_works = cache.unseen.iter().filter(|change| kind_changed(change) == "Work").count();
        Unseen { limits: Limits::of(&cache.store), works_seen: self.growths.len() - unseen_works }
    }

    /// Follows a change that has just been stored, and fails if it takes the members past the quota.
    pub fn observe(&mut self, store: &Store, change: &Change, unseen: Unseen) -> Result<(), Fault> {
        let [old, new] = [&change.old, &change.new].map(|object| object.as_ref().unwrap_or(&Value::Null));
        match kind_changed(change).as_str().unwrap() {
            "Work" => return self.observe_work(store, change, unseen),
            "ResourceBinding" if new["spec"]["resource"]["kind"] == "Deployment" => self.observe_binding(old, new),
            "Cluster" if !new["metadata"]["deletionTimestamp"].is_null() => {
                let cluster = CLUSTERS.iter().position(|name| new["metadata"]["name"] == *name).unwrap();
                for workload in
                    (0..WORKLOADS.len()).filter(|&workload| share(binding_of(store, workload), cluster).is_some())
                {
                    self.starts_moving(workload);
                    self.has_failed_over.insert(workload);
                }
            }
            "FederatedResourceQuota" => {
                self.limits = Limits::in_quota(new);
                self.has_been_over |= !old.is_null() && self.limits.overall < Limits::in_quota(old).overall;
            }
            _ => {}
        }
        Ok(())
    }

    fn starts_moving(&mut self, workload: usize) {
        self.before_moving[workload] = self.before_moving[workload].max(self.members.of_workload(workload));
    }

    fn observe_binding(&mut self, old: &Value, new: &Value) {
        let workload = workload_named(&new["spec"]["resource"]["name"]);
        if (0..CLUSTERS.len()).any(|cluster| share(new, cluster) < share(old, cluster)) {
            self.starts_moving(workload);
        }
        if (0..CLUSTERS.len()).any(|cluster| share(new, cluster) > share(old, cluster)) {
            self.has_gained.insert(workload);
        }
        if is_evicting(new) {
            self.has_failed_over.insert(workload);
        }
    }

    /// What a moving workload holds beyond its placement.
    fn overlap(&self, store: &Store, workload: usize) -> u64 {
        let binding = binding_of(store, workload);
        let is_overridden = store.find(OVERRIDE, NAMESPACE, WORKLOADS[workload]).is_some();
        let beyond = |(cluster, held): (usize, &Held)| match share(binding, cluster) {
            None if keeps_copy(binding, cluster) => 0,
            Some(replicas) if is_overridden && replicas >= held.replicas => 0,
            share => held.cpu() - Held { replicas: held.replicas.min(share.unwrap_or(0)), ..*held }.cpu(),
        };
        let placed: u64 = (0..CLUSTERS.len()).filter_map(|cluster| share(binding, cluster)).sum();
        // Where a scale-down leaves nothing to place, the evicted copy is about to go as well.
        let is_replaced = is_divided(binding) && is_evicting(binding) && placed >= number(&binding["spec"]["replicas"]);
        if self.has_gained.contains(&workload) || is_replaced {
            self.members.0[workload].iter().enumerate().map(beyond).sum()
        } else {
            0
        }
    }

    fn observe_work(&mut self, store: &Store, change: &Change, unseen: Unseen) -> Result<(), Fault> {
        let (before, work) = (self.members, change.new.as_ref().or(change.old.as_ref()).unwrap());
        let (workload, cluster) = address(work);
        self.sent.apply(work, change.new.is_some());
        if change.new.is_none() || work["spec"]["suspendDispatching"] != true {
            self.running.apply(work, change.new.is_some());
        }
        self.members = self.running.or_dearer(&self.sent);
        if self.members.of_workload(workload) < before.of_workload(workload) {
            self.before_moving[workload] = self.before_moving[workload].max(before.of_workload(workload));
        }
        let growth = self.members.total().saturating_sub(before.total());
        let unseen_works = &self.growths[unseen.works_seen..];
        // A ceiling and a size multiply, so neither Work's price was known without the other.
        let has_unseen_partner = unseen_works.iter().any(|(place, _)| *place == (workload, cluster));
        let window =
            unseen_works.iter().map(|(_, growth)| growth).sum::<u64>() + u64::from(has_unseen_partner) * growth;
        self.growths.push(((workload, cluster), growth));
        if growth == 0 {
            return Ok(());
        }

        self.has_gained.insert(workload);
        let overlap: u64 = (0..WORKLOADS.len()).map(|workload| self.overlap(store, workload)).sum();
        let own = self.members.of_workload(workload) - self.overlap(store, workload);
        let is_moving_while_over = self.has_been_over && own <= self.before_moving[workload];
        let (held, limit) = (self.members.total() - overlap, self.limits.overall.max(unseen.limits.overall));
        if held > limit && !is_moving_while_over {
            if held > limit + window + self.let_through {
                return Err(Fault::Breach(format!("the members hold {held} cpu of {limit}, with {window} unseen")));
            }
            self.has_been_over = true;
            self.let_through += window;
        }

        let (held, limit) = (self.members.in_a(), self.limits.in_a.max(unseen.limits.in_a));
        if cluster == 0 && held > limit.saturating_add(window + overlap) && !self.has_failed_over.contains(&workload) {
            return Err(Fault::Breach(format!("cluster a holds {held} cpu of {limit}, with {window} unseen")));
        }
        Ok(())
    }

    /// At rest, no workload has more replicas than Karmada would send if nothing stood in its way.
    pub fn check_reductions(&self, store: &Store) -> Result<(), Fault> {
        (0..WORKLOADS.len())
            .try_for_each(|workload| self.check_reduction(store, workload, &self.unhindered(store, workload)))
    }

    fn check_reduction(&self, store: &Store, workload: usize, wanted: &Members) -> Result<(), Fault> {
        let (name, held, wanted) = (WORKLOADS[workload], self.members.0[workload], wanted.0[workload]);
        let replicas = |all: [Held; 3]| all.iter().map(|held| held.replicas).sum::<u64>();
        let deployment = store.find(kinds::DEPLOYMENT, NAMESPACE, name).unwrap_or(&Value::Null);
        let (binding, asked) = (binding_of(store, workload), number(&deployment["spec"]["replicas"]));
        let placed = || {
            (0..CLUSTERS.len()).filter(|&cluster| !keeps_copy(binding, cluster)).map(|cluster| held[cluster].replicas)
        };
        // A move that does not fit leaves the workload where it was, but with no more replicas than its template.
        let has = if is_divided(binding) { placed().sum() } else { placed().max().unwrap_or(0) };
        let is_overridden = store.find(OVERRIDE, NAMESPACE, name).is_some();
        let has_too_many = if deployment.is_null() { replicas(held) > 0 } else { has > asked && !is_overridden };
        if has_too_many && replicas(held) > replicas(wanted) {
            return Err(Fault::LostReduction(format!("{name} has {held:?}, and wants {wanted:?}")));
        }
        Ok(())
    }

    /// Fails if something waits though it fits. Returns whether anything waits.
    pub fn check_at_rest(&self, store: &Store) -> Result<bool, Fault> {
        let mut has_waiting = false;
        for (workload, name) in WORKLOADS.iter().enumerate() {
            let mut wanted = self.unhindered(store, workload);
            self.check_reduction(store, workload, &wanted)?;
            let cpus = |members: &Members| members.0[workload].map(|held| (held.cpu(), held.replicas));
            if cpus(&wanted) == cpus(&self.members) {
                continue;
            }
            has_waiting = true;
            // Nobody can tell whether its HPA will follow a workload into a new cluster, so there must be room for that.
            let hpa = store.find(kinds::HPA, NAMESPACE, name).unwrap_or(&Value::Null);
            for cluster in (0..CLUSTERS.len()).filter(|&cluster| share(binding_of(store, workload), cluster).is_none())
            {
                if !keeps_copy(binding_of(store, workload), cluster) {
                    wanted.0[workload][cluster].ceiling = number(&hpa["spec"]["maxReplicas"]);
                }
            }
            let others = (0..WORKLOADS.len()).filter(|&other| other != workload);
            let kept: u64 = others.map(|other| self.kept_for(store, other)).sum();
            let fits_overall = wanted.total() <= self.members.total() || wanted.total() + kept <= self.limits.overall;
            let fits_in_a = wanted.in_a() <= self.members.in_a().max(self.limits.in_a);
            if fits_overall && fits_in_a {
                let (has, wants) = (self.members.0[workload].map(Held::cpu), wanted.0[workload].map(Held::cpu));
                let (total, limits) = (wanted.total(), self.limits);
                return Err(Fault::Stranded(format!(
                    "{name} has {has:?} cpu and wants {wants:?}, for {total} in all under {limits:?}"
                )));
            }
        }
        Ok(has_waiting)
    }

    /// The room that an evicted workload keeps while it is short of a place.
    fn kept_for(&self, store: &Store, workload: usize) -> u64 {
        let binding = binding_of(store, workload);
        let placed: u64 = (0..CLUSTERS.len()).filter_map(|cluster| share(binding, cluster)).sum();
        let is_short = placed < number(&binding["spec"]["replicas"]);
        // Its template may have been enlarged since, where that fitted.
        if is_short && self.has_failed_over.contains(&workload) { self.limits.overall } else { 0 }
    }

    /// What the members would hold if this workload alone passed every check.
    fn unhindered(&self, store: &Store, workload: usize) -> Members {
        let bindings = store.of_kind(kinds::BINDING, None).map(Template::of_binding);
        let own = bindings.filter(|template| template.name == WORKLOADS[workload]);
        let look_again = |template: Template| {
            [Controller::Scheduler, Controller::Works].map(|controller| Task { template: template.clone(), controller })
        };
        let tasks: Vec<_> = own.flat_map(look_again).collect();
        if tasks.iter().all(|task| task.run(store, |_| Vec::new()).unwrap().writes.is_empty()) {
            return self.members;
        }
        let (before, mut store) = (Vec::from_iter(store.of_kind(kinds::WORK, None)), copy(store));
        let mut karmada = Karmada::new(&store);
        karmada.wake(tasks);
        karmada.settle(&mut store, &mut Unchecked).unwrap();
        let mut wanted = self.members;
        for deleted in before.iter().filter(|work| store.find(kinds::WORK, key_of(work).0, key_of(work).1).is_none()) {
            wanted.apply(deleted, false);
        }
        let dispatched = store.of_kind(kinds::WORK, None).filter(|work| work["spec"]["suspendDispatching"] != true);
        dispatched.for_each(|work| wanted.apply(work, true));
        wanted
    }
}
