//! `audit`.

use plimsoll_simulator::{Evaluator, Request};
use plimsoll_testing::{LoadedCase, admit, cluster, create};
use serde_json::{Value, json};

use crate::shop::{deployment, dump, hpa, override_in, quota};
use crate::support::{Run, cases, file, plimsoll};

fn audit(objects: &[Value], options: &[&str]) -> Run {
    plimsoll(&[&["audit", "--cluster", "-", "-o", "json"], options].concat(), json!(objects).to_string())
}

fn summary(run: &Run) -> Vec<String> {
    let of = |line: &Value| ["finding", "kind", "namespace", "name"].map(|key| line[key].as_str().unwrap()).join(" ");
    run.lines().iter().map(of).collect()
}

#[test]
fn a_namespace_over_its_quota_is_one_violation() {
    assert_eq!(summary(&audit(&dump(&[]), &[])), [""; 0]);
    let run = audit(&dump(&[quota(5)]), &[]);
    assert_eq!((run.status, summary(&run)), (1, vec!["violation FederatedResourceQuota shop budget".to_owned()]));
    assert_eq!(run.lines()[0]["affects"].as_array().unwrap().len(), 2);
}

#[test]
fn a_work_that_lags_its_binding_is_reported_to_the_team() {
    let with_count = |mut objects: Vec<Value>, count: u32| {
        let is_of_cart = |work: &&mut Value| work["spec"]["workload"]["manifests"][0]["metadata"]["name"] == "cart";
        objects.iter_mut().find(is_of_cart).unwrap()["spec"]["workload"]["manifests"][0]["spec"]["replicas"] =
            json!(count);
        objects
    };
    let run = audit(&with_count(dump(&[]), 3), &["-n", "shop"]);
    assert_eq!(summary(&run), ["warning ResourceBinding shop cart-deployment"]);
    assert!(run.stdout.contains("has replicas: 3, but its binding calls for 2"), "{run:?}");

    let held = audit(&with_count(dump(&[deployment("cart", 5)]), 1), &[]);
    assert!(summary(&held).contains(&"waiting Deployment shop cart".to_owned()), "{held:?}");
}

#[test]
fn a_work_is_known_by_its_binding_and_not_by_its_name() {
    let mut objects = dump(&[override_in("east", "web", "/spec/replicas", json!(1))]);
    for (number, work) in objects.iter_mut().filter(|object| object["kind"] == "Work").enumerate() {
        work["metadata"]["name"] = json!(format!("renamed-{number}"));
    }
    assert_eq!(summary(&audit(&objects, &[])), [""; 0]);
}

#[test]
fn namespaces_and_policies_can_be_chosen_by_options_or_by_the_charts_values() {
    let mut rival = hpa("web", 2);
    rival["metadata"]["name"] = json!("rival");
    let mut objects = dump(&[quota(5)]);
    objects.extend([hpa("web", 2), rival].map(|mut scaler| {
        scaler["metadata"]["namespace"] = json!("other");
        scaler
    }));
    let found = |options: &[&str]| {
        let mut namespaces: Vec<_> =
            audit(&objects, options).lines().iter().map(|line| line["namespace"].to_string()).collect();
        namespaces.dedup();
        namespaces.concat().replace('"', "")
    };
    assert_eq!(found(&[]), "shopother");
    assert_eq!(found(&["-n", "other"]), "other");
    assert_eq!(found(&["--only", "federated-quota"]), "shop");
    for (values, expected) in [
        ("policies: {hpa-replicas: {mode: monitor}, federated-quota: {mode: off}}", "other"),
        ("policies: {hpa-replicas: {mode: protect, namespaces: [shop]}, federated-quota: {mode: protect}}", "shop"),
        ("{excludedNamespaces: [shop], policies: {federated-quota: {mode: protect}}}", ""),
    ] {
        assert_eq!(found(&["--settings", &file(values).1]), expected, "{values}");
    }
    assert_eq!(audit(&objects, &["--settings", &file("setup: kubewarden").1]).status, 2);
    assert_eq!(audit(&objects, &["-n", "shoq"]).status, 2);
}

#[test]
fn without_files_it_reads_the_kubeconfig_that_kubectl_would() {
    let run = plimsoll(&["audit"], "");
    assert!(run.status == 2 && run.stderr.contains("no-such-kubeconfig"), "{run:?}");
}

#[test]
fn it_finds_what_fresh_instances_would() {
    let mut violations = 0;
    // The quota's denials are gathered into one.
    let is_tried = |loaded: &&LoadedCase<_>| loaded.case.cluster.len() > 1 && loaded.case.policy != "federated-quota";
    for LoadedCase { case, policy, .. } in cases().iter().filter(is_tried) {
        let lookups = cluster(case.cluster.clone());
        let is_seen = |object: &&Value| policy.metadata().matches(&Request::header_of(object));
        let denials =
            case.cluster.iter().filter(is_seen).filter_map(|object| admit(policy, &lookups, create(object)).denial);
        for denial in denials.filter(|denial| !denial.is_failure()) {
            let run = audit(
                &case.cluster,
                &["--settings", &file(&json!({ policy.name(): policy.settings() }).to_string()).1],
            );
            if run.status < 2 {
                assert!(run.lines().iter().any(|line| line["message"] == *denial.message), "{}: {run:?}", case.name);
                violations += 1;
            }
        }
    }
    assert!(violations > 5);
}
