//! How many Applications each destination has.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use plimsoll_kit::{Cluster, Raw, Result, Source};
use serde::Deserialize;

use crate::go;
use crate::settings::NamespacePattern;

const APPLICATIONS: Source<Application> =
    Source::new("argoproj.io/v1alpha1", "Application", &["spec.destination.name", "spec.destination.server"]);

// There may be tens of thousands, so these hold nothing but what is counted.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Application {
    metadata: Metadata,
    spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Metadata {
    namespace: String,
    annotations: Annotations,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Annotations {
    #[serde(rename = "argocd.argoproj.io/skip-reconcile")]
    skip_reconcile: Raw,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Spec {
    destination: Destination,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Destination {
    name: String,
    server: String,
}

/// The Applications that one Argo CD reconciles, counted by how they name their cluster.
#[derive(Default)]
pub struct Destinations {
    pub by_server: BTreeMap<String, usize>,
    pub by_name: BTreeMap<String, usize>,
    /// By the server as it is written, and with those that Argo CD skips.
    by_exact_server: BTreeMap<String, usize>,
}

impl Destinations {
    /// Counts those in `namespace` and in the `others`.
    pub fn count(cluster: &Cluster, namespace: &str, others: &[NamespacePattern]) -> Result<Rc<Self>> {
        cluster.remember(namespace, || {
            let mut counts = Self::default();
            let literals: Option<BTreeSet<&str>> = others.iter().map(NamespacePattern::literal).collect();
            if let Some(mut namespaces) = literals {
                namespaces.insert(namespace);
                for name in namespaces {
                    cluster.list(&APPLICATIONS, name)?.iter().for_each(|application| counts.add(application));
                }
                return Ok(counts);
            }
            for application in cluster.list_all(&APPLICATIONS)?.iter() {
                let name = &application.metadata.namespace;
                if name == namespace || others.iter().any(|pattern| pattern.matches(name)) {
                    counts.add(application);
                }
            }
            Ok(counts)
        })
    }

    /// The weight that Argo CD's own consistent hashing gives a cluster.
    pub fn naming_exactly(&self, server: &str) -> usize {
        self.by_exact_server.get(server).copied().unwrap_or(0)
    }

    fn add(&mut self, application: &Application) {
        let Destination { name, server } = &application.spec.destination;
        increment(&mut self.by_exact_server, server);
        let skip_reconcile = application.metadata.annotations.skip_reconcile.text().unwrap_or_default();
        if go::is_true(skip_reconcile.trim_matches('"')) {
            return;
        }
        match server.trim_end_matches('/') {
            "" => increment(&mut self.by_name, name),
            server => increment(&mut self.by_server, server),
        }
    }
}

fn increment(counts: &mut BTreeMap<String, usize>, key: &str) {
    if let Some(count) = counts.get_mut(key) {
        *count += 1;
    } else if !key.is_empty() {
        counts.insert(key.to_owned(), 1);
    }
}
