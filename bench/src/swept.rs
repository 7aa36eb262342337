//! Namespaces as the quota's sweeper leaves them.

use std::thread;

use plimsoll_e2e::process::in_checkout;
use plimsoll_kit::{Cluster, kinds};
use plimsoll_simulator::rehearsal::QUOTA;
use plimsoll_simulator::{Request, Store};
use plimsoll_testing::{NativePolicy, sweep};
use serde_json::{Value, json};

use crate::fleet;

/// The namespaces `team0` and on, each of `workloads`. `shared` are cluster-wide objects.
pub fn teams(count: usize, workloads: usize, shared: &[Value]) -> Store {
    let names: Vec<_> = (0..count).map(|team| format!("team{team}")).collect();
    let sweep = |names: &[String]| Vec::from_iter(names.iter().flat_map(|name| namespace(name, workloads, shared)));
    let share = count.div_ceil(thread::available_parallelism().unwrap().get());
    thread::scope(|scope| {
        let sweeping: Vec<_> = names.chunks(share).map(|names| scope.spawn(move || sweep(names))).collect();
        sweeping.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

/// One of them, with its grants, labels and tally.
fn namespace(name: &str, workloads: usize, shared: &[Value]) -> Vec<Value> {
    let policy = NativePolicy::new(in_checkout("policies/federated-quota").to_str().unwrap(), federated_quota::admit);
    let mut store: Store = fleet::namespace(name, workloads).chain(shared.iter().cloned()).collect();
    for kind in [kinds::WORK, kinds::BINDING, QUOTA, kinds::BINDING, QUOTA] {
        let before = store.clone();
        let cluster = Cluster::new(&before);
        for stored in before.of_kind(kind, None) {
            let request = Request::from_review(sweep("federated-quota", stored)).unwrap();
            let reply = policy.validate_in(&json!({ "request": request, "settings": {} }).to_string(), &cluster);
            store.insert(serde_json::from_str(reply.mutated_object.expect("a sweep passes").get()).unwrap());
        }
    }
    store.objects().map(|object| Value::clone(&object)).collect()
}
