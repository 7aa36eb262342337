//! The kinds that have a description: the built-in table, and the setting `workloadKinds`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

use plimsoll_kit::kinds::plural;
use plimsoll_kit::{GroupKind, Kind, KindName};
use serde::Deserialize;

use super::description::Description;

/// A kind and its file in `kinds/`. Every request gets a fresh instance of the module, so a file is
/// parsed only once it is needed.
struct Row {
    kind: GroupKind<'static>,
    json: &'static str,
    entry: OnceLock<Entry>,
}

macro_rules! table {
    ($($kind:literal $($group:literal)?;)*) => {
        static TABLE: [Row; [$($kind),*].len()] = [$(Row {
            kind: GroupKind::new(concat!($($group)?), $kind),
            json: include_str!(concat!("kinds/", $kind, $(".", $group,)? ".json")),
            entry: OnceLock::new(),
        }),*];
    };
}

table! {
    "Pod";
    "Service";
    "PersistentVolumeClaim";
    "ResourceClaim" "resource.k8s.io";
    "ReplicationController";
    "Deployment" "apps";
    "ReplicaSet" "apps";
    "StatefulSet" "apps";
    "DaemonSet" "apps";
    "Job" "batch";
    "CronJob" "batch";
    "Rollout" "argoproj.io";
    "Workflow" "argoproj.io";
    "CloneSet" "apps.kruise.io";
    "StatefulSet" "apps.kruise.io";
    "DaemonSet" "apps.kruise.io";
    "UnitedDeployment" "apps.kruise.io";
    "BroadcastJob" "apps.kruise.io";
    "AdvancedCronJob" "apps.kruise.io";
    "PyTorchJob" "kubeflow.org";
    "TFJob" "kubeflow.org";
    "XGBoostJob" "kubeflow.org";
    "PaddleJob" "kubeflow.org";
    "JAXJob" "kubeflow.org";
    "MPIJob" "kubeflow.org";
    "Notebook" "kubeflow.org";
    "TrainJob" "trainer.kubeflow.org";
    "Job" "batch.volcano.sh";
    "RayCluster" "ray.io";
    "RayJob" "ray.io";
    "RayService" "ray.io";
    "SparkApplication" "sparkoperator.k8s.io";
    "ScheduledSparkApplication" "sparkoperator.k8s.io";
    "FlinkDeployment" "flink.apache.org";
    "JobSet" "jobset.x-k8s.io";
    "LeaderWorkerSet" "leaderworkerset.x-k8s.io";
    "ScaledJob" "keda.sh";
}

/// What the table reads of a member's status. It is spelt out so that asking parses nothing.
const STATUS_FIELDS: [&str; 10] = [
    "applicationState.state",
    "conditions",
    "desired",
    "desiredNumberScheduled",
    "jobDeploymentStatus",
    "jobStatus.state",
    "observedGeneration",
    "phase",
    "reconciliationStatus.state",
    "state.phase",
];

impl Row {
    fn entry(&self) -> &Entry {
        let parse = || serde_json::from_str(self.json).expect("the tests read every file of the table");
        self.entry.get_or_init(|| Entry::new(self.kind, parse()))
    }
}

#[derive(Clone, Debug)]
struct Entry {
    api_version: String,
    resource: String,
    description: Description,
}

impl Entry {
    fn new(kind: GroupKind, description: Description) -> Self {
        let api_version = [kind.group, if kind.group.is_empty() { "" } else { "/" }, &description.version].concat();
        let resource = description.resource.clone().unwrap_or_else(|| plural(kind.kind));
        Self { api_version, resource, description }
    }

    fn listed<'a>(&'a self, kind: GroupKind<'a>) -> ListedKind<'a> {
        let kind = Kind { api_version: &self.api_version, name: kind.kind };
        ListedKind { kind, resource: &self.resource, is_scalable: self.description.scalable }
    }
}

/// A kind that has a description, as RBAC and webhook rules name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListedKind<'a> {
    /// At the version that the description is for.
    pub kind: Kind<'a>,
    /// Such as `deployments`.
    pub resource: &'a str,
    /// Whether it has `/scale`.
    pub is_scalable: bool,
}

/// The built-in table, under the entries of the setting `workloadKinds`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "BTreeMap<String, Description>")]
pub struct WorkloadKinds {
    own: Vec<(KindName, Entry)>,
}

impl TryFrom<BTreeMap<String, Description>> for WorkloadKinds {
    type Error = String;

    fn try_from(setting: BTreeMap<String, Description>) -> Result<Self, String> {
        let mut own = Vec::new();
        for (name, description) in setting {
            if (description.revisable || description.scalable) && description.replicas.is_none() {
                return Err(format!("{name} is revisable or scalable, so it needs the path of its `replicas`"));
            }
            let name = KindName::try_from(name)?;
            let entry = Entry::new(name.group_kind(), description);
            own.push((name, entry));
        }
        Ok(Self { own })
    }
}

impl WorkloadKinds {
    fn entry(&self, kind: GroupKind) -> Option<&Entry> {
        match self.own.iter().find(|(name, _)| name.is(kind)) {
            Some((_, entry)) => Some(entry),
            None => TABLE.iter().find(|row| row.kind == kind).map(Row::entry),
        }
    }

    pub(super) fn description(&self, kind: GroupKind) -> Option<&Description> {
        self.entry(kind).map(|entry| &entry.description)
    }

    fn names(&self) -> impl Iterator<Item = GroupKind<'_>> {
        let is_overridden = |kind: &GroupKind| self.own.iter().any(|(name, _)| name.is(*kind));
        let built_in = TABLE.iter().map(|row| row.kind).filter(move |kind| !is_overridden(kind));
        self.own.iter().map(|(name, _)| name.group_kind()).chain(built_in)
    }

    /// Every kind that has a description. This parses the whole table.
    pub fn listed(&self) -> impl Iterator<Item = ListedKind<'_>> {
        self.names().filter_map(|kind| Some(self.entry(kind)?.listed(kind)))
    }

    /// The described kind that a request's `resource` names.
    pub fn kind_of_resource(&self, group: &str, resource: &str) -> Option<Kind<'_>> {
        let mut of_group =
            self.names().filter(|kind| kind.group == group).filter_map(|kind| Some(self.entry(kind)?.listed(kind)));
        of_group.find(|listed| listed.resource == resource).map(|listed| listed.kind)
    }

    /// The dotted paths under a member's `status` that prices depend on, for a field mask.
    pub fn status_fields(&self) -> Vec<String> {
        let own = self.own.iter().flat_map(|(_, entry)| entry.description.status_fields());
        let fields: BTreeSet<_> = STATUS_FIELDS.into_iter().map(str::to_owned).chain(own).collect();
        fields.into_iter().collect()
    }
}

/// Whether a kind is built in and costs only its count, so that its manifest need not be read.
pub fn is_only_counted(kind: GroupKind) -> bool {
    kind.is_built_in() && TABLE.iter().all(|row| row.kind != kind)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_status_fields_are_those_that_the_table_reads() {
        let mut read: BTreeSet<_> = TABLE.iter().flat_map(|row| row.entry().description.status_fields()).collect();
        read.insert("observedGeneration".to_owned());
        assert_eq!(Vec::from_iter(read), STATUS_FIELDS);
    }

    #[test]
    fn every_file_is_in_the_table() {
        let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/price/kinds")).unwrap();
        assert_eq!(files.count(), TABLE.len());
    }
}
