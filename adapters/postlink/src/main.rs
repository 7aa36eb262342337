//! The build steps that follow the linker, for the OPA and JS adapters.

mod opa;

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match &*arguments.iter().map(String::as_str).collect::<Vec<_>>() {
        ["opa", linked, folder, entrypoints @ ..] => write_bundle_files(linked, Path::new(folder), entrypoints),
        ["js", linked, folder] => {
            let mut bindgen = Bindgen::new();
            bindgen.input_path(linked).out_name("engine").web(true)?.omit_default_module_path(false);
            bindgen.typescript(true).remove_name_section(true).generate(folder)
        }
        _ => bail!("usage: plimsoll-postlink opa LINKED.wasm FOLDER ENTRYPOINT... | js LINKED.wasm FOLDER"),
    }
}

fn write_bundle_files(linked: &str, folder: &Path, entrypoints: &[&str]) -> Result<()> {
    const MODULE: &str = "policy.wasm";
    let mut module = walrus::Module::from_file(linked)?;
    opa::fit_to_hosts(&mut module).with_context(|| format!("in {linked}"))?;
    fs::create_dir_all(folder)?;
    module.emit_wasm_file(folder.join(MODULE))?;

    // The bundle owns its entrypoints and nothing else, which leaves `plimsoll/settings` to the user.
    let wasm: Vec<_> = entrypoints.iter().map(|name| json!({ "entrypoint": name, "module": MODULE })).collect();
    let manifest = json!({ "revision": env!("CARGO_PKG_VERSION"), "roots": entrypoints, "wasm": wasm });
    Ok(fs::write(folder.join(".manifest"), format!("{manifest:#}\n"))?)
}
