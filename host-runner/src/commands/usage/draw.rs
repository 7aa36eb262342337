//! One quota's report, for a person.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use anyhow::{Context, Result};
use plimsoll_kit::Quantity;
use plimsoll_kit::report::{Metric, Report};
use serde::Deserialize;

use crate::output::table::{self, Cell, plain};
use crate::output::{BAD, GOOD, HEADING, NOTABLE, Printer, QUIET};

const BAR: u64 = 24;

/// By the quota's keys, as the module writes them.
type Amounts = BTreeMap<String, String>;

#[derive(Deserialize)]
struct Usage {
    namespace: String,
    quota: String,
    #[serde(flatten)]
    overall: Limits,
    workloads: Vec<Workload>,
    waiting: Vec<Waiting>,
}

#[derive(Default, Deserialize)]
struct Limits {
    limit: Amounts,
    used: Amounts,
}

#[derive(Deserialize)]
struct Workload {
    kind: String,
    name: String,
    used: Amounts,
    clusters: BTreeMap<String, Amounts>,
}

#[derive(Deserialize)]
struct Waiting {
    kind: String,
    name: String,
    reason: String,
}

pub fn quota(printer: &mut Printer, report: Report) -> Result<()> {
    let mut usage: Usage = serde_json::from_value(report.details).context("cannot read the module's report")?;
    printer.line(format_args!("{}", printer.paint(HEADING, &format!("Quota {}/{}", usage.namespace, usage.quota))))?;
    limits(printer, &usage.overall, &assignments(&report.metrics))?;
    if !usage.workloads.is_empty() {
        // Largest first, by the key that is nearest its limit.
        let Limits { limit, used } = &usage.overall;
        let tightest = used.keys().max_by_key(|key| percent(amount(used, key), amount(limit, key)));
        usage.workloads.sort_by_key(|workload| Reverse(tightest.map(|key| amount(&workload.used, key))));
        printer.line(format_args!(""))?;
        workloads(printer, &usage)?;
        printer.line(format_args!(""))?;
        clusters(printer, &usage)?;
    }
    for Waiting { kind, name, reason } in &usage.waiting {
        printer.line(format_args!("\n  {}", printer.paint(NOTABLE, &format!("{kind} {name} waits"))))?;
        printer.paragraph(4, anstyle::Style::new(), "", reason)?;
    }
    Ok(())
}

/// The static assignments, by cluster.
fn assignments(metrics: &[Metric]) -> BTreeMap<&str, Limits> {
    let mut by_cluster = BTreeMap::<_, Limits>::new();
    for Metric { name, labels, value, .. } in metrics {
        let (Some(cluster), Some(key)) = (labels.get("cluster"), labels.get("resource")) else { continue };
        let written = value.to_string().parse::<Quantity>().unwrap_or_default().written_for(key);
        match &**name {
            _ if cluster.is_empty() => None,
            "plimsoll_quota_limit" => by_cluster.entry(&**cluster).or_default().limit.insert(key.clone(), written),
            "plimsoll_quota_used" => by_cluster.entry(&**cluster).or_default().used.insert(key.clone(), written),
            _ => None,
        };
    }
    by_cluster
}

fn limits(printer: &mut Printer, overall: &Limits, assignments: &BTreeMap<&str, Limits>) -> io::Result<()> {
    let assigned = assignments.iter().map(|(cluster, limits)| (format!(" in {cluster}"), limits));
    let mut rows = Vec::new();
    for (scope, limits) in [(String::new(), overall)].into_iter().chain(assigned) {
        for (key, written) in &limits.limit {
            let (limit, used) = (amount(&limits.limit, key), amount(&limits.used, key));
            let free = if used > limit {
                (BAD, format!("{} over", used.above(limit).written_for(key)))
            } else {
                plain(limit.above(used).written_for(key))
            };
            let gauge = gauge(percent(used, limit), printer.is_terminal());
            rows.push(vec![plain(format!("{key}{scope}")), plain(written), cell(&limits.used, key), free, gauge]);
        }
    }
    table::print(printer, 2, &["RESOURCE", "LIMIT", "USED", "FREE", ""], rows)
}

fn workloads(printer: &mut Printer, usage: &Usage) -> io::Result<()> {
    let keys = keys(usage);
    let row = |workload: &Workload| {
        let clusters: Vec<_> = workload.clusters.keys().map(String::as_str).collect();
        let clusters = if clusters.len() > 4 { format!("{} clusters", clusters.len()) } else { clusters.join(", ") };
        let amounts = keys.iter().map(|key| cell(&workload.used, key));
        [plain(format!("{} {}", workload.kind, workload.name))]
            .into_iter()
            .chain(amounts)
            .chain([(QUIET, clusters)])
            .collect()
    };
    table::print(
        printer,
        2,
        &[&["WORKLOAD"], &keys[..], &["CLUSTERS"]].concat(),
        usage.workloads.iter().map(row).collect(),
    )
}

fn clusters(printer: &mut Printer, usage: &Usage) -> io::Result<()> {
    let keys = keys(usage);
    let mut totals = BTreeMap::<&str, Vec<Quantity>>::new();
    for (cluster, amounts) in usage.workloads.iter().flat_map(|workload| &workload.clusters) {
        let sums = totals.entry(cluster).or_insert_with(|| vec![Quantity::ZERO; keys.len()]);
        sums.iter_mut().zip(&keys).for_each(|(sum, key)| *sum += amount(amounts, key));
    }
    let row = |(cluster, sums): (&str, Vec<Quantity>)| {
        [plain(cluster)]
            .into_iter()
            .chain(sums.iter().zip(&keys).map(|(sum, key)| plain(sum.written_for(key))))
            .collect()
    };
    table::print(printer, 2, &[&["CLUSTER"], &keys[..]].concat(), totals.into_iter().map(row).collect())
}

fn keys(usage: &Usage) -> Vec<&str> {
    usage.overall.used.keys().map(String::as_str).collect()
}

fn gauge(percent: u64, has_bar: bool) -> Cell {
    let style = match percent {
        0..80 => GOOD,
        80..100 => NOTABLE,
        _ => BAD,
    };
    if !has_bar {
        return (style, format!("{percent}%"));
    }
    let filled = percent.min(100) * BAR / 100;
    (style, format!("{}{} {percent}%", "█".repeat(filled as usize), "░".repeat((BAR - filled) as usize)))
}

/// A limit of 0 is full.
fn percent(used: Quantity, limit: Quantity) -> u64 {
    (used * 100).fits(limit).unwrap_or(100)
}

fn amount(amounts: &Amounts, key: &str) -> Quantity {
    amounts.get(key).and_then(|text| text.parse().ok()).unwrap_or_default()
}

fn cell(amounts: &Amounts, key: &str) -> Cell {
    plain(amounts.get(key).map_or("0", String::as_str))
}
