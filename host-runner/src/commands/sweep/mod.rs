//! `plimsoll sweep`.
//!
//! A [`mirror`] follows each collection that a policy sweeps or reads. A [`worker`] for each target and
//! namespace runs the module on those mirrors whenever something that it read has changed, and annotates the
//! objects that the module would edit. The cluster's own engine then makes the edit.

pub(super) mod api;
mod assignment;
mod cache;
mod events;
mod inbox;
mod metrics;
mod mirror;
mod pace;
mod plan;
pub(super) mod probe;
mod reports;
mod sweeper;
mod sweeps;
mod worker;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::Args;
use futures::future::join_all;
use kube::Client;
use kube_lease_manager::LeaseManagerBuilder;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;

use self::metrics::Metrics;
use self::plan::Plan;
use self::sweeper::Sweeper;
use crate::engine::MAX_INSTANCES;
use crate::live::LiveArgs;
use crate::options::Common;
use crate::outcome::Outcome;
use crate::policies::Policy;

/// A replica that dies is replaced after this long.
const LEASE_SECONDS: u64 = 15;
/// How long before its end the Lease is renewed.
const LEASE_GRACE_SECONDS: u64 = 5;

#[derive(Args)]
pub struct SweepArgs {
    /// The policies to sweep for [default: all]
    #[arg(value_name = "POLICY")]
    names: Vec<String>,
    /// One policy's settings, scope and targets, as the chart writes them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["names", "settings"])]
    config: Option<PathBuf>,
    /// Sweep only this namespace; may be repeated
    #[arg(long = "namespace", short, value_name = "NAMESPACE")]
    namespaces: Vec<String>,
    /// Make one pass and exit, taking no Lease and serving no metrics
    #[arg(long)]
    once: bool,
    /// Sweep only while holding this Lease, so that other replicas stand by
    #[arg(long, value_name = "NAMESPACE/NAME")]
    lease: Option<String>,
    /// Serve /metrics and /healthz here
    #[arg(long, value_name = "IP:PORT", env = "PLIMSOLL_METRICS")]
    metrics: Option<SocketAddr>,
    #[command(flatten)]
    live: LiveArgs,
}

/// What outlasts a term as the leader.
struct Process {
    client: Client,
    plans: Vec<(Policy, Plan)>,
    metrics: Arc<Metrics>,
    instances: Arc<Semaphore>,
}

pub fn run(common: &Common, args: &SweepArgs) -> Result<Outcome> {
    let plans = plan::load(&common.policies(true)?, args.config.as_deref(), &args.names, &args.namespaces)?;
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?;
    let result = runtime.block_on(async {
        let process = Process {
            client: api::connect(&args.live).await?,
            plans,
            metrics: Arc::default(),
            instances: Arc::new(Semaphore::new(MAX_INSTANCES as usize)),
        };
        if args.once { process.sweep_once().await } else { process.sweep_until_stopped(args).await }
    });
    // An evaluation may still be waiting for a list.
    runtime.shutdown_background();
    result.map(|()| Outcome::Fine)
}

impl Process {
    fn sweepers(&self) -> Vec<Arc<Sweeper>> {
        let start = |(policy, plan): &(Policy, Plan)| {
            Sweeper::new(policy.clone(), plan.clone(), &self.client, &self.metrics, &self.instances)
        };
        self.plans.iter().map(start).collect()
    }

    async fn sweep_once(&self) -> Result<()> {
        let sweepers = self.sweepers();
        join_all(sweepers.iter().map(worker::pass_once)).await;
        let failures: usize = sweepers.iter().map(|sweeper| sweeper.failures.count()).sum();
        ensure!(failures == 0, "the sweep is incomplete, for the reasons above");
        Ok(())
    }

    async fn sweep_until_stopped(&self, args: &SweepArgs) -> Result<()> {
        let (mut terminated, mut interrupted) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        if let Some(address) = args.metrics {
            metrics::serve(address, self.metrics.clone()).await?;
            for (_, plan) in &self.plans {
                tokio::spawn(probe::repeat(self.client.clone(), plan.clone(), self.metrics.clone()));
            }
        }
        let (_sole_leader, mut is_leader) = watch::channel(true);
        let mut election = None;
        if let Some(lease) = &args.lease {
            let (namespace, name) = lease.split_once('/').context("--lease: expected NAMESPACE/NAME")?;
            let manager = LeaseManagerBuilder::new(self.client.clone(), name)
                .with_namespace(namespace)
                .with_duration(LEASE_SECONDS)
                .with_grace(LEASE_GRACE_SECONDS)
                .build();
            let (leadership, task) = manager.await.with_context(|| format!("cannot use Lease {lease}"))?.watch().await;
            (is_leader, election) = (leadership, Some(task));
        }
        tokio::select! {
            ended = self.sweep_while_leading(is_leader) => ended?,
            _ = terminated.recv() => {}
            _ = interrupted.recv() => {}
        }
        // With nobody listening, the election gives up the Lease and ends.
        if let Some(election) = election {
            api::in_time(async { Ok(election.await) }).await?.context("the election crashed")??;
        }
        Ok(())
    }

    async fn sweep_while_leading(&self, mut is_leader: watch::Receiver<bool>) -> Result<()> {
        loop {
            self.set_leading(false);
            is_leader.wait_for(|leads| *leads).await?;
            eprintln!("sweeping");
            self.set_leading(true);
            let mut targets = JoinSet::new();
            self.sweepers().iter().for_each(|sweeper| worker::follow_targets(sweeper, &mut targets));
            tokio::select! {
                lost = is_leader.wait_for(|leads| !leads) => drop(lost?),
                Some(Err(crash)) = targets.join_next() => return Err(crash.into()),
            }
            eprintln!("standing by, as another replica holds the Lease");
        }
    }

    fn set_leading(&self, is_leading: bool) {
        self.plans.iter().for_each(|(_, plan)| self.metrics.set_leading(&plan.policy, is_leading));
    }
}
