//! `deploy/opa` in the real chart `opa-kube-mgmt`, with real OPA and kube-mgmt behind a real API server.

mod release;

use plimsoll_e2e::objects::{annotated, crd, deployment, hpa, object};
use plimsoll_e2e::process::eventually;
use plimsoll_e2e::{ApiServer, Status};
use serde_json::json;

use crate::release::{Programs, Release};

#[test]
#[ignore = "make e2e"]
fn settings_and_replicated_objects_are_back_after_opa_restarts() {
    let Some(programs) = Programs::given() else { return };
    let server = ApiServer::start_in("opa-restart-api-server");
    let team = server.admin.create_namespace("shop");
    team.apply(&[deployment("web", 6), hpa("web", "web", 8)]).ok();

    let release = Release::install(&server.admin, programs, "hpa-replicas", "hpa-replicas: {onConflict: deny}");
    let opa = release.start("opa");
    assert!(!release.has_replicated());
    let (mgmt, _sweeper) = (release.start("mgmt"), release.start("sweeper"));
    eventually(|| release.has_replicated(), |has| *has);
    let status = Status::of(&server.admin, &["--wait", "120"]);
    status
        .expect("policy", "hpa-replicas", "protect", "ok")
        .expect("sweeper", "hpa-replicas", "running", "ok")
        .exits(0);
    // By default it would keep the count, and warn.
    team.apply(&[deployment("web", 2)]).fails(&["denied", "replicas"]);

    drop(opa);
    Status::once(&server.admin, "hpa-replicas", "not answering").exits(1);
    let _opa = release.start("opa");
    // kube-mgmt has not noticed. Its liveness probe does, and so the kubelet restarts it.
    assert!(!release.has_replicated());
    drop(mgmt);
    let _mgmt = release.start("mgmt");
    eventually(|| release.has_replicated(), |has| *has);
    team.apply(&[deployment("web", 2)]).fails(&["denied", "replicas"]);
    team.apply(&[deployment("other", 2), hpa("other", "other", 4)]).ok();
}

#[test]
#[ignore = "make e2e"]
fn the_sweeper_brings_a_changed_annotation_to_its_hpa() {
    let Some(programs) = Programs::given() else { return };
    let server = ApiServer::start_in("opa-sweep-api-server");
    server.admin.apply(&[crd("apps.3scale.net/v1alpha1", "APIcast", "apicasts")]).ok();
    server.admin.call("wait crd --all --for condition=Established --timeout 3m").ok();
    let team = server.admin.create_namespace("gateway");
    let gateway = object("apps.3scale.net/v1alpha1", "APIcast", "edge", json!({"hpa": true}));
    team.apply(&[gateway.clone(), hpa("edge", "apicast-edge", 5)]).ok();

    let release = Release::install(&server.admin, programs, "apimanager-hpa", "apimanager-hpa: {}");
    let _containers = ["opa", "mgmt", "sweeper"].map(|container| release.start(container));
    Status::of(&server.admin, &["--wait", "120"]).expect("policy", "apimanager-hpa", "protect", "ok").exits(0);

    team.apply(&[annotated(gateway, "plimsoll/hpa", r#"{"maxPods": 9}"#)]).ok();
    team.await_field("hpa/edge", "/spec/maxReplicas", 9);
}
