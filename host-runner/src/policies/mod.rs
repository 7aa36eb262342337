//! The policies of a run: modules with their settings.

mod policy;
mod settings;

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use plimsoll_simulator::{Evaluator, Rule, in_admission_order};
pub use policy::Policy;
use policy::position;
use serde_json::Value;

use crate::engine::Engine;

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));

/// Policies, in admission order.
pub struct Policies(Vec<Policy>);

impl Policies {
    /// The built-in modules and those in `files`, with the settings in the file `settings`.
    pub fn load(timeout: Duration, files: &[impl AsRef<Path>], settings: Option<&Path>) -> Result<Self> {
        let engine = Engine::new(timeout)?;
        let built_in = BUILT_IN.iter().map(|&(name, wasm)| Policy::new(&engine, name, wasm.into()));
        let mut policies = Self(built_in.collect::<Result<_>>()?);
        let mut added = Vec::new();
        for file in files.iter().map(AsRef::as_ref) {
            if !file.exists() && policies.named(&file.to_string_lossy()).is_ok() {
                bail!("--policy adds a module from a file; to choose a policy, give --only {}", file.display());
            }
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let policy = fs::read(file).map_err(Into::into).and_then(|wasm| Policy::new(&engine, &stem, wasm.into()));
            let mut policy = policy.with_context(|| file.display().to_string())?;
            if added.contains(&policy.module.name) {
                bail!("{}: another --policy is also called {}", file.display(), policy.name());
            }
            added.push(policy.module.name.clone());
            policies.0.retain(|other| other.name() != policy.name());
            policy.may_need_settings = true;
            policies.0.push(policy);
        }
        in_admission_order(&mut policies.0);
        settings.map_or(Ok(()), |file| settings::apply(file, &mut policies.0))?;
        Ok(policies)
    }

    /// Every policy.
    pub fn all(&self) -> &[Policy] {
        &self.0
    }

    /// The policy with this title or file name.
    pub fn named(&self, name: &str) -> Result<&Policy> {
        Ok(&self.0[position(&self.0, name)?])
    }

    /// For a run of many requests, one after another. Plimsoll's own modules remember nothing of a request, so
    /// they need no fresh instance for the next.
    pub(crate) fn reusing_instances(mut self) -> Self {
        for policy in self.0.iter_mut().filter(|policy| policy.audit_operation().is_some()) {
            policy.reused = Some(Arc::default());
        }
        self
    }

    /// Keeps those in `names`, or if there are none, those that are on.
    pub(crate) fn choose(&mut self, names: &[String]) -> Result<()> {
        let chosen = names.iter().map(|name| Ok(self.named(name)?.name().to_owned())).collect::<Result<Vec<_>>>()?;
        self.0.retain(
            |policy| if chosen.is_empty() { !policy.scope.is_off } else { chosen.contains(&policy.module.name) },
        );
        ensure!(!self.0.is_empty(), "the chart's values turn on no policy; set a mode, or give --only");
        Ok(())
    }

    /// Fails if an added module needs settings and got none, as policy-server does when it starts.
    pub(crate) fn check_added(&self) -> Result<()> {
        let mut unconfigured = self.0.iter().filter(|policy| policy.may_need_settings);
        unconfigured.try_for_each(|policy| policy.with_settings(Value::Null).map(drop))
    }

    /// Applies `POLICY=RESOURCE.GROUP`.
    pub(crate) fn add_rule(&mut self, rule: &str) -> Result<()> {
        let (name, resource) = rule.split_once('=').context("expected POLICY=RESOURCE.GROUP")?;
        let (resource, group) = resource.split_once('.').unwrap_or((resource, ""));
        let index = position(&self.0, name)?;
        Arc::make_mut(&mut self.0[index].metadata).rules.push(Rule {
            api_groups: vec![group.to_owned()],
            api_versions: vec!["*".to_owned()],
            resources: vec![resource.to_owned()],
            operations: vec!["CREATE".to_owned(), "UPDATE".to_owned()],
        });
        Ok(())
    }
}
