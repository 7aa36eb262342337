//! What waits for room, why, and whether it could start now.
//!
//! Karmada retries a denied write with a backoff of up to 1,000 seconds, and freed room wakes nothing.

use std::collections::BTreeMap;
use std::rc::Rc;

use plimsoll_kit::karmada::{Binding, Target};
use plimsoll_kit::{Memo, Result};

use crate::dispatch::Dispatch;
use crate::granting::{CUT_ANNOTATION, Granting, Outcome};
use crate::growth::{self, Growth};
use crate::member;
use crate::model::charge::Charge;
use crate::model::companions::is_companion;
use crate::model::manifest::Manifest;
use crate::model::question::Answer;
use crate::model::work::Sent;
use crate::model::{proposal, wake};
use crate::namespace::Namespace;
use crate::workload::Workload;
use crate::{booking, price};

/// What the names of the policy's webhooks contain. The API server names the one that refused a write.
const WEBHOOK: &str = env!("CARGO_PKG_NAME");

/// Where one binding stands.
#[derive(Default)]
pub struct Standing {
    /// Why some of it is kept from the members.
    pub reason: Option<String>,
    /// The clusters whose Work is held.
    pub held_in: Vec<String>,
    /// Whether Karmada would get further if it tried again.
    pub can_start: bool,
}

impl Standing {
    /// `workload`'s binding must come with its conditions.
    pub fn of(workload: &Workload) -> Result<Self> {
        let mut standing = Self::default();
        standing.check_placement(workload)?;
        standing.check_works(workload)?;
        if !standing.held_in.is_empty() {
            standing.check_renewal(workload)?;
        }
        Ok(standing)
    }

    /// A held Work only knows that it is beyond its grant. Renewing the grant tells why.
    fn check_renewal(&mut self, workload: &Workload) -> Result<()> {
        let granting = Granting::new(workload, workload.binding)?;
        let renewal = granting.decide(&workload.binding.spec.clusters)?;
        if renewal.outcome == Outcome::Held {
            let what = format!("The latest change is held back from {}, as it does not fit", self.held_in.join(", "));
            self.reason = Some(explain(workload.namespace, &what, &renewal.answer)?);
        } else if !renewal.grant.charge.exceeding(&granting.before().charge).is_empty() {
            // It waits only for the next sweep, which is no news to its owner.
            *self = Self { can_start: self.can_start, ..Self::default() };
        }
        Ok(())
    }

    fn check_placement(&mut self, workload: &Workload) -> Result<()> {
        let (namespace, binding) = (workload.namespace, workload.binding);
        match wanted_placement(binding)? {
            Wanted::Nothing => {}
            Wanted::Unknown => self.can_start = true,
            Wanted::Clusters(_) => match queue(namespace)?.get(&binding.metadata.name) {
                // The list may not show yet that it waits.
                Some(Turn::Now) | None => self.can_start = true,
                Some(Turn::Later(reason)) => self.reason = Some(reason.clone()),
            },
        }
        Ok(())
    }

    fn check_works(&mut self, workload: &Workload) -> Result<()> {
        let (namespace, binding) = (workload.namespace, workload.binding);
        let (works, shared) = (namespace.works()?, Memo::default());
        for Target { name: cluster, replicas } in binding.spec.targets() {
            let old = works.get(cluster).and_then(|works| works.get(&binding.metadata.name)).cloned();
            let Some(manifest) = next_manifest(workload, cluster, *replicas)? else {
                self.check_unread_work(workload, cluster, old.as_deref())?;
                continue;
            };
            let growth = match &old {
                Some(old) => growth::between(&namespace.settings.workload_kinds, &old.manifest, &manifest)?,
                None => Growth::Size,
            };
            if growth == Growth::None {
                continue;
            }
            let new = Rc::new(Sent { manifest: Rc::unwrap_or_clone(manifest), ..Sent::default() });
            match (Dispatch { namespace, name: &binding.metadata.name, binding: Some(binding), cluster, old, new })
                .hold_among(growth, &shared)?
            {
                Some(reason) => {
                    self.held_in.push(cluster.clone());
                    self.reason.get_or_insert(reason);
                }
                None => self.can_start = true,
            }
        }
        Ok(())
    }

