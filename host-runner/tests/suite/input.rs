//! Files as people save them, and files that are wrong.

use plimsoll_testing::create;
use serde_json::{Value, json};

use crate::support::{Run, plimsoll};

fn quota(name: &str, cpu: Value) -> Value {
    json!({
        "apiVersion": "policy.karmada.io/v1alpha1", "kind": "FederatedResourceQuota",
        "metadata": { "name": name, "namespace": "n" }, "spec": { "overall": { "cpu": cpu } },
    })
}

fn replay(input: impl AsRef<[u8]>) -> Run {
    plimsoll(&["replay", "-", "--output", "json"], input)
}

#[track_caller]
fn assert_refused(run: &Run, verdicts: usize, words: &[&str]) {
    assert_eq!((run.status, run.stdout.lines().count()), (2, verdicts), "{run:?}");
    assert!(words.iter().all(|word| run.stderr.contains(word)), "{run:?}");
}

#[test]
fn every_ordinary_form_gives_the_same_verdicts() {
    let requests = [create(&quota("a", json!(0.5))), create(&quota("b", json!(4)))];
    let [a, b] = &requests;
    let [yaml_a, yaml_b] = [a, b].map(|request| serde_saphyr::to_string(request).unwrap());
    let (lines, yaml) = (format!("{a}\n{b}\n"), format!("{yaml_a}---\n{yaml_b}"));
    let verdicts = |run: &Run| {
        let mut lines = run.lines();
        lines.iter_mut().for_each(|line| line["source"] = Value::Null);
        lines
    };
    let expected = verdicts(&replay(&lines));
    assert_eq!(expected.len(), 2);
    let utf16: Vec<u8> = format!("\u{feff}{yaml}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(verdicts(&replay(utf16)), expected);
    for form in [
        format!("\u{feff}{a}\r\n\r\n\u{feff}{b}"),
        format!("{a}{b}"),
        format!("\n{a:#}\n{b:#}\n"),
        format!("{a:#}\n---\n{b:#}\n"),
        format!("{:#}", json!(requests)),
        json!({ "kind": "List", "items": [{ "kind": "AdmissionReview", "request": a }, b] }).to_string(),
        format!("\u{feff}{}", yaml.replace('\n', "\r\n")),
        format!("%YAML 1.2\n---\n# nothing\n---\n{yaml_a}...\n--- # second\n{yaml_b}---\n\n---\nnull\n"),
        format!("# recorded\n---\n{a}\n--- {b}\n"),
        format!("{a}\n---\n{yaml_b}"),
        format!("# recorded\n{yaml}").replace('\n', "\r"),
    ] {
        let run = replay(&form);
        assert_eq!((run.status, &verdicts(&run)), (0, &expected), "{form}\n{}", run.stderr);
    }
}

#[test]
fn an_error_names_its_line_and_follows_the_verdicts_before_it() {
    let good = create(&quota("a", json!(1))).to_string();
    let cut = &good[..good.len() - 1];
    assert_refused(&replay(format!("{good}\n{cut}\n{good}\n")), 1, &["standard input:2:", "ends in the middle"]);
    assert_refused(&replay(format!("{good}\n{cut}")), 1, &["standard input:2:", "JSON"]);
    assert_refused(&replay(format!("{good}\n\n{{\"a\": nope}}\n")), 1, &["standard input:3:", "JSON"]);
    assert_refused(&replay(format!("{good}\n{{\"kind\":\"Pod\"}}\n")), 1, &[":2:", "AdmissionReview"]);
    assert_refused(&replay("operation: PATCH\n"), 0, &[":1:", "PATCH"]);
    assert_refused(&replay(format!("---\n{good}\n---\na: 1\n b: 2\n")), 1, &[":5:", "YAML"]);
    assert_refused(&replay([good.as_bytes(), b"\n\xff\n"].concat()), 1, &[":2:", "UTF-8"]);
    assert_refused(&plimsoll(&["replay", "no-such.jsonl"], ""), 0, &["no-such.jsonl"]);
}

#[test]
fn a_malformed_quantity_is_found_on_its_own_line() {
    let list = serde_saphyr::to_string(
        &json!({ "kind": "List", "items": [quota("a", json!(1)), quota("b", json!("4 cores"))] }),
    )
    .unwrap();
    let line = list.lines().position(|line| line.contains("4 cores")).unwrap() + 1;
    assert_refused(
        &plimsoll(&["audit", "--cluster", "-"], &list),
        0,
        &[&format!("input:{line}:"), "overall.cpu", "4 cores"],
    );
}

#[test]
fn bad_settings_are_refused_by_name() {
    let with = |settings| plimsoll(&["policies", "--settings", "-"], settings);
    assert_refused(
        &with("hpa-replicas: {}\nfederated-quota:\n  memberAutoscaler: ignore\n"),
        0,
        &["input:3:", "`memberAutoscaler`"],
    );
    assert_refused(&with("federated-quota: {memberAutoscalers: never}"), 0, &["memberAutoscalers", "never", "ceiling"]);
    assert_refused(&with("federated-quota: {revisableKinds: [Deployment]}"), 0, &["Deployment", "Kind.group"]);
    assert_refused(&with("federated-quotas: {}"), 0, &["federated-quotas", "there are"]);
    assert_eq!(with("federated-quota:\n").status, 0);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_refused(&replay("[".repeat(100_000)), 0, &["nest at most 127"]);
    assert_refused(&replay(format!("a: {}", "[".repeat(100_000))), 0, &["nest at most 127"]);
    let levels =
        (1..12).map(|level| format!("l{level}: &l{level} [{}]\n", vec![format!("*l{}", level - 1); 9].join(",")));
    assert_refused(&replay(format!("l0: &l0 [x]\n{}", levels.collect::<String>())), 0, &["aliases may expand"]);
    assert_refused(&replay(vec![b'x'; 257 << 20]), 0, &["256 MiB"]);
}

#[test]
fn a_repeated_key_is_read_as_kubectl_reads_it() {
    let manifest = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: first\n  name: last\n";
    let check = |input: &str| plimsoll(&["check", "-", "--output", "json"], input);
    assert_eq!(check(manifest).lines()[0]["name"], "last");
    assert_refused(&check(&manifest.repeat(2)), 0, &["input:6:", "second apiVersion", "---"]);
    assert_refused(&replay("operation: CREATE\noperation: DELETE\n"), 0, &["input:2:", "---"]);

    let settings = plimsoll(&["policies", "--settings", "-"], "hpa-replicas: {}\nhpa-replicas: {}\n");
    assert_refused(&settings, 0, &["input:2:", "the key hpa-replicas is given twice"]);
}

#[test]
fn a_mistyped_kind_does_not_pass_unseen() {
    let check = |api_version: &str, kind: &str| {
        let manifest = format!("apiVersion: {api_version}\nkind: {kind}\nmetadata: {{name: web}}\n");
        plimsoll(&["check", "-", "--output", "json"], manifest)
    };
    for kind in ["deployment", "DEPLOYMENT", "Deployment."] {
        assert_refused(&check("apps/v1", kind), 0, &["input:2:", kind, "spelling and case"]);
    }
    assert_eq!(check("network.example/v1", "VPC").lines()[0]["allowed"], true);
}

fn check(input: &str) -> Run {
    plimsoll(&["check", "-", "--output", "json"], input)
}

#[test]
fn what_a_failed_command_leaves_is_not_all_fine() {
    for args in [&["check", "-"][..], &["replay", "-"], &["audit", "--cluster", "-"], &["usage", "--cluster", "-"]] {
        for input in ["", " \n", "Error: no such chart\n", r#"{"apiVersion":"v1","items":[],"kind":"List"}"#] {
            assert_refused(&plimsoll(args, input), 0, &["error"]);
        }
    }
    assert_eq!(check("---\n# Source: chart/templates/off.yaml\n").status, 0);
    assert_refused(&plimsoll(&["check", "-", "--cluster", "-"], quota("a", json!(1)).to_string()), 0, &["given twice"]);
}

#[test]
fn what_an_api_server_would_refuse_is_found_on_its_line() {
    let manifest =
        "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\n  namespace: shop\nspec:\n  replicas: 2\n";
    for (from, to, words) in [
        ("Deployment", "Deploymnet", ["input:2:", "Did you mean Deployment"]),
        ("apps/v1", "apps/v1beta2", ["input:1:", "use apiVersion: apps/v1"]),
        ("shop", "Shop", ["input:5:", "a-z"]),
        ("  replicas", "\treplicas", ["input:7:", "not tabs"]),
        ("shop", "2024", ["input:5:", "quotes"]),
        (": 2", ": \"2\"", ["input:7:", "spec.replicas"]),
    ] {
        assert_refused(&check(&manifest.replace(from, to)), 0, &words);
    }
    let homeless = manifest.replace("  namespace: shop\n", "");
    let replay = ["replay", "testdata/recordings/job/requests.jsonl", "--cluster", "-"];
    assert_refused(&plimsoll(&replay, &homeless), 0, &["names no namespace"]);
    assert!(plimsoll(&[&replay[..], &["-n", "shop"]].concat(), &homeless).status < 2);
}

#[test]
fn input_for_another_command_names_that_command() {
    let manifest = quota("a", json!(1));
    let case =
        json!({ "name": "a", "policy": "hpa-replicas", "request": create(&manifest), "expect": { "allowed": true } });
    let inputs = [("check", manifest.clone()), ("replay", create(&manifest)), ("test", case)];
    for (meant, input) in &inputs {
        for (given, _) in inputs.iter().filter(|(given, _)| given != meant) {
            assert_refused(&plimsoll(&[given, "-"], input.to_string()), 0, &[&format!("`plimsoll {meant}`")]);
        }
    }
}

#[test]
fn yaml_means_what_it_means_to_kubectl() {
    for (written, meant) in [
        ("[cat, -, notes]", json!(["cat", "-", "notes"])),
        ("{a: b}#comment", json!({ "a": "b" })),
        ("[\na,\n]", json!(["a"])),
        ("\"one\ntwo\"", json!("one two")),
        (
            "[yes, 'yes', Off, ~, 0644, 0x1F, 1_000, -1.5, 1.2.3, .inf, !!str 1, 2026-03-02]",
            json!([true, "yes", false, null, 420, 31, 1000, -1.5, "1.2.3", ".inf", "1", "2026-03-02"]),
        ),
        ("[&a {x: 1, z: 1}, {<<: *a, z: 2}]", json!([{ "x": 1, "z": 1 }, { "x": 1, "z": 2 }])),
        ("|\n  no line break at the end", json!("no line break at the end\n")),
    ] {
        let manifest = format!("apiVersion: example.com/v1\nkind: Thing\nmetadata: {{name: a}}\nspec: {written}");
        let run = plimsoll(&["check", "-", "--edited", "-"], manifest);
        assert_eq!(serde_saphyr::from_str::<Value>(&run.stdout).unwrap()["spec"], meant, "{run:?}");
    }
    assert_eq!(check("[{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}]").lines().len(), 1);
    assert_eq!(check("a: [!tag, b]").status, 2);
}

#[test]
fn a_list_from_kubectl_is_read_item_by_item_and_must_be_whole() {
    let list = json!({ "apiVersion": "v1", "items": [quota("a", json!(1)), quota("b", json!(2))], "kind": "List" });
    let item = |name| format!("- apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: {name}\n");
    let yaml = format!("apiVersion: v1\nitems:\n{}{}kind: List\n", item("a"), item("b"));
    for text in [format!("{list:#}\n"), yaml] {
        let lines = check(&text).lines();
        assert!(lines.len() == 2 && lines[0]["source"] != lines[1]["source"], "{lines:?}");
        let cut = &text[..text.rfind("kind").unwrap()];
        assert_eq!(check(cut).status, 2, "{cut}");
    }
}

#[test]
fn a_setting_without_a_value_is_pointed_out() {
    let with = |settings| plimsoll(&["policies", "--settings", "-"], settings);
    assert_refused(&with("hpa-replicas: {onConflict:deny}"), 0, &["onConflict:deny", "space"]);
    assert!(with("hpa-replicas:\n  onConflict:\n").stderr.contains("onConflict of hpa-replicas is blank"));
}

#[test]
fn a_list_may_be_longer_than_any_document_even_on_one_line() {
    let items: Vec<_> = (0..260).map(|index| quota(&format!("q{index}"), json!(1)).to_string()).collect();
    let separator = format!(",{}", " ".repeat(1 << 20));
    let list = format!(r#"{{"apiVersion":"v1","items":[{}],"kind":"List"}}"#, items.join(&separator));
    let run = plimsoll(&["usage", "--cluster", "-", "--output", "json"], list);
    assert_eq!((run.status, run.lines().len()), (0, 260), "{}", run.stderr);
}

#[test]
fn of_several_faults_in_a_dump_the_first_is_named() {
    let mut lines: Vec<_> = (0..2000).map(|index| quota(&format!("q{index}"), json!(1)).to_string()).collect();
    lines[1200] = quota("first", json!("4 cores")).to_string();
    lines[1201] = quota("second", json!("5 cores")).to_string();
    lines[1500] = "{nope".to_owned();
    assert_refused(&plimsoll(&["audit", "--cluster", "-"], lines.join("\n")), 0, &["input:1201:", "4 cores"]);
}

#[test]
fn the_items_of_a_yaml_list_may_share_anchors() {
    let item = |name, spec| {
        let header = "- apiVersion: policy.karmada.io/v1alpha1\n  kind: FederatedResourceQuota\n";
        format!("{header}  metadata: {{name: {name}, namespace: shop}}\n  spec: {spec}\n")
    };
    let list =
        format!("apiVersion: v1\nitems:\n{}{}kind: List\n", item("a", "&s {overall: {cpu: 7}}"), item("b", "*s"));
    let run = plimsoll(&["usage", "--cluster", "-", "--output", "json"], list);
    assert_eq!(Vec::from_iter(run.lines().iter().map(|line| &line["limit"]["cpu"])), ["7", "7"], "{run:?}");
}
