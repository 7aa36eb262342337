//! What an installation is meant to be, as its chart or values record it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use k8s_openapi::api::core::v1::ConfigMap;
use kube::api::ListParams;
use kube::{Api, Client, ResourceExt};
use serde::{Deserialize, Serialize};

use super::api;
use super::webhooks::Webhook;

const LABELS: &str = "app.kubernetes.io/name=plimsoll,app.kubernetes.io/component=status";
const KEY: &str = "installation.json";
/// OPA's chart makes no ConfigMap for us, so there the record is on the webhook's configuration.
const ANNOTATION: &str = "plimsoll/installation";

/// Unknown keys pass, as the command may be older than the chart.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Installation {
    /// Of its Helm release, or under OPA of its webhook configuration.
    pub name: String,
    /// Of its Leases.
    pub namespace: String,
    pub setup: Setup,
    pub certificate_secret: Option<String>,
    /// Where that is, if not in `namespace`.
    pub certificate_namespace: Option<String>,
    /// Where Karmada's components run, if not in `namespace`.
    pub karmada_namespace: Option<String>,
    pub policies: BTreeMap<String, Intent>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Setup {
    Karmada,
    Kubewarden,
    Standalone,
    Opa,
}

/// How one policy is meant to run.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Intent {
    pub mode: Mode,
    /// Empty if there is none that the policy sees.
    pub probe_namespace: String,
    /// By name. All must be registered.
    pub webhooks: Vec<String>,
    /// That of its sweeper, if it has one.
    pub lease: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Off,
    Monitor,
    Protect,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "off",
            Self::Monitor => "monitor",
            Self::Protect => "protect",
        }
    }
}

impl Installation {
    pub fn read(file: &Path) -> Result<Self> {
        let read = || anyhow::Ok(serde_json::from_str(&fs::read_to_string(file)?)?);
        read().with_context(|| file.display().to_string())
    }

    /// Webhooks of two releases may share a name, so it goes by their configuration.
    pub fn owns(&self, webhook: &Webhook) -> bool {
        match self.setup {
            Setup::Karmada | Setup::Standalone => webhook.release.as_ref() == Some(&self.name),
            Setup::Opa => webhook.configuration == self.name,
            // Kubewarden drops our labels, but gives no two webhooks the same name.
            Setup::Kubewarden => {
                self.policies.values().any(|intent| intent.webhooks.contains(&webhook.name))
                    || webhook.configuration.starts_with(&format!("clusterwide-{}-", self.name))
            }
        }
    }

    /// Those that ConfigMaps record, in `namespace` or in all.
    pub async fn in_config_maps(client: &Client, namespace: Option<&str>) -> Result<Vec<Self>> {
        let maps: Api<ConfigMap> =
            namespace.map_or_else(|| Api::all(client.clone()), |namespace| Api::namespaced(client.clone(), namespace));
        let maps = api::in_time(maps.list(&ListParams::default().labels(LABELS))).await?;
        let read = |map: &ConfigMap| {
            let text = map.data.as_ref().and_then(|data| data.get(KEY)).map_or("", String::as_str);
            let place = || format!("{KEY} of ConfigMap {}/{}", map.namespace().unwrap_or_default(), map.name_any());
            serde_json::from_str(text).with_context(place)
        };
        maps.iter().map(read).collect()
    }

    /// The one that a webhook's configuration records.
    pub fn on_webhook(webhook: &Webhook) -> Result<Option<Self>> {
        let place = || format!("the annotation {ANNOTATION} of webhook configuration {}", webhook.configuration);
        webhook.annotations.get(ANNOTATION).map(|text| serde_json::from_str(text).with_context(place)).transpose()
    }
}
