//! A stream of YAML documents.

mod scalar;
mod tree;

use anyhow::Result;
use serde_json::Value;
pub use tree::{Anchors, parse};

use super::document::{Dialect, Source, after_marker, is_content};
use super::lines::Lines;
use super::piece::{Piece, Syntax, Take};

/// How a List starts: as `kubectl get -o yaml` writes it, and as people do.
const LIST_OPENINGS: [&str; 2] = ["apiVersion: v1\nitems:\n", "apiVersion: v1\nkind: List\nitems:\n"];

/// Cuts as kubectl cuts, so that only one document is in memory.
pub fn cut(mut lines: Lines, dialect: Dialect, take: &mut Take) -> Result<()> {
    let take_document = |source: Source, take: &mut Take| take(Piece::new(source, Syntax::Yaml(dialect)));
    let (mut scanned, mut has_content) = (0, false);
    while let Some(line) = lines.line_from(scanned)? {
        let (length, line_has_content) = (line.len(), is_content(line));
        let starts_document = after_marker(line).is_some();
        let starts_item = line.starts_with("- apiVersion:") || line.starts_with("- kind:");
        if starts_document {
            if has_content {
                cut_start(&mut lines, scanned, |source| take_document(source, take))?;
            } else {
                lines.discard(scanned);
            }
            // The parser takes no end of a document before its start.
            lines.text.replace_range(..3, "---");
            (scanned, has_content) = (0, false);
        } else if starts_item
            && dialect == Dialect::Kubectl
            && let head = lines.text[..scanned].trim_start_matches("---\n")
            && let Some(opening) = LIST_OPENINGS.into_iter().find(|opening| *opening == head)
        {
            lines.discard(scanned);
            cut_items(&mut lines, take)?;
            // What is left reads as a List without any.
            lines.text.insert_str(0, opening);
            lines.first_line -= opening.lines().count();
            scanned = opening.len();
            continue;
        }
        scanned += length;
        has_content |= line_has_content;
    }
    if has_content { cut_start(&mut lines, scanned, |source| take_document(source, take)) } else { Ok(()) }
}

/// Parses one item of a List, with its dash.
pub fn parse_item(source: Source, anchors: &mut Anchors) -> Result<Value> {
    Ok(parse(source, Dialect::Kubectl, anchors)?[0].take())
}

/// Cuts out the items of a List one by one, however long it is.
fn cut_items(lines: &mut Lines, take: &mut Take) -> Result<()> {
    let (mut anchors, mut scanned) = (Anchors::default(), 0);
    let mut take_item = |source: Source| {
        let may_share_anchors = source.text.contains('&') || !anchors.is_empty();
        let syntax =
            if may_share_anchors { Syntax::Parsed(parse_item(source, &mut anchors)?) } else { Syntax::YamlItem };
        take(Piece::new(source, syntax))
    };
    while let Some(line) = lines.line_from(scanned)? {
        let (length, is_item) = (line.len(), line.starts_with("- "));
        if !line.starts_with(char::is_whitespace) && !line.starts_with('#') && scanned > 0 {
            if !is_item {
                break;
            }
            cut_start(lines, scanned, &mut take_item)?;
            scanned = 0;
        }
        scanned += length;
    }
    cut_start(lines, scanned, take_item)
}

/// Hands over the first `length` bytes, and discards them.
fn cut_start(lines: &mut Lines, mut length: usize, take: impl FnOnce(Source) -> Result<()>) -> Result<()> {
    if !lines.text[..length].ends_with('\n') {
        lines.text.insert(length, '\n');
        length += 1;
    }
    take(Source { text: &lines.text[..length], first_line: lines.first_line })?;
    lines.discard(length);
    Ok(())
}
