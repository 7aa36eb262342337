//! What the workers of one policy share.

use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

use kube::Client;
use plimsoll_simulator::Evaluator;
use tokio::sync::Semaphore;

use super::cache::Cache;
use super::metrics::{Failures, Metrics};
use super::plan::Plan;
use crate::output::inert;
use crate::policies::Policy;

pub struct Sweeper {
    pub policy: Policy,
    pub plan: Arc<Plan>,
    pub client: Client,
    pub cache: Arc<Cache>,
    pub metrics: Arc<Metrics>,
    pub failures: Arc<Failures>,
    /// The engine's room for instances, which all policies share.
    pub instances: Arc<Semaphore>,
}

impl Sweeper {
    pub fn new(
        policy: Policy,
        plan: Plan,
        client: &Client,
        metrics: &Arc<Metrics>,
        instances: &Arc<Semaphore>,
    ) -> Arc<Self> {
        let failures = Arc::new(Failures::new(&plan.policy, metrics));
        let cache = Arc::new(Cache::new(client.clone(), policy.metadata().clone(), failures.clone()));
        let (client, metrics, instances) = (client.clone(), metrics.clone(), instances.clone());
        Arc::new(Self { policy, plan: Arc::new(plan), client, cache, metrics, failures, instances })
    }

    /// Prints a line about a write. A closed output is no reason to stop.
    pub fn log(&self, what: fmt::Arguments) {
        writeln!(io::stdout(), "{}: {}", self.plan.policy, inert(&what.to_string())).ok();
    }
}
