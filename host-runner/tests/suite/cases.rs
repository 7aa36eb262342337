//! The cases of `testdata/cases`, and what must hold for every one of them.

use fastrand::Rng;
use plimsoll::engine::Crash;
use plimsoll_kit::{Reply, sweep};
use plimsoll_simulator::{Decision, Evaluator, Request};
use serde_json::{Value, json};

use crate::support::{Case, Spy, cluster, create, judge, plimsoll, update};

/// What an API server would store, or why not.
fn outcome(decision: &Decision) -> Result<&Value, u16> {
    decision.denial.as_ref().map_or(Ok(&decision.request.object), |denial| Err(denial.code))
}

/// The JSON pointers of every value in `value`.
fn pointers(value: &Value, prefix: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(fields) => {
            fields.iter().map(|(key, field)| (key.replace('~', "~0").replace('/', "~1"), field)).collect()
        }
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        _ => Vec::new(),
    };
    let below = children.into_iter().flat_map(|(key, child)| pointers(child, &format!("{prefix}/{key}")));
    below.chain([prefix.to_owned()]).collect()
}

#[test]
fn every_case_passes() {
    let run = plimsoll(&["test", "testdata/cases"], "");
    let failures: Vec<_> = run.stdout.lines().filter(|line| !line.starts_with("ok ")).collect();
    assert_eq!(run.status, 0, "{}\n{}", failures.join("\n"), run.stderr);
}

#[test]
fn every_policy_has_cases() {
    let cases = Case::all();
    for policy in plimsoll(&["policies", "--output", "json"], "").lines() {
        assert!(cases.iter().any(|case| policy["name"] == case.policy.name()), "{} has no cases", policy["name"]);
    }
}

#[test]
fn the_rules_send_each_module_the_requests_that_it_acts_on() {
    for case in Case::all() {
        let (request, decision) = (Request::from_review(case.request.clone()).unwrap(), case.run());
        let acts = decision.denial.is_some() || !decision.warnings.is_empty();
        // These stand for kinds that a user adds to the rules.
        let is_added = request.kind.group.ends_with("example.com");
        assert!(!acts || is_added || case.policy.metadata().matches(&request), "{}", case.name);
    }
}

#[test]
fn a_failed_look_up_denies_with_its_cause_or_changes_nothing_unannounced() {
    let mut failures = 0;
    for case in Case::all() {
        let (spy, lookups) = Spy::new(case.cluster(), None);
        let expected = judge(&case.policy, &lookups, case.request.clone());
        for (failing, call) in spy.calls().iter().enumerate() {
            let decision = judge(&case.policy, &Spy::new(case.cluster(), Some(failing)).1, case.request.clone());
            let context = format!("{}, when {call} fails: {decision:?}", case.name);
            let is_warned = decision.warnings.iter().any(|warning| warning.text.contains("etcd is down"));
            failures += 1;
            match &decision.denial {
                _ if decision.request.kind.kind.ends_with("PropagationPolicy") => {
                    assert!(decision.denial.is_none() && is_warned, "{context}")
                }
                Some(denial) if denial.code == Reply::FAILED && denial.message.contains("etcd is down") => {}
                // A scale to 0 passes, and leaves the pause of retention to the next sweep.
                None if expected.request.object["metadata"]["annotations"]["plimsoll/retained"] == "paused"
                    && outcome(&decision) != outcome(&expected) =>
                {
                    assert!(is_warned && decision.request.object["spec"]["replicas"] == 0, "{context}");
                }
                // In doubt, a binding at 0 keeps its clusters.
                None if case.policy.name() == "promotion-defaults"
                    && decision.request.kind.kind == "ResourceBinding" =>
                {
                    assert!(decision.is_edited(), "{context}");
                }
                _ => assert_eq!(outcome(&decision), outcome(&expected), "{context}"),
            }
        }
    }
    assert!(failures > 100);
}

#[test]
fn the_order_of_listed_items_never_changes_a_verdict() {
    struct Shuffled(plimsoll::engine::Lookups, u64);
    impl plimsoll_kit::Host for Shuffled {
        fn look_up(&self, query: &plimsoll_kit::Query) -> Result<Vec<u8>, String> {
            let mut answer: Value = serde_json::from_slice(&self.0.look_up(query)?).unwrap();
            if let Some(Value::Array(items)) = answer.get_mut("items") {
                Rng::with_seed(self.1).shuffle(items);
            }
            Ok(answer.to_string().into_bytes())
        }
    }
    for case in Case::all() {
        let expected = json!(case.run().report());
        for seed in 0..6 {
            let decision =
                judge(&case.policy, &(std::sync::Arc::new(Shuffled(case.cluster(), seed)) as _), case.request.clone());
            assert_eq!(json!(decision.report()), expected, "{}, seed {seed}", case.name);
        }
    }
}

/// Plants unknown fields with awkward numbers in the object and its stored version alike.
fn with_unknown_fields(request: &Value, rng: &mut Rng) -> (Value, Vec<(String, Value)>) {
    let mut request = request.clone();
    let mut planted = Vec::new();
    for parent in ["", "/metadata", "/spec", "/spec/template/spec", "/spec/template/spec/containers/0", "/spec/backend"]
    {
        let value = json!({ "max": u64::MAX - rng.u64(..9), "min": i64::MIN + rng.i64(0..9), "odd": (1_u64 << 53) + 1, "float": rng.f64(), "text": "\u{1}é\"", "none": null });
        for version in ["object", "oldObject"] {
            if let Some(Value::Object(fields)) = request.pointer_mut(&format!("/{version}{parent}")) {
                fields.insert("x-unknown".to_owned(), value.clone());
                planted.extend((version == "object").then(|| (format!("{parent}/x-unknown"), value.clone())));
            }
        }
    }
    (request, planted)
}

