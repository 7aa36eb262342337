//! `usage`, and the demo.

use std::fs;

use serde_json::json;

use crate::shop::{deployment, dump, hpa, override_in, quota, without};
use crate::support::{file, plimsoll, root};

#[test]
fn the_readme_shows_what_the_demo_prints() {
    let cluster = ["--cluster", "testdata/demo/cluster.yaml", "--only", "federated-quota"];
    // The README wraps the reasons and has the bars, as a terminal does.
    let words =
        |text: &str| text.split_whitespace().filter(|word| !word.starts_with(['█', '░'])).collect::<Vec<_>>().join(" ");
    let readme = words(&fs::read_to_string(root().join("README.md")).unwrap());
    for command in [&["usage"][..], &["check", "testdata/demo/release.yaml"]] {
        let run = plimsoll(&[command, &cluster].concat(), "");
        assert!(run.status < 2 && readme.contains(&words(&run.stdout.replace("testdata/demo/", ""))), "{}", run.stdout);
    }
}

#[test]
fn the_figures_are_those_of_a_denial_with_or_without_works() {
    let whole = dump(&[quota(20), hpa("cart", 3), override_in("west", "web", "/spec/replicas", json!(1))]);
    for cluster in [whole.clone(), without(whole, &["Work"])] {
        let (_file, cluster) = file(&json!(cluster).to_string());
        let lines = plimsoll(&["usage", "--cluster", &cluster, "-o", "json"], "").lines();
        let workload = |name, east: u8, west: u8| {
            let cpu = |amount: u8| json!({ "cpu": amount.to_string() });
            json!({ "kind": "Deployment", "name": name, "used": cpu(east + west), "clusters": { "east": cpu(east), "west": cpu(west) } })
        };
        let expected = json!({
            "namespace": "shop", "quota": "budget", "limit": { "cpu": "20" }, "used": { "cpu": "11" },
            "workloads": [workload("cart", 3, 3), workload("web", 4, 1)], "waiting": [],
        });
        assert_eq!(lines, [expected]);
        let denial = plimsoll(&["check", "-", "--cluster", &cluster], deployment("web", 30).to_string());
        assert!(denial.stdout.contains("Usage is 11 now"), "{denial:?}");
    }
}

#[test]
fn a_static_assignment_has_a_row_of_its_own() {
    let mut quota = quota(16);
    quota["spec"]["staticAssignments"] = json!([{ "clusterName": "east", "hard": { "cpu": "5" } }]);
    let text = plimsoll(&["usage", "--cluster", "-"], json!(dump(&[quota])).to_string()).stdout;
    assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains("cpu in east 5 6 1 over 120%"), "{text}");
}

#[test]
fn no_quota_is_no_answer() {
    let run = plimsoll(&["usage", "-n", "shoq", "--cluster", "testdata/demo/cluster.yaml"], "");
    assert!(run.status == 2 && run.stderr.contains("namespace shoq has no FederatedResourceQuota"), "{run:?}");
}
