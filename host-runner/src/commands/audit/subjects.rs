//! Copying from a live cluster the objects that policies would see.

use std::collections::BTreeSet;

use anyhow::Result;
use plimsoll_kit::{GroupKind, Query, kinds};
use plimsoll_simulator::Evaluator;
use plimsoll_simulator::naming::{is_cluster_scoped, key_of};
use plimsoll_simulator::rehearsal::QUOTA;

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
    /// `None` for all.
    namespace: Option<&'a str>,
    label_selector: Option<&'a str>,
    field_selector: Option<&'a str>,
}

/// Copies every resource that a policy's rules name, from `namespaces` or from all. Returns the lists that failed,
/// after a warning for each.
pub fn fetch(cluster: &Cluster, policies: &Policies, namespaces: &[String]) -> Vec<String> {
    let Some(live) = cluster.live() else { return Vec::new() };
    let mut unread = Vec::new();
    for subjects in all_subjects(policies, namespaces) {
        if let Err(error) = subjects.fetch(cluster, live) {
            print_warning(&format!("cannot list {}: {error:#}", subjects.name()));
            unread.push(subjects.name());
        }
    }
    if policies.all().iter().any(|policy| policy.reports_on(QUOTA)) {
        let mut with_quotas: BTreeSet<_> =
            cluster.snapshot().of_kind(QUOTA, None).map(|quota| key_of(quota).0.to_owned()).collect();
        with_quotas.extend(cluster.work_counts().into_keys().filter(|namespace| !namespace.is_empty()));
        // What is refused here was refused above too, or fails the look-up that needs it.
        with_quotas.iter().for_each(|namespace| drop(cluster.fetch_karmada(namespace, &[])));
    }
    unread
}

fn all_subjects<'a>(policies: &'a Policies, namespaces: &'a [String]) -> BTreeSet<Subjects<'a>> {
    let mut all = BTreeSet::new();
    for policy in policies.all() {
        let metadata = policy.metadata();
        let chosen = if namespaces.is_empty() { policy.namespaces() } else { namespaces };
        let mut scopes: Vec<_> = chosen.iter().filter(|name| policy.covers(name)).map(|name| Some(&**name)).collect();
        scopes.extend(chosen.is_empty().then_some(None));
        for rule in &metadata.rules {
            let Some(version) = rule.api_versions.last() else { continue };
            for plural in rule.resources.iter().filter(|plural| !plural.contains(['/', '*'])) {
                for group in &rule.api_groups {
                    let secrets = (group.is_empty() && plural == "secrets").then(|| metadata.secret_use().query());
                    let label_selector = secrets.and_then(|query| query.label_selector);
                    let field_selector = secrets.and_then(|query| query.field_selector);
                    let of =
                        |&namespace| Subjects { group, version, plural, namespace, label_selector, field_selector };
                    all.extend(scopes.iter().map(of));
                }
            }
        }
    }
    all
}

impl Subjects<'_> {
    fn fetch(&self, cluster: &Cluster, live: &Live) -> Result<()> {
        let Self { group, version, plural, namespace, label_selector, field_selector } = *self;
        let Some((api_version, kind)) = live.kind_of(group, version, plural)? else { return Ok(()) };
        match (GroupKind::of(&api_version, &kind), namespace) {
            (kinds::WORK, None) => cluster.fetch_all_works(),
            // A namespace's Works are elsewhere, and are found by its bindings.
            (kinds::WORK, Some(_)) => Ok(()),
            (kind, Some(_)) if is_cluster_scoped(kind) => Ok(()),
            _ => cluster.fetch_if_installed(&Query {
                namespace,
                label_selector,
                field_selector,
                ..Query::all(&api_version, &kind)
            }),
        }
    }

    /// As in `deployments.apps` and `secrets with metadata.name=backend-redis`.
    fn name(&self) -> String {
        let group = if self.group.is_empty() { String::new() } else { format!(".{}", self.group) };
        let selectors = self.label_selector.iter().chain(&self.field_selector);
        format!("{}{group}{}", self.plural, selectors.map(|selector| format!(" with {selector}")).collect::<String>())
    }
}
