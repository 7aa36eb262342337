//! The options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

use crate::cluster::Cluster;
use crate::engine::DEFAULT_TIMEOUT;
use crate::live::{Live, LiveArgs};
use crate::output::Format;
use crate::policies::Policies;

/// An evaluation waits for its look-ups, and here no cache answers them.
const LIVE_TIMEOUT: Duration = Duration::from_secs(30);

#[derive(Args)]
pub struct Common {
    /// Add a Kubewarden module, or replace the built-in one of its name; may be repeated
    #[arg(long = "policy", value_name = "FILE.wasm", global = true)]
    pub modules: Vec<PathBuf>,
    /// Run only these policies, as in federated-quota,hpa-replicas
    #[arg(long, value_name = "POLICY", value_delimiter = ',', global = true)]
    pub only: Vec<String>,
    /// A file that maps policy names to settings, or the chart's values.yaml
    #[arg(long, value_name = "FILE", global = true)]
    pub settings: Option<PathBuf>,
    /// Also send a resource's writes to a policy, as in hpa-replicas=rollouts.argoproj.io; may be repeated
    #[arg(long = "rule", value_name = "POLICY=RESOURCE", global = true)]
    pub rules: Vec<String>,
    /// The time that one evaluation may take [default: 2, or 30 with a live cluster]
    #[arg(long, value_name = "SECONDS", global = true, value_parser = clap::value_parser!(u64).range(1..=3600))]
    pub timeout: Option<u64>,
    /// For a person, as one JSON object a line, or for a person on GitHub Actions
    #[arg(long, short, value_enum, default_value_t = Format::Text, global = true)]
    pub output: Format,
}

#[derive(Args)]
pub struct ClusterArgs {
    /// A file or folder of stored objects, as kubectl get -o yaml prints them; may be repeated
    #[arg(long, value_name = "PATH", conflicts_with_all = ["kubeconfig", "context"])]
    pub cluster: Vec<PathBuf>,
    #[command(flatten)]
    pub live: LiveArgs,
}

impl Common {
    /// The policies; an added module may still need settings, as a case can give it.
    pub fn unchecked_policies(&self, is_live: bool) -> Result<Policies> {
        let timeout = self.timeout.map_or(if is_live { LIVE_TIMEOUT } else { DEFAULT_TIMEOUT }, Duration::from_secs);
        let mut policies = Policies::load(timeout, &self.modules, self.settings.as_deref())?;
        for rule in &self.rules {
            policies.add_rule(rule).with_context(|| format!("--rule {rule}"))?;
        }
        Ok(policies)
    }

    pub fn policies(&self, is_live: bool) -> Result<Policies> {
        let mut policies = self.unchecked_policies(is_live)?;
        policies.choose(&self.only)?;
        policies.check_added()?;
        Ok(policies)
    }
}

impl ClusterArgs {
    pub fn is_given(&self) -> bool {
        !self.cluster.is_empty() || self.live.kubeconfig.is_some() || self.live.context.is_some()
    }

    /// The cluster that was asked for, or else an empty one. `namespace` is for objects in files that name none.
    pub fn open(&self, namespace: Option<&str>) -> Result<Arc<Cluster>> {
        if self.is_given() { self.open_or_current(namespace) } else { Cluster::from_files(&[], namespace) }
    }

    /// The cluster that was asked for, or else the one that kubectl would use.
    pub fn open_or_current(&self, namespace: Option<&str>) -> Result<Arc<Cluster>> {
        if !self.cluster.is_empty() {
            return Cluster::from_files(&self.cluster, namespace);
        }
        let live = Live::connect(&self.live)?;
        live.ping()?;
        Ok(Cluster::reading(live))
    }
}
