//! A fleet's dump of any size, multiplied from a Deployment, a binding and a Work that a real Karmada stored.

use std::fs;

use plimsoll_e2e::process::in_checkout;
use serde_json::{Map, Value, json};

const STORY: &str = "requests-past-quota";

/// Each namespace has a quota with room to spare, and each workload runs in every cluster.
#[derive(Clone, Copy)]
pub struct Fleet {
    pub namespaces: usize,
    pub workloads: usize,
    pub clusters: usize,
}

/// How a dump is written.
#[derive(Clone, Copy)]
pub enum Format {
    JsonLines,
    /// As by `kubectl get -o json`.
    JsonList,
    /// As by `kubectl get -o yaml`.
    YamlList,
}

impl Fleet {
    pub const fn new(namespaces: usize, workloads: usize, clusters: usize) -> Self {
        Self { namespaces, workloads, clusters }
    }

    pub fn dump(self, format: Format) -> String {
        let written = |objects: &[Value]| objects.iter().map(|object| format.item(object)).collect::<String>();
        let (quota, workload) = (written(&[quota()]), written(&self.workload()));
        let mut items = String::new();
        for namespace in 0..self.namespaces {
            items += &renamed(&quota, namespace, 0);
            items.extend((0..self.workloads).map(|index| renamed(&workload, namespace, index)));
        }
        format.list(items)
    }

    /// The dump with a static assignment for each cluster, and an override that has not reached the Works yet.
    pub fn dump_with_assignments(self) -> String {
        let mut quota = quota();
        let assignment = |member| json!({ "clusterName": member, "hard": { "cpu": "1k", "memory": "1Ti" } });
        quota["spec"]["staticAssignments"] = self.members().map(assignment).collect();
        let path = "/spec/template/spec/containers/0/resources/requests/cpu";
        let rule = json!({
            "targetCluster": { "clusterNames": Vec::from_iter(self.members()) },
            "overriders": { "plaintext": [{ "operator": "replace", "path": path, "value": "600m" }] },
        });
        let larger = json!({
            "apiVersion": "policy.karmada.io/v1alpha1", "kind": "OverridePolicy",
            "metadata": { "name": "larger", "namespace": STORY }, "spec": { "overrideRules": [rule] },
        });
        let more = |namespace| renamed(&format!("{quota}\n{larger}\n"), namespace, 0);
        let dump = self.dump(Format::JsonLines);
        let without_quotas = dump.split_inclusive('\n').filter(|line| !line.contains("FederatedResourceQuota"));
        without_quotas.map(str::to_owned).chain((0..self.namespaces).map(more)).collect()
    }

    /// Manifests that each add a replica to another Deployment, spread evenly over the namespaces.
    pub fn changes(self, count: usize) -> String {
        let applied = &deployment()["metadata"]["annotations"]["kubectl.kubernetes.io/last-applied-configuration"];
        let mut manifest: Value = serde_json::from_str(applied.as_str().unwrap()).unwrap();
        manifest["spec"]["replicas"] = json!(3);
        self.for_some_workloads(&format!("{manifest}\n"), count)
    }

    /// An API server's audit log of those changes, each after a read.
    pub fn audit_log(self, count: usize) -> String {
        let event = |verb: &str, object: &Value| {
            json!({
                "apiVersion": "audit.k8s.io/v1", "kind": "Event", "auditID": "1", "level": "RequestResponse",
                "stage": "ResponseComplete", "verb": verb, "user": { "username": "dev" },
                "objectRef": { "apiGroup": "apps", "apiVersion": "v1", "resource": "deployments", "namespace": STORY, "name": "web" },
                "responseStatus": { "code": 200 }, "responseObject": object,
            })
        };
        let (stored, mut grown) = (deployment(), deployment());
        grown["spec"]["replicas"] = json!(3);
        self.for_some_workloads(&format!("{}\n{}\n", event("get", &stored), event("patch", &grown)), count)
    }

