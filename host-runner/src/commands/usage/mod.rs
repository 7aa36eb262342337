//! `plimsoll usage`.

mod draw;

use std::sync::Arc;

use anyhow::{Context, Error, Result, bail};
use plimsoll_kit::report::Report;
use plimsoll_simulator::karmada::Karmada;
use plimsoll_simulator::rehearsal::{self, QUOTA};

use crate::cluster::Cluster;
use crate::kept::KeptPolicy;
use crate::options::{ClusterArgs, Common};
use crate::outcome::Outcome;
use crate::output::{Format, Printer, progress};
use crate::parallel;
use crate::policies::Policy;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Only the quotas of this namespace [default: all]
    #[arg(long, short, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    namespace: Option<String>,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub fn run(common: &Common, args: &Args) -> Result<Outcome> {
    let namespace = args.namespace.as_deref();
    let cluster = args.cluster.open_or_current(namespace)?;
    let policies = common.policies(cluster.live().is_some())?;
    let policy = policies.all().iter().find(|policy| policy.reports_on(QUOTA));
    let policy = policy.context("none of the chosen policies reports on quotas")?;
    let sizes = cluster.sizes();
    let namespaces = cluster.namespaces_with_quotas(namespace).map_err(|error| match namespace {
        None => error.context("cannot list the quotas of all namespaces; for one, give --namespace"),
        Some(_) => error,
    })?;
    let namespaces: Vec<_> = namespaces.into_iter().filter(|namespace| policy.covers(namespace)).collect();
    if namespaces.is_empty() {
        let scope = namespace.map_or("the cluster".to_owned(), |name| format!("namespace {name}"));
        bail!("{scope} has no {}", QUOTA.kind);
    }

    // Of a live cluster, nothing is known yet.
    let size_of = |namespace: &String| sizes.get(namespace).copied().unwrap_or(1);
    let progress = progress::of_steps(
        "pricing",
        namespaces.iter().map(size_of).sum(),
        if cluster.live().is_some() { "namespaces" } else { "objects" },
    );
    let reports = parallel::map_uneven(&namespaces, size_of, |namespace| {
        let reports = reports_of(&cluster, policy, namespace).with_context(|| format!("in namespace {namespace}"));
        progress.inc(size_of(namespace) as u64);
        reports
    });
    drop(progress);
    let mut printer = Printer::new(common.output);
    for (index, report) in reports.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().enumerate() {
        if common.output == Format::Json {
            printer.json(&report.details)?;
            continue;
        }
        if index > 0 {
            printer.line(format_args!(""))?;
        }
        draw::quota(&mut printer, report)?;
    }
    printer.flush()?;
    cluster.check_look_ups()?;
    Ok(Outcome::Fine)
}

fn reports_of(cluster: &Arc<Cluster>, policy: &Policy, namespace: &str) -> Result<Vec<Report>> {
    cluster.fetch_karmada(namespace, &[])?;
    let mut store = cluster.snapshot();
    cluster.add_objects(&mut store, namespace);
    cluster.add_works(&mut store, namespace)?;
    cluster.assume_members(&mut store, namespace);
    rehearsal::assume_missing(&mut store, &mut Karmada::default(), namespace).map_err(Error::msg)?;
    let (policy, lookups) = (KeptPolicy::new(policy), cluster.lookups_in(&store, namespace));
    store.of_kind(QUOTA, Some(namespace)).map(|quota| policy.report(quota, &lookups)).collect()
}
