use std::collections::BTreeMap;

use fastrand::Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Lazy, Tree, find, read};

fn random_text(rng: &mut Rng) -> String {
    let pieces =
        ["a", "abcdefgh", "\"", "\\", "\\\\", "{", "}", "[", "]", ",", ":", "#", "\n", "\u{1}", "é", "ܢ", "😀", "null"];
    (0..rng.usize(..6)).map(|_| rng.choice(pieces).unwrap()).collect()
}

fn random_value(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 5 } else { 9 }) {
        0 => Value::Null,
        1 => json!(rng.bool()),
        2 => json!(rng.i64(..)),
        3 | 4 => json!(random_text(rng)),
        5 | 6 => (0..rng.usize(..4)).map(|_| random_value(rng, depth - 1)).collect(),
        _ => (0..rng.usize(..4)).map(|_| (random_text(rng), random_value(rng, depth - 1))).collect(),
    }
}

#[test]
fn values_are_found_and_read_as_serde_json_reads_them() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..20_000 {
        let (key, text) = (random_text(rng) + "!", random_text(rng));
        let document = json!({ "": random_value(rng, 3), "x": { &key: text, "": random_value(rng, 3) }, "y": random_value(rng, 3) });
        for written in [document.to_string(), format!("{document:#}")] {
            assert_eq!(read::<String>(find(&written, &["x", &key]).unwrap()).unwrap(), text);
            let last = find(&written, &["y"]).map_or(Value::Null, |text| serde_json::from_str(text).unwrap());
            assert_eq!(last, document["y"]);

            let mut tree = Tree::Text(&written);
            tree.set(&["x", &key], Tree::Text("1")).unwrap();
            let mut edited = document.clone();
            edited["x"][&key] = json!(1);
            assert_eq!(serde_json::from_str::<Value>(&tree.text()).unwrap(), edited);
        }
    }
}

#[test]
fn damaged_text_never_panics_and_a_cut_one_is_an_error() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..50_000 {
        let whole = json!({ "a": [random_value(rng, 3)], "b": [random_text(rng)] }).to_string();
        let cut = &whole[..whole.floor_char_boundary(rng.usize(..whole.len()))];
        assert!(read::<BTreeMap<String, Vec<Lazy<()>>>>(cut).is_err(), "{cut}");
        let damaged = [cut, &random_text(rng), rng.choice(["\\u", "\\ud83d", "\\ué", ""]).unwrap(), &whole].concat();
        let _ = (
            read::<BTreeMap<String, Vec<String>>>(&damaged),
            find(&damaged, &["b"]),
            Tree::Text(&damaged).remove(&["a"]),
        );
    }
}

#[test]
fn escapes_are_decoded() {
    assert_eq!(read::<String>(r#""\/\b\f\u00e9\ud83d\ude00\ud83d\u0041""#).unwrap(), "/\u{8}\u{c}é😀\u{fffd}A");
}

#[test]
fn null_is_absent_and_a_fault_names_its_path_but_not_its_value() {
    #[derive(Debug, Default, PartialEq, Deserialize)]
    #[serde(default)]
    struct Node {
        count: u32,
        below: Vec<Node>,
    }
    assert_eq!(read(r#"{"count":null,"below":null}"#), Ok(Node::default()));
    assert_eq!(read::<Node>(r#"{"count":3.0}"#).unwrap().count, 3);
    let failure = read::<Node>(r#"{"below":[{"count":"hunter2"}]}"#).unwrap_err();
    assert_eq!(failure.to_string(), "below.count: expected a whole number, 0 or more");
}

#[test]
fn untouched_values_keep_their_text() {
    let mut tree =
        Tree::Text(r#"{"a":{"big":123456789012345678901234567890,"x":1.10},"b":1e400,"list":[{"env":null}]}"#);
    tree.set(&["a", "n"], Tree::Text("2")).unwrap();
    tree.set(&["list", "0", "env", "-"], Tree::Text("1")).unwrap();
    assert!(tree.set(&["b", "c"], Tree::Text("1")).is_none() && tree.set(&["list", "1"], Tree::Text("1")).is_none());
    assert_eq!(
        tree.text(),
        r#"{"a":{"big":123456789012345678901234567890,"x":1.10,"n":2},"b":1e400,"list":[{"env":[1]}]}"#
    );
}
