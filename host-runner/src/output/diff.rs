//! An edit as a diff of YAML that holds only what changed, under its parents.

use std::io;

use serde_json::{Map, Value};
use similar::{ChangeTag, TextDiff};

use super::{BAD, GOOD, Printer, QUIET};

pub fn print(printer: &mut Printer, indent: usize, mut before: Value, mut after: Value) -> io::Result<()> {
    drop_unchanged(&mut before, &mut after);
    let yaml = |value: &Value| serde_saphyr::to_string(value).map_err(io::Error::other);
    let (before, after) = (yaml(&before)?, yaml(&after)?);
    // A parent that only the other side has children under is the same line on both.
    let lines = |text: &'_ str| {
        text.lines()
            .map(|line| line.trim_end_matches(" {}").trim_end_matches(" []").to_owned() + "\n")
            .collect::<String>()
    };
    let (before, after) = (lines(&before), lines(&after));
    for change in TextDiff::from_lines(&before, &after).iter_all_changes() {
        let (sign, style) = match change.tag() {
            _ if matches!(change.value().trim(), "{}" | "[]") => continue,
            ChangeTag::Delete => ('-', BAD),
            ChangeTag::Insert => ('+', GOOD),
            ChangeTag::Equal => (' ', QUIET),
        };
        let line = format!("{sign} {}", change.value().trim_end_matches('\n'));
        printer.line(format_args!("{:indent$}{}", "", printer.paint(style, &line)))?;
    }
    Ok(())
}

fn drop_unchanged(before: &mut Value, after: &mut Value) {
    match (before, after) {
        (Value::Object(before), Value::Object(after)) => drop_unchanged_fields(before, after, false),
        (Value::Array(before), Value::Array(after)) => {
            let unchanged: Vec<bool> = before.iter().zip(&*after).map(|(old, new)| old == new).collect();
            for items in [&mut *before, &mut *after] {
                let mut unchanged = unchanged.iter();
                items.retain(|_| unchanged.next() != Some(&true));
            }
            for pair in before.iter_mut().zip(after) {
                match pair {
                    (Value::Object(old), Value::Object(new)) => drop_unchanged_fields(old, new, true),
                    (old, new) => drop_unchanged(old, new),
                }
            }
        }
        _ => {}
    }
}

/// An item of a list keeps its `name`, which says which one it is.
fn drop_unchanged_fields(before: &mut Map<String, Value>, after: &mut Map<String, Value>, is_item: bool) {
    before.retain(|key, old| match after.get_mut(key) {
        Some(new) if new == old => is_item && key == "name" || after.remove(key).is_none(),
        Some(new) => {
            drop_unchanged(old, new);
            true
        }
        None => true,
    });
}
