//! How many Applications each destination has.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use plimsoll_kit::{Cluster, Result, Source};
use serde::Deserialize;

use crate::settings::NamespacePattern;

const APPLICATIONS: Source<Application> =
    Source::new("argoproj.io/v1alpha1", "Application", &["spec.destination.name", "spec.destination.server"]);

// There may be tens of thousands, so these hold nothing but what is counted.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Application {
    metadata: Location,
    spec: Spec,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Location {
    namespace: String,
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

/// The Applications of one Argo CD, counted by how they name their cluster.
#[derive(Default)]
pub struct Destinations {
    pub by_server: BTreeMap<String, usize>,
    pub by_name: BTreeMap<String, usize>,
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

    fn add(&mut self, application: &Application) {
        let Destination { name, server } = &application.spec.destination;
        let (counts, key) = match server.trim_end_matches('/') {
            "" => (&mut self.by_name, name.as_str()),
            server => (&mut self.by_server, server),
        };
        match counts.get_mut(key) {
            Some(count) => *count += 1,
            None if key.is_empty() => {}
            None => drop(counts.insert(key.to_owned(), 1)),
        }
    }
}
