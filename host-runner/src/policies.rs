//! The policies of a run: modules with their settings.

use std::borrow::Cow;
use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use plimsoll_kit::Reply;
use plimsoll_simulator::{Evaluator, GrantedKind, ModuleMetadata, Rule, in_admission_order, settings_or_defaults};
use serde_json::{Value, json};

use crate::engine::{Crash, Engine, Instance, Lookups, Module};
use crate::input;

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/modules.rs"));

/// A module with its settings and rules.
#[derive(Clone)]
pub struct Policy {
    /// The module.
    pub module: Arc<Module>,
    /// The module's own, and any rules that were added.
    metadata: Arc<ModuleMetadata>,
    file_stem: String,
    settings: Value,
    /// An added module may refuse `{}`, which the built-in ones are known to take.
    may_need_settings: bool,
}

impl Policy {
    fn new(engine: &Arc<Engine>, file_stem: &str, wasm: Cow<'static, [u8]>) -> Result<Self> {
        let module = Arc::new(Module::new(engine, file_stem, wasm)?);
        let (metadata, file_stem) = (module.metadata.clone(), file_stem.to_owned());
        Ok(Self { module, metadata, file_stem, settings: json!({}), may_need_settings: false })
    }

    /// The policy with other settings, which the module checks. Null stands for the defaults.
    pub fn with_settings(&self, settings: Value) -> Result<Self> {
        let settings = settings_or_defaults(settings);
        self.module.check_settings(&settings).with_context(|| format!("settings of {}", self.module.name))?;
        let mut metadata = self.metadata.clone();
        Arc::make_mut(&mut metadata).add_kinds_of(&settings);
        Ok(Self { settings, metadata, may_need_settings: false, ..self.clone() })
    }

    /// The policy with more kinds that it may look up.
    pub fn with_lookups(mut self, kinds: &[GrantedKind]) -> Self {
        Arc::make_mut(&mut self.metadata).context_aware_resources.extend_from_slice(kinds);
        self
    }

    /// A fresh instance of its module, which may look up all that the policy may.
    pub fn instantiate(&self, lookups: &Lookups) -> Result<Instance, Crash> {
        self.module.instantiate_with(&self.metadata, Some(lookups))
    }
}

impl Evaluator<Lookups> for Policy {
    fn name(&self) -> &str {
        &self.module.name
    }

    fn metadata(&self) -> &ModuleMetadata {
        &self.metadata
    }

    fn settings(&self) -> &Value {
        &self.settings
    }

    fn validate(&self, payload: &str, lookups: &Lookups) -> Reply {
        let reply = self.instantiate(lookups).and_then(|mut instance| instance.call("validate", payload));
        reply.unwrap_or_else(Reply::failure)
    }
}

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
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let policy = fs::read(file).map_err(Into::into).and_then(|wasm| Policy::new(&engine, &stem, wasm.into()));
            let policy = policy.with_context(|| file.display().to_string())?;
            if added.contains(&policy.module.name) {
                bail!("{}: another --policy is also called {}", file.display(), policy.name());
            }
            added.push(policy.module.name.clone());
            policies.0.retain(|other| other.name() != policy.name());
            policies.0.push(Policy { may_need_settings: true, ..policy });
        }
        in_admission_order(&mut policies.0);
        settings.map_or(Ok(()), |file| policies.configure(file))?;
        Ok(policies)
    }

    /// Every policy.
    pub fn all(&self) -> &[Policy] {
        &self.0
    }

    /// The policy with this title or file name.
    pub fn named(&self, name: &str) -> Result<&Policy> {
        Ok(&self.0[self.position(name)?])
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
        let position = self.position(name)?;
        Arc::make_mut(&mut self.0[position].metadata).rules.push(Rule {
            api_groups: vec![group.to_owned()],
            api_versions: vec!["*".to_owned()],
            resources: vec![resource.to_owned()],
            operations: vec!["CREATE".to_owned(), "UPDATE".to_owned()],
        });
        Ok(())
    }

    fn position(&self, name: &str) -> Result<usize> {
        let by_title = self.0.iter().position(|policy| policy.name() == name);
        by_title.or_else(|| self.0.iter().position(|policy| policy.file_stem == name)).with_context(|| {
            let known: Vec<_> = self.0.iter().map(Policy::name).collect();
            format!("no policy is called {name}; there are {}", known.join(", "))
        })
    }

    fn configure(&mut self, file: &Path) -> Result<()> {
        input::read(file, &mut |document| {
            let by_policy = document.value.as_object().context("expected a map from policy names to settings")?;
            for (name, settings) in by_policy {
                let configured = self.position(name).and_then(|position| {
                    self.0[position] = self.0[position].with_settings(settings.clone())?;
                    Ok(())
                });
                configured.map_err(|error| {
                    let (message, mut keys) =
                        (error.root_cause().to_string(), settings.as_object().into_iter().flatten());
                    // Before any list of the keys that were expected.
                    let at_fault = message.split(", expected").next().unwrap_or_default();
                    let key = keys.find(|(key, _)| at_fault.contains(*key)).map_or(name, |(key, _)| key);
                    document.source.blame(&[key], error)
                })?;
            }
            Ok(())
        })
    }
}
