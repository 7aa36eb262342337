//! The quota's promise, under random writes and random timing: what the members hold never grows
//! past the quota, and once things settle, every reduction has landed and nothing that fits waits.
//!
//! `SEEDS=100000` runs more sequences, and `FIRST_SEED=n SEEDS=1` repeats one. Of the seeds that fail,
//! it prints the shortest trace, or with `TRACES=n` that many.

mod actions;
mod cache;
mod control_plane;
mod oracle;
mod sequence;
mod trace;

use std::env;

use plimsoll_testing::NativePolicy;

use crate::sequence::Runner;

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().expect(name))
}

#[test]
fn the_members_stay_within_the_quota_and_what_fits_runs() {
    let policy = NativePolicy::new(env!("CARGO_MANIFEST_DIR"), federated_quota::admit);
    let mut runner = Runner::new(Some(&policy));
    let first = setting("FIRST_SEED", 0);
    let failed: Vec<_> = (first..first + setting("SEEDS", 300)).filter(|&seed| runner.run(seed).is_err()).collect();
    println!("{:?}", runner.tally);
    // The shortest traces are the easiest to read.
    let mut traces: Vec<_> = failed.iter().take(200).map(|&seed| runner.trace(seed)).collect();
    traces.sort_by_key(|trace| trace.lines().count());
    traces.truncate(setting("TRACES", 1) as usize);
    assert!(
        failed.is_empty(),
        "{} seeds fail: {:?}\n\n{}",
        failed.len(),
        &failed[..failed.len().min(40)],
        traces.join("\n")
    );
}

/// Shows that the sequences do press on the quota, and that the oracle blames the policy for nothing of Karmada's.
#[test]
fn without_the_policy_the_quota_is_breached_and_nothing_waits() {
    let mut runner = Runner::new(None);
    let mut breaches = 0;
    for seed in 0..200 {
        match runner.run(seed) {
            Ok(()) => {}
            Err(oracle::Fault::Breach(_)) => breaches += 1,
            Err(_) => panic!("{}", runner.trace(seed)),
        }
    }
    assert!(breaches > 40, "only {breaches} breaches");
}
