//! The parts of Karmada that must be off beside a policy.

use anyhow::{Context, Result, anyhow, ensure};
use k8s_openapi::api::apps::v1::Deployment;
use k8s_openapi::api::core::v1::{Container, Event};
use k8s_openapi::jiff::{SignedDuration, Timestamp};
use kube::api::ListParams;
use kube::{Api, Client, ResourceExt};

use super::api::{self, ResourceName};
use super::finding::{Check, Finding, Health};
use super::flags::Flags;

const WEBHOOK: &str = "karmada-webhook";
const CONTROLLER_MANAGER: &str = "karmada-controller-manager";

/// With its gate on, Karmada writes this Event on each quota every five minutes.
const RECOUNT: &str = "CollectOverallStatusSucceed";
const RECENTLY: SignedDuration = SignedDuration::from_mins(11);

/// A part of Karmada that does a policy's work.
pub struct Conflict {
    pub policy: &'static str,
    name: &'static str,
    is_gate: bool,
    components: &'static [&'static str],
    harm: &'static str,
}

pub const CONFLICTS: [Conflict; 3] = [
    Conflict {
        policy: "federated-quota",
        name: "FederatedQuotaEnforcement",
        is_gate: true,
        components: &[WEBHOOK, CONTROLLER_MANAGER],
        harm: "books every retry as usage",
    },
    Conflict {
        policy: "hpa-replicas",
        name: "hpaScaleTargetMarker",
        is_gate: false,
        components: &[CONTROLLER_MANAGER],
        harm: "marks the same workloads by other rules",
    },
    Conflict {
        policy: "hpa-replicas",
        name: "deploymentReplicasSyncer",
        is_gate: false,
        components: &[CONTROLLER_MANAGER],
        harm: "writes other counts",
    },
];

pub async fn is_karmada(client: &Client) -> Result<bool> {
    let quotas = ResourceName::of_kind("policy.karmada.io/v1alpha1", "FederatedResourceQuota");
    Ok(quotas.discover(client).await?.is_some())
}

/// The Deployments among which Karmada's own are.
pub async fn deployments(host: Result<&Client>, namespace: &str) -> Result<Vec<Deployment>> {
    let deployments = Api::<Deployment>::namespaced(host?.clone(), namespace);
    Ok(api::in_time(deployments.list(&ListParams::default())).await?.items)
}

/// Whether karmada-apiserver has seen the work of the quota's gate lately. No Event proves that it is off.
pub async fn has_recounted(client: &Client, now: Timestamp) -> bool {
    let params = ListParams::default().fields(&format!("reason={RECOUNT}"));
    let events = api::in_time(Api::<Event>::all(client.clone()).list(&params)).await;
    let times = events.into_iter().flatten().filter_map(|event| event.last_timestamp);
    times.max().is_some_and(|time| now.duration_since(time.0) < RECENTLY)
}

impl Conflict {
    /// `has_recounted` stands in for the flags, if there are no `deployments` to read them from.
    pub fn check(&self, deployments: &Result<Vec<Deployment>>, has_recounted: bool, protects: bool) -> Finding {
        let Self { policy, name, harm, .. } = self;
        let check = Check("karmada", name);
        let on_in = match deployments {
            Ok(deployments) => self.on_in(deployments),
            Err(_) if self.is_gate && has_recounted => Ok(vec![format!("{CONTROLLER_MANAGER}, by its recent Events")]),
            Err(error) => Err(anyhow!("{error:#}")),
        };
        let finding = match on_in {
            Ok(places) if places.is_empty() => check.ok("off"),
            Ok(places) => {
                let places = places.join(" and ");
                check.failed("on", format_args!("It is on in {places}. Beside {policy} in protect mode, it {harm}."))
            }
            Err(error) => check.unknown(error),
        };
        // A policy that only monitors is the way to try it before Karmada's own is turned off.
        if finding.health == Health::Failed && !protects { Finding { health: Health::Ok, ..finding } } else { finding }
    }

    /// The Deployments that have it on. It is off only if each component is found, and found to have it off.
    fn on_in(&self, deployments: &[Deployment]) -> Result<Vec<String>> {
        let (mut places, mut doubt) = (Vec::new(), None);
        for component in self.components {
            let running = Vec::from_iter(deployments.iter().filter_map(|it| Some((it, flags_of(it, component)?))));
            if running.is_empty() {
                doubt = Some(anyhow!("no Deployment in Karmada's namespace of the host cluster runs {component}"));
            }
            for (deployment, flags) in running {
                let name = deployment.name_any();
                match self.is_on(deployment, &flags).with_context(|| format!("Deployment {name}")) {
                    Ok(true) => places.push(name),
                    Ok(false) => {}
                    Err(error) => doubt = Some(error),
                }
            }
        }
        doubt.filter(|_| places.is_empty()).map_or(Ok(places), Err)
    }

    fn is_on(&self, deployment: &Deployment, flags: &Flags) -> Result<bool> {
        let is_on =
            if self.is_gate { flags.has_alpha_gate(self.name) } else { flags.has_optional_controller(self.name) }?;
        let has_old_pods = deployment.status.as_ref().is_some_and(|status| status.replicas > status.updated_replicas);
        ensure!(is_on || !has_old_pods, "it still has pods of an earlier version");
        Ok(is_on)
    }
}

/// The flags with which `deployment` runs `component`, if it does.
fn flags_of<'a>(deployment: &'a Deployment, component: &str) -> Option<Flags<'a>> {
    let spec = deployment.spec.as_ref().filter(|spec| spec.replicas != Some(0))?;
    let if_running = |container: &'a Container| {
        let flags = Flags::of(container.command.iter().chain(&container.args).flatten());
        (container.name.ends_with(component) || flags.runs(component)).then_some(flags)
    };
    spec.template.spec.as_ref()?.containers.iter().find_map(if_running)
}
