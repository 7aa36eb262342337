//! The release's accounts on karmada-apiserver, which Helm on the host cluster cannot reach.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use kube::config::{Cluster, KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use serde::Deserialize;
use serde_json::{Value, json};

use super::objects::{Kind, Objects, SECRET, decode, encode, items, name_of, namespace_of};
use super::plan::Release;
use super::rollout;
use super::wait::Deadline;
use crate::commands::sweep::api::in_time;

/// The key in the Secrets of Karmada's Helm chart, and that of its other installers.
const KUBECONFIG_KEYS: [&str; 2] = ["kubeconfig", "karmada.config"];

const RBAC: &str = "rbac.authorization.k8s.io/v1";
const ACCOUNT: Kind = Kind::namespaced("v1", "ServiceAccount");
const CONFIG_MAP: Kind = Kind::namespaced("v1", "ConfigMap");
const NAMESPACE: Kind = Kind::cluster_wide("v1", "Namespace");
/// In the order in which they are applied.
const ACCESS_KINDS: [Kind; 5] = [
    ACCOUNT,
    Kind::cluster_wide(RBAC, "ClusterRole"),
    Kind::namespaced(RBAC, "Role"),
    Kind::cluster_wide(RBAC, "ClusterRoleBinding"),
    Kind::namespaced(RBAC, "RoleBinding"),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct KarmadaPlan {
    /// The administrator's, and where it is mounted.
    kubeconfig_secret: String,
    kubeconfig_folder: PathBuf,
    api_server_url: Option<String>,
    /// Accounts, roles and bindings.
    access: Vec<Value>,
    /// The ConfigMap that `plimsoll status` looks for.
    installation: Value,
    /// The kubeconfigs that any revision may have left on the host.
    secrets: Vec<String>,
    /// Their Deployments.
    sweepers: Vec<String>,
}

impl KarmadaPlan {
    /// Whether any step has got as far as making them.
    pub async fn has_accounts(&self, host: &Objects) -> Result<bool> {
        for secret in &self.secrets {
            if host.get(SECRET, secret).await?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub struct Karmada {
    pub objects: Objects,
    /// The address and the CA, for the accounts' own kubeconfigs.
    cluster: Cluster,
    plan: KarmadaPlan,
}

impl Karmada {
    pub async fn connect(plan: KarmadaPlan, release: &Release) -> Result<Self> {
        let secret = format!("Secret {}/{}", release.namespace, plan.kubeconfig_secret);
        let file = KUBECONFIG_KEYS.iter().map(|key| plan.kubeconfig_folder.join(key)).find(|file| file.exists());
        let file = file.with_context(|| {
            let keys = KUBECONFIG_KEYS.join(" or ");
            format!("there is no {secret} with the key {keys}. Set karmada.kubeconfigSecret to a Secret with a kubeconfig for karmada-apiserver")
        })?;
        let open = async {
            let mut kubeconfig = Kubeconfig::read_from(file)?;
            let cluster = current_cluster(&mut kubeconfig).context("it has no current context")?;
            if let Some(url) = &plan.api_server_url {
                cluster.server = Some(url.clone());
            }
            if let Some(file) = cluster.certificate_authority.take() {
                cluster.certificate_authority_data = Some(encode(fs::read(&file).context(file)?));
            }
            let cluster = cluster.clone();
            let config = Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await?;
            anyhow::Ok((Client::try_from(config)?, cluster))
        };
        let (client, cluster) = open.await.with_context(|| format!("cannot use the kubeconfig in {secret}"))?;
        in_time(client.apiserver_version()).await.with_context(|| {
            let url = cluster.server.as_deref().unwrap_or_default();
            format!("cannot reach karmada-apiserver at {url}; karmada.apiServerURL gives another address")
        })?;
        Ok(Self { objects: Objects::new(client, release), cluster, plan })
    }

    /// Grants what the new pods need, and takes nothing from the old: a list that RBAC refuses hangs a server.
    pub async fn widen_access(&self, host: &Objects, deadline: Deadline) -> Result<()> {
        self.create_namespace().await?;
        for (kind, planned) in self.planned() {
            let (objects, name) = (self.objects.within(namespace_of(planned)), name_of(planned));
            let mut object = planned.clone();
            if let Some(rules) = object.get_mut("rules").and_then(Value::as_array_mut) {
                let stored = objects.get(kind, name).await?.unwrap_or_default();
                let is_dropped = |rule: &&Value| !items(&planned["rules"]).contains(rule);
                rules.extend(items(&stored["rules"]).iter().filter(is_dropped).cloned());
            }
            objects.apply(kind, name, object).await?;
        }
        for account in self.accounts() {
            let kubeconfig = self.kubeconfig_of(account, deadline).await?;
            let content = json!({"data": {"kubeconfig": encode(kubeconfig.to_string())}});
            host.apply(SECRET, &kubeconfig_secret(account), content).await?;
        }
        Ok(())
    }

    /// Leaves exactly what this revision needs, and records that revision for `plimsoll status`.
    pub async fn narrow_access(&self, host: &Objects) -> Result<()> {
        for (kind, planned) in self.planned() {
            self.objects.within(namespace_of(planned)).apply(kind, name_of(planned), planned.clone()).await?;
        }
        self.prune(host, &self.plan.access).await?;
        for sweeper in &self.plan.sweepers {
            rollout::restart_if_secrets_changed(host, sweeper).await?;
        }
        let installation = &self.plan.installation;
        self.objects.apply(CONFIG_MAP, name_of(installation), installation.clone()).await
    }

    pub async fn remove_access(&self, host: &Objects) -> Result<()> {
        self.objects.delete(CONFIG_MAP, name_of(&self.plan.installation)).await?;
        self.prune(host, &[]).await
    }

    /// Deletes the accounts, roles and bindings that are not among `kept`, and those accounts' tokens.
    async fn prune(&self, host: &Objects, kept: &[Value]) -> Result<()> {
        for kind in ACCESS_KINDS.into_iter().rev() {
            for stored in self.objects.list_in_all_namespaces(kind, &self.objects.applied()).await? {
                let (namespace, name) = (namespace_of(&stored), name_of(&stored));
                if !kept
                    .iter()
                    .any(|it| it["kind"] == kind.name && namespace_of(it) == namespace && name_of(it) == name)
                {
                    // Kubernetes deletes an account's token with it.
                    self.objects.within(namespace).delete(kind, name).await?;
                }
            }
        }
        let needed = Vec::from_iter(accounts_among(kept).map(kubeconfig_secret));
        for secret in self.plan.secrets.iter().filter(|secret| !needed.contains(secret)) {
            host.delete(SECRET, secret).await?;
        }
        Ok(())
    }

    async fn create_namespace(&self) -> Result<()> {
        let name = &self.objects.release.namespace;
        if self.objects.get(NAMESPACE, name).await?.is_some() {
            return Ok(());
        }
        let labels = json!({"namespace.karmada.io/skip-auto-propagation": "true"});
        self.objects.apply(NAMESPACE, name, json!({"metadata": {"labels": labels}})).await
    }

    /// Its token does not expire, as nothing that runs between upgrades could fetch another.
    async fn kubeconfig_of(&self, account: &str, deadline: Deadline) -> Result<Value> {
        let request = json!({
            "type": "kubernetes.io/service-account-token",
            "metadata": {"annotations": {"kubernetes.io/service-account.name": account}},
        });
        let read_token = async || {
            self.objects.apply(SECRET, account, request.clone()).await?;
            let secret = self.objects.require(SECRET, account).await?;
            decode(&secret["data"]["token"]).context("Karmada's kube-controller-manager has not issued a token")
        };
        let token = deadline.retry(read_token).await?;
        Ok(json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "karmada",
            "contexts": [{"name": "karmada", "context": {"cluster": "karmada", "user": account}}],
            "clusters": [{"name": "karmada", "cluster": self.cluster}],
            "users": [{"name": account, "user": {"token": token}}],
        }))
    }

    fn planned(&self) -> impl Iterator<Item = (Kind, &Value)> {
        let of_kind =
            |kind: Kind| self.plan.access.iter().filter(move |it| it["kind"] == kind.name).map(move |it| (kind, it));
        ACCESS_KINDS.into_iter().flat_map(of_kind)
    }

    fn accounts(&self) -> impl Iterator<Item = &str> {
        accounts_among(&self.plan.access)
    }
}

fn accounts_among(objects: &[Value]) -> impl Iterator<Item = &str> {
    objects.iter().filter(|object| object["kind"] == ACCOUNT.name).map(name_of)
}

/// The Secret that the chart mounts in an account's pods.
fn kubeconfig_secret(account: &str) -> String {
    format!("{account}-kubeconfig")
}

fn current_cluster(kubeconfig: &mut Kubeconfig) -> Option<&mut Cluster> {
    let current = kubeconfig.current_context.as_ref()?;
    let context = kubeconfig.contexts.iter().find(|context| context.name == *current)?.context.as_ref()?;
    kubeconfig.clusters.iter_mut().find(|cluster| cluster.name == context.cluster)?.cluster.as_mut()
}
