//! One look at a cluster: which checks to make, and of what.

use anyhow::{Context, Result, anyhow, bail};
use futures::future::join_all;
use hyper::Request;
use hyper::header::DATE;
use k8s_openapi::jiff::Timestamp;
use k8s_openapi::jiff::fmt::rfc2822::DateTimeParser;
use kube::Client;
use kube::client::Body;
use plimsoll_simulator::Evaluator;

use super::certificate::{self, StoredAt};
use super::finding::{Check, Finding};
use super::installation::{Installation, Intent, Mode, Setup};
use super::mode::{self, Registration};
use super::webhooks::Webhook;
use super::{api, karmada, sweeper};
use crate::commands::sweep::probe::{self, Answer, probe};
use crate::policies::{Policies, Policy};

const KARMADA_NAMESPACE: &str = "karmada-system";
const NO_HOST: &str = "give --host-context or --host-kubeconfig for the cluster that runs Karmada";

pub struct Inspection {
    client: Client,
    host: Result<Option<Client>>,
    is_karmada: bool,
    /// Whether it is about some installations only, so that other webhooks and their answers are not ours to judge.
    is_narrowed: bool,
    /// By the API server's clock, which is nearer to the sweepers' than ours is.
    now: Timestamp,
    webhooks: Result<Vec<Webhook>>,
    installations: Result<Vec<Installation>>,
}

/// A policy, and what an installation wants of it if any does.
struct Subject<'a> {
    name: &'a str,
    wanted: Option<(&'a Installation, &'a Intent)>,
}

impl Inspection {
    /// Looks at the `given` installation, or else at those that the cluster records.
    pub async fn start(
        client: Client,
        host: Result<Option<Client>>,
        given: Option<&Installation>,
        namespace: Option<&str>,
    ) -> Result<Self> {
        let (is_karmada, now) = (karmada::is_karmada(&client).await?, server_time(&client).await?);
        let mut webhooks = Webhook::all(&client).await;
        let installations = match given {
            Some(given) => Ok(vec![given.clone()]),
            None => recorded(&client, namespace, webhooks.as_deref().unwrap_or_default()).await,
        };
        let found = installations.as_deref().unwrap_or_default();
        let is_narrowed = (given.is_some() || namespace.is_some()) && !found.is_empty();
        if is_narrowed && let Ok(webhooks) = &mut webhooks {
            webhooks.retain(|webhook| found.iter().any(|installation| installation.owns(webhook)));
        }
        if !is_karmada && found.iter().any(|installation| installation.setup == Setup::Karmada) {
            bail!("this is not karmada-apiserver: name that with --context, and its host cluster with --host-context");
        }
        Ok(Self { client, host, is_karmada, is_narrowed, now, webhooks, installations })
    }

    pub async fn findings(&self, policies: &Policies, only: &[String]) -> Vec<Finding> {
        let mut subjects = self.subjects(policies);
        subjects.retain(|subject| only.is_empty() || only.iter().any(|name| name == subject.name));
        // Side by side, so that a server that hangs is waited for once.
        let modes = join_all(subjects.iter().map(|subject| self.check_mode(subject, policies))).await;

        let on = Vec::from_iter(subjects.iter().zip(&modes).filter(|(_, mode)| !mode.is_off()));
        let mut others = self.check_discovery(on.is_empty());
        others.extend(self.check_sweepers(&on).await);
        others.extend(self.check_certificates(&on).await);
        if self.is_karmada {
            others.extend(self.check_karmada(&on).await);
        }
        modes.into_iter().chain(others).collect()
    }

    fn installations(&self) -> &[Installation] {
        self.installations.as_deref().unwrap_or_default()
    }

    fn subjects<'a>(&'a self, policies: &'a Policies) -> Vec<Subject<'a>> {
        let mut subjects = Vec::new();
        for installation in self.installations() {
            let wanted = installation.policies.iter();
            subjects.extend(wanted.map(|(name, intent)| Subject { name, wanted: Some((installation, intent)) }));
        }
        for name in policies.all().iter().map(Policy::name) {
            if subjects.iter().all(|subject| subject.name != name) {
                subjects.push(Subject { name, wanted: None });
            }
        }
        subjects.sort_by_key(|subject| subject.name);
        subjects
    }

    fn webhooks_of(&self, subject: &Subject) -> Vec<&Webhook> {
        let is_its = |webhook: &&Webhook| match subject.wanted {
            Some((installation, intent)) => installation.owns(webhook) && intent.webhooks.contains(&webhook.name),
            None => webhook.is_named_after(subject.name),
        };
        self.webhooks.iter().flatten().filter(is_its).collect()
    }

    async fn check_mode(&self, subject: &Subject<'_>, policies: &Policies) -> Finding {
        let intent = subject.wanted.map(|(_, intent)| intent);
        let intended = intent.map(|intent| intent.mode).or((!self.installations().is_empty()).then_some(Mode::Off));
        let registration = match self.webhooks {
            Ok(_) => Registration::of(&self.webhooks_of(subject), intent),
            Err(_) => Registration::UNKNOWN,
        };
        let answer = if registration.is_absent() && (intent.is_some() || self.is_narrowed) {
            // An answer could only be that of another installation.
            Ok(Answer::Unanswered { warnings: Vec::new() })
        } else {
            self.dry_run(subject.name, intent, policies).await
        };
        mode::judge(subject.name, intended, &registration, answer)
    }

