//! Giving room. A write of a binding is the one place where that happens.

use plimsoll_kit::karmada::{Binding, Target};
use plimsoll_kit::{Raw, Result};

use crate::model::charge::Charge;
use crate::model::cut::{self, Room};
use crate::model::eviction;
use crate::model::grant::Grant;
use crate::model::limits::is_limited_growth;
use crate::model::question::{Answer, Question, grows};
use crate::namespace::Namespace;
use crate::usage::Usage;
use crate::workload::Workload;
use crate::{booking, member, sent};

/// The annotation of a binding whose placement was cut. It holds what the scheduler had proposed.
pub const CUT_ANNOTATION: &str = "plimsoll/cut";

/// What becomes of a write.
#[derive(PartialEq)]
pub enum Outcome {
    Granted,
    /// It passes, but what it would add gets no room, and so stays out of the members.
    Held,
    /// It passes with these clusters in place of its own.
    Cut(Vec<Target>),
    Denied,
}

pub struct Decision {
    pub outcome: Outcome,
    pub grant: Grant,
    /// For the write as it was sent.
    pub answer: Answer,
}

/// One write of a binding.
pub struct Granting<'a> {
    namespace: &'a Namespace<'a>,
    /// The binding as it is written.
    workload: &'a Workload<'a>,
    old: &'a Binding,
    /// What it has, and may keep.
    before: Grant,
    /// Room that is spoken for, besides the namespace's usage.
    ahead: Charge,
}

impl<'a> Granting<'a> {
    /// For a CREATE, `old` is an empty binding.
    pub fn new(workload: &'a Workload<'a>, old: &'a Binding) -> Result<Self> {
        let namespace = workload.namespace;
        let before = match Grant::on(&old.metadata) {
            Some(_) => booking::booked(namespace, old)?,
            None if old.spec.resource.name.is_empty() => Grant::default(),
            // It is older than its quota, so it has what runs.
            None => {
                let mut grant = booking::estimate(&Workload::live(namespace, old)?)?;
                grant.charge.clusters.extend(booking::sent_in_place(namespace, old)?.clusters);
                grant
            }
        };
        Ok(Self { namespace, workload, old, before, ahead: Charge::default() })
    }

    /// Leaves room for others that have waited longer.
    pub fn behind(self, ahead: Charge) -> Self {
        Self { ahead, ..self }
    }

    /// Starts from `charge`, in place of a grant that has lost a race.
    pub fn starting_from(mut self, charge: Charge) -> Self {
        self.before.charge = charge;
        self
    }

    pub fn before(&self) -> &Grant {
        &self.before
    }

    /// The grant for the write as it is, if it exceeds no limit.
    pub fn grant_if_it_fits(&self) -> Result<Option<Grant>> {
        let (wanted, evicted) = self.wanted(self.workload.binding)?;
        self.ask(&self.before.charge, &wanted)?.fits().then(|| self.grant(wanted, evicted, false)).transpose()
    }

    /// Decides the write, with these clusters.
    pub fn decide(&self, clusters: &[Target]) -> Result<Decision> {
        let new = self.placed_at(clusters);
        let (wanted, evicted) = self.wanted(&new)?;
        let mut answer = self.ask(&self.before.charge, &wanted)?;
        if !answer.is_refusal() {
            return Ok(Decision { outcome: Outcome::Granted, grant: self.grant(wanted, evicted, false)?, answer });
        }
        if !new.spec.gains_on(&self.old.spec) {
            let (charge, answer) = self.hold(wanted)?;
            let outcome = if answer.is_refusal() { Outcome::Held } else { Outcome::Granted };
            return Ok(Decision { outcome, grant: self.grant(charge, evicted, false)?, answer });
        }

        let lost = self.lost_replicas(&new)?;
        let is_failover = !lost.is_empty();
        let passes_assignments = is_failover && self.only_replaces(&new, &lost);
        if passes_assignments {
            answer = answer.overall();
            if !answer.is_refusal() {
                return Ok(Decision { outcome: Outcome::Granted, grant: self.grant(wanted, evicted, true)?, answer });
            }
        }
        let is_reduction = new.spec.placed_count() < self.old.spec.placed_count();
        if !is_failover && !is_reduction && !self.old.metadata.annotations.has(CUT_ANNOTATION) {
            return Ok(Decision { outcome: Outcome::Denied, grant: self.before.clone(), answer });
        }
        let (clusters, grant) = self.cut(&new, is_failover, passes_assignments)?;
        Ok(Decision { outcome: Outcome::Cut(clusters), grant, answer })
    }

