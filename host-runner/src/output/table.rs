//! Columns as wide as their cells.

use std::io;

use anstyle::Style;

use super::{Printer, QUIET, inert};

/// A longer cell pushes the rest of its own row aside, and no other.
const WIDEST: usize = 64;

/// A cell's text and style.
pub type Cell = (Style, String);

pub fn plain(text: impl ToString) -> Cell {
    (Style::new(), text.to_string())
}

/// Prints `rows` under `header`.
pub fn print(printer: &mut Printer, indent: usize, header: &[&str], mut rows: Vec<Vec<Cell>>) -> io::Result<()> {
    rows.insert(0, header.iter().map(|&title| (QUIET, title.to_owned())).collect());
    let mut widths = vec![0; header.len()];
    for row in &rows {
        for (width, (_, text)) in widths.iter_mut().zip(row) {
            *width = inert(text).chars().count().clamp(*width, WIDEST);
        }
    }
    // The last column needs no padding.
    widths.pop();
    widths.push(0);
    for row in &rows {
        let cells =
            row.iter().zip(&widths).map(|((style, text), &width)| format!("{:<width$}", printer.paint(*style, text)));
        let line = cells.collect::<Vec<_>>().join("  ");
        printer.line(format_args!("{:indent$}{}", "", line.trim_end()))?;
    }
    Ok(())
}
