//! Whether a sweeper runs, by its Lease.

use anyhow::Result;
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::jiff::Timestamp;
use kube::{Api, Client};

use super::api;
use super::finding::{Check, Finding};

const EFFECT: &str = "The policy stays safe, but what waits on a sweep will go on waiting.";

pub async fn check(client: &Client, policy: &str, namespace: &str, lease: &str, now: Timestamp) -> Finding {
    let check = Check("sweeper", policy);
    match term(client, namespace, lease).await {
        Ok(Some((renewed, seconds))) if now.as_second() - renewed.as_second() <= seconds => check.ok("running"),
        Ok(Some((renewed, _))) => {
            check.failed("down", format_args!("Lease {namespace}/{lease} was last renewed at {renewed:.0}. {EFFECT}"))
        }
        Ok(None) => check.failed("down", format_args!("Nothing holds Lease {namespace}/{lease}. {EFFECT}")),
        Err(error) => check.unknown(error),
    }
}

/// When the Lease's holder renewed it, and for how many seconds.
async fn term(client: &Client, namespace: &str, name: &str) -> Result<Option<(Timestamp, i64)>> {
    let lease = api::if_found(Api::<Lease>::namespaced(client.clone(), namespace).get(name)).await?;
    let held =
        lease.and_then(|lease| lease.spec).filter(|it| it.holder_identity.as_ref().is_some_and(|it| !it.is_empty()));
    Ok(held.and_then(|spec| Some((spec.renew_time?.0, spec.lease_duration_seconds?.into()))))
}
