//! The steps on a cluster where Kubewarden's controller runs the server and registers the webhooks.

use anyhow::{Result, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::objects::{DEPLOYMENT, Kind, Objects, items, name_of};
use super::rollout;
use super::wait::Deadline;

const POLICY: Kind = Kind::cluster_wide("policies.kubewarden.io/v1", "ClusterAdmissionPolicy");
const SERVER: Kind = Kind::cluster_wide("policies.kubewarden.io/v1", "PolicyServer");
const CONTROLLER: &str = "app.kubernetes.io/part-of=kubewarden,app.kubernetes.io/component=controller";

/// Major and minor.
type Version = (u32, u32);
const MINIMUM: Version = (1, 33);
/// From this one on, a server allows a policy only the look-ups that its controller lists.
const LISTS_CAPABILITIES: Version = (1, 35);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Kubewarden {
    namespace: String,
    policy_server: String,
    /// Empty if the image's tag names none.
    server_version: String,
}

impl Kubewarden {
    /// Fails unless this Kubewarden can run the release as planned.
    pub async fn check(&self, host: &Objects) -> Result<()> {
        for controller in host.within(&self.namespace).list(DEPLOYMENT, CONTROLLER).await? {
            let label = controller["metadata"]["labels"]["app.kubernetes.io/version"].as_str();
            check_versions(label.unwrap_or_default(), &self.server_version)?;
        }
        // A policy cannot move, and Helm would take the old server's RBAC before it found that out.
        for policy in host.list(POLICY, &host.of_release()).await? {
            let server = policy["spec"]["policyServer"].as_str().unwrap_or_default();
            ensure!(
                server == self.policy_server,
                "this release's policies are on PolicyServer {server}, and Kubewarden cannot move them. \
                 Install under another release name, and then uninstall this one"
            );
        }
        Ok(())
    }

    pub async fn await_active(&self, host: &Objects, deadline: Deadline) -> Result<()> {
        let (kubewarden, deployment) = (host.within(&self.namespace), format!("policy-server-{}", self.policy_server));
        let are_active = async || {
            rollout::ensure_complete(&kubewarden, &deployment).await?;
            match host.list(POLICY, &host.of_release()).await?.iter().find(|policy| !is_active(policy)) {
                Some(policy) => bail!("ClusterAdmissionPolicy {} is not active", name_of(policy)),
                None => Ok(()),
            }
        };
        deadline.retry(are_active).await
    }

    /// The controller holds each policy until its webhook is gone. It lets go of the server only while the ConfigMap
    /// that it names is there, which Helm would delete first.
    pub async fn remove(&self, host: &Objects, deadline: Deadline) -> Result<()> {
        for policy in host.list(POLICY, &host.of_release()).await? {
            host.delete(POLICY, name_of(&policy)).await?;
        }
        host.delete(SERVER, &self.policy_server).await?;
        let are_gone = async || {
            for kind in [POLICY, SERVER] {
                let left = host.list(kind, &host.of_release()).await?;
                ensure!(left.is_empty(), "Kubewarden's controller still holds a {}", kind.name);
            }
            Ok(())
        };
        deadline.retry(are_gone).await
    }
}

/// Its `policyStatus` stays `active` while pods are replaced, and this condition does not.
fn is_active(policy: &Value) -> bool {
    let conditions = items(&policy["status"]["conditions"]);
    conditions.iter().any(|condition| condition["type"] == "PolicyActive" && condition["status"] == "True")
}

fn check_versions(controller: &str, server: &str) -> Result<()> {
    let Some(version) = parse(controller) else { return Ok(()) };
    ensure!(version >= MINIMUM, "Kubewarden is {controller}; Plimsoll needs {}.{} or later", MINIMUM.0, MINIMUM.1);
    ensure!(
        version >= LISTS_CAPABILITIES || parse(server).is_none_or(|server| server < LISTS_CAPABILITIES),
        "under Kubewarden {controller}, policy-server {server} would refuse every look-up. \
         Set server.image=ghcr.io/kubewarden/policy-server:{controller}, or upgrade Kubewarden"
    );
    Ok(())
}

fn parse(version: &str) -> Option<Version> {
    let mut numbers = version.trim_start_matches('v').split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_controller_must_be_recent_and_able_to_configure_the_server() {
        for (controller, server) in [("v1.33.0", "1.33"), ("v1.36.0-beta.1", "1.37"), ("v1.34.2", ""), ("", "1.37")] {
            check_versions(controller, server).unwrap();
        }
        let refusal = |controller, server| check_versions(controller, server).unwrap_err().to_string();
        assert!(refusal("v1.32.1", "1.37").contains("needs 1.33 or later"));
        assert!(refusal("v1.34.2", "1.37").contains("server.image=ghcr.io/kubewarden/policy-server:v1.34.2"));
    }
}
