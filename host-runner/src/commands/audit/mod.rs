//! `plimsoll audit`.

mod auditor;
mod report;

use std::collections::BTreeSet;

use anyhow::{Error, Result};
use auditor::{Auditor, Kind};
use plimsoll_admission::{Evaluator, Request};
use plimsoll_kit::Query;
use report::{print_json, print_text};
use serde_json::Value;

use super::Outcome;
use crate::cli::{ClusterArgs, Common, Format};
use crate::cluster::Cluster;
use crate::live::Live;
use crate::output::Printer;
use crate::policies::Policies;

pub fn run(common: &Common, cluster: &ClusterArgs) -> Result<Outcome> {
    let cluster = cluster.open("")?;
    let policies = common.policies(cluster.live().is_some())?;
    if let Some(live) = cluster.live() {
        fetch_subjects(&cluster, live, &policies)?;
    }
    let subjects: Vec<_> = cluster.store().objects().collect();
    let lookups = cluster.lookups();
    let auditors: Vec<_> = policies.all().iter().map(Auditor::new).collect();
    let mut printer = Printer::new(common.output);
    let mut findings = Vec::new();
    for (done, object) in subjects.iter().enumerate() {
        printer.progress(done, "objects audited");
        let create = Request::write(Value::clone(object), None).map_err(Error::msg)?;
        findings.extend(auditors.iter().flat_map(|auditor| auditor.examine(&create, &lookups)));
    }
    findings.sort_by(|a, b| (a.policy, &a.decision.request.namespace).cmp(&(b.policy, &b.decision.request.namespace)));
    match common.output {
        Format::Text => print_text(&mut printer, &findings, subjects.len())?,
        Format::Json => findings.iter().try_for_each(|finding| print_json(&mut printer, finding))?,
    }
    printer.flush()?;
    Ok(Outcome::refused_if(findings.iter().any(|finding| matches!(finding.kind, Kind::Violation))))
}

/// Copies the objects of every resource that a policy's rules name.
fn fetch_subjects(cluster: &Cluster, live: &Live, policies: &Policies) -> Result<()> {
    let mut resources = BTreeSet::new();
    for rule in policies.all().iter().flat_map(|policy| &policy.metadata().rules) {
        let (Some(version), plurals) = (rule.api_versions.last(), rule.resources.iter()) else { continue };
        for plural in plurals.filter(|plural| !plural.contains(['/', '*'])) {
            resources.extend(rule.api_groups.iter().map(|group| (group, version, plural)));
        }
    }
    for (group, version, plural) in resources {
        if let Some((api_version, kind)) = live.kind_of(group, version, plural)? {
            cluster.fetch(&Query::all(&api_version, &kind)).map_err(Error::msg)?;
        }
    }
    Ok(())
}
