use std::time::{Duration, Instant};
use std::{env, thread};

use plimsoll_e2e::objects::{annotated, crd, hpa, object};
use plimsoll_e2e::process::eventually;
use serde_json::json;

use crate::fleet::Fleet;
use crate::install;

const WRITTEN: [&str; 4] = ["secrets", "statefulsets", "deployments", "events"];

/// `REST_SECONDS` is how long it watches the sweeper at rest.
#[test]
#[ignore = "make e2e"]
fn a_new_shard_of_a_thousand_clusters_is_filled_and_then_nothing_is_written() {
    let (plimsoll, server) = install("thousand", "shard-balance");
    let fleet = Fleet::register(&server.admin, 1000);
    let sweeper = plimsoll.start_sweepers().remove(0);
    sweeper.await_metric("plimsoll_shard_pending_moves", 0.0);
    let (before, writes_before) = (fleet.pins(), server.writes(&["secrets"]));

    fleet.scale(3);
    let ready = Instant::now();
    eventually(|| sweeper.metric("plimsoll_sweeps_total secrets"), |sweeps| *sweeps > 0.0);
    println!("rebalancing started {:.1?} after the controller was ready", ready.elapsed());
    eventually(|| sweeper.metric("plimsoll_shard_pending_moves"), |moves| *moves > 0.0);
    sweeper.await_metric("plimsoll_shard_pending_moves", 0.0);
    println!("the new shard was filled after {:.1?}", ready.elapsed());
    fleet.await_filled(3);

    let after = fleet.pins();
    let moved = before.iter().filter(|(name, (shard, _))| after[*name].0 != *shard).count();
    let changed = before.iter().filter(|(name, (_, version))| after[*name].1 != *version).count();
    assert_eq!((changed, fleet.on_shard(2)), (moved, moved));
    assert_eq!(sweeper.metric(r#"plimsoll_shard_load shard="2""#), moved as f64);
    println!("{moved} Secrets moved, in {} requests", server.writes(&["secrets"]) - writes_before);

    let writes = server.writes(&WRITTEN);
    let rest = env::var("REST_SECONDS").map_or(20, |seconds| seconds.parse().unwrap());
    thread::sleep(Duration::from_secs(rest));
    assert_eq!(server.writes(&WRITTEN), writes);
    assert_eq!(sweeper.metric("plimsoll_sweep_failures_total"), 0.0, "{}", sweeper.log());
    println!("nothing was written in {rest} s at rest");
}

#[test]
#[ignore = "make e2e"]
fn a_changed_annotation_reaches_its_hpa_though_the_kind_is_installed_later() {
    let (plimsoll, server) = install("numbers", "apimanager-hpa");
    let team = server.admin.within("team");
    team.apply(&[hpa("edge", "apicast-edge", 5), hpa("other", "other", 5)]).ok();
    let other = team.get("hpa/other");
    let sweeper = plimsoll.start_sweepers().remove(0);

    team.apply(&[crd("apps.3scale.net/v1alpha1", "APIcast", "apicasts")]).ok();
    team.call("wait crd --all --for condition=Established --timeout 3m").ok();
    for max in [9, 12] {
        let apicast = object("apps.3scale.net/v1alpha1", "APIcast", "edge", json!({"hpa": true}));
        team.apply(&[annotated(apicast, "plimsoll/hpa", &json!({"maxPods": max}).to_string())]).ok();
        let applied = Instant::now();
        team.await_field("hpa/edge", "/spec/maxReplicas", max);
        println!("maxPods {max} reached its HPA after {:.1?}", applied.elapsed());
    }
    assert_eq!(team.get("hpa/other"), other);
    assert_eq!(sweeper.metric("plimsoll_sweep_failures_total"), 0.0, "{}", sweeper.log());
}

#[test]
#[ignore = "make e2e"]
fn applications_move_a_cluster_only_once_they_have_settled() {
    let (plimsoll, server) = install("churn", "shard-balance");
    server.admin.apply(&[crd("argoproj.io/v1alpha1", "Application", "applications")]).ok();
    server.admin.call("wait crd --all --for condition=Established --timeout 3m").ok();
    let fleet = Fleet::register(&server.admin, 6);
    let sweeper = plimsoll.start_sweepers().remove(0);
    sweeper.await_metric("plimsoll_shard_pending_moves", 0.0);
    let before = fleet.pins();

    let spec = json!({"destination": {"name": "c0"}});
    let application = |index| object("argoproj.io/v1alpha1", "Application", &format!("a{index}"), spec.clone());
    let applications = Vec::from_iter((0..6).map(application));
    fleet.argo.create(&applications).ok();
    eventually(|| sweeper.metric("plimsoll_shard_pending_moves"), |moves| *moves > 0.0);
    fleet.argo.call("delete --raw /apis/argoproj.io/v1alpha1/namespaces/team/applications").ok();
    thread::sleep(Duration::from_secs(25));
    assert_eq!(fleet.pins(), before);

    fleet.argo.create(&applications).ok();
    eventually(|| fleet.pins(), |pins| *pins != before);
}
