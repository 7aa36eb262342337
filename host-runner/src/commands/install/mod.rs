//! `plimsoll install`: the steps that the chart runs around Helm's own changes.
//!
//! While pods are replaced, old and new ones answer the same webhooks. So `prepare` only adds what the new pods need
//! and withdraws what they could not answer, and `activate` does the rest once the last old pod is gone. Each step
//! starts from what it finds, so it can be repeated, and a rollback is one more upgrade.

mod certificate;
mod karmada;
mod kubewarden;
mod objects;
mod plan;
mod rollout;
mod server;
mod verify;
mod wait;
mod webhooks;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use kube::Client;

use self::karmada::Karmada;
use self::objects::{JOB, LEASE, Objects, POD};
use self::plan::{Engine, Plan, RenewalPlan};
use self::wait::Deadline;
use self::webhooks::Webhooks;
use super::sweep::api;
use crate::live::LiveArgs;
use crate::options::Common;
use crate::outcome::Outcome;

#[derive(Args)]
pub struct InstallArgs {
    step: Step,
    /// The release, as the chart describes it
    #[arg(long, value_name = "FILE")]
    plan: PathBuf,
    #[command(flatten)]
    live: LiveArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Step {
    /// Check the settings, and provide what new pods need
    Prepare,
    /// Wait for the new pods, register their webhooks, and try each policy
    Activate,
    /// Remove the webhooks
    Withdraw,
    /// Remove whatever Helm does not know of
    Remove,
    /// Renew the server's certificate, if it is due
    Renew,
}

pub fn run(common: &Common, args: &InstallArgs) -> Result<Outcome> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let host = api::connect(&args.live).await?;
        match args.step {
            Step::Prepare => Installer::open(host, plan::read(&args.plan)?).await?.prepare(common).await,
            Step::Activate => Installer::open(host, plan::read(&args.plan)?).await?.activate().await,
            Step::Withdraw => uninstall(host, plan::read(&args.plan)?, Installer::withdraw).await,
            Step::Remove => uninstall(host, plan::read(&args.plan)?, Installer::remove).await,
            Step::Renew => renew(host, plan::read(&args.plan)?).await,
        }
    })?;
    Ok(Outcome::Fine)
}

struct Installer {
    plan: Plan,
    /// The cluster that runs the pods.
    host: Objects,
    karmada: Option<Karmada>,
    deadline: Deadline,
}

impl Installer {
    async fn open(host: Client, mut plan: Plan) -> Result<Self> {
        let host = Objects::new(host, &plan.release);
        let karmada = match plan.karmada.take() {
            Some(karmada) => Some(Karmada::connect(karmada, &plan.release).await?),
            None => None,
        };
        Ok(Self { deadline: Deadline::after(plan.timeout_seconds), plan, host, karmada })
    }

    /// The API server whose writes the policies judge.
    fn guarded(&self) -> &Objects {
        self.karmada.as_ref().map_or(&self.host, |karmada| &karmada.objects)
    }

    async fn prepare(&self, common: &Common) -> Result<()> {
        verify::settings(&common.unchecked_policies(true)?, &self.plan.policies)?;
        if let Some(karmada) = &self.karmada {
            verify::kinds(&karmada.objects, &self.plan.policies).await?;
            karmada.widen_access(&self.host, self.deadline).await?;
        }
        match &self.plan.engine {
            Engine::Server(server) => server.prepare(&self.host, self.guarded(), &self.plan.policies).await,
            Engine::Kubewarden(kubewarden) => kubewarden.check(&self.host).await,
        }
    }

    async fn activate(&self) -> Result<()> {
        let policies = &self.plan.policies;
        match &self.plan.engine {
            Engine::Server(server) => server.activate(&self.host, self.guarded(), policies, self.deadline).await?,
            Engine::Kubewarden(kubewarden) => kubewarden.await_active(&self.host, self.deadline).await?,
        }
        if let Some(karmada) = &self.karmada {
            karmada.narrow_access(&self.host).await?;
        }
        print!("{}", verify::modes(self.guarded(), policies, self.deadline).await?);
        Ok(())
    }

    async fn withdraw(&self) -> Result<()> {
        match &self.plan.engine {
            Engine::Server(_) => Webhooks::default().register(self.guarded()).await,
            Engine::Kubewarden(kubewarden) => kubewarden.remove(&self.host, self.deadline).await,
        }
    }

    async fn remove(&self) -> Result<()> {
        // Argo CD before 3.3 runs no step before it deletes.
        self.withdraw().await?;
        if let Engine::Server(server) = &self.plan.engine {
            server.certificate.remove(&self.host).await?;
        }
        if let Some(karmada) = &self.karmada {
            karmada.remove_access(&self.host).await?;
        }
        for lease in &self.plan.leases {
            self.guarded().delete(LEASE, lease).await?;
        }
        for job in &self.plan.jobs {
            self.host.delete(JOB, job).await?;
        }
        self.host.delete(POD, &self.plan.test_pod).await
    }
}

/// A release whose kubeconfig never worked has left nothing behind, and must not be stuck for want of one.
async fn uninstall(host: Client, plan: Plan, step: impl AsyncFn(&Installer) -> Result<()>) -> Result<()> {
    let is_on_karmada = match &plan.karmada {
        Some(karmada) => karmada.has_accounts(&Objects::new(host.clone(), &plan.release)).await?,
        None => false,
    };
    match Installer::open(host, plan).await {
        Ok(installer) => step(&installer).await,
        Err(error) if is_on_karmada => {
            Err(error.context("if this Karmada is gone for good, uninstall with --no-hooks"))
        }
        Err(_) => Ok(()),
    }
}

/// The CA stays the same, so this needs no access to the webhooks.
async fn renew(host: Client, RenewalPlan { release, certificate }: RenewalPlan) -> Result<()> {
    let host = Objects::new(host, &release);
    certificate.issue_if_due(&host, &[]).await?;
    rollout::restart_if_secrets_changed(&host, &certificate.deployment).await
}
