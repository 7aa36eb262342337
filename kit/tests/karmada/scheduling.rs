use plimsoll_kit::karmada::{Demand, MemberCluster, Obstacle, Schedule, Target, Tiebreak, divide, schedule};
use serde_json::{Value, json};

use crate::{fleet, read};

/// From `a1 b2`.
fn targets(text: &str) -> Vec<Target> {
    let target = |word: &str| Target { name: word[..1].to_owned(), replicas: word[1..].parse().unwrap() };
    text.split_whitespace().map(target).collect()
}

/// As `a1 b2`, with a question mark after a guess.
fn written(schedule: &Schedule) -> String {
    let words: Vec<_> = schedule.targets.iter().map(|target| format!("{}{}", target.name, target.replicas)).collect();
    words.join(" ") + if schedule.is_certain { "" } else { "?" }
}

fn placed(placement: &Value, replicas: u32, current: &str) -> String {
    written(&schedule(&read(placement.clone()), &fleet(), replicas, &targets(current)))
}

fn weighted(weights: &[(&str, u64)]) -> Value {
    let entry = |&(name, weight)| json!({ "targetCluster": { "clusterNames": [name] }, "weight": weight });
    json!({ "replicaScheduling": { "weightPreference": { "staticWeightList": weights.iter().map(entry).collect::<Value>() } } })
}

#[test]
fn each_strategy() {
    let even = json!({ "replicaScheduling": {} });
    let aggregated = json!({ "replicaScheduling": { "replicaDivisionPreference": "Aggregated" } });
    let dynamic = json!({ "replicaScheduling": { "weightPreference": { "dynamicWeight": "AvailableReplicas" } } });
    let rows = [
        (&json!({}), 2, "", "a2 b2 c2"),
        (&even, 0, "", "a0 b0 c0"),
        (&even, 6, "a6", "a2 b2 c2"),
        (&even, 4, "", "a2 b1 c1?"),
        (&weighted(&[("a", 1), ("b", 3)]), 9, "", "a2 b7"),
        (&weighted(&[("a", 1), ("b", 9)]), 2, "", "b2"),
        (&weighted(&[("gone", 1)]), 3, "", "a1 b1 c1"),
        (&weighted(&[("a", 1), ("b", 1)]), 2_000_000_000, "", "a1000000000 b1000000000"),
        (&aggregated, 5, "", "a5?"),
        (&aggregated, 7, "c5", "c7?"),
        (&aggregated, 5, "a2 b3", "a2 b3"),
        (&aggregated, 3, "a2 b3", "b3"),
        (&dynamic, 3, "a2 b4", "a1 b2"),
        (&dynamic, 9, "a2 b4", "a3 b5 c1?"),
    ];
    for (placement, replicas, current, wanted) in rows {
        assert_eq!(placed(placement, replicas, current), wanted, "{replicas} from {current:?} by {placement}");
    }
}

#[test]
fn spread_constraints_keep_the_current_clusters() {
    let clusters = |min, max| json!({ "minGroups": min, "maxGroups": max });
    let regions = |count| json!({ "spreadByField": "region", "minGroups": count, "maxGroups": count });
    let rows = [
        (json!([clusters(1, 2)]), "", "a1 b1?"),
        (json!([clusters(1, 2)]), "c1", "a1 c1?"),
        (json!([clusters(1, 2)]), "b5 c5", "b1 c1"),
        (json!([clusters(1, 5)]), "", "a1 b1 c1"),
        (json!([clusters(4, 5)]), "c5", "c5"),
        (json!([regions(2), clusters(2, 2)]), "", "a1 c1?"),
        (json!([regions(1), clusters(2, 3)]), "c1", "a1 b1?"),
        (json!([regions(3), clusters(1, 3)]), "", ""),
        (json!([{ "spreadByField": "zone" }, clusters(1, 3)]), "", "a1 b1"),
    ];
    for (constraints, current, wanted) in rows {
        assert_eq!(placed(&json!({ "spreadConstraints": constraints }), 1, current), wanted, "{constraints}");
    }
    assert_eq!(placed(&json!({ "spreadConstraints": [clusters(1, 1)], "replicaScheduling": {} }), 3, ""), "a1 b1 c1");
}

