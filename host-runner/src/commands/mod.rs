//! The subcommands.

pub mod audit;
mod case;
pub mod check;
pub mod list;
pub mod replay;
pub mod serve;
pub mod test;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::cli::{ClusterArgs, Common};
use crate::cluster::Cluster;
use crate::engine::DEFAULT_TIMEOUT;
use crate::live::Live;
use crate::policies::Policies;

/// An evaluation waits for its look-ups, and here no cache answers them.
const LIVE_TIMEOUT: Duration = Duration::from_secs(30);

/// How a command ended that had nothing wrong with its input.
pub enum Outcome {
    Fine,
    /// Something was denied, or a case failed.
    Refused,
}

impl Outcome {
    pub fn refused_if(refused: bool) -> Self {
        if refused { Self::Refused } else { Self::Fine }
    }
}

impl Common {
    /// The policies; an added module may still need settings, as a case can give it.
    fn unchecked_policies(&self, is_live: bool) -> Result<Policies> {
        let timeout = self.timeout.map_or(if is_live { LIVE_TIMEOUT } else { DEFAULT_TIMEOUT }, Duration::from_secs);
        let mut policies = Policies::load(timeout, &self.modules, self.settings.as_deref())?;
        for rule in &self.rules {
            policies.add_rule(rule).with_context(|| format!("--rule {rule}"))?;
        }
        Ok(policies)
    }

    fn policies(&self, is_live: bool) -> Result<Policies> {
        let policies = self.unchecked_policies(is_live)?;
        policies.check_added()?;
        Ok(policies)
    }
}

impl ClusterArgs {
    /// A live cluster is read only when one is asked for.
    fn open(&self, namespace: &str) -> Result<Arc<Cluster>> {
        if self.live.kubeconfig.is_none() && self.live.context.is_none() {
            return Cluster::from_files(&self.cluster, namespace);
        }
        let live = Live::connect(&self.live)?;
        live.ping()?;
        Ok(Cluster::reading(live))
    }
}
