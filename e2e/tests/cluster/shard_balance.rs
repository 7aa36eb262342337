use std::process::Command;

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::argo_cd::{CONTROLLER, cluster, finish_rollout, install};
use plimsoll_e2e::objects::annotated;
use plimsoll_e2e::process::{eventually, run};
use serde_json::json;

use crate::{PLIMSOLL, namespace};

/// One Argo CD for each test.
pub const NAMESPACES: [&str; 2] = ["argocd-pins", "argocd-scaling"];

fn argo_cd(name: &str) -> Kubectl {
    let argo = namespace(name);
    install(&argo);
    argo
}

/// The shard of each Secret, sorted.
fn shards(argo: &Kubectl) -> String {
    let pins =
        argo.call("get secrets --output").with("go-template={{range .items}}{{base64decode .data.shard}}{{end}}");
    let mut pins: Vec<char> = pins.ok().chars().collect();
    pins.sort_unstable();
    pins.into_iter().collect()
}

#[test]
#[ignore = "make e2e"]
fn a_cluster_is_pinned_and_keeps_its_pin() {
    let argo = argo_cd(NAMESPACES[0]);
    argo.apply(&[cluster("a")]).ok();
    argo.apply(&[cluster("b")]).with("--server-side").ok();
    assert_eq!(shards(&argo), "01");

    argo.patch("secret/b", json!({"data": {"shard": null}})).warns(&["shard 1"]);
    argo.patch("secret/b", json!({"stringData": {"shard": "-1"}})).fails(&["shard-balance", "-1"]);
    assert_eq!(shards(&argo), "01");
}

#[test]
#[ignore = "make e2e"]
fn sweeps_complete_a_scale_up_and_then_rebalance() {
    let argo = argo_cd(NAMESPACES[1]);
    let sweep = || {
        PLIMSOLL.sweep("shard-balance", &argo.namespace);
        shards(&argo)
    };
    argo.apply(&["a", "b", "c"].map(cluster)).ok();
    argo.call(&format!("scale {CONTROLLER} --replicas 3")).warns(&["ARGOCD_CONTROLLER_REPLICAS"]);
    assert!(!sweep().contains('2'), "a cluster moved before its shard had a pod");
    assert_eq!(argo.field(CONTROLLER, "/spec/template/spec/containers/0/env/0/value"), "3");

    finish_rollout(&argo);
    eventually(sweep, |shards| shards == "012");
    let balanced = argo.list("secrets,statefulsets");
    sweep();
    assert_eq!(argo.list("secrets,statefulsets"), balanced);
}

#[test]
#[ignore = "make e2e"]
fn the_readmes_command_for_uninstalling_removes_only_our_pins() {
    // The policy is off outside its own namespaces.
    let argo = namespace("argocd-uninstalled");
    let pinned = |name| {
        let mut secret = cluster(name);
        secret["stringData"]["shard"] = json!("1");
        secret
    };
    let (ours, changed) =
        (annotated(pinned("a"), "plimsoll/shard", "1"), annotated(pinned("b"), "plimsoll/shard", "0"));
    argo.apply(&[ours, changed, cluster("d")]).ok();
    argo.apply(&[pinned("c")]).with("--server-side").ok();

    let readme = include_str!("../../../policies/shard-balance/README.md");
    let script = readme.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
    let script = script.replace("-n argocd", "-n argocd-uninstalled");
    run(Command::new("sh").args(["-c", &script]).env("KUBECONFIG", &argo.kubeconfig));
    let pins = ["a", "b", "c", "d"].map(|name| argo.field(&format!("secret/{name}"), "/data/shard"));
    assert_eq!(json!(pins), json!([null, "MQ==", "MQ==", null]));
}
