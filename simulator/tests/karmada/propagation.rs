use plimsoll_simulator::karmada::{Karmada, PurgeMode, Task, Unchecked, evict};
use plimsoll_simulator::{Decision, Request, Store};
use serde_json::{Value, json};

use crate::fleet::{Fleet, cluster, divided, object, only_in, overriding, policy, web};

#[test]
fn works_follow_the_template_the_policy_and_the_overrides() {
    let mut fleet = Fleet::with([web(4), policy("p", json!({}))]);
    assert_eq!(fleet.sent(), "a4 b4");
    fleet.apply(policy("p", divided()));
    assert_eq!(fleet.sent(), "a2 b2");
    fleet.apply(overriding("replace", "/spec/replicas", json!(1)));
    fleet.apply(web(6));
    assert_eq!(fleet.sent(), "a3 b1");
    fleet.delete(overriding("replace", "/spec/replicas", json!(1)));
    assert_eq!(fleet.sent(), "a3 b3");
    fleet.apply(web(0));
    assert_eq!(fleet.sent(), "");
    fleet.apply(web(2));
    fleet.delete(web(2));
    assert_eq!(fleet.store.objects().count(), 3, "only the clusters and the policy are left");
}

#[test]
fn a_policy_keeps_its_claim_until_it_is_deleted() {
    let mut better = only_in("b");
    better["priority"] = 9.into();
    let mut fleet = Fleet::with([web(1), policy("first", only_in("a")), policy("better", better.clone())]);
    assert_eq!(fleet.sent(), "a1");
    fleet.delete(policy("first", json!({})));
    assert_eq!(fleet.sent(), "b1");
    fleet.delete(policy("better", better));
    fleet.apply(web(5));
    assert_eq!(fleet.sent(), "b1", "what no policy claims stays as it is");
}

#[test]
fn a_lazy_policy_waits_for_a_write_to_the_template() {
    let mut fleet =
        Fleet::with([policy("p", only_in("a")), policy("p", json!({ "activationPreference": "Lazy" })), web(1)]);
    fleet.apply(policy("p", only_in("b")));
    assert_eq!(fleet.sent(), "a1");
    fleet.apply(web(2));
    assert_eq!(fleet.sent(), "b2");
}

#[test]
fn a_failing_override_holds_only_its_cluster() {
    let mut fleet =
        Fleet::with([policy("p", json!({})), web(1), overriding("remove", "/spec/paused", Value::Null), web(2)]);
    assert_eq!(fleet.sent(), "a2 b1");
    let cause = "override policy standby fails for b: the path \"/spec/paused\" does not exist";
    assert_eq!(fleet.holds(), [format!("Deployment shop/web: {cause}")]);
    fleet.apply(overriding("replace", "/spec/template/spec/containers/0/imagePullPolicy", json!("Always")));
    assert_eq!((fleet.sent(), fleet.holds()), ("a2 b2".to_owned(), vec![]), "a default can be replaced");
}

#[test]
fn a_policy_waits_for_its_dependent_overrides() {
    let mut fleet = Fleet::with([policy("p", json!({ "dependentOverrides": ["standby"] })), web(3)]);
    assert_eq!((fleet.sent(), fleet.holds().len()), (String::new(), 1));
    fleet.apply(overriding("replace", "/spec/replicas", json!(1)));
    assert_eq!((fleet.sent(), fleet.holds().len()), ("a3 b1".to_owned(), 0));
}

#[test]
fn each_kind_is_revised_as_karmada_can() {
    let groups = |counts: [u32; 2]| counts.map(|replicas| json!({ "replicas": replicas }));
    let ray = json!({ "rayClusterConfig": { "workerGroupSpecs": groups([6, 3]) } });
    let rows = [
        ("batch/v1", "Job", json!({ "parallelism": 4, "completions": 10 }), "/spec/completions", "a5 b5"),
        ("batch/v1", "Job", json!({ "parallelism": 8, "completions": 2 }), "/spec/parallelism", "a1 b1"),
        ("apps.kruise.io/v1alpha1", "CloneSet", json!({ "replicas": 4 }), "/spec/replicas", "a2 b2"),
        ("argoproj.io/v1alpha1", "Rollout", json!({ "replicas": 4 }), "/spec/replicas", "a4 b4"),
        (
            "flink.apache.org/v1beta1",
            "FlinkDeployment",
            json!({ "taskManager": { "replicas": 3 } }),
            "/spec/taskManager/replicas",
            "a3 b3",
        ),
        ("ray.io/v1", "RayService", ray, "/spec/rayClusterConfig/workerGroupSpecs/0/replicas", "a3 b3"),
    ];
    for (api_version, kind, spec, pointer, wanted) in rows {
        let mut propagation = divided();
        propagation["resourceSelectors"] = json!([{ "apiVersion": api_version, "kind": kind }]);
        let template = object(api_version, kind, "work", spec);
        assert_eq!(
            Fleet::with([policy("p", propagation), template.clone()]).sent_of(&template, pointer),
            wanted,
            "{kind}"
        );
    }
}

