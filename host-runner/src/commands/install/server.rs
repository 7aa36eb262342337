//! The steps for the chart's own policy server.

use anyhow::Result;
use serde::Deserialize;

use super::certificate::Certificate;
use super::objects::Objects;
use super::plan::{Mode, PlannedPolicies};
use super::wait::Deadline;
use super::webhooks::Webhooks;
use super::{rollout, verify};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Server {
    pub certificate: Certificate,
    webhooks: Webhooks,
}

impl Server {
    /// Leaves webhooks that both the old pods and the new ones can answer.
    pub async fn prepare(&self, host: &Objects, guarded: &Objects, policies: &PlannedPolicies) -> Result<()> {
        let mut kept = self.webhooks.registered_that_stay(guarded).await?;
        // The API server keeps its connections to an old pod, and loses the request that is on one when that pod ends.
        // Such a write must not pass unjudged. But an upgrade that is to end an outage must not widen it first.
        if rollout::is_available(host, &self.certificate.deployment).await? {
            kept.fail_closed(|policy| policies.get(policy).is_some_and(|it| matches!(it.mode, Mode::Protect)));
        }
        self.certificate.create_authority(host).await?;
        self.certificate.issue_if_due(host, &kept.hosts()).await?;
        kept.trusting(&self.certificate.ca_bundle(host).await?).register(guarded).await
    }

    pub async fn activate(
        &self,
        host: &Objects,
        guarded: &Objects,
        policies: &PlannedPolicies,
        deadline: Deadline,
    ) -> Result<()> {
        let deployment = &self.certificate.deployment;
        rollout::restart_if_secrets_changed(host, deployment).await?;
        deadline.retry(async || rollout::ensure_complete(host, deployment).await).await?;

        // A webhook that the API server cannot reach would block writes, so each first gets only the dry runs.
        let planned = self.webhooks.trusting(&self.certificate.ca_bundle(host).await?);
        let kept = self.webhooks.registered_that_stay(guarded).await?;
        kept.with_trials_of(&planned).register(guarded).await?;
        let trial = verify::modes(guarded, policies, deadline).await;
        let chosen = if trial.is_ok() { planned } else { kept };
        chosen.register(guarded).await?;
        trial.map(drop)
    }
}
