//! Users' writes, each followed by what Karmada and the sweeper would then do, so that they add up.

mod assumptions;
mod counting;
mod dearest;
mod engine;
mod kinds;
mod lag;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

pub use assumptions::{assume_members, assume_missing, assume_works, members_of};
pub use counting::Bookkeeper;
use counting::Counting;
pub use engine::Engine;
use kinds::CLUSTER;
pub use kinds::QUOTA;
pub use lag::lagging_works;
use plimsoll_kit::kinds::{BINDING, HPA, SCALED_OBJECT};
use plimsoll_kit::{GroupKind, Reply};
use serde::{Serialize, Serializer};
use serde_json::Value;

use crate::karmada::{Admission, Choice, Controller, Guess, Hold, Karmada, Task, Template, Unchecked};
use crate::{Decision, Request, Store};

/// Each round of retries that gets further frees no room, so few are ever needed.
const MOST_ROUNDS: usize = 8;

/// A template that does not reach the members as it was written.
#[derive(Clone, Debug)]
pub struct Held {
    /// The template.
    pub template: Template,
    /// Why.
    pub hold: Hold,
    /// The write that is to blame: the template's own, or else the one after which it was first held.
    /// [`Rehearsal::apply`] counts them from 0.
    pub write: usize,
}

impl Held {
    /// Whether a policy gave no verdict on one of Karmada's writes.
    pub fn is_failure(&self) -> bool {
        matches!(self.hold, Hold::Denied { code: Reply::FAILED, .. })
    }
}

/// As `check --output json` and the npm package give it.
impl Serialize for Held {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Template { kind, namespace, name, .. } = &self.template;
        serializer.collect_map([
            ("kind", kind),
            ("namespace", namespace),
            ("name", name),
            ("reason", &self.hold.to_string()),
        ])
    }
}

impl fmt::Display for Held {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { template, hold, .. } = self;
        match hold {
            Hold::Denied { policy, message, .. } if self.is_failure() => {
                write!(f, "{policy} gave no verdict on {template}: {message}")
            }
            Hold::Cut { .. } => write!(f, "{template} is {hold}."),
            _ => write!(f, "{template} waits: {hold}"),
        }
    }
}

/// A control plane in memory, with the policies installed.
pub struct Rehearsal<'a, E> {
    /// The objects, as they are after the writes so far.
    pub store: Store,
    engine: &'a E,
    karmada: Karmada,
    /// Whether Karmada's controllers are played. They are not where their real writes come with the users'.
    pub plays_karmada: bool,
    counting: Option<Counting<'a>>,
    /// What was held before the first write.
    held_before: BTreeSet<Template>,
    blame: BTreeMap<Template, usize>,
    writes: usize,
}

impl<'a, E: Engine> Rehearsal<'a, E> {
    /// Starts from `store`, with Karmada at rest.
    pub fn new(store: Store, engine: &'a E) -> Self {
        let karmada = Karmada::new(&store);
        let (held_before, blame) = Default::default();
        Self { store, engine, karmada, plays_karmada: true, counting: None, held_before, blame, writes: 0 }
    }

    /// Keeps the quotas' tallies for as long as Karmada is played. That pays where one namespace has many writes.
    pub fn keep_count_by(&mut self, bookkeeper: &'a dyn Bookkeeper) {
        self.counting = Some(Counting::new(bookkeeper));
    }

    /// Fills in what the store lacks of `namespace`, and finds what already waits there. Call it before any write.
    pub fn open(&mut self, namespace: &str) -> Result<(), String> {
        assume_missing(&mut self.store, &mut self.karmada, namespace)?;
        let waiting: Vec<_> =
            self.bindings(namespace).filter(|binding| is_unscheduled(binding)).map(Template::of_binding).collect();
        self.karmada.wake(waiting.into_iter().map(|template| Task { template, controller: Controller::Scheduler }));
        self.settle()?;
        let held = self.karmada.holds().map(|(template, _)| template).filter(|held| held.namespace == namespace);
        self.held_before.extend(held.cloned());
        Ok(())
    }

    /// Admits a write, and plays what follows from it. `inspect` sees the decision before it is stored.
    pub fn apply<T>(&mut self, request: Request, inspect: impl FnOnce(&Decision) -> T) -> Result<T, String> {
        if let Some(counting) = self.counting.take_if(|_| !self.plays_karmada) {
            counting.end(&mut self.store);
        }
        if let Some(counting) = &mut self.counting {
            counting.prepare(&request, &mut self.store, &mut self.karmada);
        }
        let decision = self.engine.admit(&self.store, request);
        let (inspected, write) = (inspect(&decision), self.writes);
        self.writes += 1;
        if decision.denial.is_some() || decision.request.dry_run {
            return Ok(inspected);
        }
        let address = decision.request.header_for(decision.request.operation);
        let is_change = decision.request.object != decision.request.old_object;
        self.commit(decision)?;
        if is_change && address.sub_resource.is_empty() && reprices_others(address.group_kind()) {
            self.sweep(&address.namespace)?;
        }
        if self.plays_karmada {
            if let Some(template) = self.store.target_of(&address).map(Template::of) {
                self.blame.insert(template, write);
            }
            self.settle()?;
            for (template, _) in self.karmada.holds().filter(|(template, _)| !self.held_before.contains(template)) {
                self.blame.entry(template.clone()).or_insert(write);
            }
        }
        Ok(inspected)
    }

