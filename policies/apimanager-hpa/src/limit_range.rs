//! The resources that a namespace's LimitRanges give a container that states none.

use plimsoll_kit::workload::Requirements;
use plimsoll_kit::{Cluster, Resource, Resources, Result, Source};
use serde::Deserialize;

const LIMIT_RANGES: Source<Resource<LimitRangeSpec>> = Source::new("v1", "LimitRange", &["spec.limits"]);

#[derive(Default, Deserialize)]
#[serde(default)]
struct LimitRangeSpec {
    limits: Vec<Limit>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Limit {
    r#type: String,
    default: Resources,
    default_request: Resources,
    max: Resources,
    min: Resources,
}

#[derive(Default)]
pub struct ContainerDefaults(Requirements);

impl ContainerDefaults {
    pub fn read(cluster: &Cluster, namespace: &str) -> Result<Self> {
        let listed = cluster.list(&LIMIT_RANGES, namespace)?;
        let mut ranges: Vec<_> = listed.iter().collect();
        ranges.sort_by_key(|range| &range.metadata.name);
        let mut defaults = Requirements::default();
        for limit in ranges.iter().flat_map(|range| &range.spec.limits).filter(|limit| limit.r#type == "Container") {
            // In this order an API server fills in what a LimitRange itself leaves out.
            fill(&mut defaults.limits, &[&limit.default, &limit.max]);
            fill(&mut defaults.requests, &[&limit.default_request, &limit.default, &limit.max, &limit.min]);
        }
        Ok(Self(defaults))
    }

    /// What a container that states `stated` runs with. Its own limit comes before a default request.
    pub fn apply(&self, stated: &Requirements) -> Requirements {
        let mut running = stated.clone();
        fill(&mut running.requests, &[&stated.limits, &self.0.requests]);
        fill(&mut running.limits, &[&self.0.limits]);
        running
    }
}

/// Gives `amounts` each resource that it lacks, from the first of `sources` that has it.
fn fill(amounts: &mut Resources, sources: &[&Resources]) {
    for (name, amount) in sources.iter().copied().flatten() {
        amounts.entry(name.clone()).or_insert(*amount);
    }
}
