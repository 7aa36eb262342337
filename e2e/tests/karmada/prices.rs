//! Each kind of thing that takes room: once it has filled the quota, no more of it reaches a member.

use plimsoll_e2e::objects::{object, quota};
use plimsoll_e2e::process::eventually;
use serde_json::{Value, json};

use crate::manifests::{also_for, app, container, cpus, pod_template, sized, task_template, with, workload};
use crate::meter::QUOTA;
use crate::team::{Team, divided, duplicated, in_member1};

/// `template` goes to both members, where it uses exactly `limit` of `key`.
fn filled(name: &str, (key, limit): (&str, &str), template: Value) -> Team {
    let team = Team::metered(name, json!({key: limit}));
    team.apply(&[also_for(duplicated(), std::slice::from_ref(&template)), template]).ok();
    team.await_usage(key, limit);
    team
}

#[track_caller]
fn assert_a_third_replica_is_refused(team: &Team) {
    team.call("scale deployment/web --replicas 3").fails(&[QUOTA, "cpu"]);
    team.assert_pods_stay([2, 2]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_sidecar_adds_to_its_pod() {
    let proxy = with(container("proxy", cpus("250m")), "/restartPolicy", "Always");
    let web = with(sized(app("web", 2), cpus("750m")), "/spec/template/spec/initContainers", json!([proxy]));
    assert_a_third_replica_is_refused(&filled("sidecar", ("cpu", "4"), web));
}

#[test]
#[ignore = "make e2e-karmada"]
fn pod_level_resources_replace_the_containers() {
    let web = with(sized(app("web", 2), cpus("100m")), "/spec/template/spec/resources", cpus("1"));
    assert_a_third_replica_is_refused(&filled("pod-level", ("cpu", "4"), web));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_limit_range_prices_pods_that_state_nothing() {
    let team = Team::metered("limit-range", json!({"cpu": "4"}));
    let limits = json!({"limits": [{"type": "Container", "defaultRequest": {"cpu": "1"}}]});
    let defaults = [object("v1", "LimitRange", "defaults", limits)];
    team.apply(&[also_for(duplicated(), &defaults), defaults[0].clone()]).ok();
    team.await_count("limitranges", [1, 1]);
    team.apply(&[sized(app("web", 2), json!({}))]).ok();
    team.await_usage("cpu", "4");
    assert_a_third_replica_is_refused(&team);
}

#[test]
#[ignore = "make e2e-karmada"]
fn pods_that_state_no_request_are_kept_out() {
    // A meter would refuse them itself.
    let team = Team::new("no-requests");
    team.apply(&[quota("1"), duplicated(), sized(app("web", 20), json!({}))]).ok();
    team.await_refusal("web", QUOTA);
    team.assert_pods_stay([0, 0]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn limits_are_a_key_of_their_own() {
    let web = |limit| sized(app("web", 2), json!({"requests": {"memory": "64Mi"}, "limits": {"memory": limit}}));
    let team = filled("limits", ("limits.memory", "4Gi"), web("1Gi"));
    team.apply(&[web("2Gi")]).fails(&[QUOTA, "limits.memory"]);
    team.assert_pods_stay([2, 2]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn pods_and_prefixed_requests_are_keys() {
    for (name, key) in [("pods-key", "pods"), ("requests-key", "requests.cpu")] {
        filled(name, (key, "2"), app("web", 1)).assert_waits(app("api", 1));
    }
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_stateful_set_has_a_claim_for_each_replica() {
    let claim = json!({"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "5Gi"}}});
    let claims = json!([{"metadata": {"name": "data"}, "spec": claim}]);
    let spec = json!({"replicas": 2, "podManagementPolicy": "Parallel", "volumeClaimTemplates": claims});
    let (db, spare) = (workload("StatefulSet", "db", spec), object("v1", "PersistentVolumeClaim", "spare", claim));
    let team = filled("claims", ("requests.storage", "20Gi"), db.clone());
    team.call("scale statefulset/db --replicas 3").fails(&[QUOTA, "storage"]);
    team.apply(&[also_for(duplicated(), &[db, spare.clone()])]).ok();
    team.assert_waits(spare);
}

#[test]
#[ignore = "make e2e-karmada"]
fn each_members_copy_of_a_load_balancer_counts() {
    let service = |name| object("v1", "Service", name, json!({"type": "LoadBalancer", "ports": [{"port": 443}]}));
    filled("balancers", ("services.loadbalancers", "2"), service("front")).assert_waits(service("back"));
}

#[test]
#[ignore = "make e2e-karmada"]
fn object_counts_are_limited() {
    let settings = |name| json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}});
    let team = Team::new("counts");
    let limited = with(quota("1"), "/spec/overall", json!({"count/configmaps": "3"}));
    team.apply(&[limited, also_for(duplicated(), &[settings("first")]), settings("first")]).ok();
    eventually(|| team.in_members("configmap/first", "/kind"), |seen| *seen == json!(["ConfigMap", "ConfigMap"]));
    team.apply(&[settings("second")]).ok();
    team.await_refusal("second", QUOTA);
    team.assert_stays(|| team.in_members("configmap/second", "/kind"), json!([null, null]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_daemon_set_has_a_pod_on_each_node() {
    filled("daemons", ("cpu", "2"), workload("DaemonSet", "agent", json!({}))).assert_waits(app("web", 1));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_cron_job_keeps_room_for_one_run() {
    let yearly = |name, pods: u32| {
        let job = json!({"spec": {"parallelism": pods, "template": task_template(name)}});
        object("batch/v1", "CronJob", name, json!({"schedule": "0 0 29 2 *", "jobTemplate": job}))
    };
    let team = Team::metered("cron", json!({"cpu": "4"}));
    team.apply(&[also_for(duplicated(), &[yearly("report", 2)]), yearly("report", 2)]).ok();
    team.await_count("cronjobs", [1, 1]);
    team.assert_waits(yearly("backup", 1));
}

/// `make(name, size)` fits the quota once in member1 at size 2, and neither grows nor has a twin.
fn assert_custom_kind_is_charged(name: &str, limits: Value, make: impl Fn(&str, u32) -> Value) {
    let (team, first) = (Team::metered(name, limits), make("first", 2));
    team.define(&first);
    team.apply(&[in_member1(also_for(duplicated(), std::slice::from_ref(&first))), first.clone()]).ok();
    let stored = format!("{}/first", first["kind"].as_str().unwrap());
    team.members[0].await_field(&stored, "/spec", first["spec"].clone());

    // Where the policy does not see the template, it holds the Work instead.
    team.apply(&[make("first", 20), make("second", 2)]).attempt();
    team.await_refusal("second", QUOTA);
    let held = || (team.members[0].field(&stored, "/spec"), team.count(first["kind"].as_str().unwrap()));
    team.assert_stays(held, (first["spec"].clone(), [1, 0]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_training_job_is_charged_its_gpus() {
    assert_custom_kind_is_charged("training", json!({"requests.nvidia.com/gpu": "3"}), |name, workers| {
        let pod = json!({"spec": {"containers": [container("pytorch", json!({"limits": {"nvidia.com/gpu": "1"}}))]}});
        let roles = json!({"Master": {"template": pod}, "Worker": {"replicas": workers, "template": pod}});
        object("kubeflow.org/v1", "PyTorchJob", name, json!({"pytorchReplicaSpecs": roles}))
    });
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_kind_that_karmada_cannot_revise_never_ships_its_refused_growth() {
    assert_custom_kind_is_charged("flink", json!({"cpu": "3"}), |name, task_managers| {
        let role = |replicas| json!({"replicas": replicas, "resource": {"cpu": 1, "memory": "1Gi"}});
        let spec = json!({"flinkConfiguration": {}, "jobManager": role(1), "taskManager": role(task_managers)});
        object("flink.apache.org/v1beta1", "FlinkDeployment", name, spec)
    });
}

#[test]
#[ignore = "make e2e-karmada"]
fn an_unknown_kind_is_charged_its_pod_templates() {
    assert_custom_kind_is_charged("unknown-kind", json!({"cpu": "3"}), |name, replicas| {
        let spec = json!({"shifts": [{"replicas": replicas, "template": pod_template(name)}]});
        object("mill.example/v1", "Loom", name, spec)
    });
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_finished_job_gives_its_room_back() {
    let job = |name| {
        object("batch/v1", "Job", name, json!({"parallelism": 4, "completions": 4, "template": task_template(name)}))
    };
    let team = Team::metered("job", json!({"cpu": "4"}));
    team.apply(&[divided(), job("first")]).ok();
    team.await_count("pods", [2, 2]);
    team.apply(&[job("second")]).ok();
    team.await_refusal("second", QUOTA);
    (0..2).for_each(|member| team.set_pod_status(member, 2, json!({"phase": "Succeeded"})));
    eventually(|| team.in_members("job/second", "/spec/parallelism"), |pods| *pods == json!([2, 2]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_finished_pod_gives_its_room_back() {
    let once = object("v1", "Pod", "once", task_template("once")["spec"].take());
    let team = filled("pod", ("cpu", "2"), once);
    team.assert_waits(app("web", 1));
    (0..2).for_each(|member| team.set_pod_status(member, 1, json!({"phase": "Succeeded"})));
    team.await_replicas("web", json!([1, 1]));
}
