//! Everything that builds, generates, packs and pushes, beyond cargo itself. The Makefile runs it.

mod archive;
mod chart;
mod checkout;
mod generate;
mod image;
mod listing;
mod opa_deploy;
mod opa_module;
mod package;
mod policy;
mod postlink;
mod push;
mod release;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use crate::release::Release;

#[derive(Parser)]
enum Task {
    /// Write the chart's facts, OPA's values and the Artifact Hub files
    Generate {
        /// The date of a new version, in RFC 3339
        now: String,
        /// Where the modules are pushed; it is remembered
        registry: Option<String>,
    },
    /// Push each module in dist/
    PushModules(Destination),
    /// Push an image of the command and the modules in dist/
    PushImage(Destination),
    /// Pack the command, modules, chart and manual into a tarball in dist/, and print its path
    Package,
    /// Finish the linked OPA module, and write the files of its bundle
    Opa { linked: PathBuf, folder: PathBuf, entrypoints: Vec<String> },
    /// Write the JavaScript bindings of the linked module
    Js { linked: PathBuf, folder: PathBuf },
}

#[derive(clap::Args)]
struct Destination {
    /// Such as registry.example/plimsoll
    registry: String,
    /// Flags for `oras push`
    #[arg(allow_hyphen_values = true)]
    oras_flags: Vec<String>,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Generate { now, registry } => generate::write(&Release::recorded()?.updated(&now, registry.as_deref())),
        Task::PushModules(to) => push::modules(&Release::recorded()?.with_registry(&to.registry), &to.oras_flags),
        Task::PushImage(to) => push::image(&Release::recorded()?.with_registry(&to.registry), &to.oras_flags),
        Task::Package => package::write().map(|path| println!("{path}")),
        Task::Opa { linked, folder, entrypoints } => postlink::write_opa_bundle(&linked, &folder, &entrypoints),
        Task::Js { linked, folder } => postlink::write_js_bindings(&linked, &folder),
    }
}
