//! One test's namespace, on the control plane and in both members.

use std::ops::Deref;
use std::process;
use std::rc::Rc;
use std::sync::LazyLock;

use plimsoll_e2e::objects::karmada_policy;
use plimsoll_e2e::process::eventually;
use plimsoll_e2e::{Installation, Kubectl, Sweeper};
use serde_json::{Value, json};

use crate::turn::Turn;

pub const MEMBERS: [&str; 2] = ["member1", "member2"];

pub static PLIMSOLL: LazyLock<Installation> = LazyLock::new(|| {
    let protect = json!({"mode": "protect"});
    let policies = json!({"federated-quota": protect, "hpa-replicas": protect, "promotion-defaults": protect});
    Installation::start(&cluster("karmada"), "plimsoll-e2e", json!({"policies": policies}))
});

/// It runs throughout. The tests of the other policies sweep when they choose to.
static QUOTA_SWEEPER: LazyLock<Sweeper> = LazyLock::new(|| {
    let sweeper = PLIMSOLL.start_sweeper("federated-quota");
    sweeper.await_ready();
    sweeper
});

pub fn cluster(name: &str) -> Kubectl {
    Kubectl::from_variable(&format!("{}_KUBECONFIG", name.to_uppercase()))
}

/// Acts on the control plane.
pub struct Team {
    karmada: Kubectl,
    pub members: [Kubectl; 2],
    _turn: Rc<Turn>,
}

impl Deref for Team {
    type Target = Kubectl;

    fn deref(&self) -> &Kubectl {
        &self.karmada
    }
}

impl Team {
    pub fn new(name: &str) -> Self {
        Self::taking(Turn::shared(), name)
    }

    /// For a test that disturbs the whole fleet: it waits until no other runs.
    pub fn alone(name: &str) -> Self {
        Self::taking(Turn::alone(), name)
    }

    fn taking(turn: Rc<Turn>, name: &str) -> Self {
        LazyLock::force(&QUOTA_SWEEPER);
        let name = format!("{name}-{}", process::id());
        let team = Self {
            karmada: cluster("karmada").create_namespace(&name),
            members: MEMBERS.map(|member| cluster(member).within(&name)),
            _turn: turn,
        };
        team.members
            .iter()
            .for_each(|member| member.await_field(&format!("namespace/{name}"), "/metadata/name", &*name));
        team
    }

    /// A field of an object in each member, as a JSON array.
    pub fn in_members(&self, object: &str, pointer: &str) -> Value {
        self.members.iter().map(|member| member.field(object, pointer)).collect()
    }

    /// The replicas of a Deployment in each member; null where it is absent.
    pub fn replicas(&self, deployment: &str) -> Value {
        self.in_members(&format!("deployment/{deployment}"), "/spec/replicas")
    }

    #[track_caller]
    pub fn await_replicas(&self, deployment: &str, expected: Value) {
        eventually(|| self.replicas(deployment), |seen| *seen == expected);
    }

    /// Waits until one of Karmada's controllers reports that `denier` refused it a write for `template`.
    #[track_caller]
    pub fn await_refusal(&self, template: &str, denier: &str) {
        let events = format!("get events --field-selector involvedObject.name={template} -o jsonpath={{..message}}");
        eventually(|| self.call(&events).ok(), |messages| messages.contains(denier) && messages.contains("denied"));
    }

    /// Patches the status of a member's pods, as there is no kubelet.
    pub fn set_pod_status(&self, member: usize, count: usize, status: Value) {
        let member = &self.members[member];
        let pods = eventually(|| member.call("get pods --output name").ok(), |pods| pods.lines().count() == count);
        member.patch(&pods, json!({"status": status})).with("--subresource=status").ok();
    }
}

impl Drop for Team {
    fn drop(&mut self) {
        self.call(&format!("delete namespace {} --wait=false", self.namespace)).attempt();
    }
}

/// A policy that puts every workload and HPA of the namespace in both members, whole.
pub fn duplicated() -> Value {
    let kinds = [
        ("apps/v1", "Deployment"),
        ("autoscaling/v2", "HorizontalPodAutoscaler"),
        ("batch/v1", "Job"),
        ("flink.apache.org/v1beta1", "FlinkDeployment"),
    ];
    let selectors = kinds.map(|(api_version, kind)| json!({"apiVersion": api_version, "kind": kind}));
    let placement = json!({"clusterAffinity": {"clusterNames": MEMBERS}});
    karmada_policy("PropagationPolicy", "all", json!({"resourceSelectors": selectors, "placement": placement}))
}

/// The same, with the replicas split evenly.
pub fn divided() -> Value {
    let weights = MEMBERS.map(|member| json!({"targetCluster": {"clusterNames": [member]}, "weight": 1}));
    let mut policy = duplicated();
    policy["spec"]["placement"]["replicaScheduling"] = json!({
        "replicaSchedulingType": "Divided",
        "replicaDivisionPreference": "Weighted",
        "weightPreference": {"staticWeightList": weights},
    });
    policy
}

/// `policy` with member1 alone.
pub fn in_member1(mut policy: Value) -> Value {
    policy["spec"]["placement"]["clusterAffinity"]["clusterNames"] = json!([MEMBERS[0]]);
    policy
}
