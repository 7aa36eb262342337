//! What must hold for every policy, tried on variations of its cases. Each panics on a counterexample.

use fastrand::Rng;
use plimsoll_kit::sweep::ANNOTATION_PREFIX;
use plimsoll_kit::{Reply, Returns};
use plimsoll_simulator::{Decision, Denial, Evaluator, Lookups, Request};
use serde_json::{Value, json};

use crate::{LoadedCase, NativePolicy, Spy, admit, cluster, create, shuffled, sweep, update};

/// Given the usual decision and the one that passed after a failed look-up, whether the latter is meant.
pub type Excuse = fn(&Decision, &Decision) -> bool;

/// What an API server would store, or why not.
fn outcome(decision: &Decision) -> Result<&Value, u16> {
    decision.denial.as_ref().map_or(Ok(&decision.request.object), |denial| Err(denial.code))
}

/// The rules of `metadata.yml` match every request that is denied or warned about.
pub fn rules_send_what_is_acted_on<P: Evaluator<Lookups>>(cases: &[LoadedCase<P>]) {
    for loaded in cases {
        let decision = loaded.run();
        let acts = decision.denial.is_some() || !decision.warnings.is_empty();
        // These stand for kinds that a user adds to the rules.
        let is_added = decision.request.kind.group.ends_with("example.com");
        assert!(!acts || is_added || loaded.policy.metadata().matches(&decision.request), "{}", loaded.case.name);
    }
}

/// Fails each look-up of each case in turn.
pub fn failed_look_up_fails_closed<P: Evaluator<Lookups>>(cases: &[LoadedCase<P>], excuse: Excuse) {
    for loaded in cases {
        let (spy, lookups) = Spy::new(loaded.cluster(), None);
        let usual = loaded.run_in(&lookups);
        for (failing, call) in spy.calls().iter().enumerate() {
            let decision = loaded.run_in(&Spy::new(loaded.cluster(), Some(failing)).1);
            let is_meant = match &decision.denial {
                Some(denial) => denial.code == Reply::FAILED && denial.message.contains(Spy::CAUSE),
                None => excuse(&usual, &decision),
            };
            let name = &loaded.case.name;
            assert!(is_meant || outcome(&decision) == outcome(&usual), "{name}, when {call} fails: {decision:?}");
        }
    }
}

/// Kubewarden lists in no order.
pub fn list_order_is_irrelevant<P: Evaluator<Lookups>>(cases: &[LoadedCase<P>]) {
    for loaded in cases {
        let expected = json!(loaded.run().report());
        for seed in 0..6 {
            let decision = loaded.run_in(&shuffled(loaded.cluster(), seed));
            assert_eq!(json!(decision.report()), expected, "{}, seed {seed}", loaded.case.name);
        }
    }
}

/// Kubewarden shares lists among namespaces, and other hosts do not.
pub fn sharing_lists_is_irrelevant(cases: &[LoadedCase<NativePolicy>]) {
    for loaded in cases {
        let unshared = admit(&loaded.policy.without_shared_lists(), &loaded.cluster(), loaded.case.request.clone());
        assert_eq!(json!(unshared.report()), json!(loaded.run().report()), "{}", loaded.case.name);
    }
}

/// A host may ask to be spared the object, and must still learn of every edit that it cares about.
pub fn spared_object_hides_no_edit(cases: &[LoadedCase<NativePolicy>]) {
    for loaded in cases {
        let (policy, usual) = (&loaded.policy, loaded.run());
        let request = Request::from_review(loaded.case.request.clone()).unwrap();
        // Any sweep takes its own traces away.
        let is_trace = |path: &str| path.starts_with("/metadata/managedFields") || path.contains("plimsoll~1sweep.");
        let paths =
            Vec::from_iter(usual.patch().iter().map(|step| step.path().to_string()).filter(|path| !is_trace(path)));
        let is_edited = paths.iter().any(|path| path != "/metadata/annotations");
        for (returns, matters) in [
            (Returns::IfEdited, is_edited),
            (Returns::IfEditedBeyondBookkeeping, is_edited && usual.is_edited_beyond_bookkeeping()),
        ] {
            let payload = json!({ "request": request, "settings": policy.settings(), "returns": returns });
            let reply = policy.validate(&payload.to_string(), &loaded.cluster());
            assert_eq!(reply.accepted, usual.denial.is_none(), "{}", loaded.case.name);
            assert!(reply.mutated_object.is_some() || !matters, "{} with {returns:?}", loaded.case.name);
        }
    }
}

