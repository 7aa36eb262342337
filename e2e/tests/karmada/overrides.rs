//! A cluster is charged for what it is sent: after overrides, and at the ceiling of an autoscaler that goes there.

use plimsoll_e2e::objects::{hpa, labelled, object, reference};
use serde_json::{Value, json};

use crate::manifests::{CPU, also_for, app, override_of, with};
use crate::meter::QUOTA;
use crate::team::{Team, divided, duplicated, in_member1};

/// `web` runs, under a quota of so many CPUs.
fn running(name: &str, cpu: &str, policy: Value, replicas: u32, pods: [usize; 2]) -> Team {
    let team = Team::metered(name, json!({"cpu": cpu}));
    team.apply(&[policy, app("web", replicas)]).ok();
    team.await_count("pods", pods);
    team
}

#[test]
#[ignore = "make e2e-karmada"]
fn an_override_fails_in_kubectl_unless_it_fits_and_is_then_charged() {
    let (team, web) = (running("override", "7", duplicated(), 2, [2, 2]), app("web", 2));
    team.apply(&[override_of(&web, "member1", CPU, "3")]).fails(&[QUOTA, "cpu"]);
    team.apply(&[override_of(&web, "member1", "/spec/replicas", 20)]).fails(&[QUOTA, "cpu"]);
    team.apply(&[override_of(&web, "member1", CPU, "2")]).ok();
    team.await_usage("cpu", "6");
    team.assert_waits(app("api", 1));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_standby_is_charged_only_what_its_override_leaves() {
    let (team, web) = (Team::metered("standby", json!({"cpu": "4"})), app("web", 3));
    team.apply(&[duplicated(), override_of(&web, "member2", "/spec/replicas", 1), web]).ok();
    team.await_count("pods", [3, 1]);
    // A deletion always passes, but here it asks for more than there is.
    team.call("delete overridepolicy/web").ok();
    team.assert_pods_stay([3, 1]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_cluster_wide_override_passes_and_waits_for_room() {
    let team = running("fleet-override", "4", duplicated(), 2, [2, 2]);
    let mut policy =
        with(override_of(&app("web", 2), "member1", "/spec/replicas", 5), "/kind", "ClusterOverridePolicy");
    policy["metadata"]["name"] = json!(team.namespace);
    policy["spec"]["resourceSelectors"][0]["namespace"] = json!(team.namespace);
    team.apply(&[policy]).ok();
    team.assert_pods_stay([2, 2]);
    team.patch("federatedresourcequota/quota", json!({"spec": {"overall": {"cpu": "7"}}})).ok();
    team.await_count("pods", [5, 2]);
    team.call(&format!("delete clusteroverridepolicy/{}", team.namespace)).ok();
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_label_that_brings_an_override_is_growth() {
    let team = running("relabelled", "4", duplicated(), 2, [2, 2]);
    let large =
        json!([{"apiVersion": "apps/v1", "kind": "Deployment", "labelSelector": {"matchLabels": {"size": "large"}}}]);
    team.apply(&[with(override_of(&app("web", 2), "member1", CPU, "4"), "/spec/resourceSelectors", large)]).ok();
    team.apply(&[labelled(app("web", 2), "size", "large")]).fails(&[QUOTA, "cpu"]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn an_overridden_ceiling_stays_charged() {
    let (team, autoscaler) =
        (running("raised-ceiling", "8", in_member1(duplicated()), 1, [1, 0]), hpa("web", "web", 2));
    team.apply(std::slice::from_ref(&autoscaler)).ok();
    team.await_count("hpa", [1, 0]);
    team.apply(&[override_of(&autoscaler, "member1", "/spec/maxReplicas", 9)]).fails(&[QUOTA, "cpu"]);
    team.apply(&[override_of(&autoscaler, "member1", "/spec/maxReplicas", 8)]).ok();
    team.members[0].await_field("hpa/web", "/spec/maxReplicas", 8);
    team.assert_waits(app("api", 1));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_ceiling_is_priced_with_the_overridden_pods() {
    let team = running("dear-ceiling", "10", in_member1(duplicated()), 1, [1, 0]);
    team.apply(&[override_of(&app("web", 1), "member1", CPU, "5")]).ok();
    team.await_usage("cpu", "5");
    team.apply(&[hpa("web", "web", 3)]).fails(&[QUOTA, "cpu"]);
    team.apply(&[hpa("web", "web", 2)]).ok();
    team.await_count("hpa", [1, 0]);
}

#[test]
#[ignore = "make e2e-karmada"]
fn every_way_to_write_an_autoscaler_has_a_ceiling() {
    let scaled_object = object("keda.sh/v1alpha1", "ScaledObject", "web", json!({"scaleTargetRef": {"name": "web"}}));
    let team = Team::metered("ceilings", json!({"cpu": "6"}));
    team.define(&scaled_object);
    team.apply(&[also_for(duplicated(), std::slice::from_ref(&scaled_object)), app("web", 1)]).ok();
    team.await_count("pods", [1, 1]);
    team.apply(&[with(hpa("web", "web", 4), "/spec/scaleTargetRef/kind", "deployment")]).fails(&[QUOTA, "cpu"]);
    // KEDA's own maximum is 100.
    team.apply(std::slice::from_ref(&scaled_object)).fails(&[QUOTA, "cpu"]);
    team.apply(&[with(scaled_object, "/spec/maxReplicaCount", 3)]).ok();
    team.await_count("scaledobjects", [1, 1]);
    team.assert_waits(app("api", 1));
}

#[test]
#[ignore = "make e2e-karmada"]
fn a_federated_hpa_gets_the_replicas_that_fit() {
    let team = running("federated-hpa", "10", divided(), 6, [3, 3]);
    // There are no metrics here, so its minimum is what makes it want more.
    let spec = json!({"scaleTargetRef": reference("web"), "minReplicas": 12, "maxReplicas": 20});
    team.apply(&[object("autoscaling.karmada.io/v1alpha1", "FederatedHPA", "web", spec)]).ok();
    team.await_count("pods", [5, 5]);
    team.assert_pods_stay([5, 5]);
}
