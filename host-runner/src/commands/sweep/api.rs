//! The API server: connecting, finding resources, and the annotations of a sweep.

use std::fmt;
use std::iter::once;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use kube::api::{Api, ApiResource, DynamicObject};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::core::GroupVersion;
use kube::discovery::{self, Scope};
use kube::{Client, Config};
use plimsoll_kit::sweep::{ANNOTATION_PREFIX, GUARD_SUFFIX};
use serde_json::{Value, json};

use crate::live::{LiveArgs, plain};

/// Longer than a webhook may take.
const PATIENCE: Duration = Duration::from_secs(40);

pub const FIELD_MANAGER: &str = "plimsoll-sweeper";

/// Without flags, the cluster is that of `KUBECONFIG`, or else the pod's own.
pub async fn connect(args: &LiveArgs) -> Result<Client> {
    let options = KubeConfigOptions { context: args.context.clone(), ..Default::default() };
    let config = async {
        anyhow::Ok(match (&args.kubeconfig, &args.context) {
            (Some(file), _) => Config::from_custom_kubeconfig(Kubeconfig::read_from(file)?, &options).await?,
            (None, Some(_)) => Config::from_kubeconfig(&options).await?,
            (None, None) => Config::infer().await?,
        })
    };
    let client = Client::try_from(config.await.context("cannot use the kubeconfig")?)?;
    in_time(client.apiserver_version()).await.context("cannot reach the cluster")?;
    Ok(client)
}

/// Waits for an answer, but not for ever. The client has no such limit, as it would end quiet watches.
pub async fn in_time<T>(request: impl Future<Output = kube::Result<T>>) -> Result<T> {
    let answer = tokio::time::timeout(PATIENCE, request).await;
    answer.map_err(|_| anyhow!("the API server did not answer in {PATIENCE:?}"))?.map_err(plain)
}

/// `None` for what does not exist.
pub async fn if_found<T>(request: impl Future<Output = kube::Result<T>>) -> Result<Option<T>> {
    in_time(async {
        match request.await {
            Err(kube::Error::Api(status)) if status.code == 404 => Ok(None),
            Err(kube::Error::Discovery(_)) => Ok(None),
            answer => answer.map(Some),
        }
    })
    .await
}

/// How a resource is known, before the API server has been asked about it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum ResourceName {
    /// As a module names it.
    Kind { api_version: String, kind: String },
    /// As `resource.group`.
    Plural(String),
}

impl fmt::Display for ResourceName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Kind { kind: name, .. } | Self::Plural(name)) = self;
        f.write_str(name)
    }
}

/// A resource that the API server serves.
#[derive(Clone)]
pub struct Served {
    pub resource: ApiResource,
    pub is_namespaced: bool,
}

impl ResourceName {
    pub fn of_kind(api_version: &str, kind: &str) -> Self {
        Self::Kind { api_version: api_version.to_owned(), kind: kind.to_owned() }
    }

    /// `None` if it is not installed.
    pub async fn discover(&self, client: &Client) -> Result<Option<Served>> {
        let found = match self {
            Self::Kind { api_version, kind } => {
                let kind = api_version.parse::<GroupVersion>()?.with_kind(kind);
                if_found(discovery::pinned_kind(client, &kind)).await?
            }
            Self::Plural(name) => {
                let (plural, group) = name.split_once('.').unwrap_or((name, ""));
                let Some(group) = if_found(discovery::group(client, group)).await? else { return Ok(None) };
                let versions = once(group.preferred_version_or_latest()).chain(group.versions());
                versions.flat_map(|version| group.versioned_resources(version)).find(|(it, _)| it.plural == plural)
            }
        };
        Ok(found.map(|(resource, capabilities)| Served {
            resource,
            is_namespaced: capabilities.scope == Scope::Namespaced,
        }))
    }
}

impl Served {
    /// Its objects in `namespace`, or in all.
    pub fn api(&self, client: &Client, namespace: Option<&str>) -> Api<DynamicObject> {
        match namespace {
            Some(namespace) if self.is_namespaced => Api::namespaced_with(client.clone(), namespace, &self.resource),
            _ => Api::all_with(client.clone(), &self.resource),
        }
    }
}

/// The annotations that ask `policy` for a sweep. The second is no valid key, so unless the policy removes both,
/// the API server refuses the write.
pub fn sweep_annotations(policy: &str, note: Option<&str>) -> Value {
    let key = format!("{ANNOTATION_PREFIX}{policy}");
    json!({ format!("{key}{GUARD_SUFFIX}"): "true", key: note.unwrap_or("true") })
}

/// Whether the answer to a write of [`sweep_annotations`] shows that the policy left them there.
pub fn names_guard(answer: &str, policy: &str) -> bool {
    answer.contains(&format!("{ANNOTATION_PREFIX}{policy}{GUARD_SUFFIX}"))
}

pub const UNANSWERED: &str =
    "the policy did not answer: its server is down, it is not in protect mode, or its webhook leaves this object out";
