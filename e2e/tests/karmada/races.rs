//! Many writes at once, with room for only some.

use std::collections::BTreeSet;
use std::thread;

use plimsoll_e2e::objects::{deployment, quota};
use plimsoll_e2e::process::{ProcessGuard, command, eventually, free_port, run, scratch};
use serde_json::{Value, json};

use crate::manifests::{app, override_of};
use crate::team::{Team, cluster, duplicated, in_member1};

const RUNS: u32 = 5;
const RIVALS: usize = 64;
const ROOM: usize = 10;

/// Creates the rivals and their bindings. `gate` edits their policy's spec, to keep them from being placed.
fn line_up(name: &str, gate: impl FnOnce(&mut Value)) -> Team {
    let team = Team::new(name);
    let mut policy = in_member1(duplicated());
    gate(&mut policy["spec"]);
    let rivals = (0..RIVALS).map(|rival| deployment(&format!("w{rival}"), 1));
    team.apply(&[quota("5"), policy].into_iter().chain(rivals).collect::<Vec<_>>()).with("--server-side").ok();
    eventually(|| team.list("resourcebindings").len(), |bindings| *bindings == RIVALS);
    team
}

/// Sends a merge patch to every rival's binding at once. Returns the HTTP status of each.
fn patch_all(team: &Team, spec: Value) -> Vec<String> {
    let (port, folder) = (free_port(), scratch(&team.namespace));
    let _proxy =
        ProcessGuard::serve(&team.command(&format!("kubectl proxy --port {port}")), &folder.join("proxy.log"), port);
    let bindings =
        format!("127.0.0.1:{port}/apis/work.karmada.io/v1alpha2/namespaces/{}/resourcebindings", team.namespace);
    let mut curl = command(&format!(
        "curl --noproxy * --parallel --parallel-immediate --parallel-max {RIVALS} --request PATCH --output #1.json \
         --header Content-Type:application/merge-patch+json --write-out %{{http_code}}\\n {bindings}/w[0-{}]-deployment",
        RIVALS - 1
    ));
    run(curl.arg("--data").arg(json!({"spec": spec}).to_string()).current_dir(folder))
        .lines()
        .map(str::to_owned)
        .collect()
}

/// Waits until each of `contenders` rivals is in the member or has been refused, and checks how many are in.
fn assert_exactly_the_room_is_filled(team: &Team, contenders: usize) {
    let names = |lines: String| lines.split_whitespace().map(str::to_owned).collect::<BTreeSet<_>>();
    let arrived = || names(team.members[0].call("get deployments --output jsonpath={.items[*].metadata.name}").ok());
    let refusals = "get events --field-selector type=Warning,involvedObject.kind=Deployment --output";
    let refused = || {
        let filter = r#"go-template={{range .items}}{{.involvedObject.name}} {{printf "%q\n" .message}}{{end}}"#;
        let events = team.call(refusals).with(filter).ok();
        let denials = events.lines().filter(|event| event.contains("federated-quota") && event.contains("denied"));
        denials.map(|event| event.split(' ').next().unwrap().to_owned()).collect::<BTreeSet<_>>()
    };
    let progress = || {
        let arrived = arrived();
        (arrived.len(), arrived.union(&refused()).count())
    };
    eventually(progress, |&(arrived, decided)| arrived >= ROOM && decided >= contenders);
    let granted = team.list("resourcebindings").iter().filter(|binding| binding["spec"]["clusters"].is_array()).count();
    eprintln!("{}: {granted} bindings granted, {} in the member", team.namespace, arrived().len());
    assert_eq!(arrived().len(), ROOM);
}

/// The API server's counts of the calls to our webhooks that ended in neither a pass nor an ordinary denial.
fn internal_errors() -> BTreeSet<String> {
    let metrics = cluster("karmada").call("get --raw /metrics").ok();
    let rejections = metrics.lines().filter(|line| line.starts_with("apiserver_admission_webhook_rejection_count"));
    rejections.filter(|line| line.contains("plimsoll") && !line.contains(r#"code="403""#)).map(str::to_owned).collect()
}

fn each_run(race: impl Fn(u32)) {
    let before = internal_errors();
    (1..=RUNS).for_each(race);
    assert_eq!(internal_errors(), before);
}

#[test]
#[ignore = "make e2e-karmada"]
fn exactly_the_room_is_filled_through_the_scheduler() {
    each_run(|run| {
        let team = line_up(&format!("race-scheduler-{run}"), |spec| {
            spec["placement"]["clusterAffinity"]["clusterNames"] = json!(["nowhere"])
        });
        team.apply(&[in_member1(duplicated())]).ok();
        assert_exactly_the_room_is_filled(&team, RIVALS);
    });
}

#[test]
#[ignore = "make e2e-karmada"]
fn exactly_the_room_is_filled_by_direct_writes() {
    each_run(|run| {
        let team = line_up(&format!("race-direct-{run}"), |spec| spec["schedulerName"] = json!("nobody"));
        let statuses = patch_all(&team, json!({"clusters": [{"name": "member1", "replicas": 1}]}));
        let count = |status: &str| statuses.iter().filter(|seen| *seen == status).count();
        assert_eq!(count("200") + count("403"), RIVALS, "{statuses:?}");
        assert_exactly_the_room_is_filled(&team, count("200"));
    });
}

#[test]
#[ignore = "make e2e-karmada"]
fn exactly_the_room_is_filled_by_overrides() {
    let team = Team::metered("race-overrides", json!({"cpu": "16"}));
    let rivals: Vec<_> = (0..12).map(|rival| app(&format!("w{rival}"), 1)).collect();
    team.apply(&[&[in_member1(duplicated())], &*rivals].concat()).ok();
    team.await_count("pods", [12, 0]);
    let karmada = &*team;
    thread::scope(|scope| {
        for rival in &rivals {
            scope.spawn(|| karmada.apply(&[override_of(rival, "member1", "/spec/replicas", 2)]).attempt());
        }
    });
    team.await_count("pods", [16, 0]);
    team.assert_pods_stay([16, 0]);
}
