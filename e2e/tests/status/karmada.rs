use plimsoll_e2e::Status;
use plimsoll_e2e::objects::{crd, deployment};
use serde_json::{Value, json};

use crate::cluster::{Cluster, POLICY, intent};

const GATE: &str = "FederatedQuotaEnforcement";
const MARKER: &str = "hpaScaleTargetMarker";
const SYNCER: &str = "deploymentReplicasSyncer";

fn component(name: &str, flag: &str) -> Value {
    let mut component = deployment(name, 1);
    component["spec"]["template"]["spec"]["containers"][0]["command"] = json!([format!("/bin/{name}"), flag]);
    component
}

/// One API server stands for both karmada-apiserver and the host cluster.
#[test]
#[ignore = "make e2e"]
fn karmadas_own_gate_and_controllers_are_off_only_if_their_flags_say_so() {
    let cluster = Cluster::start("status-karmada");
    let admin = &cluster.admin;
    admin.apply(&[crd("policy.karmada.io/v1alpha1", "FederatedResourceQuota", "federatedresourcequotas")]).ok();
    admin.call("wait crd --all --for condition=Established --timeout 3m").ok();
    cluster.record("karmada", json!({POLICY: intent("protect")}));
    cluster.register("Ignore");
    let _server = cluster.serve();
    Status::once(admin, POLICY, "protect").expect("karmada", MARKER, "unknown", "unknown").exits(2);

    let with_host = || Status::of(admin, &["--host-context", "e2e"]);
    with_host().expect("karmada", MARKER, "unknown", "unknown").exits(2);

    admin.apply(&[component("karmada-controller-manager", "--controllers=*")]).ok();
    with_host().expect("karmada", MARKER, "off", "ok").expect("karmada", SYNCER, "off", "ok").exits(0);

    admin.apply(&[component("karmada-controller-manager", &format!("--controllers=*,{SYNCER}"))]).ok();
    with_host().expect("karmada", MARKER, "off", "ok").expect("karmada", SYNCER, "on", "failed").exits(1);

    let quota = |mode| json!({"federated-quota": {"mode": mode, "probeNamespace": "default", "webhooks": []}});
    cluster.record("karmada", quota("protect"));
    with_host().expect("karmada", GATE, "unknown", "unknown");
    admin.apply(&[component("karmada-webhook", "--v=2")]).ok();
    with_host().expect("karmada", GATE, "off", "ok");
    admin.apply(&[component("karmada-webhook", "--feature-gates=AllAlpha=true")]).ok();
    with_host().expect("karmada", GATE, "on", "failed");
    cluster.record("karmada", quota("monitor"));
    with_host().expect("karmada", GATE, "on", "ok");
}
