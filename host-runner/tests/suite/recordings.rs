//! Requests recorded from a real Karmada, replayed through all the policies together.

use std::collections::BTreeMap;
use std::fs;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{plimsoll, testdata};

/// By line number. Every other line is allowed unedited.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Outcomes {
    denied: Vec<usize>,
    /// The value that each patched path gets.
    edited: BTreeMap<usize, BTreeMap<String, Value>>,
}

fn replay(name: &str) -> Outcomes {
    let [requests, cluster] =
        ["requests.jsonl", "cluster.yaml"].map(|file| format!("testdata/recordings/{name}/{file}"));
    let run = plimsoll(&["replay", &requests, "--cluster", &cluster, "--output", "json"], "");
    let mut outcomes = Outcomes::default();
    for (number, line) in (1..).zip(run.lines()) {
        outcomes.denied.extend((line["allowed"] == false).then_some(number));
        let is_bookkeeping = |change: &&Value| change.to_string().contains("plimsoll");
        for change in line["patch"].as_array().unwrap().iter().filter(|change| !is_bookkeeping(change)) {
            outcomes
                .edited
                .entry(number)
                .or_default()
                .insert(change["path"].as_str().unwrap().to_owned(), change["value"].clone());
        }
    }
    assert_eq!(run.status, i32::from(!outcomes.denied.is_empty()), "{name}: {}", run.stderr);
    outcomes
}

#[test]
fn each_recording_has_its_outcomes() {
    let expected: BTreeMap<String, Outcomes> =
        serde_saphyr::from_str(&fs::read_to_string(testdata("recordings/outcomes.yaml")).unwrap()).unwrap();
    for folder in
        fs::read_dir(testdata("recordings")).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir())
    {
        let name = folder.file_name().into_string().unwrap();
        assert_eq!(Some(&replay(&name)), expected.get(&name), "{name}");
    }
}
