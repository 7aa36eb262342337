use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::{MAX_DEPTH, Parsed, UNREADABLE, parse};

fn read(text: &str) -> Parsed {
    parse(text.as_bytes()).unwrap_or_else(|error| panic!("{error}: {text}"))
}

#[test]
fn rego_becomes_what_opa_would_print_as_json() {
    for (text, expected) in [
        (r#""\a\v\x00\x7f\U0001f600""#, json!("\x07\x0b\0\x7f😀")),
        (r#""\\a\\\a""#, json!("\\a\\\x07")),
        (r#"["\ud83d\ude00", "\ud83d\u0041", "\ude00", "\xff", "\U00110000"]"#, json!(["😀", "�A", "�", "�", "�"])),
        (r#"{"a": {1, "b:"}, "c": set(), "d": {}, "e": {{}}}"#, json!({ "a": [1, "b:"], "c": [], "d": {}, "e": [{}] })),
        ("{1: true, null: -2.5e3}", json!({ "1": true, "null": -2500.0 })),
    ] {
        assert_eq!(read(text), (expected, None), "{text}");
    }
}

#[test]
fn malformed_text_is_refused() {
    let texts = ["", "{", "[1}", "[1,]", "{1, 2: 3}", "{1: 2, 3}", "[1: 2]", "1 2", "NaN", "inf", "01", "set(1)", "é"];
    for text in texts.into_iter().chain([r#""\"#, r#""\q""#, r#""\x+1""#, r#""\xé""#, r#""\é""#, r#""\ud83d"#]) {
        assert!(parse(text.as_bytes()).is_err(), "{text}");
    }
}

#[test]
fn what_cannot_be_held_is_lost_alone() {
    assert_eq!(read("[1e400, 1]"), (json!([UNREADABLE, 1]), Some("a number is out of range")));
    assert_eq!(read("{[1]: 2}"), (json!({ UNREADABLE: 2 }), Some("a key is a collection")));

    let nested = |depth: usize| format!(r#"{{"deep": {}"]\a"{}, "next": 1}}"#, "[".repeat(depth), "]".repeat(depth));
    assert_eq!(read(&nested(MAX_DEPTH - 1)).1, None);
    for depth in [MAX_DEPTH, 1_000_000] {
        let (value, loss) = read(&nested(depth));
        assert_eq!((&value["next"], loss), (&json!(1), Some("it is nested more than 127 levels deep")));
    }
}

#[test]
fn keys_inside_keys_do_not_multiply() {
    let text = format!(r#"{}"\"": 1{}}}"#, "{".repeat(100), "}: 1".repeat(99));
    assert_eq!(read(&text).0, json!({ UNREADABLE: 1 }));
}

/// A random value, with its Rego text in random spellings.
fn generate(rng: &mut Rng, depth: usize) -> (Value, String) {
    let count = if depth == 0 { 0 } else { rng.usize(..4) };
    match rng.u8(..7) {
        0 => [(Value::Null, "null".to_owned()), (json!(true), "true".to_owned())][rng.usize(..2)].clone(),
        1 => [json!(rng.i64(..)), json!(f64::from(rng.i16(..)) / 8.0)].map(|n| (n.clone(), n.to_string()))
            [rng.usize(..2)]
        .clone(),
        2 | 3 => generate_string(rng),
        form @ (4 | 5) => {
            let (items, texts): (Vec<_>, Vec<_>) = (0..count).map(|_| generate(rng, depth - 1)).unzip();
            let text = match (form, texts.join(", ")) {
                (4, items) => format!("[{items}]"),
                (_, items) if items.is_empty() => "set()".to_owned(),
                (_, items) => format!("{{{items}}}"),
            };
            (Value::Array(items), text)
        }
        _ => {
            let field = |_| {
                let ((key, key_text), (value, text)) = (generate_string(rng), generate(rng, depth - 1));
                ((key.as_str().unwrap().to_owned(), value), format!("{key_text}: {text}"))
            };
            let (fields, texts): (Map<_, _>, Vec<_>) = (0..count).map(field).unzip();
            (Value::Object(fields), format!("{{{}}}", texts.join(", ")))
        }
    }
}

fn generate_string(rng: &mut Rng) -> (Value, String) {
    let character = |_| {
        let choices = [rng.char(..), rng.char(..='\x7f'), rng.choice(*b"\"\\{}[]:,\x07\x0b").unwrap().into()];
        let character = choices[rng.usize(..3)];
        let spelling = match (character, rng.u8(..3)) {
            ('\x07', 0) => r"\a".to_owned(),
            ('\x0b', 0) => r"\v".to_owned(),
            ('"' | '\\', 0) => format!("\\{character}"),
            (' '.., 0) => character.to_string(),
            (..='\x7f', 1) => format!("\\x{:02x}", u32::from(character)),
            (_, 1) => format!("\\U{:08x}", u32::from(character)),
            _ => character.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
        };
        (character, spelling)
    };
    let (text, spelling): (String, String) = (0..6).map(character).unzip();
    (text.into(), format!("\"{spelling}\""))
}

#[test]
fn fuzz_generated_values_come_back_unchanged() {
    for seed in 0..20_000 {
        let (value, text) = generate(&mut Rng::with_seed(seed), 4);
        assert_eq!(read(&text), (value, None), "seed {seed}: {text}");
    }
}

#[test]
fn fuzz_damaged_text_never_panics_and_json_reads_alike_on_both_paths() {
    let deep = "[{".repeat(MAX_DEPTH / 2);
    let splinters = ["\\", "\"", "{", "}", "[", "]", ":", ",", "set(", ")", "\\ud800", "\\x", "1e999", "é", &deep];
    for seed in 0..50_000 {
        let rng = &mut Rng::with_seed(seed);
        let (value, rego) = generate(rng, 3);
        let mut text = if rng.bool() { rego } else { value.to_string() }.into_bytes();
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + rng.usize(..3));
            let splinter = if rng.u8(..8) == 0 { vec![rng.u8(..)] } else { rng.choice(splinters).unwrap().into() };
            text.splice(start..end, splinter);
        }
        let parsed = parse(&text);
        if serde_json::from_slice::<Value>(&text).is_ok() {
            // Braces make it a set, which only the translator reads.
            let in_set = parse(&[b"{", &*text, b"}"].concat()).unwrap();
            assert_eq!(in_set.0[0], parsed.unwrap().0, "seed {seed}");
        }
    }
}