/// Or the sweeper would never take away a sweep that was stored while the policy was down.
pub fn left_over_sweep_counts_as_an_edit(cases: &[LoadedCase<NativePolicy>]) {
    let is_whole_write = |loaded: &&LoadedCase<_>| loaded.case.request["subResource"].is_null();
    for loaded in cases.iter().filter(is_whole_write).filter(|loaded| loaded.case.request["object"].is_object()) {
        let policy = &loaded.policy;
        let stored = sweep(policy.name(), &loaded.case.request["object"])["object"].take();
        let request = Request::from_review(sweep(policy.name(), &stored)).unwrap();
        let [always, if_edited] = [Returns::Always, Returns::IfEdited].map(|returns| {
            let payload = json!({ "request": request, "settings": policy.settings(), "returns": returns });
            policy.validate(&payload.to_string(), &loaded.cluster()).mutated_object.is_some()
        });
        assert_eq!(always, if_edited, "{}", loaded.case.name);
    }
}

/// Plants unknown fields with awkward numbers in the object and its stored version alike.
fn with_unknown_fields(request: &Value, rng: &mut Rng) -> (Value, Vec<(String, Value)>) {
    let mut request = request.clone();
    let mut planted = Vec::new();
    for parent in ["", "/metadata", "/spec", "/spec/template/spec", "/spec/template/spec/containers/0", "/spec/backend"]
    {
        let value = json!({
            "max": u64::MAX - rng.u64(..9), "min": i64::MIN + rng.i64(0..9), "odd": (1_u64 << 53) + 1,
            "float": rng.f64(), "text": "\u{1}é\"", "none": null,
        });
        for version in ["object", "oldObject"] {
            if let Some(Value::Object(fields)) = request.pointer_mut(&format!("/{version}{parent}")) {
                fields.insert("x-unknown".to_owned(), value.clone());
                planted.extend((version == "object").then(|| (format!("{parent}/x-unknown"), value.clone())));
            }
        }
    }
    (request, planted)
}

/// Unknown fields and numbers survive an edit, and the policy leaves its own output alone.
pub fn edits_are_exact_and_idempotent<P: Evaluator<Lookups>>(cases: &[LoadedCase<P>]) {
    let mut rng = Rng::with_seed(1);
    for loaded in cases.iter().filter(|loaded| loaded.case.expect.allowed && loaded.policy.metadata().mutating) {
        let name = &loaded.case.name;
        let (mut request, planted) = with_unknown_fields(&loaded.case.request, &mut rng);
        let first = admit(&loaded.policy, &loaded.cluster(), request.clone());
        assert_eq!(first.patch().len(), loaded.run().patch().len(), "{name}");
        for (pointer, value) in &planted {
            assert_eq!(first.request.object.pointer(pointer), Some(value), "{name}");
        }
        // Without the sweep's annotation, sending its edits again would be a user's attempt to make them.
        let annotation = format!("{ANNOTATION_PREFIX}{}", loaded.policy.name());
        if !request["object"]["metadata"]["annotations"][annotation].is_null() && request["oldObject"].is_object() {
            request["oldObject"] = first.request.object.clone();
        }
        request["object"] = first.request.object;
        let second = admit(&loaded.policy, &loaded.cluster(), request);
        assert!(second.denial.is_none() && !second.is_edited(), "{name}: {second:?}");
    }
}

