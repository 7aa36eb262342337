//! Seeded fleets grow and shrink under the policy. `docs/sharding.md` has the full run's table.

use fastrand::Rng;

use crate::fleet::{Fleet, Spread};

const PINNED_BY_USER: usize = 4;
const MAX_SWEEPS: usize = 3;
const STAGES: [&str; 3] = ["from pins in turn", "one shard more", "then two fewer"];

/// How one stage ended.
struct Rest {
    imbalance: f64,
    sweeps: usize,
    percent_moved: f64,
}

fn settle(fleet: &mut Fleet, rng: &mut Rng, run: &str) -> Rest {
    let users_pins = fleet.secrets[..PINNED_BY_USER].to_vec();
    let moves: Vec<usize> = (0..=MAX_SWEEPS).map(|_| fleet.sweep(rng)).take_while(|&moves| moves > 0).collect();
    assert!(moves.len() <= MAX_SWEEPS, "{run}: still moving after {moves:?}");
    assert!(fleet.imbalance() <= 1.05, "{run}: at rest at {}", fleet.imbalance());
    assert_eq!(fleet.secrets[..PINNED_BY_USER], users_pins, "{run}");
    let percent_moved = 100.0 * moves.iter().sum::<usize>() as f64 / fleet.secrets.len() as f64;
    Rest { imbalance: fleet.imbalance(), sweeps: moves.len(), percent_moved }
}

/// Takes one fleet through the stages. With an odd seed, the list is one write behind.
fn simulate(spread: Spread, clusters: usize, shards: usize, seed: u64, remembers: bool) -> [Rest; 3] {
    let run = format!("{spread:?}, {clusters} on {shards}, seed {seed}");
    let rng = &mut Rng::with_seed(seed);
    let mut fleet = Fleet::new(spread.weights(clusters, rng), shards, PINNED_BY_USER);
    (fleet.lags, fleet.remembers) = (seed % 2 == 1, remembers);
    let rests = [shards, shards + 1, shards - 1].map(|shards| {
        fleet.scale(shards);
        settle(&mut fleet, rng, &run)
    });
    fleet.add_cluster();
    assert_eq!(fleet.sweep(rng), 0, "{run}: a new cluster moved others");
    rests
}

/// Checks a fleet size over several seeds, and prints a row for each stage.
fn survey(clusters: usize, shards: usize, seeds: u64, remembers: bool) {
    for spread in [Spread::Lognormal, Spread::Zipf] {
        let runs: Vec<_> = (0..seeds).map(|seed| simulate(spread, clusters, shards, seed, remembers)).collect();
        for (stage, name) in STAGES.iter().enumerate() {
            let rests = || runs.iter().map(|run| &run[stage]);
            let mean = |figure: fn(&Rest) -> f64| rests().map(figure).sum::<f64>() / seeds as f64;
            let (imbalance, moved) = (mean(|rest| rest.imbalance), mean(|rest| rest.percent_moved));
            let worst = rests().map(|rest| rest.imbalance).fold(0.0, f64::max);
            let sweeps = rests().map(|rest| rest.sweeps).max().unwrap();
            println!(
                "| {clusters} on {shards} | {spread:?} | {name} | {imbalance:.3} | {worst:.3} | {sweeps} | {moved:.1}% |"
            );
            assert!(stage != 1 || moved <= 8.0, "one more shard moved {moved}% of the clusters");
        }
    }
}

#[test]
fn small_fleets_balance_when_each_request_reads_the_lists_afresh() {
    survey(100, 5, 2, false);
}

#[test]
#[cfg_attr(debug_assertions, ignore = "needs an optimised build")]
fn a_large_fleet_balances_with_a_list_that_lags() {
    simulate(Spread::Lognormal, 1000, 32, 1, true);
}

#[test]
fn the_sweeper_fills_a_new_shard_in_one_pass_that_writes_only_what_moves() {
    for (clusters, shards) in [(1000, 5), (5000, 10)] {
        let lognormal = Spread::Lognormal.weights(clusters, &mut Rng::with_seed(1));
        for (spread, weights) in [("equal", vec![20; clusters]), ("lognormal", lognormal)] {
            let mut fleet = Fleet::new(weights, shards, PINNED_BY_USER);
            fleet.scale(shards + 1);
            let written = fleet.sweep_with_notes();
            println!("{clusters} on {shards}, {spread} weights: {written} written, {:.3}", fleet.imbalance());
            assert!(fleet.imbalance() <= 1.05 && written <= clusters / (shards + 1), "{written} written");
        }
    }
}

#[test]
#[ignore = "takes minutes; prints the table of docs/sharding.md"]
fn every_fleet_balances() {
    println!("| Fleet | Weights | Stage | Mean | Worst | Most sweeps | Moved |\n|---|---|---|---|---|---|---|");
    for (clusters, shards) in [(100, 5), (1000, 10), (1000, 32)] {
        survey(clusters, shards, 20, true);
    }
}
