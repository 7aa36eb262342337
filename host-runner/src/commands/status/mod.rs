//! `plimsoll status`.
//!
//! An [`installation`] says what is intended. Each check compares one part of the cluster with that, and gives a
//! [`finding`]. A check that cannot be made gives one too.

mod certificate;
mod finding;
mod flags;
mod handshake;
mod inspection;
mod installation;
mod karmada;
mod mode;
mod sweeper;
mod webhooks;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use kube::Client;

use self::finding::{Finding, Health};
use self::inspection::Inspection;
use self::installation::Installation;
use super::sweep::api;
use crate::live::LiveArgs;
use crate::options::Common;
use crate::outcome::Outcome;
use crate::output::count;
use crate::policies::Policies;

const PAUSE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    live: LiveArgs,
    /// Look for the installation only in this namespace
    #[arg(long, short, value_name = "NAMESPACE")]
    namespace: Option<String>,
    /// What is meant to be installed, as the chart writes it [default: what the cluster records]
    #[arg(long, value_name = "FILE", conflicts_with = "namespace")]
    config: Option<PathBuf>,
    /// The kubeconfig of the cluster that runs Karmada
    #[arg(long, value_name = "FILE")]
    host_kubeconfig: Option<PathBuf>,
    /// The context of the cluster that runs Karmada
    #[arg(long, value_name = "NAME")]
    host_context: Option<String>,
    /// The cluster that runs Karmada is that of KUBECONFIG, or else this pod's own
    #[arg(long, conflicts_with_all = ["host_kubeconfig", "host_context"])]
    host_in_cluster: bool,
    /// Look again until all is well, for up to this long
    #[arg(long, value_name = "SECONDS", default_value_t = 0)]
    wait: u64,
}

pub fn run(common: &Common, args: &Args) -> Result<Outcome> {
    let policies = common.unchecked_policies(true)?;
    common.only.iter().try_for_each(|name| policies.named(name).map(drop))?;
    let given = args.config.as_deref().map(Installation::read).transpose()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;

    let started = Instant::now();
    let findings = loop {
        let findings = runtime.block_on(inspect(&policies, &common.only, given.as_ref(), args));
        let is_well = findings.as_ref().is_ok_and(|findings| findings.iter().all(|it| it.health == Health::Ok));
        if is_well || started.elapsed().as_secs() >= args.wait {
            break findings?;
        }
        std::thread::sleep(PAUSE);
    };
    finding::print(&findings, common.output)?;

    let number = |health| findings.iter().filter(|finding| finding.health == health).count();
    if number(Health::Failed) > 0 {
        return Ok(Outcome::Refused);
    }
    ensure!(number(Health::Unknown) == 0, "{} could not be made", count(number(Health::Unknown), "check"));
    Ok(Outcome::Fine)
}

async fn inspect(
    policies: &Policies,
    only: &[String],
    given: Option<&Installation>,
    args: &Args,
) -> Result<Vec<Finding>> {
    let client = api::connect(&args.live).await?;
    let host = connect_to_host(args).await.context("cannot use Karmada's host cluster");
    let inspection = Inspection::start(client, host, given, args.namespace.as_deref()).await?;
    Ok(inspection.findings(policies, only).await)
}

async fn connect_to_host(args: &Args) -> Result<Option<Client>> {
    if args.host_in_cluster {
        return api::connect(&LiveArgs { kubeconfig: None, context: None }).await.map(Some);
    }
    if args.host_kubeconfig.is_none() && args.host_context.is_none() {
        return Ok(None);
    }
    let kubeconfig = args.host_kubeconfig.clone().or_else(|| args.live.kubeconfig.clone());
    api::connect(&LiveArgs { kubeconfig, context: args.host_context.clone() }).await.map(Some)
}
