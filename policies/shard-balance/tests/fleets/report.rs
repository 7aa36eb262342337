//! What the sweeper is given to publish.

use plimsoll_kit::Cluster;
use plimsoll_kit::report::{self, Report};
use plimsoll_simulator::Store;
use serde_json::{Value, json};

use crate::fleet::{application, controller, secret};

fn report_on(workload: &Value, objects: &[Value]) -> Report {
    let store: Store = objects.iter().cloned().collect();
    report::run(&json!({ "object": workload }).to_string(), &Cluster::new(&store), shard_balance::report).unwrap()
}

fn samples(report: &Report, name: &str) -> Vec<f64> {
    report.metrics.iter().filter(|metric| metric.name == name).map(|metric| metric.value).collect()
}

#[test]
fn a_controller_reports_each_shards_load_today_and_as_planned() {
    let mut objects = vec![controller(3), secret(0, Some(0)), secret(1, Some(0)), secret(2, Some(1))];
    objects.extend((0..12).map(|index| application(index, index % 3)));
    let report = report_on(&controller(3), &objects);
    assert_eq!(samples(&report, "plimsoll_shard_load"), [8.0, 4.0, 0.0]);
    assert_eq!(samples(&report, "plimsoll_shard_clusters"), [2.0, 1.0, 0.0]);
    assert_eq!(samples(&report, "plimsoll_shard_planned_load"), [4.0, 4.0, 4.0]);
    assert_eq!(samples(&report, "plimsoll_shard_pending_moves"), [1.0]);
    assert_eq!(json!(report.metrics[0].labels), json!({ "namespace": "argocd", "shard": "0" }));
    assert_eq!(report.events, []);
}

#[test]
fn of_two_controllers_only_one_reports() {
    let mut other = controller(2);
    other["metadata"]["name"] = "successor".into();
    let objects = [controller(2), other.clone()];
    assert_eq!(samples(&report_on(&controller(2), &objects), "plimsoll_shard_load"), [0.0, 0.0]);
    assert_eq!(report_on(&other, &objects), Report::default());
}

#[test]
fn a_users_pin_beyond_the_last_shard_gets_an_event_and_ours_does_not() {
    let mut users = secret(0, Some(5));
    users["metadata"]["annotations"] = json!({});
    let report = report_on(&controller(2), &[controller(2), users, secret(1, Some(5))]);
    let [event] = &report.events[..] else { panic!("{:?}", report.events) };
    assert_eq!((&*event.object.name, &*event.reason), ("cluster-0", "UnusableShard"));
    assert!(event.message.contains("shard 0 serves it"), "{event:?}");
}
