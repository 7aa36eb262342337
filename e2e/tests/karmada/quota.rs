//! The ways past Karmada's own quota.

use plimsoll_e2e::objects::{crd, deployment, karmada_policy, object, pod, quota, reference};
use plimsoll_e2e::process::eventually;
use serde_json::{Value, json};

use crate::team::{Team, divided, duplicated, in_member1};

const POLICY: &str = "federated-quota";

/// `web` runs with so many replicas in each member.
fn running(name: &str, cpu: &str, replicas: u32) -> Team {
    let team = Team::new(name);
    team.apply(&[quota(cpu), duplicated(), deployment("web", replicas)]).ok();
    team.await_replicas("web", json!([replicas, replicas]));
    team
}

fn override_in_member1(path: &str, value: Value) -> Value {
    let overriders = json!({"plaintext": [{"operator": "add", "path": path, "value": value}]});
    let rule = json!({"targetCluster": {"clusterNames": ["member1"]}, "overriders": overriders});
    karmada_policy("OverridePolicy", "tweak", json!({"resourceSelectors": [reference("web")], "overrideRules": [rule]}))
}

#[test]
#[ignore = "make e2e-karmada"]
fn kubectl_itself_fails_past_the_quota() {
    let team = running("dup-scale", "4", 2);
    team.patch("deployment/web", json!({"spec": {"replicas": 10}})).fails(&[POLICY, "cpu"]);
    team.call("scale deployment/web --replicas 10").fails(&[POLICY, "cpu"]);
    assert_eq!(team.replicas("web"), json!([2, 2]));
    team.call("scale deployment/web --replicas 4").ok();
    team.await_replicas("web", json!([4, 4]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_kind_that_karmada_cannot_revise_stays_within_the_quota() {
    let team = Team::new("dup-scale-flink");
    for cluster in team.members.iter().chain([&*team]) {
        cluster.apply(&[crd("flink.apache.org/v1beta1", "FlinkDeployment", "flinkdeployments")]).ok();
        cluster.call("wait crd/flinkdeployments.flink.apache.org --for condition=Established").ok();
    }
    let flink = |tasks: u32| {
        let part = |replicas| json!({"replicas": replicas, "resource": {"cpu": 0.5, "memory": "1Gi"}});
        let spec = json!({"flinkConfiguration": {}, "job": {}, "jobManager": part(1), "taskManager": part(tasks)});
        object("flink.apache.org/v1beta1", "FlinkDeployment", "etl", spec)
    };
    let tasks = || team.in_members("flinkdeployment/etl", "/spec/taskManager/replicas");
    // The scheduler passes over a member until it has reported the kind.
    let kinds = || team.call("get clusters --output jsonpath={..apiEnablements..kind}").ok();
    eventually(|| kinds().matches("FlinkDeployment").count(), |members| *members == 2);
    team.apply(&[quota("4"), duplicated(), flink(1)]).ok();
    eventually(tasks, |tasks| *tasks == json!([1, 1]));

    team.apply(&[flink(19)]).ok();
    team.await_refusal("etl", POLICY);
    assert_eq!(tasks(), json!([1, 1]));
    team.apply(&[flink(3)]).ok();
    eventually(tasks, |tasks| *tasks == json!([3, 3]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn an_unrelated_override_ships_no_refused_requests() {
    let team = running("requests-past-quota", "4", 2);
    team.call("set resources deployment/web --requests cpu=4").fails(&[POLICY, "cpu"]);
    team.apply(&[override_in_member1("/metadata/labels/tweaked", json!("yes"))]).ok();
    team.members[0].await_field("deployment/web", "/metadata/labels/tweaked", "yes");
    let requests = team.in_members("deployment/web", "/spec/template/spec/containers/0/resources/requests/cpu");
    assert_eq!(requests, json!(["500m", "500m"]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn an_override_counts() {
    let team = running("override-replicas", "4", 2);
    team.apply(&[override_in_member1("/spec/replicas", json!(20))]).ok();
    team.await_refusal("web", POLICY);
    assert_eq!(team.replicas("web"), json!([2, 2]));

    team.apply(&[override_in_member1("/spec/replicas", json!(6))]).ok();
    team.await_replicas("web", json!([6, 2]));
    team.apply(&[deployment("api", 1)]).ok();
    team.await_refusal("api", POLICY);
    assert_eq!(team.replicas("api"), json!([null, null]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_scale_down_passes_while_over_the_quota() {
    let team = running("quota-lowered", "8", 6);
    team.apply(&[quota("2")]).warns(&["cpu"]);
    team.call("scale deployment/web --replicas 4").ok();
    team.await_replicas("web", json!([4, 4]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_finished_job_gives_its_room_back() {
    let job = |name: &str| {
        let mut template = pod(name);
        template["spec"]["restartPolicy"] = json!("Never");
        object("batch/v1", "Job", name, json!({"parallelism": 6, "completions": 6, "template": template}))
    };
    let team = Team::new("job");
    team.apply(&[quota("4"), divided(), job("first")]).ok();
    (0..2).for_each(|member| team.set_pod_status(member, 3, json!({"phase": "Succeeded"})));
    team.call("wait job/first --for condition=Complete --timeout 3m").ok();

    team.apply(&[job("second")]).ok();
    eventually(|| team.in_members("job/second", "/spec/parallelism"), |pods| *pods == json!([3, 3]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_member_gets_no_more_than_its_static_assignment() {
    let team = Team::new("static-assignments");
    let mut quota = quota("4");
    quota["spec"]["staticAssignments"] =
        json!([{"clusterName": "member1", "hard": {"cpu": "1"}}, {"clusterName": "member2", "hard": {"cpu": "3"}}]);
    team.apply(&[quota, duplicated(), deployment("web", 3)]).ok();
    team.await_refusal("web", POLICY);
    assert_eq!(team.replicas("web"), json!([null, null]));
    team.call("scale deployment/web --replicas 2").ok();
    team.await_replicas("web", json!([2, 2]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn prefixed_keys_are_enforced_or_refused() {
    let limited = |overall| karmada_policy("FederatedResourceQuota", "quota", json!({"overall": overall}));
    for (name, overall) in [("requests-key", json!({"requests.cpu": "1"})), ("pods-key", json!({"pods": "2"}))] {
        let team = Team::new(name);
        team.apply(&[limited(json!({"limits.cpu": "1"}))]).fails(&[POLICY, "limits.cpu"]);
        team.apply(&[limited(overall), duplicated(), deployment("web", 5)]).ok();
        team.await_refusal("web", POLICY);
        assert_eq!(team.replicas("web"), json!([null, null]));
    }
}

#[test]
#[ignore = "make e2e-karmada"]
fn retries_that_another_denier_refuses_book_nothing() {
    let team = running("beside-a-denier", "8", 2);
    let name = &team.namespace;
    let rule = json!({
        "apiGroups": ["work.karmada.io"],
        "apiVersions": ["v1alpha2"],
        "resources": ["resourcebindings"],
        "resourceNames": ["web-deployment"],
        "operations": ["UPDATE"],
    });
    let cap = json!({
        "matchConstraints": {"resourceRules": [rule], "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": name}}},
        "validations": [{"expression": "object.spec.clusters.all(cluster, cluster.replicas <= 2)"}],
    });
    let admission = |kind, spec| object("admissionregistration.k8s.io/v1", kind, name, spec);
    let binding =
        admission("ValidatingAdmissionPolicyBinding", json!({"policyName": name, "validationActions": ["Deny"]}));
    team.apply(&[admission("ValidatingAdmissionPolicy", cap), binding]).ok();
    let three = json!({"spec": {"clusters": [{"name": "member1", "replicas": 3}]}});
    team.patch("resourcebinding/web-deployment", three).fails(&["ValidatingAdmissionPolicy"]);

    team.call("scale deployment/web --replicas 6").ok();
    team.await_refusal("web", "ValidatingAdmissionPolicy");
    team.apply(&[deployment("api", 6)]).ok();
    team.await_replicas("api", json!([6, 6]));
    team.call(&format!("delete validatingadmissionpolicy,validatingadmissionpolicybinding {name}")).ok();
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_full_namespace_can_reshape_and_move_its_replicas() {
    let team = Team::new("reshape");
    team.apply(&[quota("4"), divided(), deployment("web", 8)]).ok();
    team.await_replicas("web", json!([4, 4]));

    let mut fewer_and_larger = deployment("web", 4);
    fewer_and_larger["spec"]["template"]["spec"]["containers"][0]["resources"]["requests"]["cpu"] = json!("1");
    team.apply(&[fewer_and_larger]).ok();
    team.await_replicas("web", json!([2, 2]));

    team.apply(&[in_member1(divided())]).ok();
    team.await_replicas("web", json!([4, null]));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_waiting_workload_starts_once_there_is_room() {
    let team = running("waiting", "2", 2);
    team.apply(&[deployment("api", 2)]).ok();
    team.await_refusal("api", POLICY);
    team.call("delete deployment/web").ok();
    team.await_replicas("api", json!([2, 2]));
}
