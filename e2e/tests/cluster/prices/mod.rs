//! The quota's prices against the `status.used` of a real ResourceQuota.

mod generate;

use std::collections::BTreeSet;

use fastrand::Rng;
use federated_quota::price::{Member, WorkloadKinds};
use federated_quota::usage::{Usage, canonical_key, unstated_key};
use plimsoll_e2e::process::{ProcessGuard, command, eventually, free_port, scratch};
use plimsoll_e2e::{ApiServer, Kubectl};
use plimsoll_kit::{Quantity, Resources};
use serde_json::{Value, json};

/// The keys that do not make Kubernetes refuse a pod that leaves them out.
const KEYS: &str = "pods count/pods ephemeral-storage requests.ephemeral-storage limits.ephemeral-storage \
    hugepages-2Mi requests.hugepages-2Mi requests.nvidia.com/gpu limits.nvidia.com/gpu persistentvolumeclaims \
    count/persistentvolumeclaims requests.storage services count/services services.loadbalancers services.nodeports \
    count/resourceclaims.resource.k8s.io";

const COMPUTE_KEYS: [&str; 3] = ["cpu requests.memory limits.cpu limits.memory", "requests.cpu memory", "limits.cpu"];

fn keys(more: &str) -> Vec<String> {
    let mut keys: Vec<_> = KEYS.split_whitespace().chain(more.split_whitespace()).map(str::to_owned).collect();
    for class in generate::STORAGE_CLASSES {
        keys.extend(
            ["requests.storage", "persistentvolumeclaims"]
                .map(|key| format!("{class}.storageclass.storage.k8s.io/{key}")),
        );
    }
    keys.extend(generate::DEVICE_CLASSES.map(|class| format!("{class}.deviceclass.resource.k8s.io/devices")));
    keys
}

fn limit_ranges() -> [Value; 4] {
    [
        json!([]),
        json!([{"type": "Container", "defaultRequest": {"cpu": "70m", "memory": "33Mi"}}]),
        json!([{"type": "Container", "default": {"cpu": "1100m", "ephemeral-storage": "10Gi"}, "min": {"memory": "1k"}}]),
        json!([{"type": "Container", "max": {"memory": "1100Mi"}}, {"type": "PersistentVolumeClaim", "min": {"storage": "1"}}]),
    ]
}

/// A namespace whose quota has room for everything.
struct Tenant {
    kubectl: Kubectl,
    keys: Vec<String>,
    limit_range: Value,
}

impl Tenant {
    fn new(admin: &Kubectl, name: &str, keys: Vec<String>, limits: Value) -> Self {
        let kubectl = admin.create_namespace(name);
        let each_key = |amount| Value::from_iter(keys.iter().map(|key| (key.as_str(), amount)));
        let (mut hard, mut used) = (each_key("1P"), each_key("0"));
        (hard["secrets"], used["secrets"]) = ("0".into(), "0".into());
        let limit_range = json!({"limits": limits});
        let objects = [
            json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}}),
            json!({"apiVersion": "v1", "kind": "LimitRange", "metadata": {"name": "defaults"}, "spec": limit_range}),
            json!({"apiVersion": "v1", "kind": "ResourceQuota", "metadata": {"name": "all"}, "spec": {"hard": hard}}),
        ];
        kubectl.apply(&objects).ok();
        // With no quota controller, only admission adds to `used`, once for each object.
        kubectl
            .patch("resourcequota/all", json!({"status": {"hard": hard, "used": used}}))
            .with("--subresource=status")
            .ok();
        kubectl.call("create secret generic proof-that-it-is-in-force").fails(&["exceeded quota"]);
        Self { kubectl, keys, limit_range }
    }

    fn price(&self, object: &Value) -> Usage {
        let limit_ranges = [serde_json::from_value(self.limit_range.clone()).unwrap()];
        WorkloadKinds::default().price(object, &Member { limit_ranges: &limit_ranges, ..Member::default() }).unwrap()
    }

    /// The price under the quota's own keys.
    fn expected(&self, price: &Usage) -> Resources {
        self.keys.iter().map(|key| (key.clone(), price.get(canonical_key(key)))).collect()
    }

    fn used(&self, quota: &Value) -> Resources {
        let used = |key: &String| quota["status"]["used"][key].as_str().unwrap().parse().unwrap();
        self.keys.iter().map(|key| (key.clone(), used(key))).collect()
    }

    /// What each write after `start` added to the quota's usage.
    fn additions(&self, start: &Value, count: usize) -> Vec<Resources> {
        let (namespace, version) = (&self.kubectl.namespace, start["metadata"]["resourceVersion"].as_str().unwrap());
        let watch = format!(
            "get --raw /api/v1/namespaces/{namespace}/resourcequotas?watch=1&timeoutSeconds=1&resourceVersion={version}"
        );
        let events = eventually(|| self.kubectl.call(&watch).ok(), |events| events.lines().count() == count);
        let mut before = self.used(start);
        let mut additions = Vec::new();
        for event in events.lines() {
            let after = self.used(&serde_json::from_str::<Value>(event).unwrap()["object"]);
            additions.push(after.iter().map(|(key, amount)| (key.clone(), *amount - before[key])).collect());
            before = after;
        }
        additions
    }

    /// The keys for which the price says that this quota refuses the pod.
    fn unstated(&self, price: &Usage) -> BTreeSet<&str> {
        let is_unstated =
            |key: &&str| unstated_key(canonical_key(key)).is_some_and(|key| price.get(key) > Quantity::ZERO);
        self.keys.iter().map(String::as_str).filter(is_unstated).collect()
    }
}

