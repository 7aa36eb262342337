//! `plimsoll audit`.

mod auditor;
mod finding;
mod report;
mod subjects;

use std::sync::Arc;

use anyhow::{Result, ensure};
use auditor::Auditor;
use finding::{Finding, Kind};
use indicatif::ProgressBar;
use plimsoll_kit::kinds;
use plimsoll_simulator::naming::kind_of;
use plimsoll_simulator::{Store, Subject};
use report::{print_json, print_text};

use crate::cluster::Cluster;
use crate::options::{ClusterArgs, Common};
use crate::outcome::Outcome;
use crate::output::{Format, Printer, count, progress};
use crate::parallel;
use crate::policies::Policies;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Only this namespace, with its Works; may be repeated [default: all]
    #[arg(long = "namespace", short, value_name = "NAMESPACE", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    namespaces: Vec<String>,
    #[command(flatten)]
    cluster: ClusterArgs,
}

pub fn run(common: &Common, args: &Args) -> Result<Outcome> {
    let only_namespace = if let [only] = &args.namespaces[..] { Some(&**only) } else { None };
    let cluster = args.cluster.open_or_current(only_namespace)?;
    let policies = common.policies(cluster.live().is_some())?;
    let unread = subjects::fetch(&cluster, &policies, &args.namespaces);

    let mut sizes = cluster.sizes();
    sizes.retain(|namespace, _| args.namespaces.is_empty() || args.namespaces.contains(namespace));
    if unread.is_empty() {
        ensure!(!sizes.is_empty() || !args.namespaces.is_empty(), "the cluster holds no object to audit");
        for namespace in &args.namespaces {
            ensure!(sizes.contains_key(namespace), "namespace {namespace} holds no object to audit");
        }
    }
    let total = sizes.values().sum();

    // What look-ups read later is not audited.
    let stored = cluster.snapshot();
    let checks_in = |namespace| policies.all().iter().filter(move |policy| policy.covers(namespace)).count();
    let checks = sizes.iter().map(|(namespace, size)| size * checks_in(namespace)).sum();
    let progress = progress::of_steps("auditing", checks, "checks");
    let audited = parallel::map_uneven(
        &Vec::from_iter(sizes),
        |(_, size)| *size,
        |(namespace, _)| audit(&cluster, &policies, stored.clone(), namespace, &progress),
    );
    drop(progress);
    let mut findings: Vec<_> = audited.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    findings.sort_by(|a, b| (a.policy, &a.namespace).cmp(&(b.policy, &b.namespace)));

    let mut printer = Printer::new(common.output);
    if common.output == Format::Json {
        findings.iter().try_for_each(|finding| print_json(&mut printer, finding))?;
    } else {
        print_text(&mut printer, &findings, total, unread.is_empty())?;
    }
    printer.flush()?;
    ensure!(unread.is_empty(), "not audited: {}", unread.join(", "));
    cluster.check_look_ups()?;
    let errors = findings.iter().filter(|finding| finding.kind == Kind::Error).count();
    ensure!(errors == 0, "{} got no verdict", count(errors, "object"));
    Ok(Outcome::refused_if(findings.iter().any(|finding| matches!(finding.kind, Kind::Violation | Kind::Waiting))))
}

/// Audits the objects of one namespace, and its Works. `store` is a snapshot of the cluster.
fn audit<'a>(
    cluster: &Arc<Cluster>,
    policies: &'a Policies,
    mut store: Store,
    namespace: &str,
    progress: &ProgressBar,
) -> Result<Vec<Finding<'a>>> {
    cluster.add_objects(&mut store, namespace);
    let has_works = cluster.add_works(&mut store, namespace)?;
    let objects = store.objects_in(namespace).filter(|object| kind_of(object) != kinds::WORK);
    let works = has_works.then(|| store.works_of(namespace)).into_iter().flatten();
    let subjects = parallel::map(&Vec::from_iter(objects.chain(works)), |object| Subject::new(object));
    let mut findings = Vec::new();
    for policy in policies.all().iter().filter(|policy| policy.covers(namespace)) {
        let auditor = Auditor::new(policy, &store, cluster.lookups_in(&store, namespace), namespace);
        findings.extend(auditor.audit(&subjects, has_works, progress)?);
    }
    Ok(findings)
}
