//! Copying from a live cluster the objects that policies would see.

use std::collections::BTreeSet;

use anyhow::{Result, anyhow};
use plimsoll_kit::Query;
use plimsoll_simulator::{Evaluator, errors};

use crate::cluster::Cluster;
use crate::live::Live;
use crate::output::print_warning;
use crate::policies::Policies;

/// One list of objects to audit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Subjects<'a> {
    group: &'a str,
    version: &'a str,
    plural: &'a str,
    label_selector: Option<&'a str>,
    field_selector: Option<&'a str>,
}

/// Copies every resource that a policy's rules name. Returns the lists that failed, after a warning for each.
pub fn fetch(cluster: &Cluster, live: &Live, policies: &Policies) -> Vec<String> {
    let mut unread = Vec::new();
    for subjects in all_subjects(policies) {
        if let Err(error) = subjects.fetch(cluster, live) {
            print_warning(&format!("cannot list {}: {error:#}", subjects.name()));
            unread.push(subjects.name());
        }
    }
    unread
}

fn all_subjects(policies: &Policies) -> BTreeSet<Subjects<'_>> {
    let mut all = BTreeSet::new();
    for metadata in policies.all().iter().map(Evaluator::metadata) {
        for rule in &metadata.rules {
            let Some(version) = rule.api_versions.last() else { continue };
            for plural in rule.resources.iter().filter(|plural| !plural.contains(['/', '*'])) {
                all.extend(rule.api_groups.iter().map(|group| {
                    let secrets = (group.is_empty() && plural == "secrets").then(|| metadata.secret_use().query());
                    let label_selector = secrets.and_then(|query| query.label_selector);
                    let field_selector = secrets.and_then(|query| query.field_selector);
                    Subjects { group, version, plural, label_selector, field_selector }
                }));
            }
        }
    }
    all
}

impl Subjects<'_> {
    fn fetch(&self, cluster: &Cluster, live: &Live) -> Result<()> {
        let Self { group, version, plural, label_selector, field_selector } = *self;
        let Some((api_version, kind)) = live.kind_of(group, version, plural)? else { return Ok(()) };
        let query = Query { label_selector, field_selector, ..Query::all(&api_version, &kind) };
        cluster.fetch(&query).map_err(|error| anyhow!("{}", errors::cause(&error)))
    }

    /// As in `deployments.apps` and `secrets with metadata.name=backend-redis`.
    fn name(&self) -> String {
        let group = if self.group.is_empty() { String::new() } else { format!(".{}", self.group) };
        let selectors = self.label_selector.iter().chain(&self.field_selector);
        format!("{}{group}{}", self.plural, selectors.map(|selector| format!(" with {selector}")).collect::<String>())
    }
}
