//! The API server, the policy and Karmada's controllers, in steps that can be taken in any order.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

use fastrand::Rng;
use plimsoll_kit::sweep::ANNOTATION_PREFIX;
use plimsoll_kit::{Cluster, Reply, kinds};
use plimsoll_simulator::karmada::{Change, Conflict, Step, Storage, Task};
use plimsoll_simulator::rehearsal::QUOTA;
use plimsoll_simulator::{Decision, Denial, Evaluator, Granted, Lookups, ModuleMetadata, Request, Store, admit};
use plimsoll_testing::{NativePolicy, sweep};
use serde_json::{Value, json};

use crate::cache::{Cache, Engine, kind_changed};
use crate::oracle::{Fault, Oracle, Unseen};
use crate::trace::Trace;

/// Far more steps than any sequence needs to come to rest.
const MOST_STEPS: usize = 5000;

/// The policy as Kubewarden runs it.
struct Hosted<'a>(&'a NativePolicy);

impl Evaluator<Engine<'_>> for Hosted<'_> {
    fn name(&self) -> &str {
        Evaluator::<Lookups>::name(self.0)
    }

    fn metadata(&self) -> &ModuleMetadata {
        Evaluator::<Lookups>::metadata(self.0)
    }

    fn settings(&self) -> &Value {
        Evaluator::<Lookups>::settings(self.0)
    }

    fn validate(&self, payload: &str, engine: &Engine) -> Reply {
        self.0.validate_in(payload, &Cluster::sharing_lists(&Granted { metadata: self.metadata(), host: engine }))
    }
}

/// A user, the sweeper or a controller, part of the way through its writes.
#[derive(Default)]
struct Writer {
    task: Option<Task>,
    /// The scheduler's step, until it has recorded how it fared.
    unconcluded: Option<Step>,
    writes: VecDeque<Request>,
    /// A write that has passed admission and is not stored yet.
    admitted: Option<(Decision, Unseen)>,
    denial: Option<Denial>,
}

pub struct ControlPlane<'a> {
    policy: Option<Hosted<'a>>,
    pub store: Store,
    pub storage: Storage,
    policy_cache: Cache,
    karmada_cache: Cache,
    woken: BTreeSet<Task>,
    /// Denied tasks. Karmada tries them again, but may take many minutes.
    pub backing_off: BTreeSet<Task>,
    writers: Vec<Writer>,
    pub oracle: Oracle,
    pub trace: Trace,
}

impl<'a> ControlPlane<'a> {
    /// One that is at rest with `store`.
    pub fn new(policy: Option<&'a NativePolicy>, store: Store, storage: Storage, trace: Trace) -> Self {
        Self {
            policy: policy.map(Hosted),
            policy_cache: Cache::of(&store),
            karmada_cache: Cache::of(&store),
            oracle: Oracle::new(&store),
            woken: BTreeSet::new(),
            backing_off: BTreeSet::new(),
            writers: Vec::new(),
            store,
            storage,
            trace,
        }
    }

    /// Starts a write that is not Karmada's. It is not repeated if it conflicts.
    pub fn send(&mut self, request: Request) {
        self.writers.push(Writer { writes: [request].into(), ..Writer::default() });
    }

    /// The sweeper's write for each binding and quota.
    pub fn sweeps(&self) -> Vec<Request> {
        let Some(policy) = &self.policy else { return Vec::new() };
        let request = |object| Request::from_review(sweep(policy.name(), object)).unwrap();
        self.store.of_kind(kinds::BINDING, None).chain(self.store.of_kind(QUOTA, None)).map(request).collect()
    }

    /// Sends a sweep as the sweeper does: with the note that the policy gives it on a cache that may lag.
    pub fn send_sweep(&mut self, mut request: Request) {
        let Some(policy) = &self.policy else { return };
        let payload = json!({ "request": request, "settings": policy.settings() }).to_string();
        if let Some(note) = policy.0.validate_in(&payload, &Cluster::new(&self.karmada_cache.store)).sweep_note {
            request.object["metadata"]["annotations"][format!("{ANNOTATION_PREFIX}{}", policy.name())] = note.into();
        }
        self.send(request);
    }

    /// Sends a sweep that only counts, which anyone who may write the object can ask for.
    pub fn send_count(&mut self, mut request: Request) {
        request.object["metadata"]["annotations"][format!("{ANNOTATION_PREFIX}federated-quota")] = "count".into();
        self.send(request);
    }

    pub fn retry(&mut self) {
        self.woken.append(&mut self.backing_off);
    }

