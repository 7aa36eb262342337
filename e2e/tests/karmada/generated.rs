//! Random templates with their propagation and override policies, in every form of selector and affinity.

use fastrand::Rng;
use plimsoll_e2e::objects::{karmada_policy, object};
use serde_json::{Value, json};

use crate::team::{MEMBERS, cluster};

/// How many namespaces a test fills.
pub const NAMESPACES: u64 = 20;
/// The templates of one namespace. They share it, so that broad policies meet narrow ones.
pub const PER_NAMESPACE: usize = 10;

const KINDS: [(&str, &str); 6] = [
    ("apps/v1", "Deployment"),
    ("apps/v1", "Deployment"),
    ("apps/v1", "StatefulSet"),
    ("apps/v1", "ReplicaSet"),
    ("apps/v1", "DaemonSet"),
    ("batch/v1", "Job"),
];
const CONTAINERS: &str = "/spec/template/spec/containers";

/// Gives the members the labels and fields that the affinities below ask about.
pub fn describe_members() {
    let descriptions = [
        json!({"metadata": {"labels": {"env": "prod", "gpu": "yes"}}, "spec": {"provider": "own", "region": "east", "zones": ["e1", "e2"]}}),
        json!({"metadata": {"labels": {"env": "test"}}, "spec": {"region": "west", "zones": ["w1"]}}),
    ];
    for (member, description) in MEMBERS.iter().zip(descriptions) {
        cluster("karmada").patch(&format!("cluster/{member}"), description).ok();
    }
}

/// Whether an override may name a path that its template lacks. That cluster then gets no Work.
#[derive(Clone, Copy, PartialEq)]
pub enum Patches {
    AllApply,
    SomeFail,
}

/// What a team applies: the policies first, so that no claim depends on timing.
pub struct Release {
    pub policies: Vec<Value>,
    pub templates: Vec<Value>,
}

impl Release {
    /// Later `editions` of a seed have the same objects with other replicas and requests.
    pub fn generate(namespace: &str, seed: u64, edition: u64, patches: Patches) -> Self {
        let mut dice =
            Dice { namespace, patches, shape: Rng::with_seed(seed), size: Rng::with_seed(seed << 8 | edition) };
        let templates: Vec<_> = (0..PER_NAMESPACE).map(|number| dice.template(&format!("w{number}"))).collect();
        let mut policies = vec![dice.catch_all()];
        for template in &templates {
            for _ in 0..dice.shape.usize(..2) {
                policies.push(dice.propagation(template, policies.len()));
            }
            for _ in 0..dice.shape.usize(..3) {
                policies.push(dice.overriding(template, policies.len()));
            }
        }
        Self { policies, templates }
    }

    /// Removes the cluster-wide policies, which would outlive their namespace.
    pub fn clean_up(namespace: &str) {
        let kinds = "clusterpropagationpolicies,clusteroverridepolicies";
        cluster("karmada").call(&format!("delete {kinds} --selector team={namespace} --wait=false")).ok();
    }
}

struct Dice<'a> {
    namespace: &'a str,
    patches: Patches,
    shape: Rng,
    size: Rng,
}

