//! `check` as a team's CI runs it.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::shop::{deployment, dump, hpa, override_in, propagation, quota, without};
use crate::support::{Run, file, plimsoll};

const CPU: &str = "/spec/template/spec/containers/0/resources/requests/cpu";

fn check_text(cluster: &[Value], manifests: &str, options: &[&str]) -> Run {
    let (_file, cluster) = file(&json!(cluster).to_string());
    plimsoll(&[&["check", "-", "--cluster", &cluster], options].concat(), manifests)
}

fn check(cluster: &[Value], manifests: &[Value]) -> Run {
    check_text(cluster, &json!(manifests).to_string(), &["-o", "json"])
}

#[test]
fn manifests_add_up_whatever_the_dump_leaves_out() {
    let only_east = json!({ "clusterAffinity": { "clusterNames": ["east"] } });
    let divided =
        json!({ "replicaScheduling": { "replicaSchedulingType": "Divided", "replicaDivisionPreference": "Weighted" } });
    let standby = override_in("west", "new", "/spec/replicas", json!(0));
    let changes = [
        ("a new one in two clusters", 0, vec![deployment("new", 2)]),
        ("a larger one", 1, vec![deployment("new", 3)]),
        ("the same in one cluster", 0, vec![propagation("new", only_east), deployment("new", 4)]),
        ("the same divided", 0, vec![propagation("new", divided), deployment("new", 4)]),
        ("the same on standby in one", 0, vec![standby.clone(), deployment("new", 4)]),
        ("the same, with the override last", 0, vec![deployment("new", 4), standby]),
        ("two raises that fit singly", 1, vec![deployment("cart", 3), deployment("web", 6)]),
        ("one shrinks and another grows", 0, vec![deployment("web", 1), deployment("cart", 7)]),
        ("a new one, and then room for it", 0, vec![deployment("new", 5), deployment("web", 1)]),
        ("a new one, and then a higher quota", 0, vec![deployment("new", 5), quota(22)]),
        ("an override that fits", 0, vec![override_in("east", "web", CPU, json!("2"))]),
        ("a larger override", 1, vec![override_in("east", "web", CPU, json!("3"))]),
        ("an override and a raise", 1, vec![override_in("east", "web", CPU, json!("2")), deployment("cart", 3)]),
        ("an HPA and a raise", 1, vec![hpa("cart", 4), deployment("web", 5)]),
        ("a new one with an HPA", 1, vec![deployment("new", 1), hpa("new", 9)]),
    ];
    for left_out in [&[][..], &["Work", "Cluster"], &["Work", "ResourceBinding"]] {
        let cluster = without(dump(&[]), left_out);
        for (name, status, manifests) in &changes {
            let run = check(&cluster, manifests);
            assert_eq!(run.status, *status, "{name}, without {left_out:?}: {run:?}");
        }
    }
    let unclaimed = without(dump(&[]), &["PropagationPolicy"]);
    assert_eq!(check(&unclaimed, &[deployment("cart", 3), deployment("web", 6)]).status, 1);
}

#[test]
fn what_would_wait_is_named_on_the_manifest_that_causes_it() {
    let cluster =
        dump(&[propagation("big", json!({ "clusterAffinity": { "clusterNames": ["east"] } })), deployment("big", 4)]);
    let run =
        check(&cluster, &[propagation("big", json!({ "clusterAffinity": { "clusterNames": ["east", "west"] } }))]);
    let line = &run.lines()[0];
    assert_eq!(
        (run.status, &line["allowed"], &line["waiting"][0]["name"]),
        (1, &json!(true), &json!("big")),
        "{run:?}"
    );
}

#[test]
fn a_cluster_wide_override_is_played_in_every_namespace() {
    let mut everywhere = override_in("east", "web", CPU, json!("3"));
    (everywhere["kind"], everywhere["metadata"]) = (json!("ClusterOverridePolicy"), json!({ "name": "large" }));
    let run = check(&dump(&[]), &[everywhere]);
    assert_eq!((run.status, &run.lines()[0]["waiting"][0]["name"]), (1, &json!("web")), "{run:?}");
}

#[test]
fn what_waited_before_fails_no_other_change() {
    let mut cluster = dump(&[deployment("big", 9)]);
    cluster
        .retain(|object| !object["metadata"]["name"].as_str().unwrap().starts_with("big-") || object["kind"] != "Work");
    let binding = cluster.iter_mut().find(|object| object["metadata"]["name"] == "big-deployment").unwrap();
    (binding["spec"]["clusters"], binding["status"]["conditions"][0]["status"]) = (json!([]), json!("False"));
    assert_eq!(check(&cluster, &[deployment("web", 3)]).status, 0);
    assert_eq!(check(&cluster, &[deployment("big", 9)]).status, 1);
}

#[test]
fn where_only_the_scheduler_knows_the_dearest_cluster_is_assumed() {
    let in_one = propagation(
        "new",
        json!({ "spreadConstraints": [{ "spreadByField": "cluster", "minGroups": 1, "maxGroups": 1 }] }),
    );
    for dear in ["east", "west"] {
        let manifests =
            [in_one.clone(), override_in(dear, "new", CPU, json!("3")), deployment("new", 1), deployment("cart", 3)];
        let lines = check(&dump(&[]), &manifests).lines();
        assert!(lines[2]["notes"][0].as_str().unwrap().contains(&format!("1 in {dear}")), "{lines:?}");
        assert_eq!(lines[3]["allowed"], false);
    }
}

