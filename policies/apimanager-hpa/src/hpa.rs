//! An HPA, as far as the numbers go.

use plimsoll_kit::{Reference, Resource, Verdict};
use serde::Deserialize;

pub type Autoscaler = Resource<AutoscalerSpec>;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AutoscalerSpec {
    pub scale_target_ref: Reference,
    min_replicas: Option<u32>,
    pub max_replicas: u32,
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

impl AutoscalerSpec {
    pub fn min_replicas(&self) -> u32 {
        self.min_replicas.unwrap_or(1)
    }

    fn cpu_metric(&self) -> Option<usize> {
        self.metrics.iter().position(|metric| metric.resource.name == "cpu")
    }

    pub fn cpu_percent(&self) -> Option<u32> {
        self.metrics[self.cpu_metric()?].resource.target.average_utilization
    }

    pub fn set_cpu_percent(&self, verdict: &mut Verdict, percent: u32) {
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