    /// The charge that `new` asks for, and the evicted replicas that it has yet to place.
    fn wanted(&self, new: &Binding) -> Result<(Charge, Vec<Target>)> {
        let evicted = eviction::after_write(self.old, &self.before, new);
        let mut wanted = self.workload.charge(&new.spec.clusters, &evicted, &self.before.charge)?;
        if evicted.is_empty() {
            wanted.kept = self.room_for_unscheduled(new, &wanted)?;
        }
        Ok((wanted, evicted))
    }

    /// When few large pods become many small ones, the binding shrinks before the scheduler adds the
    /// rest. The room between the two steps stays the workload's.
    fn room_for_unscheduled(&self, new: &Binding, wanted: &Charge) -> Result<Usage> {
        let is_refused = self.old.scheduling_failure()?.is_some() || self.old.metadata.annotations.has(CUT_ANNOTATION);
        let freed = self.before.charge.total().above(&wanted.total());
        if freed.is_empty() || is_refused || new.spec.placed_count() >= new.spec.replicas.into() {
            return Ok(Usage::default());
        }
        let scheduled = self.workload.charge(&new.spec.spread_as_now(), &[], &self.before.charge)?;
        Ok(freed.min(&scheduled.total().above(&wanted.total())))
    }

    fn placed_at(&self, clusters: &[Target]) -> Binding {
        let mut binding = self.workload.binding.clone();
        binding.spec.clusters = clusters.to_vec();
        binding
    }

    fn name(&self) -> &str {
        &self.workload.binding.metadata.name
    }

    fn ask(&self, before: &Charge, after: &Charge) -> Result<Answer> {
        if self.ahead.is_empty() {
            return booking::ask(self.namespace, self.name(), before, after);
        }
        let (limits, ledger) = (self.namespace.limits()?, booking::ledger(self.namespace)?);
        let used = [&ledger.used, &self.ahead].into_iter().sum();
        Ok(Question { limits: &limits, used: &used, booked: &ledger.charge_of(&[self.name()]), before }.ask(after))
    }

    /// The charge of a write that adds no replica anywhere: `wanted`, if that fits or runs already,
    /// and otherwise the earlier charge wherever it would grow.
    fn hold(&self, mut wanted: Charge) -> Result<(Charge, Answer)> {
        let limits = self.namespace.limits()?;
        let mut before = self.before.charge.clone();
        for (cluster, running) in booking::sent_in_place(self.namespace, self.old)?.clusters {
            if let Some(price) = wanted.clusters.get(&cluster)
                && !is_limited_growth(&limits, &cluster, Some(&running), price)
                && is_limited_growth(&limits, &cluster, before.clusters.get(&cluster), price)
            {
                before.clusters.insert(cluster, price.clone());
            }
        }
        let answer = self.ask(&before, &wanted)?;
        if answer.is_refusal() {
            for (cluster, price) in &mut wanted.clusters {
                if is_limited_growth(&limits, cluster, before.clusters.get(cluster), price) {
                    *price = before.clusters.get(cluster).cloned().unwrap_or_default();
                }
            }
            wanted.kept = wanted.kept.min(&before.total().above(&wanted.clusters.values().sum()));
        }
        Ok((wanted, answer))
    }

    /// The replicas that this placement is a failover of: those evicted, and those in a cluster that
    /// it leaves because that is gone or down.
    fn lost_replicas(&self, new: &Binding) -> Result<Vec<Target>> {
        let mut lost = self.before.evicted.clone();
        for left in self.old.spec.clusters.iter().filter(|target| !new.spec.is_in(&target.name)) {
            if new.spec.is_evicted_from(&left.name) || self.is_gone_or_down(&left.name)? {
                lost.push(left.clone());
            }
        }
        Ok(lost)
    }

    fn is_gone_or_down(&self, cluster: &str) -> Result<bool> {
        let is_down = self.namespace.members()?.get(cluster).is_some_and(|member| !member.is_ready());
        Ok(is_down || member::is_gone(self.namespace, cluster)?)
    }

