//! A stream of YAML documents.

mod scalar;
mod tree;

use anyhow::Result;
use serde_json::Value;
use tree::Anchors;

use super::document::{Dialect, Document, Source, Visit, after_marker, is_content};
use super::lines::Lines;

/// How `kubectl get -o yaml` starts a List.
const LIST_OPENING: &str = "apiVersion: v1\nitems:\n";

/// Cuts as kubectl cuts, so that only one document is in memory.
pub fn read(mut lines: Lines, dialect: Dialect, visit: &mut Visit) -> Result<()> {
    let (mut scanned, mut has_content) = (0, false);
    while let Some(line) = lines.line_from(scanned)? {
        let (length, line_has_content) = (line.len(), is_content(line));
        let (starts_document, starts_item) = (after_marker(line).is_some(), line.starts_with("- apiVersion:"));
        if starts_document {
            if has_content {
                visit_start(&mut lines, scanned, dialect, &mut Anchors::default(), visit)?;
            } else {
                lines.discard(scanned);
            }
            // The parser takes no end of a document before its start.
            lines.text.replace_range(..3, "---");
            (scanned, has_content) = (0, false);
        } else if starts_item
            && dialect == Dialect::Kubectl
            && lines.text[..scanned].trim_start_matches("---\n") == LIST_OPENING
        {
            lines.discard(scanned);
            read_items(&mut lines, visit)?;
            scanned = 0;
            continue;
        }
        scanned += length;
        has_content |= line_has_content;
    }
    if has_content { visit_start(&mut lines, scanned, dialect, &mut Anchors::default(), visit) } else { Ok(()) }
}

/// Visits the items of a List one by one, however long it is. What is left reads as a List without any.
fn read_items(lines: &mut Lines, visit: &mut Visit) -> Result<()> {
    let (mut anchors, mut scanned) = (Anchors::default(), 0);
    let mut visit_item = |mut item: Document| visit(Document { value: item.value[0].take(), ..item });
    while let Some(line) = lines.line_from(scanned)? {
        let (length, is_item) = (line.len(), line.starts_with("- "));
        if !line.starts_with(char::is_whitespace) && !line.starts_with('#') && scanned > 0 {
            if !is_item {
                break;
            }
            visit_start(lines, scanned, Dialect::Kubectl, &mut anchors, &mut visit_item)?;
            scanned = 0;
        }
        scanned += length;
    }
    visit_start(lines, scanned, Dialect::Kubectl, &mut anchors, &mut visit_item)?;
    lines.text.insert_str(0, "items: []\n");
    lines.first_line -= 1;
    Ok(())
}

/// Visits the first `length` bytes as a document, and discards them.
fn visit_start(
    lines: &mut Lines,
    mut length: usize,
    dialect: Dialect,
    anchors: &mut Anchors,
    visit: &mut Visit,
) -> Result<()> {
    if !lines.text[..length].ends_with('\n') {
        lines.text.insert(length, '\n');
        length += 1;
    }
    let source = Source { text: &lines.text[..length], first_line: lines.first_line };
    match tree::parse(source, dialect, anchors)? {
        Value::Null => {}
        value => visit(Document { value, source })?,
    }
    lines.discard(length);
    Ok(())
}
