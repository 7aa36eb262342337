//! What the scheduler and the members have said of a binding.

use serde::Deserialize;

use super::Binding;
use crate::Result;

/// The `status` of an HPA's binding. Other kinds report in shapes of their own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BindingStatus {
    /// What each member reports.
    pub aggregated_status: Vec<Report>,
}

/// What one member reports.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Report {
    /// The member.
    pub cluster_name: String,
    /// The object's `status` there.
    pub status: MemberStatus,
}

/// The `status` of an HPA in a member.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MemberStatus {
    /// The replicas that an HPA sees.
    pub current_replicas: u32,
    /// The replicas that an HPA wants.
    pub desired_replicas: u32,
}

/// One of a binding's conditions.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Condition {
    r#type: String,
    status: String,
    /// For a refused write, it quotes the API server.
    pub message: String,
    /// RFC 3339 in UTC, so text order is time order.
    pub last_transition_time: Option<String>,
}

impl Binding {
    /// The condition that says why the scheduler's last attempt failed, if it did.
    pub fn scheduling_failure(&self) -> Result<Option<Condition>> {
        // The condition stays if the scheduler later finds nothing to do.
        if self.is_seen_by_scheduler() && self.metadata.generation > 0 {
            return Ok(None);
        }
        let conditions: Vec<Condition> = self.status.at(&["conditions"])?;
        Ok(conditions.into_iter().find(|condition| condition.r#type == "Scheduled" && condition.status == "False"))
    }

    /// Whether the scheduler has dealt with the binding's present `spec`.
    pub fn is_seen_by_scheduler(&self) -> bool {
        self.status.at(&["schedulerObservedGeneration"]).is_ok_and(|seen: i64| seen >= self.metadata.generation)
    }
}
