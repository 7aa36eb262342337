//! A stream of YAML documents.

use anyhow::{Result, anyhow};
use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, Error, NonFiniteFloatPolicy, Options};

use super::lines::{Lines, MAX_DEPTH, too_deep};
use super::{Document, RepeatedKeys, Source, Visit, at_line};

/// How many nodes a document's aliases may expand to.
const MAX_ALIASED_NODES: usize = 1_000_000;
/// An object or a request has each once, so a second one starts another document.
const OPENING_KEYS: [&str; 4] = ["apiVersion", "kind", "operation", "request"];

pub fn read(mut lines: Lines, repeated: RepeatedKeys, visit: &mut Visit) -> Result<()> {
    let (mut scanned, mut has_content) = (0, false);
    while scanned < lines.text.len() || lines.append()?.is_some() {
        let line = lines.text[scanned..].split_inclusive('\n').next().unwrap_or_default();
        let (length, line_has_content) = (line.len(), is_content(line));
        // Cut as kubectl cuts, so that only one document is in memory.
        if after_marker(line).is_some() {
            if has_content {
                parse(&lines, scanned, repeated, visit)?;
            }
            lines.discard(scanned);
            (scanned, has_content) = (0, false);
        }
        scanned += length;
        has_content |= line_has_content;
    }
    if has_content { parse(&lines, scanned, repeated, visit) } else { Ok(()) }
}

fn after_marker(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("---").or(line.strip_prefix("..."))?;
    (rest.is_empty() || rest.starts_with(char::is_whitespace)).then_some(rest)
}

/// Whether the line holds more than a comment, a directive or a document marker.
pub fn is_content(line: &str) -> bool {
    let text = after_marker(line).unwrap_or(line).trim_start();
    !text.is_empty() && !text.starts_with('#') && !line.starts_with('%')
}

fn parse(lines: &Lines, length: usize, repeated: RepeatedKeys, visit: &mut Visit) -> Result<()> {
    let source = Source { text: &lines.text[..length], first_line: lines.first_line };
    let parse_with = |policy| serde_saphyr::from_str_with_options(source.text, options(length, policy));
    let mut parsed = parse_with(DuplicateKeyPolicy::Error);
    if let Err(Error::DuplicateMappingKey { .. }) = parsed {
        check_is_one_document(source)?;
        if repeated == RepeatedKeys::KeepLast {
            parsed = parse_with(DuplicateKeyPolicy::LastWins);
        }
    }
    match parsed {
        Ok(Value::Null) => Ok(()),
        Ok(value) => visit(Document { value, source }),
        Err(error) => {
            let message = error.to_string();
            let cause = match (&error, error.budget_breach()) {
                (_, Some(BudgetBreach::Depth { .. })) => too_deep(),
                (_, None) if message.starts_with("recursion limit") => too_deep(),
                (_, Some(_)) => anyhow!("YAML aliases may expand to at most {MAX_ALIASED_NODES} values and 64 MiB"),
                (Error::DuplicateMappingKey { key, .. }, _) => {
                    anyhow!("the key {} is given twice; remove one", key.as_deref().unwrap_or("on this line"))
                }
                _ => anyhow!("invalid YAML: {}", message.split(" at line ").next().unwrap_or_default()),
            };
            let line =
                error.location().map_or(source.line(), |at| lines.first_line + (at.line() as usize).saturating_sub(1));
            Err(at_line(line, cause))
        }
    }
}

/// Keeping the last of two joined documents would pass over the first in silence.
fn check_is_one_document(source: Source) -> Result<()> {
    let content = (source.first_line..).zip(source.text.lines()).filter(|(_, line)| is_content(line));
    let (mut top_level, mut seen) = (None, Vec::new());
    for (number, line) in content.filter(|(_, line)| after_marker(line).is_none()) {
        let indent = line.len() - line.trim_start().len();
        let key = line.split(':').next().unwrap_or_default().trim_matches([' ', '"', '\'']);
        if indent == *top_level.get_or_insert(indent) && OPENING_KEYS.contains(&key) {
            if seen.contains(&key) {
                return Err(at_line(number, anyhow!("a second {key} in one document; is a --- line missing above?")));
            }
            seen.push(key);
        }
    }
    Ok(())
}

/// Limits only what a document of `length` bytes can grow to beyond its own size.
fn options(length: usize, duplicate_keys: DuplicateKeyPolicy) -> Options {
    serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_nodes: length + MAX_ALIASED_NODES,
            max_events: 2 * (length + MAX_ALIASED_NODES),
            max_total_scalar_bytes: length + (64 << 20),
            max_aliases: length,
            max_anchors: length,
            max_merge_keys: length,
            enforce_alias_anchor_ratio: false,
        },
        duplicate_keys: duplicate_keys,
        // As kubectl reads `defaultMode: 0644`.
        legacy_octal_numbers: true,
        non_finite_float_policy: NonFiniteFloatPolicy::AsString,
        // A snippet could show a Secret's value.
        with_snippet: false,
    }
}
