//! The operator creates each HPA with fixed numbers and never updates it, so the custom resource's
//! numbers are written to it here: all of them when it is created, and the given ones on a sweep.

use plimsoll_kit::{Cluster, Reference, Request, Resource, Result, Verdict, kinds};
use serde::Deserialize;

use crate::installation::{self, API_MANAGER, API_MANAGERS, APICASTS, Installation};
use crate::numbers::{MIN_REPLICAS, Numbers};
use crate::{Settings, faults, quota};

type Autoscaler = Resource<AutoscalerSpec>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AutoscalerSpec {
    scale_target_ref: Reference,
    min_replicas: Option<u32>,
    max_replicas: u32,
    metrics: Vec<Metric>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metric {
    resource: ResourceMetric,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ResourceMetric {
    name: String,
    target: Target,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Target {
    average_utilization: Option<u32>,
}

pub fn judge(request: &Request<Autoscaler>, settings: &Settings, cluster: &Cluster) -> Result<Verdict> {
    let Resource { metadata, spec, .. } = request.object;
    if request.old.is_some() && !request.is_sweep || metadata.is_skipped() {
        return Ok(Verdict::allow());
    }
    let scales = |deployment: &str| spec.scale_target_ref.is(kinds::DEPLOYMENT, deployment);
    if scales(request.name)
        && let Some(owner) = metadata.owner(API_MANAGER)
        && let Some(manager) = cluster.get(&API_MANAGERS, request.namespace, &owner)?
    {
        return tune(request, &format!("APIManager {owner}"), &installation::of(&manager), settings, cluster);
    }
    // Its operator sets no owner, so an APIcast's HPA is known only by its name and target.
    if scales(&installation::apicast_deployment(request.name))
        && let Some(apicast) = cluster.get(&APICASTS, request.namespace, request.name)?
    {
        return tune(request, &format!("APIcast {}", request.name), &installation::of(&apicast), settings, cluster);
    }
    Ok(Verdict::allow())
}

fn tune(
    request: &Request<Autoscaler>,
    origin: &str,
    installation: &Installation,
    settings: &Settings,
    cluster: &Cluster,
) -> Result<Verdict> {
    let spec = &request.object.spec;
    let component = installation.components.iter().find(|component| component.deployment == spec.scale_target_ref.name);
    let Some(component) = component.filter(|component| component.spec.is_on()) else { return Ok(Verdict::allow()) };
    // A stored `maxPods` is not held to the default `minPods`, which may have been raised since.
    let given = match Numbers::of(component, MIN_REPLICAS) {
        Ok(given) => given,
        // Refusing the HPA would stop the operator, and the fault is not in it.
        Err(faults) => {
            let faults = faults::sentences(&faults).join(" ");
            return Ok(Verdict::warning(format!("The numbers of {origin} were not applied. {faults}")));
        }
    };
    let (min, max, cpu_percent) = if request.old.is_none() {
        let derive_max = || quota::max_pods(cluster, request.namespace, installation, component);
        let [min, max, cpu_percent] = given.complete(settings, derive_max)?;
        (min, max, Some(cpu_percent))
    } else {
        // What is not given may have been edited by hand, and stays.
        let [min, max] = given.range(spec.min_replicas(), || Ok(spec.max_replicas))?;
        (min, max, given.cpu_percent)
    };

    let (mut verdict, mut changes) = (Verdict::allow(), Vec::new());
    for (field, sent, wanted) in [("minReplicas", spec.min_replicas(), min), ("maxReplicas", spec.max_replicas, max)] {
        if sent != wanted {
            verdict.set(&["spec", field], wanted);
            changes.push(format!("{field} from {sent} to {wanted}"));
        }
    }
    if let Some(percent) = cpu_percent.filter(|percent| spec.cpu_percent() != Some(*percent)) {
        spec.set_cpu_percent(&mut verdict, percent);
        changes.push(format!("the CPU target to {percent}%"));
    }
    if !changes.is_empty() {
        let annotation = component.role.annotation;
        verdict.explain(format!("Set {} for {origin}, whose annotation {annotation} can tune it.", changes.join(", ")));
    }
    Ok(verdict)
}

impl AutoscalerSpec {
    fn min_replicas(&self) -> u32 {
        self.min_replicas.unwrap_or(1)
    }

    fn cpu_metric(&self) -> Option<usize> {
        self.metrics.iter().position(|metric| metric.resource.name == "cpu")
    }

    fn cpu_percent(&self) -> Option<u32> {
        self.metrics[self.cpu_metric()?].resource.target.average_utilization
    }

    fn set_cpu_percent(&self, verdict: &mut Verdict, percent: u32) {
        let index = self.cpu_metric().unwrap_or(self.metrics.len()).to_string();
        if self.cpu_metric().is_none() {
            verdict.set(&["spec", "metrics", "-", "type"], "Resource");
            verdict.set(&["spec", "metrics", &index, "resource", "name"], "cpu");
        }
        let of_target = |field| ["spec", "metrics", &index, "resource", "target", field];
        verdict.set(&of_target("type"), "Utilization");
        verdict.set(&of_target("averageUtilization"), percent);
        // The API server refuses a target with both.
        verdict.remove(&of_target("averageValue"));
    }
}
