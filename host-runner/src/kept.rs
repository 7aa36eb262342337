//! Running a module many times on a cluster that stands still.

use anyhow::{Result, anyhow};
use plimsoll_kit::Reply;
use plimsoll_kit::report::Report;
use plimsoll_simulator::{Evaluator, Lookups, ModuleMetadata, Request};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::engine::{Crash, Reused};
use crate::policies::Policy;

/// One call may price a whole namespace for all those that follow, so it gets this many times a request's time.
const TIME_FACTOR: u64 = 15;

/// A policy that keeps its instance, if its module offers an operation for that. The module then reads each list
/// once, not once for each object in it. Every call must come with the same look-ups.
pub struct KeptPolicy<'a> {
    policy: &'a Policy,
    instance: Reused,
}

impl<'a> KeptPolicy<'a> {
    pub fn new(policy: &'a Policy) -> Self {
        Self { policy, instance: Reused::default() }
    }

    /// What the policy has to say of a stored object.
    pub fn report(&self, object: &Value, lookups: &Lookups) -> Result<Report> {
        let payload = json!({ "object": object, "settings": self.settings() }).to_string();
        let answer: Result<Result<Report, String>, Crash> = self.call("report", &payload, lookups);
        answer.unwrap_or_else(|crash| Err(crash.to_string())).map_err(|cause| anyhow!("{}: {cause}", self.name()))
    }

    fn call<T: DeserializeOwned>(&self, operation: &str, payload: &str, lookups: &Lookups) -> Result<T, Crash> {
        let instantiate = || Ok(self.policy.instantiate(lookups)?.with_more_time(TIME_FACTOR));
        self.instance.call(operation, payload, lookups, instantiate)
    }
}

impl Evaluator<Lookups> for KeptPolicy<'_> {
    fn name(&self) -> &str {
        self.policy.name()
    }

    fn metadata(&self) -> &ModuleMetadata {
        self.policy.metadata()
    }

    fn settings(&self) -> &Value {
        self.policy.settings()
    }

    fn sees(&self, request: &Request) -> bool {
        self.policy.sees(request)
    }

    fn validate(&self, payload: &str, lookups: &Lookups) -> Reply {
        match self.policy.audit_operation() {
            Some(operation) => self.call(operation, payload, lookups).unwrap_or_else(Reply::failure),
            None => self.policy.validate(payload, lookups),
        }
    }
}
