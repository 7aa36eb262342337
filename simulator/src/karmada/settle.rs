//! Running the controllers, one write after another, until nothing changes.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use plimsoll_kit::karmada::Target;
use plimsoll_kit::kinds;
use serde_json::Value;

use super::objects::{Template, targets};
use super::scheduler::Choice;
use super::step::{Hold, listed};
use super::storage::Storage;
use super::task::{Controller, Task};
use crate::{Decision, Operation, Request, Store};

/// A template passes each controller a few times. One that keeps coming back is in a fight with a policy's edits.
const MOST_TURNS: usize = 1000;

/// What stands between Karmada's controllers and the store. Any `FnMut(&Store, Request) -> Decision` will do.
pub trait Admission {
    /// Judges one of Karmada's writes.
    fn admit(&mut self, store: &Store, request: Request) -> Decision;

    /// The clusters to assume, best first, where only the real scheduler knows. By default, any.
    fn rank(&mut self, _store: &Store, _choice: &Choice) -> Vec<String> {
        Vec::new()
    }
}

impl<F: FnMut(&Store, Request) -> Decision> Admission for F {
    fn admit(&mut self, store: &Store, request: Request) -> Decision {
        self(store, request)
    }
}

/// Admits everything.
#[derive(Clone, Copy, Debug)]
pub struct Unchecked;

impl Unchecked {
    /// The decision that lets `request` through as it is.
    pub fn pass(request: Request) -> Decision {
        Decision::new(request)
    }
}

impl Admission for Unchecked {
    fn admit(&mut self, _: &Store, request: Request) -> Decision {
        Self::pass(request)
    }
}

/// A placement that was assumed, as only the real scheduler knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess(pub Vec<Target>);

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&listed(&self.0))
    }
}

/// Karmada's controllers with their queue. They look only at what the writes committed here affect.
#[derive(Debug, Default)]
pub struct Karmada {
    storage: Storage,
    /// Templates in the order in which they were woken, so that the first to ask is the first to get room.
    queue: VecDeque<Template>,
    woken: BTreeMap<Template, BTreeSet<Controller>>,
    /// What each task's last run left undone, and when the task was first held.
    held: BTreeMap<Task, (u32, Vec<Hold>)>,
    guesses: BTreeMap<Template, Guess>,
}

impl Karmada {
    /// Controllers at rest beside `store`. To have them look at all that is in it, [wake](Self::wake) [`Task::all`].
    pub fn new(store: &Store) -> Self {
        Self { storage: Storage::new(store), ..Self::default() }
    }

    /// Makes the Works that the stored bindings imply and the store lacks, as where Works may not be read.
    pub fn assume_works(&mut self, store: &mut Store) -> Result<(), String> {
        let templates: Vec<_> = store.of_kind(kinds::BINDING, None).map(Template::of_binding).collect();
        for template in templates {
            let step = Task { template, controller: Controller::Works }.run(store, |_| Vec::new())?;
            for request in step.writes.into_iter().filter(|request| request.operation == Operation::Create) {
                store.commit(Unchecked::pass(request));
            }
        }
        Ok(())
    }

    /// Stores a write that has been through admission, and wakes the controllers that it concerns.
    pub fn commit(&mut self, store: &mut Store, decision: Decision) -> Result<(), String> {
        self.storage.seconds += 1;
        if let Some(change) = self.storage.overwrite(store, decision) {
            self.wake(change.wakes(store)?);
        }
        Ok(())
    }

    /// Stores a new version of an object that differs in nothing that a controller reads.
    pub(crate) fn store_unnoticed(&mut self, store: &mut Store, mut object: Value) {
        self.storage.give_version(&mut object);
        store.insert(object);
    }

    /// Queues tasks for the next [`settle`](Self::settle).
    pub fn wake(&mut self, tasks: impl IntoIterator<Item = Task>) {
        for Task { template, controller } in tasks {
            if !self.woken.contains_key(&template) {
                self.queue.push_back(template.clone());
            }
            self.woken.entry(template).or_default().insert(controller);
        }
    }

    /// Queues all that is held once more, oldest first, as the real controllers do after backing off.
    pub fn retry(&mut self) {
        let mut held: Vec<_> = self.held.iter().map(|(task, (since, _))| (*since, task.clone())).collect();
        held.sort();
        self.wake(held.into_iter().map(|(_, task)| task));
    }

    /// Runs what is queued, and what that wakes, until nothing is. Each template goes all the way before the next.
    pub fn settle(&mut self, store: &mut Store, admission: &mut impl Admission) -> Result<(), String> {
        let mut turns = BTreeMap::<Task, usize>::new();
        while let Some(template) = self.queue.front().cloned() {
            let Some(controller) = self.woken.get_mut(&template).and_then(BTreeSet::pop_first) else {
                self.woken.remove(&template);
                self.queue.pop_front();
                continue;
            };
            let task = Task { template, controller };
            let turn = turns.entry(task.clone()).or_default();
            *turn += 1;
            if *turn > MOST_TURNS {
                return Err(format!(
                    "{} never comes to rest: Karmada and a policy undo each other's edits",
                    task.template
                ));
            }
            let holds = self.run(store, &task, admission)?;
            self.record(task, holds);
        }
        Ok(())
    }

    /// What is denied, cut or left waiting now. A hold ends when its controller next gets through.
    pub fn holds(&self) -> impl Iterator<Item = (&Template, &Hold)> {
        self.held.iter().flat_map(|(task, (_, holds))| holds.iter().map(|hold| (&task.template, hold)))
    }

    /// The last placement that had to be assumed for each template.
    pub fn guesses(&self) -> impl Iterator<Item = (&Template, &Guess)> {
        self.guesses.iter()
    }

    fn run(&mut self, store: &mut Store, task: &Task, admission: &mut impl Admission) -> Result<Vec<Hold>, String> {
        let mut step = task.run(store, |choice| admission.rank(store, choice))?;
        let (mut holds, mut denial) = (std::mem::take(&mut step.holds), None);
        for request in std::mem::take(&mut step.writes) {
            let wanted = clusters_in(&request);
            if step.is_guess {
                self.guesses.insert(task.template.clone(), Guess(wanted.clone()));
            }
            let mut decision = admission.admit(store, request);
            if let Some(refusal) = decision.denial.take() {
                let Request { kind, namespace, .. } = decision.request;
                let (policy, code, message) = (refusal.policy.clone(), refusal.code, refusal.message.clone());
                holds.push(Hold::Denied { kind: kind.kind, namespace, policy, code, message });
                denial = Some(refusal);
                continue;
            }
            let granted = clusters_in(&decision.request);
            if task.controller == Controller::Scheduler && granted != wanted {
                holds.push(Hold::Cut { wanted, granted });
            }
            self.commit(store, decision)?;
        }
        if let Some(request) = step.conclude(store, denial.as_ref())? {
            let decision = admission.admit(store, request);
            self.commit(store, decision)?;
        }
        Ok(holds)
    }

    fn record(&mut self, task: Task, holds: Vec<Hold>) {
        // Whoever woke the detector, its last run is the one that counts.
        if let Controller::Detector { by_user } = task.controller {
            self.held.remove(&Task { controller: Controller::Detector { by_user: !by_user }, ..task.clone() });
        }
        if holds.is_empty() {
            self.held.remove(&task);
        } else {
            self.held.entry(task).or_insert((self.storage.seconds, Vec::new())).1 = holds;
        }
    }
}

/// The clusters of the binding that is written, by name.
fn clusters_in(request: &Request) -> Vec<Target> {
    let mut clusters = targets(&request.object["spec"]["clusters"]);
    clusters.sort();
    clusters
}
