//! The objects of one target that belong to one namespace, and running the module on them.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use plimsoll_simulator::deploy::Target;
use serde::de::DeserializeOwned;
use tokio::sync::Semaphore;

use super::cache::Reader;
use super::inbox::{Inbox, Key, Wake};
use super::mirror::{Mirror, Stored};
use super::sweeper::Sweeper;
use crate::engine::{Crash, Lookups, Reused};
use crate::policies::Policy;

/// Each target has turns of its own, so that a large one cannot hold up the others.
const EVALUATIONS_AT_ONCE: usize = 2;
const WRITES_AT_ONCE: usize = 4;
/// Any change in a namespace has all its objects evaluated again. Resting this many times as long
/// keeps a large, busy namespace from taking a whole core.
const REST_PER_WORK: u32 = 5;
/// Two passes and a rest between them should still take under ten seconds.
const LONGEST_REST: Duration = Duration::from_secs(3);

/// A target, with the turns that its namespaces take.
pub struct Lane {
    pub target: Target,
    pub writes: Semaphore,
    evaluations: Semaphore,
}

impl Lane {
    pub fn new(target: &Target) -> Arc<Self> {
        let (writes, evaluations) = (Semaphore::new(WRITES_AT_ONCE), Semaphore::new(EVALUATIONS_AT_ONCE));
        Arc::new(Self { target: target.clone(), writes, evaluations })
    }
}

/// What one worker looks after.
#[derive(Clone)]
pub struct Assignment {
    pub sweeper: Arc<Sweeper>,
    pub lane: Arc<Lane>,
    pub mirror: Arc<Mirror>,
    pub members: Arc<Mutex<BTreeSet<Key>>>,
    pub inbox: Arc<Inbox>,
    /// How long its last evaluation took.
    pub busy: Arc<Mutex<Duration>>,
}

/// What a worker does with its [`Assignment`].
pub trait Duty: Send + 'static {
    /// The least time between two passes.
    const REST: Duration;

    fn new(assignment: Assignment) -> Self;

    /// Deals with the objects that `wakes` concern. What has to wait is posted to the inbox.
    fn pass(&mut self, wakes: &[Wake]) -> impl Future<Output = ()> + Send;
}

/// An object, and what the module made of it.
pub struct Evaluated<T> {
    pub key: Key,
    pub object: Arc<Stored>,
    pub result: Result<T, String>,
}

impl Assignment {
    /// Applies `evaluate` to the objects that `wakes` concern, oldest first.
    pub async fn evaluate<T: Send + 'static>(
        &self,
        wakes: &[Wake],
        evaluate: impl Fn(&mut Batch, &Stored) -> Result<T, String> + Send + 'static,
    ) -> Vec<Evaluated<T>> {
        let _turn = self.lane.evaluations.acquire().await;
        let room = self.sweeper.instances.clone().acquire_owned().await;
        let mut objects = self.concerned(wakes);
        objects.sort_by_key(|(_, object)| object.created);

        let Sweeper { cache, plan, policy, .. } = &*self.sweeper;
        let reader = Reader { cache: cache.clone(), plan: plan.clone(), inbox: Arc::downgrade(&self.inbox) };
        let (policy, lookups) = (policy.clone(), Arc::new(reader));
        let run = move || {
            let (_room, mut batch) = (room, Batch { policy, lookups, instance: Reused::default() });
            let evaluated =
                |(key, object): (_, Arc<_>)| Evaluated { key, result: evaluate(&mut batch, &object), object };
            objects.into_iter().map(evaluated).collect()
        };
        let started = Instant::now();
        let evaluated = tokio::task::spawn_blocking(run).await.expect("an evaluation does not panic");
        *self.busy.lock().unwrap() = started.elapsed();
        evaluated
    }

    /// How long to wait before the next pass.
    pub fn rest_earned(&self) -> Duration {
        LONGEST_REST.min(std::mem::take(&mut *self.busy.lock().unwrap()) * REST_PER_WORK)
    }

    /// The look-ups of a batch are shared, so a change to one of them concerns every object.
    fn concerned(&self, wakes: &[Wake]) -> Vec<(Key, Arc<Stored>)> {
        let members = self.members.lock().unwrap();
        let named: Option<BTreeSet<&Key>> = wakes.iter().map(Wake::key).collect();
        let keys = named.unwrap_or_else(|| members.iter().collect());
        let keys = keys.into_iter().filter(|&key| members.contains(key));
        keys.filter_map(|key| Some((key.clone(), self.mirror.get(key)?))).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.members.lock().unwrap().is_empty()
    }

    /// The objects among `wakes` that have gone.
    pub fn gone<'a>(&self, wakes: &'a [Wake]) -> Vec<&'a Key> {
        let members = self.members.lock().unwrap();
        wakes.iter().filter_map(Wake::key).filter(|&key| !members.contains(key)).collect()
    }

    /// Such as `deployments.apps shop/web`.
    pub fn describe(&self, (namespace, name): &Key) -> String {
        let separator = if namespace.is_empty() { "" } else { "/" };
        format!("{} {namespace}{separator}{name}", self.lane.target.resource)
    }

    /// Counts and logs a failure at `stage`.
    pub fn fail(&self, stage: &'static str, key: &Key, cause: impl std::fmt::Display) {
        self.sweeper.failures.add(stage, &self.lane.target.resource, &self.describe(key), cause);
    }
}

/// Calls that share an instance, and so read each list once.
pub struct Batch {
    pub policy: Policy,
    lookups: Lookups,
    instance: Reused,
}

impl Batch {
    pub fn call<Reply: DeserializeOwned>(&mut self, operation: &str, payload: &str) -> Result<Reply, Crash> {
        self.instance.call(operation, payload, &self.lookups, || self.policy.instantiate(&self.lookups))
    }
}
