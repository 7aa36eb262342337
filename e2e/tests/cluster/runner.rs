//! The `plimsoll` command reading a live cluster.

use std::process::Command;

use plimsoll_e2e::Kubectl;
use plimsoll_e2e::objects::quota;
use plimsoll_e2e::process::{attempt, in_checkout};
use serde_json::Value;

use crate::karmada::binding;
use crate::namespace;

/// The names of what the command denies in `team`'s namespace.
fn denied(team: &Kubectl, arguments: &[&str], input: &str) -> Vec<Value> {
    let mut plimsoll = Command::new(in_checkout("dist/plimsoll"));
    let outcome =
        attempt(plimsoll.args(arguments).args(["--output", "json", "--kubeconfig"]).arg(&team.kubeconfig), input);
    assert!(!outcome.stdout.is_empty(), "{outcome:?}");
    let verdicts = outcome.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let denials = verdicts.filter(|verdict| verdict["namespace"] == team.namespace && verdict["allowed"] == false);
    denials.map(|verdict| verdict["name"].clone()).collect()
}

#[test]
#[ignore = "make e2e"]
fn check_and_audit_see_the_stored_objects() {
    let team = namespace("runner");
    team.apply(&[binding(&team, "web", 4)]).ok();
    team.apply(&[quota("1")]).ok();
    assert_eq!(denied(&team, &["audit"], ""), ["web-deployment"]);

    let manifest = binding(&team, "api", 1).to_string();
    assert_eq!(denied(&team, &["check", "-", "--namespace", "runner"], &manifest), ["api-deployment"]);
}