    /// Without the template, nobody knows what the next Work costs, or that an update is held. All
    /// that can be done is to try again when the room changes.
    fn check_unread_work(&mut self, workload: &Workload, cluster: &str, sent: Option<&Sent>) -> Result<()> {
        match sent {
            Some(sent) => {
                self.can_start |= growth::has_pods(&workload.namespace.settings.workload_kinds, &sent.manifest)?
            }
            None => {
                self.can_start = true;
                // Once it has been woken in vain, it is more than a Work on its way.
                if workload.binding.metadata.annotations.has(wake::ANNOTATION) {
                    self.held_in.push(cluster.to_owned());
                    self.reason.get_or_insert(format!(
                        "It has not been sent to {cluster}. If the quota holds it, Karmada's SyncWorkFailed event has the figures."
                    ));
                }
            }
        }
        Ok(())
    }
}

/// What Karmada would send to `cluster` now, if that can be known.
fn next_manifest(workload: &Workload, cluster: &str, replicas: u32) -> Result<Option<Rc<Manifest>>> {
    let (namespace, template) = (workload.namespace, &workload.binding.spec.resource);
    if is_companion(workload.kind())
        && let Some(companion) = namespace.companion_templates()?.iter().find(|it| it.reference().is_same(template))
    {
        return member::companion_in(namespace, cluster, companion).map(|manifest| Some(Rc::new(manifest)));
    }
    if price::is_only_counted(workload.kind()) && !is_companion(workload.kind()) {
        let (api_version, kind) = (template.api_version.clone(), template.kind.clone());
        return Ok(Some(Rc::new(Manifest { api_version, kind, ..Manifest::default() })));
    }
    workload.manifest_in(cluster, replicas)
}

/// The placement that a binding was refused.
enum Wanted {
    Nothing,
    /// The policy refused one without saying which, or was down.
    Unknown,
    Clusters(Vec<Target>),
}

fn wanted_placement(binding: &Binding) -> Result<Wanted> {
    if let Some(refusal) = binding
        .scheduling_failure()?
        .filter(|failure| failure.message.contains(WEBHOOK) || proposal::in_denial(&failure.message).is_some())
    {
        return Ok(proposal::in_denial(&refusal.message).map_or(Wanted::Unknown, Wanted::Clusters));
    }
    let cut = binding.metadata.annotations.get(CUT_ANNOTATION).and_then(proposal::read);
    Ok(cut.map_or(Wanted::Nothing, Wanted::Clusters))
}

enum Turn {
    Now,
    Later(String),
}

/// The bindings that wait for a placement. Taken oldest first, each has its turn if it fits beside those before it.
fn queue(namespace: &Namespace) -> Result<Rc<BTreeMap<String, Turn>>> {
    namespace.remember("queue", || {
        let (bindings, mut waiting) = (namespace.scheduled_bindings()?, Vec::new());
        for binding in bindings.iter() {
            if let Wanted::Clusters(clusters) = wanted_placement(binding)? {
                let since = binding.scheduling_failure()?.and_then(|failure| failure.last_transition_time);
                waiting.push((since, binding, clusters));
            }
        }
        // What was cut has no time, and so comes first: it ran before.
        waiting.sort_by_key(|(since, binding, _)| (since.clone(), &binding.metadata.creation_timestamp));

        let (mut ahead, mut turns) = (Charge::default(), BTreeMap::new());
        for (_, binding, clusters) in waiting {
            let workload = Workload::listed(namespace, binding)?;
            let granting = Granting::new(&workload, binding)?.behind(ahead.clone());
            let decision = granting.decide(&clusters)?;
            let gets_further = match &decision.outcome {
                Outcome::Granted | Outcome::Held => true,
                Outcome::Cut(cut) => !binding.spec.is_placed_at(cut),
                Outcome::Denied => false,
            };
            let turn = if gets_further {
                ahead += &decision.grant.charge.above(&granting.before().charge);
                Turn::Now
            } else {
                let what = match (binding.spec.placed(), clusters.iter().map(|it| u64::from(it.replicas)).sum::<u64>())
                {
                    (0, _) if binding.spec.clusters.is_empty() => "It has not started, as it does not fit".to_owned(),
                    (has, wants) if has < wants => format!("It has {has} of {wants} replicas, as the rest do not fit"),
                    _ => format!("Its placement in {} does not fit", proposal::written(&clusters)),
                };
                Turn::Later(explain(namespace, &what, &decision.answer)?)
            };
            turns.insert(binding.metadata.name.clone(), turn);
        }
        Ok(turns)
    })
}

fn explain(namespace: &Namespace, what: &str, answer: &Answer) -> Result<String> {
    Ok(format!("{what}: {} {}", answer.explain(&*booking::ledger(namespace)?), answer.advice()))
}
