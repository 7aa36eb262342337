//! `plimsoll audit`.

mod auditor;
mod finding;
mod report;
mod subjects;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use auditor::Auditor;
use finding::{Finding, Kind};
use indicatif::ProgressBar;
use plimsoll_simulator::naming::key_of;
use report::{print_json, print_text};
use serde_json::Value;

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

    let works = cluster.work_counts();
    let mut by_namespace: BTreeMap<_, _> = works.keys().map(|namespace| (namespace.clone(), Vec::new())).collect();
    for object in cluster.snapshot().objects() {
        by_namespace.entry(key_of(&object).0.to_owned()).or_default().push(object);
    }
    by_namespace.retain(|namespace, _| args.namespaces.is_empty() || args.namespaces.contains(namespace));
    if unread.is_empty() {
        ensure!(!by_namespace.is_empty() || !args.namespaces.is_empty(), "the cluster holds no object to audit");
        args.namespaces.iter().try_for_each(|namespace| {
            by_namespace
                .get(namespace)
                .map(drop)
                .with_context(|| format!("namespace {namespace} holds no object to audit"))
        })?;
    }
    let total =
        by_namespace.iter().map(|(namespace, objects)| objects.len() + works.get(namespace).unwrap_or(&0)).sum();

    let progress = progress::of_objects(total);
    let audited = parallel::map(&Vec::from_iter(by_namespace), |(namespace, objects)| {
        audit(&cluster, &policies, namespace, objects, &progress)
    })?;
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

/// Audits the objects of one namespace, and its Works.
fn audit<'a>(
    cluster: &Arc<Cluster>,
    policies: &'a Policies,
    namespace: &str,
    objects: &[Arc<Value>],
    progress: &ProgressBar,
) -> Result<Vec<Finding<'a>>> {
    let mut store = cluster.snapshot();
    let has_works = cluster.add_works(&mut store, namespace)?;
    let works = has_works.then(|| store.works_of(namespace)).into_iter().flatten();
    let subjects: Vec<_> = objects.iter().map(Arc::as_ref).chain(works).collect();
    let mut findings = Vec::new();
    for policy in policies.all().iter().filter(|policy| policy.covers(namespace)) {
        let auditor = Auditor::new(policy, &store, cluster.lookups_in(&store, namespace), namespace);
        findings.extend(auditor.audit(&subjects, has_works)?);
    }
    progress.inc(subjects.len() as u64);
    Ok(findings)
}