    fn for_some_workloads(self, text: &str, count: usize) -> String {
        assert!(count <= self.namespaces * self.workloads);
        (0..count).map(|number| renamed(text, number % self.namespaces, number / self.namespaces)).collect()
    }

    fn members(self) -> impl Iterator<Item = String> {
        (1..=self.clusters).map(|number| format!("member{number}"))
    }

    /// A Deployment, its binding and its Works.
    fn workload(self) -> Vec<Value> {
        let mut binding = stored("ResourceBinding");
        let report = |member| {
            let mut report = binding["status"]["aggregatedStatus"][0].clone();
            report["clusterName"] = json!(member);
            report
        };
        binding["status"]["aggregatedStatus"] = self.members().map(report).collect();
        binding["spec"]["clusters"] = self.members().map(|member| json!({ "name": member, "replicas": 2 })).collect();
        binding["spec"]["placement"]["clusterAffinity"]["clusterNames"] = self.members().collect();
        let work = with_managed_fields(stored("Work")).to_string();
        let works = self.members().map(|member| serde_json::from_str(&work.replace("member1", &member)).unwrap());
        [deployment(), with_managed_fields(binding)].into_iter().chain(works).collect()
    }
}

impl Format {
    fn item(self, object: &Value) -> String {
        match self {
            Self::JsonLines => format!("{object}\n"),
            // kubectl indents by four.
            Self::JsonList => {
                let indented = |line: &str| format!("\n{:1$}{line}", "", 8 + line.len() - line.trim_start().len());
                format!("{object:#}").lines().map(indented).collect::<String>() + ","
            }
            Self::YamlList => serde_saphyr::to_string(&[object]).unwrap(),
        }
    }

    fn list(self, items: String) -> String {
        match self {
            Self::JsonLines => items,
            Self::JsonList => {
                let items = items.trim_end_matches(',');
                format!(
                    "{{\n    \"apiVersion\": \"v1\",\n    \"items\": [{items}\n    ],\n    \"kind\": \"List\"\n}}\n"
                )
            }
            Self::YamlList => format!("apiVersion: v1\nitems:\n{items}kind: List\n"),
        }
    }
}

/// `text`, about one workload of one namespace in place of the recorded ones.
fn renamed(text: &str, namespace: usize, index: usize) -> String {
    let team = format!("team-{namespace}");
    let name = format!("{team}-app-{index}");
    text.replace(STORY, &team).replace("\"web", &format!("\"{name}")).replace(": web", &format!(": {name}"))
}

fn recording(file: &str) -> String {
    fs::read_to_string(in_checkout(&format!("testdata/recordings/{STORY}/{file}"))).unwrap()
}

fn deployment() -> Value {
    let mut review: Value = serde_json::from_str(recording("requests.jsonl").lines().next().unwrap()).unwrap();
    review["request"]["oldObject"].take()
}

fn stored(kind: &str) -> Value {
    let list: Value = serde_saphyr::from_str(&recording("cluster.yaml")).unwrap();
    list["items"].as_array().unwrap().iter().find(|object| object["kind"] == kind).unwrap().clone()
}

fn quota() -> Value {
    json!({
        "apiVersion": "policy.karmada.io/v1alpha1", "kind": "FederatedResourceQuota",
        "metadata": { "name": "quota", "namespace": STORY }, "spec": { "overall": { "cpu": "1M" } },
    })
}

/// The recordings leave them out, and a real dump has them.
fn with_managed_fields(mut object: Value) -> Value {
    fn fields_of(part: &Value) -> Value {
        let Some(map) = part.as_object() else { return Map::new().into() };
        let fields = map.iter().map(|(key, inner)| (format!("f:{key}"), fields_of(inner)));
        fields.chain([(".".to_owned(), json!({}))]).collect()
    }
    let entry = json!({
        "manager": "karmada-controller-manager", "operation": "Update", "fieldsType": "FieldsV1", "fieldsV1": fields_of(&object),
    });
    object["metadata"]["managedFields"] = json!([entry]);
    object
}
