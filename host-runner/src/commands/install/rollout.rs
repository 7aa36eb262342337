//! Replacing a Deployment's pods.

use anyhow::{Result, bail, ensure};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::{SignedDuration, Timestamp};
use serde::Deserialize;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::objects::{DEPLOYMENT, Objects, POD, SECRET, encode, items, name_of};

/// The volumes of Secrets that the chart cannot see when it renders.
const VOLUMES: [&str; 2] = ["tls", "karmada"];
const CHECKSUM: &str = "plimsoll/secrets-checksum";
/// A pod that outstays its grace period by this much is on a node that is down.
const OVERDUE: SignedDuration = SignedDuration::from_secs(30);

/// Whether the Deployment is there, and has a pod that answers.
pub async fn is_available(host: &Objects, name: &str) -> Result<bool> {
    let deployment = host.get(DEPLOYMENT, name).await?.unwrap_or_default();
    Ok(deployment["status"]["availableReplicas"].as_u64().is_some_and(|pods| pods > 0))
}

/// Fails, saying why, unless every pod that can still answer is a ready one of the current template.
pub async fn ensure_complete(host: &Objects, name: &str) -> Result<()> {
    let deployment = host.require(DEPLOYMENT, name).await?;
    let labels = deployment["spec"]["selector"]["matchLabels"].as_object().into_iter().flatten();
    let selector = Vec::from_iter(labels.map(|(key, value)| format!("{key}={}", value.as_str().unwrap_or_default())));
    let pods = host.list(POD, &selector.join(",")).await?;

    let (status, wanted) = (&deployment["status"], &deployment["spec"]["replicas"]);
    let is_current = status["observedGeneration"].as_i64() >= deployment["metadata"]["generation"].as_i64();
    if !is_current || ["replicas", "updatedReplicas", "availableReplicas"].iter().any(|count| status[count] != *wanted)
    {
        match pods.iter().find_map(trouble) {
            Some(trouble) => bail!("Deployment {name} has not rolled out: {trouble}"),
            None => bail!("Deployment {name} has not rolled out"),
        }
    }
    // The API server keeps its connections to a pod that the Service has dropped.
    ensure!(!pods.iter().any(is_ending), "an old pod of Deployment {name} is still running");
    Ok(())
}

/// Pods read their certificate and their token once, so new ones take a restart.
pub async fn restart_if_secrets_changed(host: &Objects, name: &str) -> Result<()> {
    let deployment = host.require(DEPLOYMENT, name).await?;
    let mut hasher = Sha256::new();
    for volume in items(&deployment["spec"]["template"]["spec"]["volumes"]) {
        if let Some(secret) = volume["secret"]["secretName"].as_str()
            && VOLUMES.iter().any(|name| volume["name"] == *name)
        {
            hasher.update(host.require(SECRET, secret).await?["data"].to_string());
        }
    }
    let checksum = encode(hasher.finalize());
    let metadata = json!({"annotations": {CHECKSUM: checksum}});
    match deployment["metadata"]["annotations"][CHECKSUM].as_str() {
        Some(recorded) if recorded == checksum => Ok(()),
        // Its first pods have only just read them.
        None => host.patch(DEPLOYMENT, name, json!({"metadata": metadata})).await,
        Some(_) => {
            println!("restarting Deployment {name}, as its Secrets have changed");
            host.patch(DEPLOYMENT, name, json!({"metadata": metadata, "spec": {"template": {"metadata": metadata}}}))
                .await
        }
    }
}

/// Why a container of the pod does not run, such as `ImagePullBackOff`.
fn trouble(pod: &Value) -> Option<String> {
    let statuses = ["initContainerStatuses", "containerStatuses"].map(|list| items(&pod["status"][list]));
    let reason = statuses.into_iter().flatten().find_map(|status| status["state"]["waiting"]["reason"].as_str())?;
    Some(format!("pod {} is in {reason}", name_of(pod)))
}

fn is_ending(pod: &Value) -> bool {
    let end = Time::deserialize(&pod["metadata"]["deletionTimestamp"]);
    end.is_ok_and(|end| Timestamp::now().duration_since(end.0) < OVERDUE)
}
