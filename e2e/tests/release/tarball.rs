use std::process::Command;
use std::{env, fs, process};

use plimsoll_e2e::chart;
use plimsoll_e2e::process::{command, in_checkout, run};
use serde_json::Value;

#[test]
#[ignore = "make e2e"]
fn the_tarball_is_whole_and_its_command_works_outside_the_checkout() {
    let folder = env::temp_dir().join(format!("plimsoll-tarball-{}", process::id()));
    fs::create_dir(&folder).unwrap();
    let tarball =
        run(command("make --silent --no-print-directory package --old-file=runner").current_dir(in_checkout(".")));
    run(command("tar --strip-components 1 -xzf").arg(in_checkout(tarball.trim())).current_dir(&folder));

    let checked = run(command("sha256sum --check SHA256SUMS").current_dir(&folder));
    let modules = chart::policies().into_iter().map(|policy| format!("modules/{policy}.wasm"));
    let others =
        ["bin/plimsoll", "completions/_plimsoll", "deploy/chart/policies.yaml", "deploy/opa/hpa-replicas/values.yaml"];
    for file in modules.chain(others.map(String::from)) {
        assert!(checked.contains(&format!("{file}: OK")), "{file} is not in SHA256SUMS");
    }
    run(command("helm lint --strict deploy/chart").current_dir(&folder));

    let recording = "recordings/dup-in-quota";
    for file in ["demo/cluster.yaml", "demo/release.yaml", &format!("{recording}/requests.jsonl")] {
        fs::copy(in_checkout("testdata").join(file), folder.join(file.rsplit('/').next().unwrap())).unwrap();
    }
    fs::copy(in_checkout(&format!("testdata/{recording}/cluster.yaml")), folder.join("recorded.yaml")).unwrap();
    // With no environment, nothing can lead it back to the checkout.
    let plimsoll = |line: &str, status| {
        let mut plimsoll = Command::new(folder.join("bin/plimsoll"));
        let output =
            plimsoll.args(line.split(' ')).arg("--output=json").env_clear().current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}: {output:?}");
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().map(Result::unwrap).collect::<Vec<Value>>()
    };

    assert_eq!(plimsoll("usage --cluster cluster.yaml", 0)[0]["used"]["cpu"], "12");
    let verdicts = plimsoll("check release.yaml --cluster cluster.yaml", 1);
    assert_eq!([&verdicts[0]["allowed"], &verdicts[1]["allowed"]], [true, false]);
    assert_eq!(verdicts[1]["policy"], "federated-quota");
    let requests = fs::read_to_string(folder.join("requests.jsonl")).unwrap().lines().count();
    assert_eq!(plimsoll("replay requests.jsonl --cluster recorded.yaml", 0).len(), requests);
    fs::remove_dir_all(folder).unwrap();
}