impl Dice<'_> {
    fn pick<T, const N: usize>(&mut self, options: [T; N]) -> T {
        self.shape.choice(options).unwrap()
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.shape.u32(..chances) == 0
    }

    fn cpu(&mut self) -> String {
        format!("{}m", 50 * self.size.u32(1..9))
    }

    fn resources(&mut self) -> Value {
        let memory = format!("{}Mi", 16 * self.size.u32(1..9));
        json!({"requests": {"cpu": self.cpu(), "memory": memory}, "limits": {"memory": "1Gi"}})
    }

    fn container(&mut self, name: &str) -> Value {
        json!({"name": name, "image": "app.example/app:1", "resources": self.resources()})
    }

    fn template(&mut self, name: &str) -> Value {
        let (api_version, kind) = self.pick(KINDS);
        let containers: Vec<_> =
            ["app", "proxy"][..self.shape.usize(1..=2)].iter().map(|name| self.container(name)).collect();
        let mut spec = json!({"template": {"metadata": {"labels": {"app": name}}, "spec": {"containers": containers}}});
        if kind == "Job" {
            // Its pod cannot change, so neither may its size from one edition to the next.
            let fixed = json!({"requests": {"cpu": "100m", "memory": "16Mi"}, "limits": {"memory": "1Gi"}});
            spec["template"]["spec"] = json!({"restartPolicy": "Never", "containers": [{"name": "app", "image": "app.example/app:1", "resources": fixed}]});
            spec["parallelism"] = json!(self.size.u32(1..6));
            spec["completions"] = self.pick([json!(null), json!(3), json!(11)]);
        } else {
            spec["selector"] = json!({"matchLabels": {"app": name}});
        }
        if !matches!(kind, "Job" | "DaemonSet") && !self.one_in(10) {
            spec["replicas"] = json!(self.size.u32(..6));
        }
        let mut template = object(api_version, kind, name, spec);
        template["metadata"]["labels"] = json!({"app": name, "tier": self.pick(["front", "back", "batch"])});
        template
    }

    /// Mostly selects `template`, and often others with it.
    fn selector(&mut self, template: &Value) -> Value {
        let labels = &template["metadata"]["labels"];
        let tier = |operator, values: &[&str]| json!({"matchExpressions": [{"key": "tier", "operator": operator, "values": values}]});
        let (name, label_selector) = self.pick([
            (&template["metadata"]["name"], json!(null)),
            (&template["metadata"]["name"], json!(null)),
            (&template["metadata"]["name"], json!({"matchLabels": {"tier": "ignored"}})),
            (&Value::Null, json!({"matchLabels": labels})),
            (&Value::Null, json!({"matchLabels": {"tier": labels["tier"]}})),
            (&Value::Null, tier("In", &["front", "raised"])),
            (&Value::Null, tier("NotIn", &["front", "back"])),
            (&Value::Null, tier("DoesNotExist", &[])),
            (&Value::Null, tier("Exists", &[])),
            (&Value::Null, json!(null)),
        ]);
        let (api_version, kind) = (&template["apiVersion"], &template["kind"]);
        json!({"apiVersion": api_version, "kind": kind, "namespace": self.namespace, "name": name, "labelSelector": label_selector})
    }

    fn affinity(&mut self) -> Value {
        let requirement = |key, operator, values: &[&str]| json!({"matchExpressions": [{"key": key, "operator": operator, "values": values}]});
        let member = self.pick(MEMBERS);
        let operator = self.pick(["In", "NotIn"]);
        let presence = self.pick(["Exists", "DoesNotExist"]);
        self.pick([
            json!({}),
            json!({}),
            json!({"clusterNames": MEMBERS}),
            json!({"clusterNames": [member, "unknown"]}),
            json!({"exclude": [member]}),
            json!({"labelSelector": {"matchLabels": {"env": "prod"}}}),
            json!({"labelSelector": requirement("env", operator, &["test", "staging"])}),
            json!({"labelSelector": requirement("gpu", presence, &[]), "clusterNames": MEMBERS}),
            json!({"fieldSelector": requirement("region", operator, &["east"])}),
            json!({"fieldSelector": requirement("provider", operator, &["own"])}),
            json!({"fieldSelector": requirement("zone", operator, &["e2", "x"])}),
        ])
    }

    fn placement(&mut self) -> Value {
        let weights: Vec<_> =
            (0..2).map(|_| json!({"targetCluster": self.affinity(), "weight": self.shape.u32(1..5)})).collect();
        let scheduling = self.pick([
            json!(null),
            json!({"replicaSchedulingType": "Duplicated"}),
            json!({}),
            json!({"weightPreference": {"staticWeightList": weights}}),
            json!({"weightPreference": {"staticWeightList": weights}}),
            json!({"weightPreference": {"dynamicWeight": "AvailableReplicas"}}),
            json!({"replicaDivisionPreference": "Aggregated"}),
        ]);
        let mut placement = json!({"replicaScheduling": scheduling});
        match self.shape.u32(..5) {
            0 => {
                let mut second = self.affinity();
                second["affinityName"] = json!("second");
                let first = json!({"affinityName": "first", "clusterNames": [self.pick(["unknown", "member2"])]});
                placement["clusterAffinities"] = json!([first, second]);
            }
            1 | 2 => placement["clusterAffinity"] = self.affinity(),
            _ => {}
        }
        if self.one_in(5) {
            let clusters = json!({"spreadByField": "cluster", "maxGroups": self.shape.u32(1..=2)});
            let regions = json!({"spreadByField": "region", "minGroups": 2, "maxGroups": 2});
            placement["spreadConstraints"] = self.pick([json!([clusters]), json!([clusters, regions])]);
        }
        placement
    }

    fn catch_all(&mut self) -> Value {
        let selectors = KINDS[1..]
            .iter()
            .map(|(api_version, kind)| json!({"apiVersion": api_version, "kind": kind, "namespace": self.namespace}));
        let spec =
            json!({"resourceSelectors": selectors.collect::<Value>(), "placement": self.placement(), "priority": -1});
        self.policy("ClusterPropagationPolicy", 0, spec)
    }

    fn propagation(&mut self, template: &Value, number: usize) -> Value {
        let priority = self.pick([0, 0, 1]);
        let spec = json!({"resourceSelectors": [self.selector(template)], "placement": self.placement(), "priority": priority});
        let kind = self.pick(["PropagationPolicy", "PropagationPolicy", "ClusterPropagationPolicy"]);
        self.policy(kind, number, spec)
    }

    fn overriders(&mut self, number: usize) -> Value {
        let patch = |operator: &str, path: String, value: Value| json!({"plaintext": [{"operator": operator, "path": path, "value": value}]});
        let (index, end) = (self.pick(["0", "0", "-1"]), self.pick(["-", "0", "-1"]));
        let label = self.pick(["add", "replace", "remove"]);
        let extra = format!("extra-{number}-{}", self.shape.u16(..));
        // A container that an override has added has no defaults to replace.
        let of_default = if self.patches == Patches::SomeFail { "replace" } else { "add" };
        let common = [
            patch("add", "/spec/replicas".into(), json!(self.size.u32(..5))),
            patch("add", "/spec/replicas".into(), json!(self.size.u32(..5))),
            patch("replace", format!("{CONTAINERS}/{index}/resources/requests/cpu"), json!(self.cpu())),
            patch("add", format!("{CONTAINERS}/{index}/resources"), self.resources()),
            patch("add", format!("{CONTAINERS}/{end}"), self.container(&extra)),
            patch(of_default, format!("{CONTAINERS}/0/imagePullPolicy"), json!("Always")),
            json!({"labelsOverrider": [{"operator": label, "value": {"tier": "raised"}}]}),
            json!({"labelsOverrider": [{"operator": label, "value": {"tier": "raised"}}]}),
            json!({"imageOverrider": [{"component": "Tag", "operator": "replace", "value": "2"}]}),
            json!({"argsOverrider": [{"containerName": "app", "operator": "add", "value": ["-v"]}]}),
        ];
        // These fail on some templates, which then get no Work.
        let risky = [
            patch("remove", format!("{CONTAINERS}/1"), json!(null)),
            patch("replace", "/spec/replicas".into(), json!(self.size.u32(..5))),
            patch("replace", "/spec/parallelism".into(), json!(self.size.u32(1..5))),
        ];
        if self.patches == Patches::SomeFail && self.one_in(10) { self.pick(risky) } else { self.pick(common) }
    }

    fn overriding(&mut self, template: &Value, number: usize) -> Value {
        let rule_count = self.shape.usize(1..=2);
        let mut rules: Vec<_> = (0..rule_count)
            .map(|_| json!({"targetCluster": self.affinity(), "overriders": self.overriders(number)}))
            .collect();
        let is_deprecated_form = self.one_in(6);
        let mut spec = if is_deprecated_form { rules.remove(0) } else { json!({"overrideRules": rules}) };
        let kind = self.pick(["OverridePolicy", "OverridePolicy", "ClusterOverridePolicy"]);
        // With no selectors, a cluster-wide policy would reach the other tests.
        if kind == "ClusterOverridePolicy" || !self.one_in(10) {
            spec["resourceSelectors"] = json!([self.selector(template)]);
        }
        self.policy(kind, number, spec)
    }

    /// Its name sorts at random among the others.
    fn policy(&mut self, kind: &str, number: usize, spec: Value) -> Value {
        let mut policy = karmada_policy(kind, &format!("{}{number}-{}", self.shape.lowercase(), self.namespace), spec);
        policy["metadata"]["labels"] = json!({"team": self.namespace});
        policy
    }
}
