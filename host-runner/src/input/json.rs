//! A stream of JSON values: one a line, or indented over many.

use anyhow::{Result, anyhow};
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Error, Value};

use super::document::{Dialect, Source, at_line};
use super::lines::{BLOCK, Lines, count_breaks, too_deep};
use super::piece::{Piece, Syntax, Take};

/// How a List starts, without white space. Where its kind comes last, as from kubectl, the items must name their own.
const LIST_OPENINGS: [&str; 5] = [
    r#"{"apiVersion":"v1","items":[{"apiVersion""#,
    r#"{"apiVersion":"v1","items":[{"kind""#,
    r#"{"apiVersion":"v1","kind":"List","items":["#,
    r#"{"kind":"List","apiVersion":"v1","items":["#,
    r#"{"kind":"List","apiVersion":"v1","metadata":{},"items":["#,
];

/// Finds where each value ends, which costs a fraction of parsing it.
pub fn cut(mut lines: Lines, dialect: Dialect, take: &mut Take) -> Result<()> {
    if dialect == Dialect::Kubectl && opens_list(&mut lines)? {
        cut_items(&mut lines, take)?;
    }
    loop {
        let stopped_by = cut_whole_values(&mut lines, "", take)?;
        // JSON is YAML too, so this may only have been the first document of a YAML stream.
        if lines.text.starts_with("---") {
            return super::yaml::cut(lines, dialect, take);
        }
        match stopped_by {
            None if !lines.append()? => return Ok(()),
            None => {}
            Some(error) if error.is_eof() && read_on(&mut lines)? => {}
            Some(error) => {
                // Parsing tells more than skipping does.
                let source = Source { text: &lines.text, first_line: lines.first_line };
                return Err(parse(source).err().unwrap_or_else(|| describe(source, error)));
            }
        }
    }
}

pub fn parse(source: Source) -> Result<Value> {
    serde_json::from_str(source.text).map_err(|error| describe(source, error))
}

fn opens_list(lines: &mut Lines) -> Result<bool> {
    let known = LIST_OPENINGS.map(str::as_bytes);
    let opening = lines.opening(|read| known.iter().any(|it| read.len() < it.len() && it.starts_with(read)))?;
    Ok(known.contains(&&*opening))
}

/// Cuts out the items of a List one by one, however long it is. What is left reads as a List without any.
fn cut_items(lines: &mut Lines, take: &mut Take) -> Result<()> {
    let length = lines.text.find('[').map_or(0, |bracket| bracket + 1);
    let head = lines.text[..length].replace('\n', "");
    lines.discard(length);
    while cut_whole_values(lines, ",", take)?.is_none_or(|error| error.is_eof()) && read_on(lines)? {}
    lines.text.insert_str(0, &head);
    Ok(())
}

/// Discards the values that it has cut out, and returns what is wrong with the rest.
fn cut_whole_values(lines: &mut Lines, separators: &str, take: &mut Take) -> Result<Option<Error>> {
    let (mut rest, mut first_line) = (lines.text.as_str(), lines.first_line);
    let stopped_by = loop {
        let value_on = rest.trim_start_matches(|c: char| c.is_ascii_whitespace() || separators.contains(c));
        first_line += count_breaks(&rest[..rest.len() - value_on.len()]);
        rest = value_on;
        let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        match values.next().transpose() {
            Ok(Some(_)) => {}
            stopped => break stopped.err(),
        }
        let text;
        (text, rest) = rest.split_at(values.byte_offset());
        take(Piece::new(Source { text, first_line }, Syntax::Json))?;
        first_line += count_breaks(text);
    };
    lines.discard(lines.text.len() - rest.len());
    Ok(stopped_by)
}

/// Reads more of an unfinished value. Doubling a long one keeps retries linear.
fn read_on(lines: &mut Lines) -> Result<bool> {
    let known = lines.text.len();
    while lines.append()? && known > BLOCK && lines.text.len() < 2 * known {}
    Ok(lines.text.len() > known)
}

fn describe(Source { text, first_line }: Source, error: Error) -> anyhow::Error {
    // A line of JSON Lines that was cut short only fails where the next one starts.
    let is_cut = error.line() == 2 && text.lines().nth(1).is_none_or(|next| next.is_empty() || next.starts_with('{'));
    if is_cut {
        return at_line(first_line, anyhow!("invalid JSON: the line ends in the middle of a value"));
    }
    let message = error.to_string();
    let cause = match message.split(" at line ").next().unwrap_or_default() {
        "recursion limit exceeded" => too_deep(),
        cause => anyhow!("invalid JSON at column {}: {cause}", error.column()),
    };
    at_line(first_line + error.line().saturating_sub(1), cause)
}
