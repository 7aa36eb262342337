//! The webhooks that the API server calls.

use std::collections::BTreeMap;

use anyhow::Result;
use hyper::Uri;
use k8s_openapi::api::admissionregistration::v1::{
    MutatingWebhookConfiguration, ValidatingWebhookConfiguration, WebhookClientConfig,
};
use kube::api::{ListParams, ObjectMeta};
use kube::{Api, Client};

use super::api;

const HTTPS_PORT: u16 = 443;
const RELEASE_LABEL: &str = "app.kubernetes.io/instance";

pub struct Webhook {
    pub name: String,
    /// The name of its webhook configuration.
    pub configuration: String,
    /// The Helm release that its configuration is labelled with.
    pub release: Option<String>,
    /// Those of its configuration.
    pub annotations: BTreeMap<String, String>,
    pub client: WebhookClientConfig,
}

impl Webhook {
    pub async fn all(client: &Client) -> Result<Vec<Self>> {
        let (mut webhooks, everything) = (Vec::new(), ListParams::default());
        let mutating = Api::<MutatingWebhookConfiguration>::all(client.clone());
        for configuration in api::in_time(mutating.list(&everything)).await? {
            let own = configuration.webhooks.into_iter().flatten();
            webhooks.extend(own.map(|it| Self::new(it.name, it.client_config, &configuration.metadata)));
        }
        let validating = Api::<ValidatingWebhookConfiguration>::all(client.clone());
        for configuration in api::in_time(validating.list(&everything)).await? {
            let own = configuration.webhooks.into_iter().flatten();
            webhooks.extend(own.map(|it| Self::new(it.name, it.client_config, &configuration.metadata)));
        }
        Ok(webhooks)
    }

    fn new(name: String, client: WebhookClientConfig, configuration: &ObjectMeta) -> Self {
        Self {
            name,
            configuration: configuration.name.clone().unwrap_or_default(),
            release: configuration.labels.as_ref().and_then(|labels| labels.get(RELEASE_LABEL).cloned()),
            annotations: configuration.annotations.clone().unwrap_or_default(),
            client,
        }
    }

    /// Whether it is named after `policy`, as the chart's and Kubewarden's are.
    pub fn is_named_after(&self, policy: &str) -> bool {
        self.name.contains(policy)
    }

    /// The host and port of its server.
    pub fn address(&self) -> Option<(String, u16)> {
        if let Some(service) = &self.client.service {
            let port = service.port.map_or(Ok(HTTPS_PORT), u16::try_from).ok()?;
            return Some((format!("{}.{}.svc", service.name, service.namespace), port));
        }
        let url: Uri = self.client.url.as_ref()?.parse().ok()?;
        Some((url.host()?.trim_matches(['[', ']']).to_owned(), url.port_u16().unwrap_or(HTTPS_PORT)))
    }
}
