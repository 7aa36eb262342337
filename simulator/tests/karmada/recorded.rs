use plimsoll_simulator::karmada::{Karmada, Unchecked};
use plimsoll_simulator::{Request, Store};
use serde_json::{Value, json};

/// What a write says, without the ids and versions that differ from run to run.
fn essence(request: &Request) -> Value {
    let mut spec = request.object["spec"].clone();
    for unstable in ["/resource/resourceVersion", "/workload/manifests/0/metadata"] {
        spec.pointer_mut(unstable).map(Value::take);
    }
    if let Some(Value::Array(clusters)) = spec.get_mut("clusters") {
        clusters.sort_by_key(Value::to_string);
    }
    let keys =
        |map: &str| request.object["metadata"][map].as_object().map(|map| map.keys().cloned().collect::<Vec<_>>());
    json!([
        request.namespace,
        request.name,
        request.operation,
        request.user_info["username"],
        keys("annotations"),
        spec
    ])
}

#[test]
fn the_writes_are_those_that_a_real_karmada_made() {
    let recordings = [
        include_str!("../../../testdata/recordings/divided-in-quota/requests.jsonl"),
        include_str!("../../../testdata/recordings/dup-in-quota/requests.jsonl"),
    ];
    for recording in recordings {
        let requests = recording.lines().map(|line| Request::from_review(serde_json::from_str(line).unwrap()).unwrap());
        let (by_user, by_karmada): (Vec<_>, Vec<_>) =
            requests.partition(|request| request.user_info["username"] == "alice");
        let (mut store, mut karmada, mut played) = (Store::default(), Karmada::default(), Vec::new());
        let mut watching = |_: &Store, request: Request| {
            // The recordings leave out status writes.
            if request.sub_resource.is_empty() {
                played.push(essence(&request));
            }
            Unchecked::pass(request)
        };
        for request in by_user {
            karmada.commit(&mut store, Unchecked::pass(request)).unwrap();
            karmada.settle(&mut store, &mut watching).unwrap();
        }
        for request in &by_karmada {
            let found = played.iter().position(|played| *played == essence(request));
            // The real binding controller may also get a turn before the scheduler, with the old replicas.
            let is_interim = request.kind.kind == "Work" && request.object["spec"] != last_spec(&by_karmada, request);
            assert!(found.is_some() || is_interim, "not played: {}", essence(request));
            found.map(|position| played.remove(position));
        }
        assert!(played.is_empty() && by_karmada.len() >= 5, "not recorded: {played:?}");
    }
}

fn last_spec(requests: &[Request], like: &Request) -> Value {
    let last = requests.iter().rfind(|request| (&request.namespace, &request.name) == (&like.namespace, &like.name));
    last.unwrap().object["spec"].clone()
}
