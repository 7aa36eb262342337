use std::thread;
use std::time::Duration;

use plimsoll_e2e::argo_cd;
use plimsoll_e2e::process::eventually;
use serde_json::json;

use crate::fleet::Fleet;
use crate::install;

#[test]
#[ignore = "make e2e"]
fn an_event_is_written_when_it_appears_or_changes_and_not_again_after_a_restart() {
    let (plimsoll, server) = install("events", "shard-balance");
    let fleet = Fleet::register(&server.admin, 1);
    let sweeper = plimsoll.start_sweepers().remove(0);
    let events = || fleet.argo.list("events --field-selector involvedObject.name=stray");

    let mut stray = argo_cd::cluster("stray");
    stray["stringData"]["shard"] = json!("7");
    fleet.argo.create(&[stray]).ok();
    let first = eventually(events, |events| !events.is_empty()).remove(0);
    assert_eq!(first["involvedObject"]["uid"], fleet.argo.field("secret/stray", "/metadata/uid"));

    fleet.scale(3);
    let second = eventually(events, |events| events[0]["message"] != first["message"]);
    assert_eq!((second.len(), &second[0]["count"]), (1, &json!(2)));

    let writes = server.writes(&["events"]);
    sweeper.process.signal("TERM");
    eventually(|| sweeper.process.is_running(), |is_running| !is_running);
    let sweeper = plimsoll.start_sweepers().remove(0);
    sweeper.await_metric("plimsoll_shard_pending_moves", 0.0);
    thread::sleep(Duration::from_secs(2));
    assert_eq!((events(), server.writes(&["events"])), (second, writes));
}
