use plimsoll_simulator::karmada::{Admission, Choice, Conflict, Controller, Storage, Task, Template, Unchecked};
use plimsoll_simulator::{Decision, Denial, Request, Store};
use serde_json::json;

use crate::fleet::{Fleet, divided, object, only_in, policy, web};

/// Denies a placement of more than 2 replicas in its first cluster.
fn denying(_: &Store, request: Request) -> Decision {
    let is_over = request.object["spec"]["clusters"][0]["replicas"].as_u64() > Some(2);
    let mut decision = Unchecked::pass(request);
    decision.denial = is_over.then(|| Denial { policy: "quota".into(), code: 403, message: "no room".into() });
    decision
}

fn cutting(_: &Store, mut request: Request) -> Decision {
    if let Some(replicas) = request.object.pointer_mut("/spec/clusters/0/replicas") {
        *replicas = replicas.as_u64().min(Some(2)).into();
    }
    Unchecked::pass(request)
}

#[test]
fn a_denied_scheduler_says_so_and_sleeps_until_it_is_retried() {
    let mut fleet = Fleet::with([policy("p", divided()), web(2)]);
    fleet.apply_through(web(8), &mut denying);
    assert_eq!((fleet.sent(), fleet.holds()), ("a1 b1".into(), vec!["Deployment shop/web: no room".into()]));
    let message = "admission webhook \"quota.policies.plimsoll\" denied the request: no room";
    let condition = json!({ "type": "Scheduled", "status": "False", "reason": "SchedulerError", "message": message });
    assert_eq!(fleet.binding()["status"]["conditions"], json!([condition]));

    fleet.apply(object("v1", "ConfigMap", "unrelated", json!({})));
    assert_eq!(fleet.sent(), "a1 b1");
    fleet.karmada.retry();
    fleet.karmada.settle(&mut fleet.store, &mut Unchecked).unwrap();
    assert_eq!((fleet.sent(), fleet.holds()), ("a4 b4".into(), vec![]));
    assert_eq!(fleet.binding()["status"]["schedulerObservedGeneration"], fleet.binding()["metadata"]["generation"]);
}

#[test]
fn a_cut_comes_to_rest_and_is_reported() {
    let mut fleet = Fleet::with([policy("p", divided())]);
    fleet.apply_through(web(8), &mut cutting);
    assert_eq!(fleet.sent(), "a2 b4");
    assert_eq!(fleet.holds(), ["Deployment shop/web: cut from 4 in a, 4 in b to 2 in a, 4 in b"]);
}

#[test]
fn a_policy_that_fights_the_scheduler_is_an_error() {
    let mut edits = 0;
    let mut restless = |_: &Store, mut request: Request| {
        edits += 1;
        if let Some(replicas) = request.object.pointer_mut("/spec/clusters/0/replicas") {
            *replicas = (100 + edits).into();
        }
        Unchecked::pass(request)
    };
    let mut fleet = Fleet::with([policy("p", json!({}))]);
    fleet.write(web(1));
    let error = fleet.karmada.settle(&mut fleet.store, &mut restless).unwrap_err();
    assert!(error.starts_with("Deployment shop/web never comes to rest"), "{error}");
}

#[test]
fn the_caller_chooses_where_only_the_scheduler_knows() {
    struct Last;
    impl Admission for Last {
        fn admit(&mut self, _: &Store, request: Request) -> Decision {
            Unchecked::pass(request)
        }
        fn rank(&mut self, _: &Store, choice: &Choice) -> Vec<String> {
            let probe = choice.only_in("b").unwrap();
            assert!(probe.dry_run && probe.object["spec"]["clusters"] == json!([{ "name": "b", "replicas": 3 }]));
            choice.candidates.iter().rev().cloned().collect()
        }
    }
    let aggregated = json!({ "placement": { "replicaScheduling": { "replicaDivisionPreference": "Aggregated" } } });
    let mut fleet = Fleet::with([policy("p", aggregated)]);
    fleet.apply_through(web(3), &mut Last);
    assert_eq!(fleet.sent(), "b3");
    assert_eq!(fleet.karmada.guesses().map(|(_, guess)| guess.to_string()).collect::<Vec<_>>(), ["3 in b"]);
}

#[test]
fn of_delayed_writes_only_the_schedulers_patch_still_applies() {
    let mut fleet = Fleet::with([policy("p", only_in("a")), web(1)]);
    let next_write = |fleet: &Fleet, controller| {
        let task = Task { template: Template::of(&web(0)), controller };
        task.run(&fleet.store, |_| Vec::new()).unwrap().writes.remove(0)
    };
    fleet.write(web(2));
    let detected = next_write(&fleet, Controller::Detector { by_user: true });
    fleet.commit(detected.clone());
    let placed = next_write(&fleet, Controller::Scheduler);
    fleet.apply(web(3));

    assert_eq!(Storage::arrive(&fleet.store, detected).unwrap_err(), Conflict);
    let spec = &Storage::arrive(&fleet.store, placed).unwrap().object["spec"];
    assert_eq!((&spec["replicas"], &spec["clusters"][0]["replicas"]), (&json!(3), &json!(2)));
}