    /// Lets all that is held try again, as later writes may have made room, and returns what the writes leave held.
    pub fn finish(&mut self) -> Result<Vec<Held>, String> {
        for _ in 0..MOST_ROUNDS {
            let before = self.holds();
            let namespaces: BTreeSet<_> = before.iter().map(|(template, _)| &template.namespace).collect();
            namespaces.into_iter().try_for_each(|namespace| self.sweep(namespace))?;
            self.karmada.retry();
            self.settle()?;
            if self.holds() == before {
                break;
            }
        }
        // Where no member is known, finding none says nothing.
        let knows_members = self.knows_members();
        let holds =
            self.holds().into_iter().filter(|(_, hold)| knows_members || !matches!(hold, Hold::Unschedulable(_)));
        Ok(holds
            .filter_map(|(template, hold)| Some(Held { write: *self.blame.get(&template)?, template, hold }))
            .collect())
    }

    /// The placement that was assumed for `template`, if only the real scheduler knows.
    pub fn guess(&self, template: &Template) -> Option<&Guess> {
        self.karmada.guesses().find(|(guessed, _)| *guessed == template).map(|(_, guess)| guess)
    }

    /// What its quota had to assume of `manifest`, or why that charges it nothing.
    pub fn note_on(&self, manifest: &Value) -> Option<String> {
        let template = Template::of(manifest);
        if let Some(guess) = self.guess(&template) {
            return Some(format!(
                "Only the scheduler knows the clusters, so the dearest placement is assumed: {guess}."
            ));
        }
        let is_unclaimed = has_pods(manifest) && template.binding(&self.store).is_none();
        is_unclaimed.then(|| "No propagation policy claims it, so it runs nowhere and is not charged.".to_owned())
    }

    /// Whether `namespace` has a quota.
    pub fn has_quota(&self, namespace: &str) -> bool {
        self.store.of_kind(QUOTA, Some(namespace)).next().is_some()
    }

    /// Whether the store describes any member cluster.
    pub fn knows_members(&self) -> bool {
        self.store.of_kind(CLUSTER, None).any(|cluster| !assumptions::is_assumed(cluster))
    }

    fn holds(&self) -> Vec<(Template, Hold)> {
        self.karmada.holds().map(|(template, hold)| (template.clone(), hold.clone())).collect()
    }

    fn bindings<'s>(&'s self, namespace: &'s str) -> impl Iterator<Item = &'s Value> {
        self.store.of_kind(BINDING, Some(namespace))
    }

    fn commit(&mut self, decision: Decision) -> Result<(), String> {
        if self.plays_karmada {
            return self.karmada.commit(&mut self.store, decision);
        }
        self.store.commit(decision);
        Ok(())
    }

    fn settle(&mut self) -> Result<(), String> {
        self.karmada.settle(&mut self.store, &mut Checked(self.engine))
    }

    /// Sweeps the bindings of `namespace`, or of every namespace with a quota if it is empty.
    fn sweep(&mut self, namespace: &str) -> Result<(), String> {
        let quotas = self.store.of_kind(QUOTA, (!namespace.is_empty()).then_some(namespace));
        let namespaces: BTreeSet<_> = quotas.map(|quota| Template::of(quota).namespace).collect();
        for namespace in namespaces {
            let mut bindings: Vec<_> = self.bindings(&namespace).collect();
            bindings.sort_by_key(|binding| binding["metadata"]["creationTimestamp"].as_str());
            for decision in self.engine.sweep(&self.store, &bindings).into_iter().filter(Decision::is_edited) {
                if !decision.is_edited_beyond_bookkeeping() {
                    self.commit(decision)?;
                    continue;
                }
                // It may take room, so it must see what the sweeps before it have taken.
                let again = self.engine.sweep(&self.store, &[&decision.request.old_object]);
                again.into_iter().try_for_each(|decision| self.commit(decision))?;
            }
        }
        Ok(())
    }
}

/// Whether `manifest` is that of a common kind of workload.
pub fn has_pods(manifest: &Value) -> bool {
    ["template", "jobTemplate", "containers"].iter().any(|field| !manifest["spec"][field].is_null())
}

/// Whether a write of this kind can change what other workloads cost, without Karmada writing their bindings.
fn reprices_others(kind: GroupKind) -> bool {
    matches!(kind, HPA | SCALED_OBJECT)
        || matches!(kind.kind, "LimitRange" | "OverridePolicy" | "ClusterOverridePolicy")
}

fn is_unscheduled(binding: &Value) -> bool {
    let mut conditions = binding["status"]["conditions"].as_array().into_iter().flatten();
    conditions.any(|condition| condition["type"] == "Scheduled" && condition["status"] == "False")
}

/// Sends Karmada's writes through the policies.
struct Checked<'a, E>(&'a E);

impl<E: Engine> Admission for Checked<'_, E> {
    fn admit(&mut self, store: &Store, request: Request) -> Decision {
        // No policy stands in the way of these.
        if request.sub_resource == "status" { Unchecked::pass(request) } else { self.0.admit(store, request) }
    }

    fn rank(&mut self, store: &Store, choice: &Choice) -> Vec<String> {
        dearest::first(self.0, store, choice)
    }
}
