//! Look-ups while the server opens many watches, as it does after a restart.

use std::thread;

use plimsoll_e2e::objects::{annotated, deployment};
use serde_json::json;

use crate::karmada::{MEMBER_NAMESPACE, work};
use crate::namespace;

const CLIENTS: usize = 4;
/// Each takes a connection for good, and together they must stay under the usual limit of 1,024 files.
const NAMESPACES_EACH: usize = 175;

/// With several I/O threads, policy-server queues a look-up behind a few in a thousand of its new watches.
#[test]
#[ignore = "make e2e"]
fn the_first_request_of_every_namespace_is_answered() {
    let member = namespace("new-watches").within(MEMBER_NAMESPACE);
    let first_work = |owner: String| {
        let mut work = work(&member, deployment("web", 1));
        work["metadata"]["name"] = json!(owner);
        annotated(work, "resourcebinding.karmada.io/namespace", &owner)
    };
    thread::scope(|scope| {
        for client in 0..CLIENTS {
            let works: Vec<_> = (0..NAMESPACES_EACH).map(|index| first_work(format!("new-{client}-{index}"))).collect();
            let apply = member.apply(&works).with("--server-side").with("--dry-run=server");
            scope.spawn(move || assert_eq!(apply.ok().lines().count(), NAMESPACES_EACH));
        }
    });
}
