//! `plimsoll policies`.

use std::fs;
use std::path::Path;

use anstyle::Style;
use anyhow::{Context, Result};
use plimsoll_simulator::Evaluator;
use serde_json::json;

use crate::options::Common;
use crate::outcome::Outcome;
use crate::output::Format;
use crate::output::{HEADING, Printer};

pub fn run(common: &Common, export: Option<&Path>) -> Result<Outcome> {
    let mut printer = Printer::new(common.output);
    for policy in common.unchecked_policies(false)?.all() {
        let (name, metadata) = (policy.name(), policy.metadata());
        if let Some(folder) = export {
            let file = folder.join(format!("{}.wasm", name.replace(['/', '\\'], "-")));
            let written = fs::create_dir_all(folder).and_then(|()| fs::write(&file, &policy.module.wasm));
            written.with_context(|| file.display().to_string())?;
        }
        if common.output == Format::Json {
            printer.json(&json!({ "name": name, "metadata": metadata }))?;
            continue;
        }
        let description = metadata.annotations.get("io.kubewarden.policy.description").map_or("", String::as_str);
        printer.line(format_args!(
            "{:<18}  {:<10}  {:>4} KB  {}",
            printer.paint(HEADING, name),
            if metadata.mutating { "mutating" } else { "validating" },
            policy.module.wasm.len().div_ceil(1000),
            printer.paint(Style::new(), description),
        ))?;
    }
    printer.flush()?;
    Ok(Outcome::Fine)
}
