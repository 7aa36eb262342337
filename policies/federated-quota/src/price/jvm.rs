//! What Spark and Flink have in common: options with dotted names, and Java's units of memory.

use plimsoll_kit::{Quantity, Result};
use serde_json::Value;

use super::objects::quantity_in;

/// The most pods that a workload may grow to if it sets no maximum.
pub const UNBOUNDED: u64 = i32::MAX as u64;

/// The option `name`, written flat or nested; null if it is not set.
pub fn option<'a>(options: &'a Value, name: &str) -> &'a Value {
    let nested =
        name.match_indices('.').filter_map(|(dot, _)| Some(option(options.get(&name[..dot])?, &name[dot + 1..])));
    first_set([&options[name]].into_iter().chain(nested).filter(|value| !value.is_object()))
}

/// The first value that is set; null if there is none.
pub fn first_set<'a>(values: impl IntoIterator<Item = &'a Value>) -> &'a Value {
    values.into_iter().find(|value| !value.is_null() && *value != "").unwrap_or(&Value::Null)
}

/// A switch, in quotes or not.
pub fn switch(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| Some(value.as_str()?.trim().eq_ignore_ascii_case("true")))
}

/// A quantity, if it is set.
pub fn quantity(value: &Value) -> Result<Option<Quantity>> {
    if value.is_null() { Ok(None) } else { quantity_in(value).map(Some) }
}

/// An amount of memory, if it is set. `512m` is 512Mi, and a bare number is in `bare_unit`.
pub fn memory(value: &Value, bare_unit: &str) -> Result<Option<Quantity>> {
    if value.is_null() {
        return Ok(None);
    }
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let suffix = match unit.trim().to_ascii_lowercase().as_str() {
        "" => bare_unit,
        "b" | "bytes" => "",
        "k" | "kb" | "ki" | "kibibytes" => "Ki",
        "m" | "mb" | "mi" | "mebibytes" => "Mi",
        "g" | "gb" | "gi" | "gibibytes" => "Gi",
        "t" | "tb" | "ti" | "tebibytes" => "Ti",
        _ => unit,
    };
    [number, suffix].concat().parse().map(Some)
}

/// `amount` times `factor`, rounded down to whole `step`s.
pub fn scaled(amount: Quantity, factor: f64, step: Quantity) -> Quantity {
    step * (amount.fits(step).unwrap_or(0) as f64 * factor) as u64
}

pub fn mebibyte() -> Quantity {
    Quantity::ONE * (1 << 20)
}
