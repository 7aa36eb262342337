//! Where the clusters without a pin are served today.

use std::collections::BTreeMap;

use plimsoll_kit::{Cluster, Result, Source, StringMap};
use serde::Deserialize;

use crate::applications::Destinations;
use crate::cluster_secret::ClusterSecret;
use crate::container::Setting;
use crate::method::Method;
use crate::registry::Registry;
use crate::settings::Settings;
use crate::shards::Shards;

const CONFIG_MAPS: Source<ConfigMap> = Source::new("v1", "ConfigMap", &["data"]);

#[derive(Default, Deserialize)]
#[serde(default)]
struct ConfigMap {
    data: StringMap,
}

/// The shards that Argo CD's configured method gives.
pub struct Unpinned {
    pub method: Method,
    by_uid: BTreeMap<String, usize>,
}

impl Unpinned {
    pub fn assign(registry: &Registry, shards: &Shards, settings: &Settings, cluster: &Cluster) -> Result<Self> {
        let namespace = &shards.namespace;
        let method = Method::named(&match &shards.method {
            Setting::Given(name) => name.clone(),
            Setting::InConfigMap { name, key } => configured(cluster, namespace, name, key)?,
        });
        // Under the other methods, a cluster more or less shifts the rest.
        let lacks_local = method != Method::Legacy
            && configured(cluster, namespace, "argocd-cm", "cluster.inClusterEnabled")? == "false";
        let applications = match method {
            Method::ConsistentHashing => Destinations::count(cluster, namespace, &settings.application_namespaces)?,
            _ => Default::default(),
        };
        let mut clusters = BTreeMap::new();
        for secret in registry.clusters().map(|secrets| &secrets[0]) {
            if let Some(uid) = &secret.uid
                && !(lacks_local && secret.is_local())
            {
                clusters.insert(uid.clone(), applications.naming_exactly(&secret.server));
            }
        }
        Ok(Self { method, by_uid: method.assign(clusters, shards.count) })
    }

    /// `None` for a manifest, as the shard follows from a UID that it has yet to get.
    pub fn shard_of(&self, secrets: &[ClusterSecret]) -> Option<usize> {
        self.by_uid.get(secrets[0].uid.as_ref()?).copied()
    }
}

/// Empty if there is no such key.
fn configured(cluster: &Cluster, namespace: &str, name: &str, key: &str) -> Result<String> {
    let config = cluster.get(&CONFIG_MAPS, namespace, name)?.unwrap_or_default();
    Ok(config.data.get(key).unwrap_or_default().to_owned())
}
