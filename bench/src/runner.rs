//! The `plimsoll` command.

use std::path::Path;
use std::process::Command;

use plimsoll_e2e::process::{in_checkout, optional_program};

use crate::fleet::{self, lines};
use crate::measure::{file, interleaved, module, peak_memory, shown, time_command};
use crate::policy_server::{kwctl, policies};

fn plimsoll(verb: &str, input: Option<&Path>, cluster: &Path) -> Command {
    let mut command = Command::new(in_checkout("dist/plimsoll"));
    command.arg(verb).args(input).arg("--cluster").arg(cluster);
    command
}

fn race(rounds: usize, commands: &mut [Command]) -> Vec<f64> {
    interleaved(rounds, commands.len(), |which| time_command(&mut commands[which]))
}

fn print_scaling(what: &str, mut small_and_large: [Command; 2]) {
    let times = race(3, &mut small_and_large);
    let [small, large] = small_and_large.each_mut().map(peak_memory);
    println!(
        "{what}: {} to {}, {:.1} x; memory {small:.0} to {large:.0} MB",
        shown(times[0]),
        shown(times[1]),
        times[1] / times[0]
    );
}

pub fn replay() {
    let cluster = in_checkout("testdata/recordings/dup-in-quota/cluster.yaml");
    let replay = |name: &str, requests: &str| plimsoll("replay", Some(&file(name, requests)), &cluster);
    let (requests, one) = (500 * fleet::STORY.lines().count(), fleet::plain_request("federated-quota", 5000));
    let mut commands = vec![replay("one.json", &one), replay("story.jsonl", &fleet::STORY.repeat(500))];
    let program = optional_program("KWCTL", "the comparison with kwctl run");
    commands.extend(program.map(|program| kwctl(&program, "run", &file("one.json", &one), &module("federated-quota"))));
    let times = race(7, &mut commands);
    let each = times[1] / requests as f64;
    println!("start-up with one request {}; each of {requests} recorded requests {}", shown(times[0]), shown(each));
    if let Some(peer) = times.get(2) {
        println!(
            "kwctl run {}: start-up takes {:.2} x that, and a request is {:.0} x as fast",
            shown(*peer),
            times[0] / peer,
            peer / each
        );
    }
    print_scaling(
        "7,000 to 70,000 requests",
        [500, 5000].map(|count| replay(&format!("{count}.jsonl"), &fleet::STORY.repeat(count))),
    );

    for (bindings, count) in [(10, 5000), (1000, 500)] {
        let stored = file(
            "stored.jsonl",
            lines((0..bindings).map(|index| fleet::binding("shop", index)).chain([fleet::quota("shop")])),
        );
        let grants = file("grants.jsonl", lines((0..count).map(|index| fleet::grant("shop", index % bindings))));
        let seconds = race(3, &mut [plimsoll("replay", Some(&grants), &stored)])[0];
        println!("growing bindings among {bindings}: {:.0} requests a second", count as f64 / seconds);
    }
    for (name, _) in policies() {
        let each = [(5_000, 3000), (500_000, 40)].map(|(bytes, count)| {
            let requests = format!("{}\n", fleet::plain_request(&name, bytes)).repeat(count);
            shown(race(3, &mut [replay("plain.jsonl", &requests)])[0] / count as f64)
        });
        println!("{name:18} a request of 5 KB {:>8}, of 500 KB {:>8}", each[0], each[1]);
    }
}

pub fn audit_and_check() {
    let audit = |name: &str, objects: String| plimsoll("audit", None, &file(name, objects));
    let spread =
        |namespaces: usize| (0..namespaces).map(|index| lines(fleet::namespace(&format!("team{index}"), 10))).collect();
    print_scaling(
        "audit, 30 to 300 namespaces of 10 workloads",
        [30, 300].map(|count| audit(&format!("spread{count}"), spread(count))),
    );
    let crowded = |count| lines(fleet::namespace("shop", count));
    print_scaling(
        "audit, 300 to 3,000 workloads in one namespace",
        [300, 3000].map(|count| audit(&format!("crowded{count}"), crowded(count))),
    );
    print_scaling(
        "audit, 100 to 1,000 Argo CD clusters",
        [100, 1000].map(|count| audit(&format!("argo{count}"), lines(fleet::argo_cd(count)))),
    );

    let check = |count: usize| {
        let teams = || (0..count / 10).flat_map(|team| (0..10).map(move |index| (format!("team{team}"), index)));
        let manifests = teams().map(|(namespace, index)| {
            let mut deployment = fleet::deployment(&namespace, index);
            deployment["spec"]["replicas"] = 3.into();
            deployment
        });
        plimsoll(
            "check",
            Some(&file(&format!("manifests{count}"), lines(manifests))),
            &file(&format!("spread{count}"), spread(count / 10)),
        )
    };
    print_scaling("check, 200 to 2,000 growing Deployments with their cluster", [200, 2000].map(check));
}
