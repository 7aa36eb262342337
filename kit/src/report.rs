//! Reports: what a policy has to say of one stored object, outside admission.
//!
//! A policy whose `deploy.yml` has a `report` list exports a [`Reporter`] called `report`. The
//! sweeper serves its metrics, and writes its events.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Cluster, GroupKind, Raw, Result, json};

/// Reports on a stored object of a kind, of which it reads the view `T`.
pub type Reporter<T, Settings> = fn(GroupKind, &T, &Settings, &Cluster) -> Result<Report>;

/// The present state of one object. Each report replaces the last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Report {
    /// For Prometheus.
    pub metrics: Vec<Metric>,
    /// For `kubectl describe`. One is written when it appears, or its message changes.
    pub events: Vec<Event>,
    /// For a command to print.
    pub details: Value,
}

/// One sample of a gauge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Metric {
    /// The whole name, such as `plimsoll_shard_load`.
    pub name: String,
    /// One sentence, the same for every sample of the name.
    pub help: String,
    /// They must tell it from the samples of other objects' reports too.
    pub labels: BTreeMap<String, String>,
    /// In base units, such as cores and bytes.
    pub value: f64,
}

impl Metric {
    /// A sample of the gauge `name`.
    pub fn new(name: &str, help: &str, labels: &[(&str, &str)], value: f64) -> Self {
        let labels = labels.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
        Self { name: name.to_owned(), help: help.to_owned(), labels, value }
    }
}

/// A warning on one of the user's objects.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// The object to show it on.
    pub object: InvolvedObject,
    /// One word in upper camel case, such as `WaitingForQuota`.
    pub reason: String,
    /// What, how much, and what to do.
    pub message: String,
}

/// The object of an [`Event`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct InvolvedObject {
    /// Such as `apps/v1`.
    pub api_version: String,
    /// Such as `Deployment`.
    pub kind: String,
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    /// The object's name.
    pub name: String,
    /// If empty, the sweeper looks it up, which it may only for a kind that the policy may read.
    pub uid: String,
}

#[derive(Deserialize)]
struct Payload {
    object: Raw,
    #[serde(default)]
    settings: Raw,
}

/// Hands `payload`, which is `{"object":…,"settings":…}`, to a policy's `report`.
pub fn run<T: DeserializeOwned, Settings: DeserializeOwned + Default>(
    payload: &str,
    cluster: &Cluster,
    report: Reporter<T, Settings>,
) -> Result<Report> {
    let Payload { object, settings } = json::read(payload)?;
    let (api_version, kind): (String, String) = (object.at(&["apiVersion"])?, object.at(&["kind"])?);
    let object =
        json::read(object.text().unwrap_or("{}")).map_err(|failure| failure.reading(format_args!("this {kind}")))?;
    let settings = settings.read().map_err(|failure| failure.reading("the settings"))?;
    report(GroupKind::of(&api_version, &kind), &object, &settings, cluster)
}
