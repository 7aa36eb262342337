//! A stream of JSON values: one a line, or indented over many.

use anyhow::{Result, anyhow};
use serde_json::{Deserializer, Error, Value};

use super::document::{Dialect, Document, Source, Visit, at_line};
use super::lines::{Lines, too_deep};

/// How `kubectl get -o json` starts a List, without white space.
const LIST_OPENING: &[u8] = br#"{"apiVersion":"v1","items":[{"apiVersion""#;
/// How much of a List is read at a time.
const BATCH: usize = 256 << 10;

pub fn read(mut lines: Lines, dialect: Dialect, visit: &mut Visit) -> Result<()> {
    let may_open_list = |opening: &[u8]| opening.len() < LIST_OPENING.len() && LIST_OPENING.starts_with(opening);
    if dialect == Dialect::Kubectl && lines.opening(may_open_list)? == LIST_OPENING {
        read_items(&mut lines, visit)?;
    }
    loop {
        let (parsed, stopped_by) = visit_whole_values(&lines, "", visit)?;
        lines.discard(parsed);
        // JSON is YAML too, so this may only have been the first document of a YAML stream.
        if lines.text.starts_with("---") {
            return super::yaml::read(lines, dialect, visit);
        }
        match stopped_by {
            None if lines.append()?.is_none() => return Ok(()),
            None => {}
            Some(error) if error.is_eof() && read_on(&mut lines)? => {}
            Some(error) => return Err(describe(&lines, error)),
        }
    }
}

/// Visits the items of a List one by one, however long it is. What is left reads as a List without any.
fn read_items(lines: &mut Lines, visit: &mut Visit) -> Result<()> {
    lines.discard(lines.text.find('[').map_or(0, |bracket| bracket + 1));
    loop {
        let (parsed, stopped_by) = visit_whole_values(lines, ",", visit)?;
        lines.discard(parsed);
        let known = lines.text.len();
        if stopped_by.is_some_and(|error| !error.is_eof()) {
            break;
        }
        while lines.text.len() < BATCH.max(2 * known) && lines.append()?.is_some() {}
        if lines.text.len() == known {
            break;
        }
    }
    lines.text.insert_str(0, r#"{"items":["#);
    Ok(())
}

/// Returns how much of the text was visited, and what is wrong with the rest.
fn visit_whole_values(lines: &Lines, separators: &str, visit: &mut Visit) -> Result<(usize, Option<Error>)> {
    let (mut rest, mut first_line) = (lines.text.as_str(), lines.first_line);
    loop {
        let start =
            rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_whitespace() || separators.contains(c)).len();
        first_line += rest[..start].matches('\n').count();
        rest = &rest[start..];
        let mut values = Deserializer::from_str(rest).into_iter::<Value>();
        let value = match values.next().transpose() {
            Ok(Some(value)) => value,
            stopped => return Ok((lines.text.len() - rest.len(), stopped.err())),
        };
        let text;
        (text, rest) = rest.split_at(values.byte_offset());
        visit(Document { value, source: Source { text, first_line } })?;
        first_line += text.matches('\n').count();
    }
}

/// Reads to where an indented value may end. At least doubling the text keeps retries linear.
fn read_on(lines: &mut Lines) -> Result<bool> {
    let known = lines.text.len();
    while let Some(line) = lines.append()? {
        if !line.starts_with(char::is_whitespace) && lines.text.len() >= 2 * known {
            break;
        }
    }
    Ok(lines.text.len() > known)
}

fn describe(lines: &Lines, error: Error) -> anyhow::Error {
    // A line of JSON Lines that was cut short only fails where the next one starts.
    let is_cut =
        error.line() == 2 && lines.text.lines().nth(1).is_none_or(|next| next.is_empty() || next.starts_with('{'));
    if is_cut {
        return at_line(lines.first_line, anyhow!("invalid JSON: the line ends in the middle of a value"));
    }
    let message = error.to_string();
    let cause = match message.split(" at line ").next().unwrap_or_default() {
        "recursion limit exceeded" => too_deep(),
        cause => anyhow!("invalid JSON at column {}: {cause}", error.column()),
    };
    at_line(lines.first_line + error.line().saturating_sub(1), cause)
}