#[test]
fn a_dependency_follows_its_workload() {
    let mut mounting = web(1);
    mounting["spec"]["template"]["spec"]["volumes"] = json!([{ "persistentVolumeClaim": { "claimName": "data" } }]);
    let claim = |size: u32| object("v1", "PersistentVolumeClaim", "data", json!({ "size": size }));
    let mut fleet =
        Fleet::with([policy("p", only_in("a")), policy("p", json!({ "propagateDeps": true })), mounting, claim(1)]);
    assert_eq!(fleet.sent_of(&claim(0), "/spec/size"), "a1");
    fleet.apply(policy("p", only_in("b")));
    fleet.apply(claim(2));
    assert_eq!(fleet.sent_of(&claim(0), "/spec/size"), "b2");
    fleet.delete(web(1));
    assert_eq!(fleet.sent_of(&claim(0), "/spec/size"), "");
}

#[test]
fn the_purge_mode_orders_a_failover() {
    let rows = [
        (PurgeMode::Directly, ["DELETE a", "CREATE b"].as_slice()),
        (PurgeMode::Gracefully, &["CREATE b", "DELETE a"]),
        (PurgeMode::Never, &["CREATE b"]),
    ];
    for (purge_mode, wanted) in rows {
        let in_one = json!({ "placement": { "spreadConstraints": [{ "maxGroups": 1 }] } });
        let mut fleet = Fleet::with([policy("p", in_one), web(2)]);
        fleet.commit(evict(fleet.binding(), "a", purge_mode).unwrap().unwrap());
        let mut seen = Vec::new();
        let mut watching = |_: &Store, request: Request| -> Decision {
            if let Some(cluster) = request.namespace.strip_prefix("karmada-es-") {
                seen.push(format!("{} {cluster}", request.operation.as_str()));
            }
            Unchecked::pass(request)
        };
        fleet.karmada.settle(&mut fleet.store, &mut watching).unwrap();
        assert_eq!(seen, wanted, "{purge_mode:?}");
        assert_eq!(fleet.binding()["spec"]["gracefulEvictionTasks"].is_null(), purge_mode != PurgeMode::Never);
    }
}

#[test]
fn a_divided_workload_takes_a_new_cluster_when_it_is_next_divided() {
    let mut fleet = Fleet::with([policy("p", divided()), web(6), cluster("c")]);
    assert_eq!(fleet.sent(), "a3 b3");
    fleet.delete(cluster("a"));
    assert_eq!(fleet.sent(), "b3 c3");
}

#[test]
fn a_suspension_is_written_on_the_work() {
    let suspension = json!({ "suspension": { "dispatchingOnClusters": { "clusterNames": ["b"] } } });
    let fleet = Fleet::with([policy("p", suspension), web(1)]);
    let works = fleet.store.of_kind(plimsoll_kit::kinds::WORK, None);
    assert_eq!(works.map(|work| work["spec"]["suspendDispatching"].clone()).collect::<Value>(), json!([false, true]));
}

#[test]
fn a_dump_without_works_or_clusters_is_completed() {
    let settled = Fleet::with([policy("p", only_in("b")), web(2)]);
    let keeping = |kinds: &[&str]| {
        let objects = settled.store.objects().filter(|object| kinds.iter().any(|kind| object["kind"] == *kind));
        let store: Store = objects.map(|object| (*object).clone()).collect();
        Fleet { karmada: Karmada::new(&store), store }
    };
    let mut fleet = keeping(&["Deployment", "ResourceBinding"]);
    fleet.karmada.assume_works(&mut fleet.store).unwrap();
    assert_eq!(fleet.sent(), "b2");

    let mut fleet = keeping(&["Deployment", "PropagationPolicy"]);
    fleet.karmada.wake(Task::all(&fleet.store));
    fleet.karmada.settle(&mut fleet.store, &mut Unchecked).unwrap();
    assert_eq!(fleet.sent(), "b2");
}

#[test]
fn a_policy_that_cannot_be_read_is_named() {
    let mut fleet = Fleet::with([]);
    let request = Request::write(policy("p", json!({ "priority": "high" })), None).unwrap();
    let error = fleet.karmada.commit(&mut fleet.store, Unchecked::pass(request)).unwrap_err();
    assert_eq!(error, "cannot read PropagationPolicy shop/p: spec.priority: expected a whole number");
}