    /// Whether the placement has no more than the lost replicas on top of those that stay.
    fn only_replaces(&self, new: &Binding, lost: &[Target]) -> bool {
        let staying = self.old.spec.clusters.iter().filter(|target| new.spec.is_in(&target.name));
        // What has no replicas counts by its copies.
        let size = |target: &Target| u64::from(target.replicas.max(1));
        new.spec.clusters.iter().map(size).sum::<u64>() <= staying.chain(lost).map(size).sum()
    }

    fn cut(&self, new: &Binding, is_failover: bool, passes_assignments: bool) -> Result<(Vec<Target>, Grant)> {
        let base = cut::base(&self.old.spec, &new.spec);
        let (charge, _) = self.hold(self.workload.charge(&base, &[], &self.before.charge)?)?;
        let mut room = Remaining { granting: self, charge, passes_assignments };
        let clusters = cut::fill(&self.old.spec, &new.spec, is_failover, &mut room)?;
        let mut charge = room.charge;
        let placed = self.placed_at(&clusters);
        let mut evicted = Vec::new();
        if !placed.spec.gains_on(&self.old.spec) {
            // Nothing has been placed again, so what was evicted still keeps its room.
            evicted = eviction::after_write(self.old, &self.before, &placed);
            (charge, _) = self.hold(self.workload.charge(&clusters, &evicted, &self.before.charge)?)?;
        }
        let exceeds_assignment = passes_assignments && self.ask(&self.before.charge, &charge)?.is_refusal();
        Ok((clusters, self.grant(charge, evicted, exceeds_assignment)?))
    }

    fn grant(&self, charge: Charge, evicted: Vec<Target>, passes_assignments: bool) -> Result<Grant> {
        let before = &self.before;
        let has_grown = self.namespace.limits()?.iter().any(|limit| grows(limit, &before.charge, &charge));
        let per_replica = self.workload.per_replica(&charge)?;
        Ok(Grant {
            ran: self.ran(&charge)?,
            peak: before.peak.clone().max(&before.charge).exceeding(&charge),
            per_replica: if per_replica.is_empty() { Raw::default() } else { Raw::of(&per_replica)? },
            generation: self.workload.generation(),
            passes_assignments: passes_assignments || before.passes_assignments && !has_grown,
            charge,
            evicted,
        })
    }

    /// How much of `charge` ran before it moved.
    fn ran(&self, charge: &Charge) -> Result<Usage> {
        let (before, mut ran) = (&self.before.charge, self.before.ran.clone());
        let is_move = !charge.exceeding(before).is_empty() && !before.exceeding(charge).is_empty();
        if is_move {
            // Where everything fits, no grant has raced, and so the grant is as good as the Works.
            let running = if booking::has_room_for_all(self.namespace)? {
                before.total()
            } else {
                sent::charge_before_loss(self.namespace, self.name(), before)?.total()
            };
            ran = ran.max(&running);
        }
        Ok(ran.min(&charge.total()))
    }
}

/// The room for one binding while its placement is cut.
struct Remaining<'a> {
    granting: &'a Granting<'a>,
    charge: Charge,
    passes_assignments: bool,
}

impl Remaining<'_> {
    /// Books the replicas, and returns what the cluster was charged.
    fn book(&mut self, cluster: &str, replicas: u32) -> Result<Option<Usage>> {
        let price = self.granting.workload.charge_in(cluster, replicas, &self.granting.before.charge)?;
        Ok(self.charge.clusters.insert(cluster.to_owned(), price))
    }
}

impl Room for Remaining<'_> {
    fn fits(&mut self, cluster: &str, replicas: u32) -> Result<bool> {
        let earlier = self.book(cluster, replicas)?;
        let answer = self.granting.ask(&self.granting.before.charge, &self.charge)?;
        match earlier {
            Some(price) => self.charge.clusters.insert(cluster.to_owned(), price),
            None => self.charge.clusters.remove(cluster),
        };
        Ok(!if self.passes_assignments { answer.overall() } else { answer }.is_refusal())
    }

    fn take(&mut self, cluster: &str, replicas: u32) -> Result<()> {
        self.book(cluster, replicas).map(drop)
    }
}