#[test]
fn what_was_not_seen_is_a_warning_that_can_fail_the_run() {
    let once = json!([deployment("cart", 1)]).to_string();
    let twice = json!([deployment("cart", 1), deployment("cart", 2)]).to_string();
    let (whole, no_quota) = (dump(&[]), without(dump(&[]), &["FederatedResourceQuota"]));
    for (cluster, manifests, warning) in
        [(&no_quota, &once, "has no FederatedResourceQuota"), (&whole, &twice, "given twice")]
    {
        let run = check_text(cluster, manifests, &[]);
        assert!(run.status == 0 && run.stderr.contains(warning), "{run:?}");
        assert_eq!(check_text(cluster, manifests, &["--fail-on", "warning"]).status, 1);
    }
    assert_eq!(check_text(&whole, &once, &["--fail-on", "warning"]).status, 0);
    assert_eq!(check_text(&no_quota, &once, &["--fail-on", "warning", "--only", "hpa-replicas"]).status, 0);
}

#[test]
fn a_verdict_names_helms_template_and_github_gets_it_escaped() {
    let rendered = format!("---\n# Source: shop/templates/a,b%.yaml\n{}\n", deployment("web", 9));
    assert_eq!(check_text(&dump(&[]), &rendered, &["-o", "json"]).lines()[0]["source"], "shop/templates/a,b%.yaml");
    let run = check_text(&dump(&[]), &rendered, &["-o", "github"]);
    assert!(
        run.stdout.contains("\n::error file=shop/templates/a%2Cb%25.yaml,title=federated-quota::Deployment web"),
        "{run:?}"
    );
}

#[test]
fn edited_manifests_have_the_edits_and_nothing_else_of_the_stored_object() {
    let mut manifest = deployment("web", 1);
    manifest["metadata"] = json!({ "name": "web", "labels": { "on": "yes" } });
    let run = check_text(
        &dump(&[hpa("web", 4)]),
        &manifest.to_string(),
        &["-n", "shop", "--edited", "-", "--only", "hpa-replicas"],
    );
    let printed: Value = serde_saphyr::from_str(&run.stdout).unwrap();
    assert_eq!(
        (&printed["spec"], &printed["metadata"]["labels"]["on"]),
        (&deployment("web", 4)["spec"], &json!("yes"))
    );
    assert!(printed["metadata"].get("namespace").is_none() && !run.stdout.contains("propagationpolicy"), "{run:?}");
    assert!(run.stderr.contains("1 edited"), "{run:?}");
}

#[test]
fn a_folder_may_hold_other_tools_files() {
    let folder = TempDir::new().unwrap();
    for (name, content) in [
        ("app/web.yaml", deployment("web", 1).to_string()),
        ("app/kustomization.yaml", "resources: [web.yaml]".to_owned()),
        ("app/patch.yaml", "- {op: replace, path: /spec/replicas, value: 2}".to_owned()),
        ("app/blank.yaml", String::new()),
        ("chart/Chart.yaml", "{apiVersion: v2, name: shop}".to_owned()),
        ("chart/values.yaml", "replicas: 2".to_owned()),
        ("chart/templates/web.yaml", "{{- if .Values.web }}".to_owned()),
        ("test/broken.yaml", "a: [".to_owned()),
    ] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
    }
    let check = |path: &str, excluded| {
        plimsoll(&["check", folder.path().join(path).to_str().unwrap(), "--exclude", excluded], "")
    };
    let run = check("", "test/");
    assert!(run.status == 0 && run.stdout.contains("1 manifest:"), "{run:?}");
    assert_eq!(run.stderr.matches("passed over").count(), 6, "{run:?}");
    assert_eq!(check("", "*.json").status, 2);
    assert!(check("chart", "test").stderr.contains("holds no manifest"));
    assert_eq!(check("", "*.yaml").status, 2);
}

#[test]
fn replicas_beside_their_own_autoscaler_draw_a_warning() {
    let manifests = json!([deployment("new", 2), hpa("new", 2)]).to_string();
    let run = check_text(&dump(&[]), &manifests, &["--fail-on", "warning"]);
    assert!(run.status == 1 && run.stdout.contains("The manifest of Deployment new sets spec.replicas"), "{run:?}");
}

#[test]
fn in_a_long_run_exactly_the_changes_that_fit_pass() {
    let apps = |replicas| Vec::from_iter((0..60).map(|index| deployment(&format!("app{index}"), replicas)));
    // Each runs in two clusters, beside the 12 cpu of web and cart.
    let cluster = dump(&[apps(1), vec![quota(12 + 2 * 60 + 2 * 45)]].concat());
    let run = check(&cluster, &apps(2));
    let allowed = Vec::from_iter(run.lines().iter().map(|line| line["allowed"] == true));
    assert_eq!(allowed, [vec![true; 45], vec![false; 15]].concat(), "{run:?}");
    assert!(run.lines().iter().all(|line| line["waiting"].as_array().is_none_or(Vec::is_empty)), "{run:?}");
}

#[test]
fn a_work_that_has_not_shrunk_yet_is_still_charged() {
    let mut cluster = dump(&[]);
    let is_of_web = |object: &&mut Value| object["spec"]["workload"]["manifests"][0]["metadata"]["name"] == "web";
    cluster.iter_mut().find(is_of_web).unwrap()["spec"]["workload"]["manifests"][0]["spec"]["replicas"] = json!(7);
    assert_eq!(check(&dump(&[]), &[deployment("cart", 3)]).status, 0);
    assert_eq!(check(&cluster, &[deployment("cart", 3)]).status, 1);
}