    async fn dry_run(&self, policy: &str, intent: Option<&Intent>, policies: &Policies) -> Result<Answer> {
        let spec = policies.named(policy)?.metadata().deploy_spec()?;
        let namespace = intent.map_or(probe::default_namespace(&spec), |intent| &intent.probe_namespace);
        if namespace.is_empty() {
            bail!("There is no namespace for a dry run. Give the policy `namespaces`, or exclude fewer.");
        }
        let manifest = spec.probe.clone().context("The policy has no object for a dry run.")?;
        probe(&self.client, policy, manifest, namespace).await
    }

    fn check_discovery(&self, is_all_off: bool) -> Vec<Finding> {
        let check = |subject| Check("installation", subject);
        let mut findings = Vec::new();
        match &self.installations {
            Ok(installations) if !installations.is_empty() => {}
            Ok(_) if is_all_off => findings.push(check("record").failed(
                "missing",
                "No policy answers here, and nothing records an installation. On Karmada, ask karmada-apiserver.",
            )),
            Ok(_) => findings.push(check("record").unknown("Nothing records the intended modes. Give --config.")),
            Err(error) => findings.push(check("record").unknown(error)),
        }
        findings.extend(self.webhooks.as_ref().err().map(|error| check("webhooks").unknown(error)));
        findings
    }

    async fn check_sweepers(&self, on: &[(&Subject<'_>, &Finding)]) -> Vec<Finding> {
        let mut findings = Vec::new();
        for (Subject { name, wanted }, mode) in on {
            match wanted {
                Some((Installation { namespace, .. }, Intent { lease: Some(lease), .. })) => {
                    findings.push(sweeper::check(&self.client, name, namespace, lease, self.now).await);
                }
                Some(_) if mode.protects() => findings.push(Check("sweeper", name).ok("off")),
                None if mode.protects() => {
                    findings.push(Check("sweeper", name).unknown("Nothing records which Lease it holds."));
                }
                _ => {}
            }
        }
        findings
    }

    async fn check_certificates(&self, on: &[(&Subject<'_>, &Finding)]) -> Vec<Finding> {
        let (mut findings, mut servers) = (Vec::new(), Vec::new());
        for (subject, mode) in on {
            let webhooks = self.webhooks_of(subject);
            if webhooks.is_empty() && mode.state == Mode::Protect.name() {
                findings.push(Check("certificate", subject.name).unknown("Its webhook was not found."));
            }
            for webhook in webhooks {
                let server = (webhook.address(), &webhook.client.ca_bundle);
                if !servers.contains(&server) {
                    servers.push(server);
                    let stored = subject.wanted.and_then(|(installation, _)| self.stored(installation));
                    findings.extend(certificate::check(webhook, stored, self.now).await);
                }
            }
        }
        findings
    }

    fn stored<'a>(&'a self, installation: &'a Installation) -> Option<StoredAt<'a>> {
        let name = installation.certificate_secret.as_ref()?;
        let namespace = installation.certificate_namespace.as_ref().unwrap_or(&installation.namespace);
        let client = if installation.setup == Setup::Karmada { self.host() } else { Ok(&self.client) };
        Some(StoredAt { client, namespace, name })
    }

    async fn check_karmada(&self, on: &[(&Subject<'_>, &Finding)]) -> Vec<Finding> {
        let namespace = match self.installations().iter().find(|it| it.setup == Setup::Karmada) {
            Some(installation) => installation.karmada_namespace.as_ref().unwrap_or(&installation.namespace),
            None => KARMADA_NAMESPACE,
        };
        let deployments = karmada::deployments(self.host(), namespace).await;
        let has_recounted = deployments.is_err() && karmada::has_recounted(&self.client, self.now).await;
        let mut findings = Vec::new();
        for conflict in &karmada::CONFLICTS {
            let modes = Vec::from_iter(on.iter().filter(|(subject, _)| subject.name == conflict.policy));
            if !modes.is_empty() {
                let protects = modes.iter().any(|(_, mode)| mode.protects());
                findings.push(conflict.check(&deployments, has_recounted, protects));
            }
        }
        findings
    }

    fn host(&self) -> Result<&Client> {
        self.host.as_ref().map_err(|error| anyhow!("{error:#}"))?.as_ref().context(NO_HOST)
    }
}

async fn recorded(client: &Client, namespace: Option<&str>, webhooks: &[Webhook]) -> Result<Vec<Installation>> {
    let mut installations = Installation::in_config_maps(client, namespace).await?;
    for webhook in webhooks {
        let is_asked_for = |it: &Installation| namespace.is_none_or(|namespace| it.namespace == namespace);
        installations.extend(Installation::on_webhook(webhook)?.filter(is_asked_for));
    }
    Ok(installations)
}

async fn server_time(client: &Client) -> Result<Timestamp> {
    let response = api::in_time(client.send(Request::get("/version").body(Body::empty())?)).await?;
    let date = response.headers().get(DATE).and_then(|date| DateTimeParser::new().parse_timestamp(date).ok());
    Ok(date.unwrap_or_else(Timestamp::now))
}
