use plimsoll_e2e::Sweeper;
use plimsoll_e2e::argo_cd::{self, CONTROLLER};
use plimsoll_e2e::process::eventually;

use crate::fleet::Fleet;
use crate::install;

const POLICY: &str = "shard-balance";
const LEADER: &str = "plimsoll_sweeper_leader";

#[test]
#[ignore = "make e2e"]
fn a_second_replica_finishes_what_a_killed_one_began() {
    let (plimsoll, server) = install("replicas", POLICY);
    let fleet = Fleet::register(&server.admin, 300);
    let first = plimsoll.start_sweepers().remove(0);
    let second = plimsoll.start_sweeper(POLICY);
    second.await_metric(LEADER, 0.0);

    fleet.scale(3);
    while !first.log().contains("swept secrets") {
        assert!(first.process.is_running(), "{}", first.log());
    }
    drop(first);
    assert!(fleet.on_shard(2) < 75, "the sweep had ended before its sweeper was killed");
    assert!(!second.log().contains("swept"), "a replica swept while it stood by");
    fleet.assert_no_sweep_is_stored();
    fleet.await_filled(3);

    second.process.signal("TERM");
    eventually(|| second.process.is_running(), |is_running| !is_running);
    let holder = server.admin.within("plimsoll").field("lease/replicas-sweep-shard-balance", "/spec/holderIdentity");
    assert!(holder.is_null(), "a replica that stops must give up its Lease, but {holder} holds it");
}

#[test]
#[ignore = "make e2e"]
fn it_converges_after_a_crash_of_the_api_server_and_after_an_expired_watch() {
    let (plimsoll, mut server) = install("restart", POLICY);
    let fleet = Fleet::register(&server.admin, 24);
    let sweeper = plimsoll.start_sweepers().remove(0);

    server.restart("KILL");
    fleet.scale(3);
    fleet.await_filled(3);
    sweeper.await_metric("plimsoll_shard_pending_moves", 0.0);

    // A new API server remembers no history, so watches that ended cleanly cannot go on from where they were.
    sweeper.process.signal("STOP");
    server.restart("TERM");
    plimsoll.restart_server();
    fleet.argo.call("delete secret/c0").ok();
    fleet.argo.call(&format!("scale {CONTROLLER} --replicas 4")).ok();
    sweeper.process.signal("CONT");
    fleet.await_shard_count(4);
    argo_cd::finish_rollout(&fleet.argo);
    fleet.await_filled(4);
    eventually(|| sweeper.metric("plimsoll_shard_clusters"), |clusters| *clusters == 23.0);
    assert!(sweeper.log().contains("has expired"), "{}", sweeper.log());
}

#[test]
#[ignore = "make e2e"]
fn nothing_is_stored_while_the_policy_is_not_answering() {
    let (plimsoll, server) = install("unanswered", POLICY);
    let fleet = Fleet::register(&server.admin, 6);
    let sweeper = plimsoll.start_sweepers().remove(0);
    let await_a_failure = |sweeper: &Sweeper| {
        let failures = || sweeper.metric(r#"plimsoll_sweep_failures_total stage="sweep""#);
        let before = failures();
        eventually(failures, |now| *now > before);
        sweeper.await_metric("plimsoll_policy_enforcing", 0.0);
    };

    // The webhook fails open.
    plimsoll.stop_server();
    fleet.argo.call(&format!("scale {CONTROLLER} --replicas 3")).ok();
    let controller = fleet.argo.get(CONTROLLER);
    await_a_failure(&sweeper);
    assert_eq!(fleet.argo.get(CONTROLLER), controller);
    assert!(sweeper.log().contains("did not answer"), "{}", sweeper.log());

    // What a person's sweep leaves behind meanwhile goes with the next one.
    fleet.argo.call("annotate secret/c0 plimsoll/sweep.shard-balance=true").ok();
    plimsoll.restart_server();
    fleet.await_shard_count(3);
    sweeper.await_metric("plimsoll_policy_enforcing", 1.0);
    fleet.argo.await_field("secret/c0", "/metadata/annotations/plimsoll~1sweep.shard-balance", ());

    // There is no webhook.
    server.admin.call("delete mutatingwebhookconfiguration unanswered-policies").ok();
    sweeper.await_metric("plimsoll_policy_enforcing", 0.0);
    argo_cd::finish_rollout(&fleet.argo);
    let pins = fleet.pins();
    await_a_failure(&sweeper);
    assert_eq!(fleet.pins(), pins);
    fleet.assert_no_sweep_is_stored();
}
