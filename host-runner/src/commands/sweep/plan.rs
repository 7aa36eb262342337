//! What the sweeper does for one policy.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use plimsoll_simulator::deploy::{Sweep, Target};
use plimsoll_simulator::{Evaluator, GrantedKind};
use serde::Deserialize;
use serde_json::Value;

use super::probe;
use crate::policies::{Policies, Policy};

/// A policy's `deploy.yml` with the user's values applied. The chart writes one for `--config`.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Plan {
    pub policy: String,
    settings: Value,
    /// The kinds that the engine lets the module read.
    lookups: Vec<GrantedKind>,
    /// Empty means all.
    pub namespaces: Vec<String>,
    excluded_namespaces: Vec<String>,
    pub sweep: Sweep,
    pub report: Vec<Target>,
    pub probe: Option<Value>,
    pub probe_namespace: String,
}

impl Plan {
    /// What the chart would write, given no values.
    fn default_for(policy: &Policy) -> Result<Self> {
        let spec = policy.metadata().deploy_spec().with_context(|| format!("the deploy.yml of {}", policy.name()))?;
        Ok(Self {
            policy: policy.name().to_owned(),
            settings: policy.settings().clone(),
            lookups: Vec::new(),
            probe_namespace: probe::default_namespace(&spec).to_owned(),
            namespaces: spec.namespaces,
            excluded_namespaces: vec!["kube-system".to_owned()],
            sweep: spec.sweep.unwrap_or_default(),
            report: spec.report,
            probe: spec.probe,
        })
    }

    fn read(file: &Path) -> Result<Self> {
        Ok(serde_saphyr::from_str(&fs::read_to_string(file)?)?)
    }

    /// Whether the policy is sent the writes of `namespace`.
    pub fn covers(&self, namespace: &str) -> bool {
        let is_in = |names: &[String]| names.iter().any(|name| name == namespace);
        !is_in(&self.excluded_namespaces) && (self.namespaces.is_empty() || is_in(&self.namespaces))
    }
}

/// The plan in `config`, or else those of the policies in `names`, or else of all. Any `namespaces` replace theirs.
pub fn load(
    policies: &Policies,
    config: Option<&Path>,
    names: &[String],
    namespaces: &[String],
) -> Result<Vec<(Policy, Plan)>> {
    let plans: Vec<Plan> = match config {
        Some(file) => vec![Plan::read(file).with_context(|| file.display().to_string())?],
        None if names.is_empty() => policies.all().iter().map(Plan::default_for).collect::<Result<_>>()?,
        None => names.iter().map(|name| Plan::default_for(policies.named(name)?)).collect::<Result<_>>()?,
    };
    let complete = |mut plan: Plan| {
        if let Some(first) = namespaces.first() {
            (plan.probe_namespace, plan.namespaces) = (first.clone(), namespaces.to_vec());
        }
        let policy = policies.named(&plan.policy)?.with_settings(plan.settings.clone())?;
        Ok((policy.with_lookups(&plan.lookups), plan))
    };
    plans.into_iter().map(complete).collect()
}
