//! A Kubewarden module and its metadata.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, bail};
use plimsoll_simulator::ModuleMetadata;
use plimsoll_simulator::deploy::DeploySpec;
use serde::Deserialize;
use serde_json::Value;
use wasmparser::{Parser, Payload};
use wasmtime::InstancePre;

use super::instance::State;
use super::{Crash, Engine, Instance, Lookups};

const METADATA_SECTION: &str = "io.kubewarden.metadata";

/// A module. It is compiled when a request first needs it.
pub struct Module {
    /// Its title, or else the name of its file.
    pub name: String,
    /// Its rules and grants.
    pub metadata: Arc<ModuleMetadata>,
    /// How it is installed and swept. The default for a module that is not Plimsoll's.
    pub deploy_spec: DeploySpec,
    /// Its bytes.
    pub wasm: Cow<'static, [u8]>,
    engine: Arc<Engine>,
    compiled: OnceLock<Result<InstancePre<State>, String>>,
}

impl Module {
    /// Reads the module's metadata.
    pub fn new(engine: &Arc<Engine>, file_stem: &str, wasm: Cow<'static, [u8]>) -> Result<Self> {
        let metadata: ModuleMetadata = serde_json::from_slice(metadata_section(&wasm)?).context("bad metadata")?;
        let name = metadata.annotations.get("io.kubewarden.policy.title").map_or(file_stem, String::as_str).to_owned();
        let deploy_spec = metadata.deploy_spec().unwrap_or_default();
        Ok(Self {
            name,
            metadata: Arc::new(metadata),
            deploy_spec,
            wasm,
            engine: engine.clone(),
            compiled: OnceLock::new(),
        })
    }

    /// A fresh instance, whose look-ups go to `lookups`.
    pub fn instantiate(&self, lookups: Option<&Lookups>) -> Result<Instance, Crash> {
        self.instantiate_with(&self.metadata, lookups)
    }

    /// The same, with the grants of `metadata` in place of its own.
    pub fn instantiate_with(
        &self,
        metadata: &Arc<ModuleMetadata>,
        lookups: Option<&Lookups>,
    ) -> Result<Instance, Crash> {
        let compiled = self.compiled.get_or_init(|| self.compile().map_err(|error| format!("{error:#}")));
        let compiled = compiled.as_ref().map_err(Crash::internal)?;
        Instance::new(compiled, State::new(metadata.clone(), lookups.cloned()), self.engine.timeout_ticks)
    }

    /// Asks the module whether `settings` are valid.
    pub fn check_settings(&self, settings: &Value) -> Result<()> {
        #[derive(Deserialize)]
        struct Answer {
            valid: bool,
            message: Option<String>,
        }
        let answer =
            self.instantiate(None).and_then(|mut instance| instance.call("validate_settings", &settings.to_string()));
        match answer.map_err(|crash| anyhow!("{crash}"))? {
            Answer { valid: true, .. } => Ok(()),
            Answer { message, .. } => bail!(message.unwrap_or_else(|| "the module refuses them".to_owned())),
        }
    }

    fn compile(&self) -> wasmtime::Result<InstancePre<State>> {
        let mut linker = self.engine.linker.clone();
        let module = wasmtime::Module::from_binary(linker.engine(), &self.wasm)?;
        // Toolchains import far more of WASI than a policy ever calls.
        linker.define_unknown_imports_as_traps(&module)?;
        linker.instantiate_pre(&module)
    }
}

fn metadata_section(wasm: &[u8]) -> Result<&[u8]> {
    if !Parser::is_core_wasm(wasm) {
        bail!("not a WebAssembly module");
    }
    for payload in Parser::new(0).parse_all(wasm) {
        if let Payload::CustomSection(section) = payload.context("damaged WebAssembly module")?
            && section.name() == METADATA_SECTION
        {
            return Ok(section.data());
        }
    }
    bail!("the module has no {METADATA_SECTION} section, so it has no rules; add one with `kwctl annotate`")
}
