//! Quantities: spellings, and seeded properties of parsing and arithmetic.

use fastrand::Rng;
use plimsoll_kit::Quantity;

fn quantity(text: &str) -> Quantity {
    text.parse().unwrap_or_else(|failure| panic!("{failure}"))
}

#[test]
fn every_spelling_has_its_exact_value() {
    for (spelling, value) in [
        ("100m", "0.1"),
        ("+.5", "0.5"),
        ("5.", "5"),
        (" 007 ", "7"),
        ("-1.5Gi", "-1610612736"),
        ("1E", "1000000000000000000"),
        ("1E3", "1000"),
        ("12e-2", "0.12"),
        ("1e+3", "1000"),
        ("3u", "0.000003"),
        ("0.1n", "0.000000001"),
        ("-1e-2147483648", "-0.000000001"),
        ("0e2147483647", "0"),
        ("0.0000000001Ki", "0.000000103"),
        ("0.3333333333333333333333333333333333333333333333Ei", "384307168202282325.333333334"),
        ("9007199254740993", "9007199254740993"),
        ("8Ei", "9223372036854775807"),
        ("100E", "100000000000000000000"),
        ("1e999", "10000000000000000000000000000"),
        ("Gi", "0"),
    ] {
        assert_eq!(quantity(spelling).to_string(), value, "{spelling}");
    }
}

#[test]
fn what_kubernetes_refuses_is_refused() {
    for text in [
        "", "1 Gi", "1gi", "1K", "1KiB", "1e", "1e1.5", "1Mi5", "--1", "1.2.3", "0x10", "1_000", "1,5", "NaN", "١",
        "Ei", "1e3m",
    ] {
        assert!(text.parse::<Quantity>().is_err(), "{text}");
    }
}

#[test]
fn a_bare_number_is_read_without_a_float() {
    let read = |text| serde_json::from_str::<Quantity>(text).unwrap();
    assert_eq!(read("0.1") + read("0.2"), read("\"300m\""));
    assert_eq!(read("18446744073709551617") - read("18446744073709551616"), Quantity::ONE);
}

#[test]
fn parsing_agrees_with_whole_number_arithmetic() {
    let suffixes =
        [("n", 1), ("u", 1000), ("m", 1_000_000), ("", 1_000_000_000), ("e2", 100_000_000_000), ("G", 10_u128.pow(18))];
    let suffixes = suffixes.into_iter().chain([("Ki", 1_000_000_000 << 10), ("Gi", 1_000_000_000 << 30)]);
    let mut rng = Rng::with_seed(1);
    for (suffix, nanos) in suffixes.cycle().take(50_000) {
        let (whole, places) = (rng.u128(..1_000_000), rng.u32(1..13));
        let fraction = rng.u128(..10_u128.pow(places));
        let text = format!("{whole}.{fraction:0width$}{suffix}", width = places as usize);
        let expected = ((whole * 10_u128.pow(places) + fraction) * nanos).div_ceil(10_u128.pow(places));
        assert_eq!(quantity(&text), quantity(&format!("{expected}n")), "{text}");
    }
}

#[test]
fn arithmetic_is_exact_and_text_round_trips() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..50_000 {
        let (a, b, count) = (rng.i64(..) as i128 * 1000, rng.i64(..) as i128, rng.u32(..));
        let nanos = |number: i128| quantity(&format!("{number}n"));
        assert_eq!(nanos(a) + nanos(b), nanos(a + b));
        assert_eq!(nanos(a) - nanos(b), nanos(a - b));
        assert_eq!(nanos(a) * count.into(), nanos(a * i128::from(count)));
        assert_eq!(nanos(a).cmp(&nanos(b)), a.cmp(&b));
        assert_eq!(quantity(&nanos(a).to_string()), nanos(a));
        let bytes = quantity("1Ki") * count.into();
        assert_eq!(quantity(&bytes.written_for("memory")), bytes);
    }
}

#[test]
fn a_sum_that_saturates_exceeds_every_limit() {
    let largest = quantity("1e2147483647");
    assert!(largest * u64::MAX + largest > largest);
}

#[test]
fn no_text_panics_and_what_parses_keeps_its_value() {
    let mut rng = Rng::with_seed(3);
    let pieces = [
        "0",
        "1",
        "9",
        "99999999999999999999",
        "000000000000",
        ".",
        "-",
        "+",
        "e",
        "E",
        "i",
        "Ei",
        "n",
        "m",
        " ",
        "é",
        "2147483648",
    ];
    for _ in 0..200_000 {
        let text: String = (0..rng.usize(..7)).map(|_| rng.choice(pieces).unwrap()).collect();
        if let Ok(parsed) = text.parse::<Quantity>() {
            assert_eq!(quantity(&parsed.to_string()), parsed, "{text}");
        }
    }
}
