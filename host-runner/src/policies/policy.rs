//! A module with its settings.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::{Context, Result};
use plimsoll_kit::{GroupKind, Reply, kinds};
use plimsoll_simulator::naming::kind_of;
use plimsoll_simulator::{Evaluator, GrantedKind, ModuleMetadata, Request, settings_or_defaults};
use serde_json::{Value, json};

use crate::engine::{Crash, Engine, Instance, Lookups, Module, Reused};

/// A module with its settings and rules.
#[derive(Clone)]
pub struct Policy {
    /// The module.
    pub module: Arc<Module>,
    /// The module's own, and any rules that were added.
    pub(super) metadata: Arc<ModuleMetadata>,
    pub(super) file_stem: String,
    settings: Value,
    /// An added module may refuse `{}`, which the built-in ones are known to take.
    pub(super) may_need_settings: bool,
    pub(super) scope: Scope,
    /// `None` if each request gets a fresh instance.
    pub(super) reused: Option<Arc<Reused>>,
}

/// Where the chart's values put a policy. By default it is on, everywhere.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub is_off: bool,
    /// Empty means all.
    pub namespaces: Vec<String>,
    pub excluded_namespaces: Vec<String>,
}

impl Policy {
    pub(super) fn new(engine: &Arc<Engine>, file_stem: &str, wasm: Cow<'static, [u8]>) -> Result<Self> {
        let module = Arc::new(Module::new(engine, file_stem, wasm)?);
        let (metadata, file_stem) = (module.metadata.clone(), file_stem.to_owned());
        let (settings, scope) = (json!({}), Scope::default());
        Ok(Self { module, metadata, file_stem, settings, may_need_settings: false, scope, reused: None })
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

    /// The only namespaces that it sees. Empty means all.
    pub fn namespaces(&self) -> &[String] {
        &self.scope.namespaces
    }

    /// Whether it is sent the writes of `namespace`, which is empty for cluster-scoped objects.
    pub fn covers(&self, namespace: &str) -> bool {
        let Scope { namespaces, excluded_namespaces, .. } = &self.scope;
        let is_in = |names: &[String]| names.iter().any(|name| name == namespace);
        namespace.is_empty() || !is_in(excluded_namespaces) && (namespaces.is_empty() || is_in(namespaces))
    }

    /// The operation that validates in a kept instance. `None` for a module that is not Plimsoll's.
    pub fn audit_operation(&self) -> Option<&str> {
        self.metadata.annotations.get("plimsoll/audit-operation").map(String::as_str)
    }

    /// Whether the sweeper sweeps objects of `kind` for it.
    pub fn sweeps(&self, kind: GroupKind) -> bool {
        self.module.deploy_spec.sweeps(kind)
    }

    /// Whether it makes reports on objects of `kind`.
    pub fn reports_on(&self, kind: GroupKind) -> bool {
        self.module.deploy_spec.report.iter().any(|target| target.is_of(kind))
    }

    /// Whether it has any use for `object`. It has none for a Secret that it does not select.
    pub fn reads(&self, object: &Value) -> bool {
        kind_of(object) != kinds::SECRET || self.metadata.secret_use().selects(object)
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

    fn sees(&self, request: &Request) -> bool {
        self.metadata.matches(request) && self.covers(request.owner_namespace())
    }

    fn validate(&self, payload: &str, lookups: &Lookups) -> Reply {
        let reply = match &self.reused {
            Some(reused) => reused.call("validate", payload, lookups, || self.instantiate(lookups)),
            None => self.instantiate(lookups).and_then(|mut instance| instance.call("validate", payload)),
        };
        reply.unwrap_or_else(Reply::failure)
    }
}

/// Where the policy with this title or file name is.
pub(super) fn position(policies: &[Policy], name: &str) -> Result<usize> {
    let by_title = policies.iter().position(|policy| policy.name() == name);
    by_title.or_else(|| policies.iter().position(|policy| policy.file_stem == name)).with_context(|| {
        let known: Vec<_> = policies.iter().map(Policy::name).collect();
        format!("no policy is called {name}; there are {}", known.join(", "))
    })
}
