//! `plimsoll audit`.

mod auditor;
mod report;
mod subjects;

use anyhow::{Error, Result, ensure};
use auditor::{Auditor, Kind};
use plimsoll_simulator::Request;
use report::{print_json, print_text};
use serde_json::Value;

use crate::options::{ClusterArgs, Common};
use crate::outcome::Outcome;
use crate::output::Format;
use crate::output::Printer;

pub fn run(common: &Common, cluster: &ClusterArgs) -> Result<Outcome> {
    let cluster = cluster.open("")?;
    let policies = common.policies(cluster.live().is_some())?;
    let unread = cluster.live().map(|live| subjects::fetch(&cluster, live, &policies)).unwrap_or_default();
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
        Format::Text => print_text(&mut printer, &findings, subjects.len(), unread.is_empty())?,
        Format::Json => findings.iter().try_for_each(|finding| print_json(&mut printer, finding))?,
    }
    printer.flush()?;
    ensure!(unread.is_empty(), "not audited: {}", unread.join(", "));
    Ok(Outcome::refused_if(findings.iter().any(|finding| matches!(finding.kind, Kind::Violation))))
}
