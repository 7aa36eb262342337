use std::{env, fs};

use plimsoll_e2e::chart;
use plimsoll_e2e::process::{command, in_checkout, run, scratch};

#[test]
#[ignore = "make e2e"]
fn the_tarball_is_whole_and_its_command_replays_a_recording() {
    let folder = scratch("tarball");
    let tarball =
        run(command("make --silent --no-print-directory package --old-file=runner").current_dir(in_checkout(".")));
    run(command("tar --strip-components 1 -xzf").arg(in_checkout(tarball.trim())).current_dir(&folder));

    let checked = run(command("sha256sum --check SHA256SUMS").current_dir(&folder));
    let modules = chart::policies().into_iter().map(|policy| format!("modules/{policy}.wasm"));
    for file in modules.chain(["bin/plimsoll", "completions/_plimsoll", "deploy/chart/policies.yaml"].map(String::from))
    {
        assert!(checked.contains(&format!("{file}: OK")), "{file} is not in SHA256SUMS");
    }
    run(command("helm lint --strict deploy/chart").current_dir(&folder));

    let recording = in_checkout("testdata/recordings/dup-in-quota");
    let mut replay = std::process::Command::new(folder.join("bin/plimsoll"));
    replay.args(["replay", "--output", "json"]).arg(recording.join("requests.jsonl"));
    let verdicts = run(replay.arg("--cluster").arg(recording.join("cluster.yaml")).current_dir(env::temp_dir()));
    assert_eq!(verdicts.lines().count(), fs::read_to_string(recording.join("requests.jsonl")).unwrap().lines().count());
}
