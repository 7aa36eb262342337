//! What comes of a task.

use std::fmt;

use plimsoll_kit::karmada::{Obstacle, Target};
use serde_json::{Value, json};

use super::objects::{SCHEDULER, Template, items, set, write};
use crate::{Denial, Request, Store};

/// What a controller would do.
#[derive(Debug, Default)]
pub struct Step {
    /// Its writes, in order. It sends the later ones even if one is denied.
    pub writes: Vec<Request>,
    /// What it cannot do, whatever admission says.
    pub holds: Vec<Hold>,
    /// Whether the scheduler's write is a guess.
    pub is_guess: bool,
    pub(super) scheduling: Option<Scheduling>,
}

/// What the scheduler goes on to record in a binding's status.
#[derive(Debug)]
pub(super) struct Scheduling {
    pub(super) template: Template,
    /// That of the binding as the scheduler saw it.
    pub(super) generation: Value,
    /// `None` if it found nothing to decide.
    pub(super) attempt: Option<Attempt>,
}

#[derive(Debug)]
pub(super) struct Attempt {
    pub(super) affinity_name: String,
    pub(super) obstacle: Option<Obstacle>,
}

/// Why a template has not reached the members as its owner asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hold {
    /// A policy denied one of Karmada's writes.
    Denied {
        /// Of the object written, such as `Work`.
        kind: String,
        /// Of the object written. A Work's names its cluster.
        namespace: String,
        /// The policy.
        policy: String,
        /// 500 if the policy could not judge.
        code: u16,
        /// What it said.
        message: String,
    },
    /// A policy let the scheduler place less than it proposed.
    Cut {
        /// What the scheduler proposed.
        wanted: Vec<Target>,
        /// What was stored.
        granted: Vec<Target>,
    },
    /// The scheduler finds no clusters.
    Unschedulable(Obstacle),
    /// An override does not apply, so that cluster's Work stays as it is.
    OverrideFails(String),
    /// The propagation policy waits for the override policy of this name, one of its `dependentOverrides`.
    AwaitsOverride(String),
}

impl fmt::Display for Hold {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Denied { message, .. } | Self::OverrideFails(message) => f.write_str(message),
            Self::Cut { wanted, granted } => write!(f, "cut from {} to {}", listed(wanted), listed(granted)),
            Self::Unschedulable(Obstacle::NoClusterFits) => f.write_str("no cluster matches its placement"),
            Self::Unschedulable(Obstacle::CannotSpread) => {
                f.write_str("the clusters do not meet its spread constraints")
            }
            Self::AwaitsOverride(name) => write!(f, "its propagation policy waits for the override policy {name}"),
        }
    }
}

pub(super) fn listed(targets: &[Target]) -> String {
    let entries: Vec<_> = targets.iter().map(|target| format!("{} in {}", target.replicas, target.name)).collect();
    if entries.is_empty() { "nothing".to_owned() } else { entries.join(", ") }
}

impl Step {
    pub(super) fn writing(writes: impl IntoIterator<Item = Request>) -> Self {
        Self { writes: writes.into_iter().collect(), ..Self::default() }
    }

    /// The write to the binding's status with which the scheduler ends, given how its placement fared.
    ///
    /// That wakes no scheduler, so after a denial it sleeps until the binding's `spec` changes or the caller retries.
    pub fn conclude(&self, store: &Store, denial: Option<&Denial>) -> Result<Option<Request>, String> {
        let Some(scheduling) = &self.scheduling else { return Ok(None) };
        let Some(stored) = scheduling.template.binding(store) else { return Ok(None) };
        let mut binding = stored.clone();
        scheduling.record(&mut binding, denial);
        let request = write(binding, Some(stored), SCHEDULER)?;
        Ok(request.map(|request| Request { sub_resource: "status".to_owned(), ..request }))
    }
}

impl Scheduling {
    fn record(&self, binding: &mut Value, denial: Option<&Denial>) {
        let obstacle = self.attempt.as_ref().and_then(|attempt| attempt.obstacle);
        if denial.is_none() && obstacle.is_none() {
            set(binding, &["status", "schedulerObservedGeneration"], self.generation.clone());
        }
        let Some(attempt) = &self.attempt else { return };
        if obstacle.is_none() && !attempt.affinity_name.is_empty() {
            set(binding, &["status", "schedulerObservingAffinityName"], &*attempt.affinity_name);
        }
        let (status, reason, message) = match (denial, obstacle) {
            (_, Some(obstacle @ Obstacle::NoClusterFits)) => {
                ("False", "NoClusterFit", Hold::Unschedulable(obstacle).to_string())
            }
            (_, Some(obstacle)) => ("False", "SchedulerError", Hold::Unschedulable(obstacle).to_string()),
            (Some(Denial { policy, message, .. }), _) => {
                let webhook = format!("{policy}.policies.plimsoll");
                ("False", "SchedulerError", format!("admission webhook {webhook:?} denied the request: {message}"))
            }
            (None, None) => ("True", "Success", "Binding has been scheduled successfully.".to_owned()),
        };
        let triggered = binding["spec"]["rescheduleTriggeredAt"].clone();
        if status == "True" && !triggered.is_null() {
            set(binding, &["status", "lastScheduledTime"], triggered);
        }
        let mut conditions = items(&binding["status"]["conditions"]).to_vec();
        let condition = json!({ "type": "Scheduled", "status": status, "reason": reason, "message": message });
        match conditions.iter_mut().find(|condition| condition["type"] == "Scheduled") {
            Some(earlier) => json_patch::merge(earlier, &condition),
            None => conditions.push(condition),
        }
        set(binding, &["status", "conditions"], conditions);
    }
}
