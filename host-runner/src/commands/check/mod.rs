//! `plimsoll check`.

mod manifests;
mod notes;
mod start;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Error, Result};
use clap::ValueEnum;
use glob::Pattern;
use manifests::Manifest;
use plimsoll_simulator::kubectl;
use plimsoll_simulator::rehearsal::{Held, Rehearsal};

use crate::installed::Installed;
use crate::options::{ClusterArgs, Common};
use crate::outcome::Outcome;
use crate::output::verdicts::{Remarks, Verdicts};
use crate::output::{Printer, print_note, print_warning, progress};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Files or folders of manifests, or - for standard input
    #[arg(required = true)]
    manifests: Vec<PathBuf>,
    /// The namespace of objects that name none [default: the context's, or default]
    #[arg(long, short, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    namespace: Option<String>,
    #[command(flatten)]
    cluster: ClusterArgs,
    /// Leave out files and folders that match, as in 'test' or '*.patch.yaml'; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = |glob: &str| Pattern::new(glob.trim_end_matches('/')))]
    exclude: Vec<Pattern>,
    /// What makes the exit status 1
    #[arg(long, value_enum, default_value_t = FailOn::Denial)]
    fail_on: FailOn,
    /// Write the manifests with the policies' edits to this file. With -, verdicts go to standard error
    #[arg(long, value_name = "FILE")]
    edited: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum FailOn {
    /// Something is denied, cut or left waiting
    Denial,
    /// That, or any warning
    Warning,
}

pub fn run(common: &Common, args: &Args) -> Result<Outcome> {
    let cluster = args.cluster.open(Some(args.namespace.as_deref().unwrap_or("default")))?;
    let of_context = cluster.live().map(|live| &*live.default_namespace);
    let namespace = args.namespace.as_deref().or(of_context).unwrap_or("default");
    let policies = common.policies(cluster.live().is_some())?.reusing_instances();
    let manifests = manifests::read(&args.manifests, &args.exclude, namespace)?;

    let installed = Installed { policies: &policies, cluster: &cluster };
    let mut rehearsal = start::rehearsal(&installed, &manifests)?;
    let mut decisions = Vec::new();
    for manifest in progress::of_steps("checking", manifests.len(), "manifests").wrap_iter(manifests.iter()) {
        let request = kubectl::apply(manifest.object.clone(), &rehearsal.store, namespace);
        let decision = request.and_then(|request| rehearsal.apply(request, Clone::clone));
        decisions.push(decision.map_err(|cause| Error::msg(cause).context(manifest.place.to_string()))?);
    }
    let mut held = BTreeMap::<usize, Vec<Held>>::new();
    for hold in rehearsal.finish().map_err(Error::msg)? {
        held.entry(hold.write).or_default().push(hold);
    }

    let prints_manifests = args.edited.as_ref().is_some_and(|file| file == "-");
    let mut verdicts =
        Verdicts::on(if prints_manifests { Printer::on_stderr(common.output) } else { Printer::new(common.output) });
    for (index, (Manifest { place, object, .. }, decision)) in manifests.iter().zip(&decisions).enumerate() {
        let (held, notes) = (held.remove(&index).unwrap_or_default(), notes::on(&rehearsal, object, decision));
        verdicts.print_with(decision, &Remarks { place: Some(place), held: &held, notes: &notes })?;
    }
    verdicts.printer.flush()?;
    let warnings = verdicts.warned + warn_of_blind_spots(args, &installed, &rehearsal, &manifests);
    let outcome = verdicts.finish("manifest")?;
    cluster.check_look_ups()?;
    if let Some(file) = &args.edited {
        manifests::write_edited(file, manifests, &decisions)?;
    }
    Ok(if args.fail_on == FailOn::Warning && warnings > 0 { Outcome::Refused } else { outcome })
}

/// Says what makes an "allowed" mean less than it seems to, and counts the warnings.
fn warn_of_blind_spots(
    args: &Args,
    installed: &Installed,
    rehearsal: &Rehearsal<Installed>,
    manifests: &[Manifest],
) -> usize {
    let mut warnings = manifests::repeated(manifests);
    if args.cluster.is_given() {
        warnings.extend(notes::on_namespaces(installed, rehearsal, manifests));
    } else if !manifests.is_empty() {
        print_note("no cluster was given, so only these manifests were seen; see --cluster and --context");
    }
    warnings.iter().for_each(|warning| print_warning(warning));
    warnings.len()
}
