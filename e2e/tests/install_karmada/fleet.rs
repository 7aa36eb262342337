//! Karmada, its host cluster, and a team whose quota is full.

use std::process;
use std::sync::{Mutex, MutexGuard, PoisonError};

use plimsoll_e2e::objects::{deployment, karmada_policy, quota, reference, secret};
use plimsoll_e2e::{Kubectl, Kubelet, Release};
use serde_json::json;

/// What the team's Deployment `web` may have.
pub const REPLICAS: u32 = 2;

/// Two releases would answer each other's dry runs.
static TURN: Mutex<()> = Mutex::new(());

pub struct Fleet {
    /// On karmada-apiserver.
    pub team: Kubectl,
    /// Where its Deployment runs.
    pub member: Kubectl,
    /// The namespace of the release, which has the Secret `karmada-kubeconfig`.
    pub host: Kubectl,
    kubelet: Kubelet,
    _turn: MutexGuard<'static, ()>,
}

impl Fleet {
    pub fn new(test: &str) -> Self {
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let name = format!("{test}-{}", process::id());
        let team = Kubectl::from_variable("KARMADA_KUBECONFIG").create_namespace(&name);
        let member = Kubectl::from_variable("MEMBER2_KUBECONFIG").within(&name);
        let placement = json!({"clusterAffinity": {"clusterNames": ["member2"]}});
        let policy = json!({"resourceSelectors": [reference("web")], "placement": placement});
        team.apply(&[quota("1"), karmada_policy("PropagationPolicy", "web", policy), deployment("web", REPLICAS)]).ok();
        member.await_field("deployment/web", "/spec/replicas", REPLICAS);

        let host = Kubectl::from_variable("MEMBER1_KUBECONFIG").create_namespace(&format!("{name}-host"));
        host.apply(&[secret("karmada-kubeconfig", "kubeconfig", &team.flat_kubeconfig())]).ok();
        // `helm test` reads their flags.
        for component in ["karmada-controller-manager", "karmada-webhook"] {
            let mut stub = deployment(component, 1);
            stub["spec"]["template"]["spec"]["schedulerName"] = json!("none");
            stub["spec"]["template"]["spec"]["containers"][0]["command"] = json!([format!("/bin/{component}")]);
            host.apply(&[stub]).ok();
        }
        let kubelet = Kubelet::start(&host, &[&host.namespace], test);
        Self { team, member, host, kubelet, _turn }
    }

    pub fn release<'a>(&'a self, name: &'a str) -> Release<'a> {
        Release { host: self.host.clone(), name, kubelet: &self.kubelet }
    }

    /// Scales past the quota, sees that in the member, and scales back.
    pub fn assert_unprotected(&self) {
        for replicas in [9, REPLICAS] {
            self.team.call(&format!("scale deployment/web --replicas {replicas}")).ok();
            self.member.await_field("deployment/web", "/spec/replicas", replicas);
        }
    }
}

/// Also after a failure, no webhook may stay without its server.
impl Drop for Fleet {
    fn drop(&mut self) {
        let webhooks = "mutatingwebhookconfigurations,validatingwebhookconfigurations";
        self.team.call(&format!("delete {webhooks} --selector app.kubernetes.io/name=plimsoll")).attempt();
        let delete = |name: &str| format!("delete namespace {name} --wait=false");
        self.team.call(&delete(&self.team.namespace)).attempt();
        self.team.call(&delete(&self.host.namespace)).attempt();
        self.host.call(&delete(&self.host.namespace)).attempt();
    }
}