/// So that sweeps at rest write nothing to etcd.
pub fn idle_sweep_stores_nothing<P: Evaluator<Lookups>>(cases: &[LoadedCase<P>]) {
    let mut rng = Rng::with_seed(2);
    for loaded in cases.iter().filter(|loaded| loaded.policy.metadata().mutating) {
        let LoadedCase { case, policy, .. } = loaded;
        let admitted = admit(policy, &loaded.cluster(), with_unknown_fields(&case.request, &mut rng).0);
        let request = &admitted.request;
        if admitted.denial.is_some() || !request.sub_resource.is_empty() || request.object.is_null() {
            continue;
        }
        let swept = |stored: &Value| {
            let mut request = sweep(policy.name(), stored);
            request["object"]["metadata"]["managedFields"] = json!([{ "manager": "helm" }, { "manager": "kubectl" }]);
            admit(policy, &cluster(case.cluster.iter().chain([stored]).cloned()), request)
        };
        let mut stored = request.object.clone();
        stored["metadata"]["managedFields"] = json!([{ "manager": "helm" }]);
        // The first sweep does whatever there is to do.
        let Ok(settled) = outcome(&swept(&stored)).cloned() else { continue };
        assert_eq!(settled["metadata"]["managedFields"], stored["metadata"]["managedFields"], "{}", case.name);
        assert_eq!(outcome(&swept(&settled)), Ok(&settled), "{}", case.name);
    }
}

/// They pass even while the cluster cannot be read.
pub fn deletions_and_status_writes_pass<P: Evaluator<Lookups>>(cases: &[LoadedCase<P>]) {
    for loaded in cases {
        let object = &loaded.case.request["object"];
        if !object.is_object() || !loaded.case.request["subResource"].is_null() {
            continue;
        }
        let (mut deleted, mut status) = (object.clone(), update(object, object));
        deleted["metadata"]["deletionTimestamp"] = json!("2026-03-02T10:00:00Z");
        status["subResource"] = json!("status");
        for request in [json!({ "operation": "DELETE", "oldObject": object }), update(&deleted, &deleted), status] {
            let (spy, lookups) = Spy::new(loaded.cluster(), None);
            let decision = admit(&loaded.policy, &lookups, request);
            // A policy whose rules name a status keeps it up to date.
            let is_kept =
                !decision.request.sub_resource.is_empty() && loaded.policy.metadata().matches(&decision.request);
            let is_unread = is_kept || spy.calls().is_empty();
            assert!(decision.denial.is_none() && is_unread, "{}: {decision:?}", loaded.case.name);
        }
    }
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

/// Replaces random values by extreme ones. Set `FUZZ_ROUNDS` for a longer run.
pub fn nothing_crashes<P: Evaluator<Lookups>>(cases: &[LoadedCase<P>]) {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(20, |rounds| rounds.parse().unwrap());
    let extremes = json!([
        null, true, -1, 0, 1, 2147483647, 4294967295_u32, i64::MAX, i64::MIN, u64::MAX, 1e300, 0.5, "", "0", "-1", "true", "é\u{0}\"",
        "1e2147483647", "-8Ei", "99999999999999999999999E", "18446744073709551615", "4294967295", "9223372036854775807", "LTE=",
        "NDI5NDk2NzI5NQ==", "{\"minPods\":9223372036854775807}", [], [null], [[]], [{}], {}, { "": {} }, { "cpu": "1e28" },
    ]);
    let extremes = extremes.as_array().unwrap();
    let mut rng = Rng::with_seed(3);
    for LoadedCase { case, policy, .. } in cases {
        let pristine = json!({ "request": case.request, "cluster": case.cluster });
        let mut targets = pointers(&pristine, "");
        // Deep enough to lie inside an object.
        targets.retain(|pointer| pointer.matches('/').count() > 2 && !pointer.starts_with("/request/resource"));
        for _ in 0..rounds {
            let mut damaged = pristine.clone();
            for _ in 0..rng.usize(1..4) {
                let replacement = if rng.u8(..8) == 0 {
                    pristine.pointer(rng.choice(&targets).unwrap())
                } else {
                    rng.choice(extremes)
                };
                if let Some(value) = damaged.pointer_mut(rng.choice(&targets).unwrap()) {
                    *value = replacement.unwrap().clone();
                }
            }
            let sent =
                if rng.u8(..6) == 0 { create(&damaged["request"]["object"]) } else { damaged["request"].clone() };
            if Request::from_review(sent.clone()).is_ok() {
                let denial = admit(policy, &cluster(damaged["cluster"].as_array().unwrap().clone()), sent).denial;
                assert!(!denial.as_ref().is_some_and(Denial::is_crash), "{}: {denial:?} on {damaged}", case.name);
            }
        }
    }
}
