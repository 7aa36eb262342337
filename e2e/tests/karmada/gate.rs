//! `plimsoll check` and `usage`, with a team's own token, against what then really happens.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;
use std::{fs, slice, thread};

use fastrand::Rng;
use plimsoll_e2e::process::{attempt, eventually, in_checkout, scratch};
use serde_json::{Value, json};

use crate::manifests::{CPU, app, cpus, override_of, sized};
use crate::meter::quantity;
use crate::team::{MEMBERS, Team, divided, duplicated, in_member1};

const TEAMS: u64 = 4;
const CHANGES_PER_TEAM: usize = 25;

/// The command, as the account of docs/ci.md.
struct Ci<'a> {
    team: &'a Team,
    kubeconfig: PathBuf,
}

impl<'a> Ci<'a> {
    fn new(team: &'a Team) -> Self {
        let page = fs::read_to_string(in_checkout("docs/ci.md")).unwrap();
        let documented = page.split("```").nth(1).unwrap().trim_start_matches("yaml").replace("shop", &team.namespace);
        // Every team applies the one ClusterRole, and all but the first may collide with it.
        let objects: Vec<Value> = serde_saphyr::from_multiple(&documented).unwrap();
        eventually(|| team.apply(&objects).attempt(), |outcome| outcome.succeeded);
        let mut config: Value =
            serde_json::from_str(&team.call("config view --flatten --minify --output json").ok()).unwrap();
        config["users"][0]["user"]["as"] = json!(format!("system:serviceaccount:{}:plimsoll-check", team.namespace));
        let kubeconfig = scratch(&team.namespace).join("kubeconfig");
        fs::write(&kubeconfig, config.to_string()).unwrap();
        Self { team, kubeconfig }
    }

    fn run(&self, arguments: &[&str], input: &str) -> Vec<Value> {
        let mut plimsoll = Command::new(in_checkout("dist/plimsoll"));
        plimsoll.args(arguments).args(["--output", "json", "--namespace", &self.team.namespace]);
        let outcome = attempt(plimsoll.arg("--kubeconfig").arg(&self.kubeconfig), input);
        assert!(!outcome.stdout.is_empty() && !outcome.stderr.contains("error:"), "{outcome:?}");
        outcome.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Counts are even, so that no division ends in a tie.
fn change(rng: &mut Rng) -> Value {
    let name = rng.choice(["a", "b", "c", "d"]).unwrap();
    let (cpu, member) = (rng.choice(["250m", "500m", "1"]).unwrap(), rng.choice(MEMBERS).unwrap());
    match rng.u8(..10) {
        0 => override_of(&app(name, 0), member, CPU, rng.choice(["250m", "2"])),
        1 => override_of(&app(name, 0), member, "/spec/replicas", rng.u32(..5)),
        _ => sized(app(name, 2 * rng.u32(1..4)), cpus(cpu)),
    }
}

/// The Deployments that the scheduler has been refused, once it has dealt with all of them as they are now.
fn unplaced(team: &Team) -> BTreeSet<String> {
    let observe = || {
        let objects = team.list("deployments,resourcebindings");
        let mut refused = BTreeSet::new();
        for template in objects.iter().filter(|object| object["kind"] == "Deployment") {
            let name = template["metadata"]["name"].as_str().unwrap();
            let binding = objects.iter().find(|object| object["spec"]["resource"]["name"] == name)?;
            let (spec, status) = (&binding["spec"], &binding["status"]);
            let cpu = quantity(&spec["replicaRequirements"]["resourceRequest"]["cpu"]);
            if spec["replicas"] != template["spec"]["replicas"] || cpu != quantity(template.pointer(CPU)?) {
                return None;
            }
            let mut conditions = status["conditions"].as_array()?.iter();
            if conditions.find(|condition| condition["type"] == "Scheduled")?["status"] == "False" {
                refused.insert(name.to_owned());
            } else if status["schedulerObservedGeneration"] != binding["metadata"]["generation"] {
                return None;
            }
        }
        Some(refused)
    };
    eventually(observe, Option::is_some).unwrap()
}

/// Returns how many changes passed, were denied, and were left waiting.
fn follow_a_team(seed: u64) -> [usize; 3] {
    let (team, rng) = (Team::metered(&format!("gate{seed}"), json!({"cpu": "8"})), &mut Rng::with_seed(seed));
    team.apply(&[[duplicated(), divided(), in_member1(duplicated())][seed as usize % 3].clone()]).ok();
    let (ci, mut outcomes) = (Ci::new(&team), [0; 3]);
    for _ in 0..CHANGES_PER_TEAM {
        let mut manifests = vec![change(rng)];
        manifests.extend((rng.u8(..4) == 0).then(|| change(rng)));
        let verdicts = ci.run(&["check", "-"], &json!(manifests).to_string());
        for (manifest, verdict) in manifests.iter().zip(&verdicts) {
            let applied = team.apply(slice::from_ref(manifest)).attempt();
            assert_eq!(verdict["allowed"], applied.succeeded, "{manifests:?}: {verdict}, but {applied:?}");
            unplaced(&team);
        }
        let waiting = verdicts.iter().flat_map(|verdict| verdict["waiting"].as_array().unwrap());
        let waiting: BTreeSet<_> = waiting.map(|held| held["name"].as_str().unwrap().to_owned()).collect();
        eventually(|| (unplaced(&team), &verdicts), |(unplaced, _)| *unplaced == waiting);
        // Or it would start in the middle of a later change.
        waiting.iter().for_each(|name| drop(team.call(&format!("delete deployment/{name}")).ok()));
        let figures = || (quantity(&ci.run(&["usage"], "")[0]["used"]["cpu"]), team.used("cpu"));
        eventually(figures, |(ours, members)| ours == members);

        let is_denied = verdicts.iter().any(|verdict| verdict["allowed"] == false);
        outcomes[if is_denied { 1 } else { 2 * usize::from(!waiting.is_empty()) }] += 1;
    }
    team.call(&format!("delete clusterrolebinding plimsoll-check-{}", team.namespace)).ok();
    outcomes
}

#[test]
#[ignore = "make e2e-karmada"]
fn check_foretells_what_happens_and_usage_is_what_the_members_count() {
    let teams: Vec<_> = (0..TEAMS).map(|seed| thread::spawn(move || follow_a_team(seed))).collect();
    let outcomes: Vec<_> = teams.into_iter().map(|team| team.join().unwrap()).collect();
    let [passed, denied, waiting] = [0, 1, 2].map(|kind| outcomes.iter().map(|of_team| of_team[kind]).sum::<usize>());
    println!("{passed} changes passed, {denied} were denied, and {waiting} were left waiting");
    assert!(passed > 0 && denied > 0 && waiting > 0);
}