    /// Takes steps until there is none to take.
    pub fn settle(&mut self, rng: &mut Rng) -> Result<(), Fault> {
        for _ in 0..MOST_STEPS {
            if !self.step(rng, 0)? {
                return Ok(());
            }
        }
        Err(Fault::NeverRests)
    }

    /// Takes one step at random, if there is any. The caches leave up to `lag` changes unseen for a while.
    pub fn step(&mut self, rng: &mut Rng, lag: usize) -> Result<bool, Fault> {
        while self.policy_cache.unseen.len() > rng.usize(..=lag) * rng.usize(1..=3) {
            self.policy_cache.advance(rng.usize(..self.policy_cache.unseen.len()));
        }
        while self.karmada_cache.unseen.len() > rng.usize(..=lag) {
            self.show_karmada(rng.usize(..self.karmada_cache.unseen.len()));
        }
        // A controller has one worker for each object.
        let is_free = |task: &&Task| self.writers.iter().all(|writer| writer.task.as_ref() != Some(task));
        let startable: Vec<_> = self.woken.iter().filter(is_free).collect();
        let Some(choice) = rng.choice(0..self.writers.len() + startable.len()) else { return Ok(false) };
        match choice.checked_sub(self.writers.len()) {
            Some(index) => self.start(startable[index].clone()),
            None => {
                let mut writer = self.writers.swap_remove(choice);
                if self.advance(&mut writer)? {
                    self.writers.push(writer);
                }
            }
        }
        Ok(true)
    }

    fn show_karmada(&mut self, position: usize) {
        let change = self.karmada_cache.advance(position);
        self.woken.extend(change.wakes(&self.karmada_cache.store).unwrap());
    }

    fn start(&mut self, task: Task) {
        self.woken.remove(&task);
        self.backing_off.remove(&task);
        let mut step = task.run(&self.karmada_cache.store, |_| Vec::new()).unwrap();
        let writes = std::mem::take(&mut step.writes).into();
        self.writers.push(Writer { task: Some(task), unconcluded: Some(step), writes, ..Writer::default() });
    }

    /// Admits or stores the writer's next write. Returns whether it has more to do.
    fn advance(&mut self, writer: &mut Writer) -> Result<bool, Fault> {
        let outcome = if let Some((decision, unseen)) = writer.admitted.take() {
            match self.storage.commit(&mut self.store, decision) {
                Ok(Some(change)) => Ok(self.publish(change, unseen)?),
                unchanged => unchanged.map(drop),
            }
        } else if let Some(request) = writer.writes.pop_front() {
            match Storage::arrive(&self.store, request) {
                Ok(request) => Ok(self.admit(writer, request)?),
                Err(conflict) => Err(conflict),
            }
        } else if let Some(step) = writer.unconcluded.take() {
            writer.writes.extend(step.conclude(&self.store, writer.denial.as_ref()).unwrap());
            return Ok(!writer.writes.is_empty());
        } else {
            return Ok(false);
        };
        if outcome == Err(Conflict) {
            self.woken.extend(writer.task.clone());
            return Ok(false);
        }
        Ok(true)
    }

    fn admit(&mut self, writer: &mut Writer, request: Request) -> Result<(), Fault> {
        let engine = Engine { live: &self.store, cached: &self.policy_cache.store };
        let mut decision = admit(self.policy.as_slice(), request, &engine);
        let Some(denial) = decision.denial.take() else {
            writer.admitted = Some((decision, self.oracle.unseen(&self.policy_cache)));
            return Ok(());
        };
        self.trace.denial(&decision.request, &denial);
        if denial.code == Reply::FAILED {
            return Err(Fault::Crash(denial.message));
        }
        // The first retries come within milliseconds, which is as long as a cache lags.
        let queue = if self.policy_cache.unseen.is_empty() { &mut self.backing_off } else { &mut self.woken };
        queue.extend(writer.task.clone());
        writer.denial = Some(denial);
        Ok(())
    }

    fn publish(&mut self, change: Change, unseen: Unseen) -> Result<(), Fault> {
        let change = Rc::new(change);
        self.storage.seconds += 1;
        self.trace.change(&change);
        self.policy_cache.unseen.push_back(change.clone());
        self.karmada_cache.unseen.push_back(change.clone());
        // With a stale view of its own Works, Karmada would lose updates with or without a policy.
        if kind_changed(&change) == "Work" {
            self.show_karmada(self.karmada_cache.unseen.len() - 1);
        }
        self.oracle.observe(&self.store, &change, unseen)
    }
}
