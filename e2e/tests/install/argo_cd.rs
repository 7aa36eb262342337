//! The Karmada set-up as Argo CD syncs it: `helm template`, and then kubectl, phase by phase.

use plimsoll_e2e::objects::{secret, text};
use plimsoll_e2e::process::eventually;
use plimsoll_e2e::{ApiServer, Release, chart};
use serde_json::{Value, json};

use crate::{admits_a_conflict, team, values};

#[test]
#[ignore = "make e2e"]
fn argo_cd_can_sync_again_and_delete() {
    let (server, kubelet) = ApiServer::start_with_pods("argo-cd", &["plimsoll"]);
    let release = Release { host: server.admin.within("plimsoll"), name: "plimsoll", kubelet: &kubelet };
    release.host.apply(&[secret("karmada-kubeconfig", "karmada.config", &server.admin.flat_kubeconfig())]).ok();
    let team = team(&server.admin);
    let mut values = values("karmada", "protect");
    values["server"] = json!({"replicas": 1, "url": kubelet.network.expose("plimsoll")});
    let objects = chart::render("plimsoll", "karmada", &values);
    assert!(objects == chart::render("plimsoll", "karmada", &values), "the application would never be in sync");

    let resources = Vec::from_iter(objects.iter().filter(|object| events(object).is_empty()).cloned());
    let sync = || {
        run_hooks(&release, &objects, "pre-upgrade");
        release.host.apply(&resources).ok();
        run_hooks(&release, &objects, "post-upgrade");
        assert!(!admits_a_conflict(&team));
        release.host.call("get pods --selector app.kubernetes.io/component!=install --output name").ok()
    };
    assert_eq!(sync(), sync(), "a sync that changes nothing replaced pods");

    // Before 3.3 it has no hook before deletion.
    release.host.delete(&resources).ok();
    run_hooks(&release, &objects, "post-delete");
    release.await_gone_from(&server.admin);
}

/// When Helm would run an object as a hook.
fn events(object: &Value) -> &str {
    object["metadata"]["annotations"]["helm.sh/hook"].as_str().unwrap_or_default()
}

fn run_hooks(release: &Release, objects: &[Value], event: &str) {
    let mut hooks = Vec::from_iter(objects.iter().filter(|object| events(object).contains(event)).cloned());
    // It syncs no object that is also a hook for deletion, and its first versions take no list there.
    assert!(hooks.iter().all(|hook| !events(hook).contains("delete") || events(hook) == event));
    hooks.sort_by_key(|hook| hook["kind"] == "Job");
    release.host.create(&hooks).ok();

    let job = &hooks[hooks.len() - 1];
    let status = || release.host.field(&format!("job/{}", text(&job["metadata"]["name"])), "/status");
    let status = eventually(status, |status| status["succeeded"] == 1 || status["failed"] == 1);
    let step = text(&job["spec"]["template"]["spec"]["containers"][0]["name"]);
    assert_eq!(status["succeeded"], 1, "{}", release.kubelet.log(step));
    release.host.delete(&hooks).ok();
}
