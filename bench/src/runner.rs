//! `plimsoll replay` on recorded requests.

use std::path::Path;
use std::process::Command;

use plimsoll_e2e::process::{in_checkout, optional_program};

use crate::fleet::{self, lines};
use crate::measure::{file, interleaved, module, shown, time_command};
use crate::policy_server::{kwctl, policies};

fn plimsoll(verb: &str, input: Option<&Path>, cluster: &Path) -> Command {
    let mut command = Command::new(in_checkout("dist/plimsoll"));
    command.arg(verb).args(input).arg("--cluster").arg(cluster);
    command
}

fn race(rounds: usize, commands: &mut [Command]) -> Vec<f64> {
    interleaved(rounds, commands.len(), |which| time_command(&mut commands[which]))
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
    if let Some(program) = optional_program("BASELINE", "the comparison with another build of the command") {
        let mut baseline = Command::new(program);
        baseline.args(commands[1].get_args());
        let theirs = race(3, &mut [baseline])[0] / requests as f64;
        println!("  the baseline takes {} a request; {:.2} x its time", shown(theirs), each / theirs);
    }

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
