use plimsoll_e2e::Status;
use plimsoll_e2e::process::{attempt, command, eventually, optional_program, run};
use serde_json::json;

use crate::cluster::{Cluster, POLICY, WEBHOOK, intent};

#[test]
#[ignore = "make e2e"]
fn it_says_protect_only_while_the_policy_edits_a_dry_run() {
    let cluster = Cluster::start("status-modes");
    let admin = &cluster.admin;
    Status::of(admin, &[]).expect("installation", "record", "missing", "failed").exits(1);

    cluster.record("standalone", json!({POLICY: intent("protect")}));
    Status::of(admin, &[]).expect("policy", POLICY, "off", "failed").exits(1);

    cluster.register("Ignore");
    Status::of(admin, &[]).expect("policy", POLICY, "not answering", "failed").exits(1);

    let server = cluster.serve();
    let status = Status::once(admin, POLICY, "protect");
    status.expect("certificate", "127.0.0.1", "valid", "ok").expect("policy", "shard-balance", "off", "ok").exits(0);
    assert!(admin.list("horizontalpodautoscalers").is_empty());

    // An account that may not look is told nothing, and least of all that all is well.
    Status::of(&cluster.stranger(), &[]).expect("policy", POLICY, "unknown", "unknown").exits(2);

    cluster.record("standalone", json!({POLICY: intent("monitor")}));
    Status::of(admin, &[]).expect("policy", POLICY, "protect", "failed").exits(1);
    cluster.record("standalone", json!({}));
    Status::of(admin, &[]).expect("policy", POLICY, "protect", "failed").exits(1);

    let mut with_two_webhooks = intent("protect");
    with_two_webhooks["webhooks"] = json!([WEBHOOK, "absent\u{1b}[2J"]);
    cluster.record("standalone", json!({POLICY: with_two_webhooks}));
    Status::of(admin, &[]).expect("policy", POLICY, "incomplete", "failed").exits(1);
    let text = attempt(&mut cluster.plimsoll("status"), "").stdout;
    assert!(text.contains("incomplete (intended: protect)") && text.contains(r"absent\u{1b}[2J"), "{text}");

    admin.call("delete configmap/test-status").ok();
    let status = Status::of(admin, &[]);
    status.expect("policy", POLICY, "protect", "ok").expect("installation", "record", "unknown", "unknown").exits(2);

    cluster.record("standalone", json!({POLICY: intent("protect")}));
    drop(server);
    cluster.register("Fail");
    let is_blamed = |status: &Status| status.finding("policy", POLICY)["detail"].to_string().contains("failed calling");
    let status = eventually(|| Status::of(admin, &[]), is_blamed);
    status.expect("policy", POLICY, "not answering", "failed").exits(1);
}

#[test]
#[ignore = "make e2e"]
fn monitor_mode_is_told_from_a_server_that_is_down() {
    let Some(program) = optional_program("POLICY_SERVER", "status in monitor mode") else { return };
    let cluster = Cluster::start("status-monitor");
    cluster.record("standalone", json!({POLICY: intent("monitor")}));
    cluster.register("Ignore");
    let server = cluster.serve_in_monitor_mode(&program);
    Status::once(&cluster.admin, POLICY, "monitor").exits(0);

    cluster.record("standalone", json!({POLICY: intent("protect")}));
    Status::of(&cluster.admin, &[]).expect("policy", POLICY, "monitor", "failed").exits(1);

    cluster.record("standalone", json!({POLICY: intent("monitor")}));
    drop(server);
    Status::of(&cluster.admin, &[]).expect("policy", POLICY, "not answering", "failed").exits(1);
}

#[test]
#[ignore = "make e2e"]
fn a_dead_sweeper_and_an_expired_certificate_are_failures() {
    let cluster = Cluster::start("status-upkeep");
    let mut with_sweeper = intent("protect");
    with_sweeper["lease"] = json!("sweeper");
    cluster.record("standalone", json!({POLICY: with_sweeper}));
    cluster.register("Ignore");
    let server = cluster.serve();
    Status::once(&cluster.admin, POLICY, "protect").expect("sweeper", POLICY, "down", "failed").exits(1);

    let sweeper = cluster.sweep();
    Status::of(&cluster.admin, &["--wait", "120"]).expect("sweeper", POLICY, "running", "ok").exits(0);
    // It is killed, so it stays the Lease's holder.
    drop(sweeper);
    let status = eventually(|| Status::of(&cluster.admin, &[]), |status| status.code != 0);
    status.expect("sweeper", POLICY, "down", "failed").exits(1);

    drop(server);
    run(command("openssl x509 -in tls.crt -signkey tls.key -days -1 -out tls.crt").current_dir(&cluster.folder));
    let _server = cluster.serve();
    cluster.register("Ignore");
    let status = Status::once(&cluster.admin, POLICY, "not answering");
    status.expect("certificate", "127.0.0.1", "expired", "failed");
    status.expect("certificate", "CA of 127.0.0.1", "expired", "failed").exits(1);
}