/// Reads `pods "a" is forbidden: failed quota: all: must specify cpu for: main; limits.cpu for: main`.
fn missing_keys<'a>(errors: &'a str, name: &str) -> Option<BTreeSet<&'a str>> {
    let line = errors.lines().find(|line| line.contains(&format!("\"{name}\"")))?;
    Some(line.split_once("must specify ")?.1.split("; ").filter_map(|part| part.split(' ').next()).collect())
}

#[test]
#[ignore = "needs kube-apiserver"]
fn pods_claims_and_services_cost_what_a_resource_quota_counts() {
    let (server, mut rng) = (ApiServer::start_in("prices-api-server"), Rng::with_seed(1));
    server.admin.apply(&[generate::runtime_class()]).ok();
    let (mut counted, mut refused) = (0, 0);
    let settings = COMPUTE_KEYS.into_iter().flat_map(|compute| limit_ranges().map(|limits| (keys(compute), limits)));
    for (index, (keys, limits)) in settings.enumerate() {
        let tenant = Tenant::new(&server.admin, &format!("prices-{index}"), keys, limits);
        let objects: Vec<_> = (0..70).map(|index| generate::object(&mut rng, &format!("object-{index}"))).collect();
        let start = tenant.kubectl.get("resourcequota/all");
        let outcome = tenant.kubectl.apply(&objects).attempt();
        let mut additions = tenant.additions(&start, outcome.stdout.lines().count()).into_iter();

        for object in &objects {
            let (name, price) = (object["metadata"]["name"].as_str().unwrap(), tenant.price(object));
            let context = format!("{object} under {}", tenant.limit_range);
            if outcome.stdout.contains(&format!("/{name} created")) {
                assert_eq!(tenant.expected(&price), additions.next().unwrap(), "{context}");
                assert_eq!(tenant.unstated(&price), BTreeSet::new(), "{context}");
                counted += 1;
            } else if let Some(missing) = missing_keys(&outcome.stderr, name) {
                assert_eq!(tenant.unstated(&price), missing, "{context}");
                refused += 1;
            }
        }
    }
    println!("{counted} objects were counted, and {refused} refused for what they left out");
    assert!(counted >= 500 && refused >= 50);
}

fn start_controllers(admin: &Kubectl) -> ProcessGuard {
    let port = free_port();
    let mut controllers = command(&format!(
        "kube-controller-manager --bind-address=127.0.0.1 --secure-port={port} --leader-elect=false --controllers=\
         deployment,replicaset,replicationcontroller,statefulset,daemonset,job,ephemeral-volume,endpoint,endpointslice"
    ));
    controllers.arg("--kubeconfig").arg(&admin.kubeconfig);
    ProcessGuard::serve(&controllers, &scratch("workload-controllers").join("log"), port)
}

fn workloads() -> Vec<Value> {
    let claim = |class| {
        let spec = json!({"accessModes": ["ReadWriteOnce"], "storageClassName": class, "resources": {"requests": {"storage": "3Gi"}}});
        json!({"spec": spec})
    };
    let mut data = claim("slow");
    data["metadata"]["name"] = "data".into();
    let labels = json!({"app": "web"});
    let containers = json!([{"name": "app", "image": "app", "resources": {"limits": {"cpu": "300m"}}}]);
    let volumes = json!([{"name": "scratch", "ephemeral": {"volumeClaimTemplate": claim("fast")}}]);
    let template = json!({"metadata": {"labels": labels}, "spec": {"containers": containers, "volumes": volumes}});
    let batch = json!({"spec": {"containers": containers, "restartPolicy": "Never"}});
    let selector = json!({"matchLabels": labels});
    let specs = [
        ("v1", "Pod", template["spec"].clone()),
        ("v1", "ReplicationController", json!({"replicas": 2, "template": template})),
        ("v1", "Service", json!({"selector": labels, "ports": [{"port": 80}]})),
        ("apps/v1", "Deployment", json!({"replicas": 3, "selector": selector, "template": template})),
        ("apps/v1", "ReplicaSet", json!({"selector": selector, "template": template})),
        ("apps/v1", "DaemonSet", json!({"selector": selector, "template": template})),
        (
            "apps/v1",
            "StatefulSet",
            json!({"replicas": 3, "podManagementPolicy": "Parallel", "selector": selector, "template": template, "volumeClaimTemplates": [data]}),
        ),
        ("batch/v1", "Job", json!({"parallelism": 5, "completions": 2, "template": batch})),
        ("batch/v1", "Job", json!({"parallelism": 5, "suspend": true, "template": batch})),
    ];
    specs.map(|(version, kind, spec)| json!({"apiVersion": version, "kind": kind, "metadata": {"name": "web"}, "spec": spec})).into()
}

#[test]
#[ignore = "needs kube-apiserver"]
fn workloads_cost_what_their_controllers_create() {
    let server = ApiServer::start_in("workloads-api-server");
    let _controllers = start_controllers(&server.admin);
    let counts = "replicationcontrollers count/deployments.apps count/replicasets.apps count/statefulsets.apps \
        count/daemonsets.apps count/controllerrevisions.apps count/jobs.batch count/endpoints \
        count/endpointslices.discovery.k8s.io";
    for (index, workload) in workloads().into_iter().enumerate() {
        let keys = keys(&format!("cpu memory limits.cpu {counts}"));
        let tenant = Tenant::new(&server.admin, &format!("workload-{index}"), keys, limit_ranges()[1].take());
        let expected = tenant.expected(&tenant.price(&workload));
        tenant.kubectl.apply(&[workload]).ok();
        eventually(|| tenant.used(&tenant.kubectl.get("resourcequota/all")), |used| *used == expected);
    }
}