#[test]
fn edits_keep_unknown_fields_and_a_second_pass_changes_nothing() {
    let mut rng = Rng::with_seed(1);
    let mut edited = 0;
    for case in Case::all().iter().filter(|case| case.expect["allowed"] == true && case.policy.metadata().mutating) {
        let (mut request, planted) = with_unknown_fields(&case.request, &mut rng);
        let first = judge(&case.policy, &case.cluster(), request.clone());
        assert_eq!(first.patch().len(), case.run().patch().len(), "{}", case.name);
        for (pointer, value) in &planted {
            assert_eq!(first.request.object.pointer(pointer), Some(value), "{}", case.name);
        }
        edited += usize::from(first.is_edited());
        request["object"] = first.request.object;
        let second = judge(&case.policy, &case.cluster(), request);
        assert!(second.denial.is_none() && !second.is_edited(), "{}: {second:?}", case.name);
    }
    assert!(edited > 30);
}

#[test]
fn a_sweep_with_nothing_to_do_returns_the_stored_object() {
    let mut rng = Rng::with_seed(2);
    for case in Case::all().iter().filter(|case| case.policy.metadata().mutating) {
        let admitted = judge(&case.policy, &case.cluster(), with_unknown_fields(&case.request, &mut rng).0);
        let request = &admitted.request;
        if admitted.denial.is_some() || !request.sub_resource.is_empty() || request.object.is_null() {
            continue;
        }
        let sweep = |stored: &Value| {
            let mut swept = stored.clone();
            swept["metadata"]["annotations"][format!("{}{}", sweep::ANNOTATION_PREFIX, case.policy.name())] =
                json!("now");
            swept["metadata"]["managedFields"] = json!([{ "manager": "helm" }, { "manager": "kubectl-annotate" }]);
            judge(&case.policy, &cluster(case.objects.iter().chain([stored]).cloned()), update(stored, &swept))
        };
        let mut stored = request.object.clone();
        stored["metadata"]["managedFields"] = json!([{ "manager": "helm" }]);
        // The first sweep does whatever there is to do.
        let Ok(settled) = outcome(&sweep(&stored)).cloned() else { continue };
        assert_eq!(settled["metadata"]["managedFields"], stored["metadata"]["managedFields"], "{}", case.name);
        assert_eq!(outcome(&sweep(&settled)), Ok(&settled), "{}", case.name);
    }
}

#[test]
fn the_way_out_is_never_blocked_and_needs_no_look_up() {
    for case in
        Case::all().iter().filter(|case| case.request["object"].is_object() && case.request["subResource"].is_null())
    {
        let object = &case.request["object"];
        let (mut deleted, mut status) = (object.clone(), update(object, object));
        deleted["metadata"]["deletionTimestamp"] = json!("2026-03-02T10:00:00Z");
        status["subResource"] = json!("status");
        for request in [json!({ "operation": "DELETE", "oldObject": object }), update(&deleted, &deleted), status] {
            let (spy, lookups) = Spy::new(case.cluster(), None);
            let decision = judge(&case.policy, &lookups, request);
            assert!(decision.denial.is_none() && spy.calls().is_empty(), "{}: {decision:?}", case.name);
        }
    }
}

/// Set `FUZZ_ROUNDS` for a longer run.
#[test]
fn no_request_or_stored_object_makes_a_policy_crash() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(40, |rounds| rounds.parse().unwrap());
    let hostile = json!([
        null, true, -1, 0, 1, 2147483647, 4294967295_u32, i64::MAX, i64::MIN, u64::MAX, 1e300, 0.5, "", "0", "-1", "true", "é\u{0}\"",
        "1e2147483647", "-8Ei", "99999999999999999999999E", "18446744073709551615", "4294967295", "9223372036854775807", "LTE=",
        "NDI5NDk2NzI5NQ==", "{\"minPods\":9223372036854775807}", [], [null], [[]], [{}], {}, { "": {} }, { "cpu": "1e28" },
    ]);
    let hostile = hostile.as_array().unwrap();
    let mut rng = Rng::with_seed(3);
    for case in Case::all() {
        let pristine = json!({ "request": case.request, "cluster": case.objects });
        let mut targets = pointers(&pristine, "");
        // Deep enough to lie inside an object.
        targets.retain(|pointer| pointer.matches('/').count() > 2 && !pointer.starts_with("/request/resource"));
        for _ in 0..rounds {
            let mut damaged = pristine.clone();
            for _ in 0..rng.usize(1..4) {
                let replacement = if rng.u8(..8) == 0 {
                    pristine.pointer(rng.choice(&targets).unwrap())
                } else {
                    rng.choice(hostile)
                };
                if let Some(value) = damaged.pointer_mut(rng.choice(&targets).unwrap()) {
                    *value = replacement.unwrap().clone();
                }
            }
            let sent =
                if rng.u8(..6) == 0 { create(&damaged["request"]["object"]) } else { damaged["request"].clone() };
            if Request::from_review(sent.clone()).is_ok() {
                let decision = judge(&case.policy, &cluster(damaged["cluster"].as_array().unwrap().clone()), sent);
                assert!(
                    !decision.denial.as_ref().is_some_and(|denial| Crash::caused(&denial.message)),
                    "{:?} on {damaged}",
                    decision.denial
                );
            }
        }
    }
}
