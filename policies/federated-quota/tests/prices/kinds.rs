//! The kinds of the table, and those that it lacks.

use federated_quota::price::{Member, WorkloadKinds, count_of, is_only_counted};
use federated_quota::usage::Usage;
use plimsoll_kit::{GroupKind, Quantity, kinds};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{manifest, price, usage};

#[derive(Deserialize)]
struct File {
    cases: Vec<Case>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    name: String,
    kind: String,
    spec: Value,
    status: Option<Value>,
    ceiling: Option<u32>,
    size: f64,
    price: Value,
}

impl Case {
    fn kind(&self) -> GroupKind<'_> {
        let (kind, group) = self.kind.split_once('.').unwrap_or((&self.kind, ""));
        GroupKind::new(group, kind)
    }

    fn expected(&self) -> Usage {
        let (cpu, memory) = (self.size, format!("{}Gi", self.size));
        let mut expected = usage(json!({"cpu": cpu, "limits.cpu": cpu, "memory": memory, "limits.memory": memory}));
        expected += &usage(self.price.as_object().cloned().unwrap_or_default().into());
        expected.add("count/pods", expected.get("pods"));
        expected.max(&count_of(self.kind()))
    }
}

fn cases() -> Vec<Case> {
    serde_saphyr::from_str::<File>(include_str!("kinds.yaml")).unwrap().cases
}

#[test]
fn each_case_has_its_price() {
    for case in cases() {
        let kind = case.kind();
        let manifest = manifest(format!("{}/v1", kind.group).trim_start_matches('/'), kind.kind, case.spec.clone());
        let member = Member { status: case.status.as_ref(), ceiling: case.ceiling, nodes: 7, limit_ranges: &[] };
        let price = WorkloadKinds::default().price(&manifest, &member).unwrap();
        assert_eq!(json!(price), json!(case.expected()), "{}", case.name);
    }
}

#[test]
fn each_kind_of_the_table_has_a_case() {
    let cases = cases();
    for listed in WorkloadKinds::default().listed() {
        assert!(cases.iter().any(|case| case.kind() == listed.kind.group_kind()), "{listed:?}");
    }
}

#[test]
fn a_manifests_own_status_frees_nothing() {
    let mut job = manifest("batch/v1", "Job", json!({"parallelism": 2}));
    job["status"] = json!({"conditions": [{"type": "Complete", "status": "True"}]});
    assert_eq!(price(&job).get("pods"), Quantity::ONE * 2);
}

#[test]
fn huge_counts_exceed_every_limit_instead_of_wrapping() {
    let template = json!({"spec": {"containers": [{"resources": {"limits": {"cpu": "1E"}}}]}});
    let spec = json!({"replicas": 1e300, "leaderWorkerTemplate": {"size": u64::MAX, "workerTemplate": template}});
    let price = price(&manifest("leaderworkerset.x-k8s.io/v1", "LeaderWorkerSet", spec));
    assert!(price.get("cpu") > "1e27".parse().unwrap());
}

#[test]
fn no_shape_of_spec_or_status_crashes() {
    let kinds = WorkloadKinds::default();
    let fields =
        ["replicas", "template", "taskManager", "pytorchReplicaSpecs", "rayClusterConfig", "sparkConf", "driver"];
    for odd in [json!(null), json!("text"), json!(-1), json!([[], 1]), json!({"workerGroupSpecs": [1, null]})] {
        for spec in [odd.clone(), Value::from_iter(fields.map(|field| (field, odd.clone())))] {
            for listed in kinds.listed() {
                let mut manifest = manifest(listed.kind.api_version, listed.kind.name, spec.clone());
                kinds.set_replicas(&mut manifest, 3);
                let member = Member { status: Some(&odd), ceiling: Some(5), ..Member::default() };
                assert!(!kinds.price(&manifest, &member).unwrap().is_empty());
            }
        }
    }
}

#[test]
fn a_jobs_replicas_are_its_parallelism() {
    let (kinds, mut job) =
        (WorkloadKinds::default(), manifest("batch/v1", "Job", json!({"parallelism": 5, "completions": 4})));
    assert_eq!(kinds.replicas(&job), Some(4));
    kinds.set_replicas(&mut job, 2);
    assert_eq!(job["spec"], json!({"parallelism": 2, "completions": 4}));
}

#[test]
fn a_ray_services_replicas_are_its_head_and_its_workers_in_proportion() {
    let service = |counts: [u32; 2]| {
        let groups = counts.map(|replicas| json!({"replicas": replicas}));
        manifest("ray.io/v1", "RayService", json!({"rayClusterConfig": {"workerGroupSpecs": groups}}))
    };
    let kinds = WorkloadKinds::default();
    for (before, replicas, after) in [([1, 3], 9, [2, 6]), ([0, 0], 4, [2, 1]), ([1, 3], 1, [0, 0])] {
        let mut revised = service(before);
        kinds.set_replicas(&mut revised, replicas);
        assert_eq!((kinds.replicas(&revised), revised), (Some(replicas), service(after)));
    }
}

#[test]
fn a_kind_without_a_count_is_left_alone() {
    for original in [manifest("apps/v1", "DaemonSet", json!({})), manifest("example.test/v1", "Farm", json!({}))] {
        let mut revised = original.clone();
        WorkloadKinds::default().set_replicas(&mut revised, 3);
        assert_eq!(revised, original);
    }
}

#[test]
fn only_kinds_that_cost_their_count_need_no_manifest() {
    assert!(is_only_counted(kinds::SECRET) && is_only_counted(kinds::HPA));
    assert!(!is_only_counted(GroupKind::new("", "Service")) && !is_only_counted(kinds::SCALED_OBJECT));
}

#[test]
fn nodes_are_needed_until_the_member_reports() {
    let (kinds, daemon_set) = (WorkloadKinds::default(), GroupKind::new("apps", "DaemonSet"));
    assert!(kinds.needs_nodes(daemon_set, None));
    assert!(!kinds.needs_nodes(daemon_set, Some(&json!({"desiredNumberScheduled": 3}))));
    assert!(!kinds.needs_nodes(kinds::DEPLOYMENT, None));
}

#[test]
fn a_status_alone_does_not_end_a_ray_job() {
    let kinds = WorkloadKinds::default();
    assert!(kinds.is_finished(kinds::POD, &json!({"phase": "Failed"})));
    assert!(!kinds.is_finished(GroupKind::new("ray.io", "RayJob"), &json!({"jobDeploymentStatus": "Complete"})));
}
