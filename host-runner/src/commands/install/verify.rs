//! Trying the policies: their settings before anything changes, and their modes afterwards.

use anyhow::{Context, Result, bail};

use super::objects::Objects;
use super::plan::{Mode, PlannedPolicies, PlannedPolicy};
use super::wait::Deadline;
use crate::commands::sweep::probe::{Answer, probe};
use crate::policies::Policies;

/// A server with one bad setting does not start.
pub fn settings(built_in: &Policies, planned: &PlannedPolicies) -> Result<()> {
    let has_settings = |policy: &PlannedPolicy| policy.settings.as_object().is_some_and(|keys| !keys.is_empty());
    for (name, policy) in planned.iter().filter(|(_, policy)| policy.is_built_in && has_settings(policy)) {
        built_in.named(name)?.with_settings(policy.settings.clone())?;
    }
    Ok(())
}

/// Stops at a kubeconfig for another cluster, such as the host's own, before anything is written there.
pub async fn kinds(karmada: &Objects, planned: &PlannedPolicies) -> Result<()> {
    for (name, policy) in planned {
        let Some(manifest) = policy.probe.clone() else { continue };
        if let Answer::Impossible(cause) = probe(&karmada.client, name, manifest, &policy.probe_namespace).await? {
            bail!("{name} cannot run on the API server of karmada.kubeconfigSecret: {cause}");
        }
    }
    Ok(())
}

/// Waits until each policy answers a dry run as its mode would. Returns a line on each.
pub async fn modes(guarded: &Objects, planned: &PlannedPolicies, deadline: Deadline) -> Result<String> {
    let mut report = String::new();
    for (name, policy) in planned {
        let attempt = async || dry_run(guarded, name, policy).await.with_context(|| name.clone());
        report += &format!("{name}: {}\n", deadline.retry(attempt).await?);
    }
    Ok(report)
}

/// What can be said of the policy, unless that is at odds with its mode.
async fn dry_run(guarded: &Objects, name: &str, policy: &PlannedPolicy) -> Result<String> {
    let Some(manifest) = &policy.probe else { return Ok("not verified, as it has no dry run".to_owned()) };
    match (probe(&guarded.client, name, manifest.clone(), &policy.probe_namespace).await?, policy.mode) {
        (Answer::Edited, Mode::Protect) => Ok("protect".to_owned()),
        (Answer::Seen, Mode::Monitor) => Ok("monitor".to_owned()),
        (Answer::Edited | Answer::Seen, _) => bail!("it still answers in its other mode"),
        (Answer::Unanswered { .. }, _) => {
            bail!("it does not answer a dry run. Can the API server reach the policy server?")
        }
        (Answer::Impossible(cause), _) => Ok(format!("not verified: {cause}")),
        // Another engine's rules, say for labels, must not keep Plimsoll from being installed beside it.
        (Answer::Refused(cause), _) if cause.contains(" denied ") && !cause.contains(name) => {
            Ok(format!("not verified: {cause}"))
        }
        (Answer::Refused(cause), _) => bail!(cause),
    }
}