#[test]
fn affinities_are_tried_in_order_and_never_backwards() {
    let term = |name| json!({ "affinityName": name, "clusterNames": [name] });
    let placement = json!({ "clusterAffinities": [term("gone"), term("b"), term("c")] });
    assert_eq!(placed(&placement, 1, ""), "b1");
    assert_eq!(placed(&placement, 1, "c2"), "c1");
    let nowhere = schedule(&read(json!({ "clusterAffinity": term("gone") })), &fleet(), 1, &targets("a1"));
    assert_eq!((nowhere.obstacle, nowhere.targets), (Some(Obstacle::NoClusterFits), vec![]));
}

#[test]
fn overflow_clusters_are_used_only_where_they_are_needed_or_in_use() {
    let placement = |first| {
        let term =
            json!({ "affinityName": "own", "clusterNames": [first], "overflowAffinities": [{ "exclude": ["b"] }] });
        let scheduling = json!({ "weightPreference": { "dynamicWeight": "AvailableReplicas" } });
        json!({ "clusterAffinities": [term], "replicaScheduling": scheduling })
    };
    assert_eq!(placed(&placement("b"), 4, ""), "b4?");
    assert_eq!(placed(&placement("b"), 4, "b3 c1"), "b3 c1");
    assert_eq!(placed(&placement("gone"), 4, ""), "a2 c2?");
}

#[test]
fn taints_keep_out_only_newcomers_and_deletion_everyone() {
    let clusters: Vec<MemberCluster> = read(json!([
        { "metadata": { "name": "a" }, "spec": { "taints": [{ "key": "gpu", "value": "yes", "effect": "NoSchedule" }] } },
        { "metadata": { "name": "b" }, "status": { "conditions": [{ "type": "Ready", "status": "False" }] } },
        { "metadata": { "name": "c", "deletionTimestamp": "2027-01-01T00:00:00Z" } },
    ]));
    let rows = [
        (json!([]), "", ""),
        (json!([]), "a2 b2 c2", "a1 b1"),
        (json!([{ "key": "gpu", "value": "yes" }]), "", "a1"),
        (json!([{ "key": "gpu", "value": "no" }]), "", ""),
        (json!([{ "key": "gpu", "operator": "Exists", "effect": "NoExecute" }]), "", ""),
        (json!([{ "operator": "Exists" }]), "", "a1 b1"),
    ];
    for (tolerations, current, wanted) in rows {
        let placement = read(json!({ "clusterTolerations": tolerations }));
        assert_eq!(written(&schedule(&placement, &clusters, 1, &targets(current))), wanted, "{tolerations}");
    }
}

#[test]
fn the_caller_settles_only_what_the_scheduler_alone_knows() {
    let favouring_c = |placement, uid| {
        let demand = Demand { replicas: Some(4), uid, favoured: &["c".to_owned()], ..Demand::default() };
        written(&demand.schedule(&read(placement), &fleet()))
    };
    assert_eq!(favouring_c(json!({ "spreadConstraints": [{ "maxGroups": 1 }] }), ""), "c4?");
    assert_eq!(favouring_c(json!({ "replicaScheduling": { "replicaDivisionPreference": "Aggregated" } }), ""), "c4?");
    assert_eq!(favouring_c(json!({ "replicaScheduling": {} }), ""), "a1 b1 c2?");
    assert_eq!(favouring_c(json!({ "replicaScheduling": {} }), "a"), "a2 b1 c1");
    assert_eq!(favouring_c(json!({ "replicaScheduling": {} }), "b"), "a1 b1 c2");
}

#[test]
fn dividing_equals_handing_out_one_replica_at_a_time() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        let greatest = [2, 5, 1000][random.usize(..3)];
        let names = &["a", "b", "c", "d", "e", "f"][..random.usize(1..=6)];
        let weights: Vec<_> = names.iter().map(|&name| (name, random.u64(1..=greatest))).collect();
        let total = random.u32(..60);
        let mut wanted = vec![0; weights.len()];
        for _ in 0..total {
            let quotient = |at: usize| weights[at].1 as f64 / f64::from(2 * wanted[at] + 1);
            let best_first =
                |&a: &usize, &b: &usize| quotient(b).total_cmp(&quotient(a)).then(wanted[a].cmp(&wanted[b]));
            let next = (0..weights.len()).min_by(best_first).unwrap();
            wanted[next] += 1;
        }
        let shares = divide(total, &weights, Tiebreak::default()).shares;
        assert_eq!(shares.iter().map(|share| share.replicas).collect::<Vec<_>>(), wanted, "{total} by {weights:?}");
    }
}
