//! The build steps that follow the linker, for the OPA and JS adapters.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

use crate::opa_module;
use crate::release::VERSION;

pub fn write_js_bindings(linked: &Path, folder: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(linked).out_name("engine").web(true)?.omit_default_module_path(false);
    bindgen.typescript(true).remove_name_section(true).generate(folder)
}

pub fn write_opa_bundle(linked: &Path, folder: &Path, entrypoints: &[String]) -> Result<()> {
    const MODULE: &str = "policy.wasm";
    let mut module = walrus::Module::from_file(linked)?;
    opa_module::fit_to_hosts(&mut module).with_context(|| format!("in {}", linked.display()))?;
    fs::create_dir_all(folder)?;
    module.emit_wasm_file(folder.join(MODULE))?;

    // The bundle owns its entrypoints and nothing else, which leaves `plimsoll/settings` to the user.
    let wasm: Vec<_> = entrypoints.iter().map(|name| json!({ "entrypoint": name, "module": MODULE })).collect();
    let manifest = json!({ "revision": VERSION, "roots": entrypoints, "wasm": wasm });
    Ok(fs::write(folder.join(".manifest"), format!("{manifest:#}\n"))?)
}
