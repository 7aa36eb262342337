//! Reading a real API server. Nothing here writes.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::APIResource;
use kube::api::{Api, ApiResource, DynamicObject, GroupVersionKind, ListParams, TypeMeta};
use kube::config::{KubeConfigOptions, Kubeconfig};
use kube::{Client, Config};
use plimsoll_kit::{GroupKind, Query};
use plimsoll_simulator::errors;
use serde_json::Value;
use tokio::runtime::Runtime;

const PAGE: u32 = 500;

#[derive(clap::Args)]
pub struct LiveArgs {
    /// Read the cluster that this kubeconfig names
    #[arg(long, value_name = "FILE")]
    pub kubeconfig: Option<PathBuf>,
    /// Read the cluster of this kubeconfig context
    #[arg(long, value_name = "NAME")]
    pub context: Option<String>,
}

pub struct Live {
    pub runtime: Runtime,
    pub default_namespace: String,
    client: Client,
    /// By API version and kind. Only successes are kept, so a CRD that is installed later is found.
    discovered: Mutex<HashMap<(String, String), APIResource>>,
}

impl Live {
    /// Without `--kubeconfig`, the file is found as kubectl finds it.
    pub fn connect(args: &LiveArgs) -> Result<Arc<Self>> {
        let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
        let kubeconfig = args.kubeconfig.as_ref().map_or_else(Kubeconfig::read, Kubeconfig::read_from);
        let options = KubeConfigOptions { context: args.context.clone(), ..Default::default() };
        let client = runtime.block_on(async {
            let mut config = Config::from_custom_kubeconfig(kubeconfig?, &options).await?;
            (config.connect_timeout, config.read_timeout) =
                (Some(Duration::from_secs(10)), Some(Duration::from_secs(60)));
            anyhow::Ok(Client::try_from(config)?)
        });
        let client = client.context("cannot use the kubeconfig")?;
        let default_namespace = client.default_namespace().to_owned();
        Ok(Arc::new(Self { runtime, default_namespace, client, discovered: Mutex::default() }))
    }

    /// Fails unless the server answers.
    pub fn ping(&self) -> Result<()> {
        self.runtime
            .block_on(self.client.apiserver_version())
            .map(drop)
            .map_err(plain)
            .context("cannot reach the cluster")
    }

    /// Visits the objects that `query` asks for, whole, a page at a time. An error is in Kubewarden's words.
    pub fn fetch(&self, query: &Query, visit: &mut dyn FnMut(Value)) -> Result<(), String> {
        let resource = self.discover(query).map_err(errors::failed)?.ok_or_else(|| errors::not_installed(query))?;
        self.runtime.block_on(self.read(&resource, query, visit)).map_err(errors::failed)
    }

    /// The version and kind under which a resource, such as `deployments`, is served.
    pub fn kind_of(&self, group: &str, version: &str, plural: &str) -> Result<Option<(String, String)>> {
        let version = match (group, version) {
            ("", _) => "v1".to_owned(),
            (_, "*") => {
                let groups = self.runtime.block_on(self.client.list_api_groups()).map_err(plain)?.groups;
                let preferred =
                    groups.into_iter().find(|served| served.name == group).and_then(|served| served.preferred_version);
                let Some(preferred) = preferred else { return Ok(None) };
                preferred.group_version
            }
            _ => format!("{group}/{version}"),
        };
        Ok(self
            .resources(&version)?
            .into_iter()
            .find(|resource| resource.name == plural)
            .map(|resource| (version, resource.kind)))
    }

    fn discover(&self, query: &Query) -> Result<Option<APIResource>> {
        let known = || self.discovered.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (query.api_version.to_owned(), query.kind.to_owned());
        if let Some(resource) = known().get(&key) {
            return Ok(Some(resource.clone()));
        }
        let mut resources = self.resources(query.api_version)?.into_iter();
        let resource = resources.find(|resource| resource.kind == query.kind && !resource.name.contains('/'));
        known().extend(resource.clone().map(|resource| (key, resource)));
        Ok(resource)
    }

    fn resources(&self, api_version: &str) -> Result<Vec<APIResource>> {
        let listed = if api_version.contains('/') {
            self.runtime.block_on(self.client.list_api_group_resources(api_version))
        } else {
            self.runtime.block_on(self.client.list_core_api_resources(api_version))
        };
        match listed {
            Err(kube::Error::Api(status)) if status.code == 404 => Ok(Vec::new()),
            listed => Ok(listed.map_err(plain)?.resources),
        }
    }

    async fn read(&self, served: &APIResource, query: &Query<'_>, visit: &mut dyn FnMut(Value)) -> Result<()> {
        let version = query.api_version.rsplit('/').next().unwrap_or_default();
        let kind = GroupVersionKind::gvk(GroupKind::of(query.api_version, query.kind).group, version, query.kind);
        let resource = ApiResource::from_gvk_with_plural(&kind, &served.name);
        let api: Api<DynamicObject> = match query.namespace {
            Some(namespace) if served.namespaced => Api::namespaced_with(self.client.clone(), namespace, &resource),
            _ => Api::all_with(self.client.clone(), &resource),
        };
        let mut visit_typed = |object| {
            let types = Some(TypeMeta { api_version: query.api_version.to_owned(), kind: query.kind.to_owned() });
            anyhow::Ok(serde_json::to_value(DynamicObject { types, ..object }).map(&mut *visit)?)
        };
        if let Some(name) = query.name {
            return api.get_opt(name).await.map_err(plain)?.into_iter().try_for_each(visit_typed);
        }
        let mut params = ListParams::default().limit(PAGE);
        params.label_selector = query.label_selector.map(str::to_owned);
        params.field_selector = query.field_selector.map(str::to_owned);
        loop {
            let page = api.list(&params).await.map_err(plain)?;
            page.items.into_iter().try_for_each(&mut visit_typed)?;
            params.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
            if params.continue_token.is_none() {
                return Ok(());
            }
        }
    }
}

/// The API server's own message. kube would add a dump of the whole Status.
pub fn plain(error: kube::Error) -> Error {
    match error {
        kube::Error::Api(status) if status.message.is_empty() => anyhow!("HTTP status {}", status.code),
        kube::Error::Api(status) => anyhow!("{}", status.message.trim_end()),
        error => error.into(),
    }
}
