//! The room that a binding has been given, as it is recorded on the binding.

use plimsoll_kit::karmada::Target;
use plimsoll_kit::{Metadata, Raw, json};
use serde::{Deserialize, Serialize};

use super::charge::Charge;
use crate::usage::Usage;

/// The annotation that holds a [`Grant`], as JSON.
pub const ANNOTATION: &str = "plimsoll/grant";

/// A namespace's usage is the sum of its bindings' grants.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Grant {
    /// What the binding's Works may cost.
    pub charge: Charge,
    /// The replicas that were evicted and are not placed again yet. The charge keeps their room.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub evicted: Vec<Target>,
    /// How much ran before a move. The old Work goes first, and its room must outlast it.
    #[serde(skip_serializing_if = "Usage::is_empty")]
    pub ran: Usage,
    /// What Works from before a reduction may still cost, until a sweep finds that they have shrunk.
    #[serde(skip_serializing_if = "Charge::is_empty")]
    pub peak: Charge,
    /// A [`Charge`] with the price of one more replica in each cluster, if every replica adds the same.
    /// It stays text, as a sum of many grants does not need it.
    #[serde(skip_serializing_if = "Raw::is_absent")]
    pub per_replica: Raw,
    /// The generation of the template that was priced. `None` where the template could not be read:
    /// then the charge is only what the binding says, and a Work's own price counts too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<i64>,
    /// Whether a failover took it past a static assignment.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub passes_assignments: bool,
}

impl Grant {
    /// The grant on a stored binding. One that cannot be read is none, and so is computed again.
    pub fn on(binding: &Metadata) -> Option<Self> {
        json::read(binding.annotations.get(ANNOTATION)?).ok()
    }

    /// Whether the grant on a stored binding is exact, if it has one. This reads no amounts.
    pub fn is_exact_on(binding: &Metadata) -> Option<bool> {
        #[derive(Deserialize)]
        struct Priced {
            generation: Option<i64>,
        }
        Some(json::read::<Priced>(binding.annotations.get(ANNOTATION)?).ok()?.generation.is_some())
    }

    /// Whether the charge is the price of the template, so that no Work may exceed it.
    pub fn is_exact(&self) -> bool {
        self.generation.is_some()
    }

    /// The most that the binding's Works can cost, now or once they have followed it.
    pub fn most(&self) -> Charge {
        self.charge.clone().max(&self.peak)
    }

    /// The annotation's value.
    pub fn written(&self) -> String {
        serde_json::to_string(self).expect("a grant's keys are all strings")
    }
}
