//! Opening one file, or standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};

use super::document::{AtLine, Dialect, Document, Visit};
use super::lines::Lines;
use super::{json, yaml};
use crate::output::progress;

static IS_STDIN_READ: AtomicBool = AtomicBool::new(false);

/// What messages call the file.
pub fn name_of(path: &Path) -> Cow<'_, str> {
    if path == "-" { "standard input".into() } else { path.to_string_lossy() }
}

/// Visits each document of the file at `path`, or of standard input for `-`. An error, the visitor's too, names the
/// file and line. Returns whether the file held anything, if only comments.
pub fn read(path: &Path, visit: &mut Visit) -> Result<bool> {
    read_as(path, Dialect::Strict, false, visit)
}

pub(super) fn read_as(path: &Path, dialect: Dialect, shows_progress: bool, visit: &mut Visit) -> Result<bool> {
    let name = name_of(path);
    let mut located = |document: Document| {
        let source = document.source;
        // Writing the output can fail too, through no fault of the line.
        visit(document).map_err(|error| {
            if error.is::<AtLine>() || error.is::<io::Error>() { error } else { source.blame(&[], error) }
        })
    };
    let lines = Lines::new(open(path, shows_progress).context(name.to_string())?);
    read_lines(lines, dialect, &mut located).map_err(|error| match error.downcast() {
        Ok(AtLine(line, cause)) => cause.context(format!("{name}:{line}")),
        Err(error) => error,
    })
}

fn read_lines(mut lines: Lines, dialect: Dialect, visit: &mut Visit) -> Result<bool> {
    let is_json = lines.look_like_json()?;
    let has_text = !lines.text.trim().is_empty();
    if is_json { json::read(lines, dialect, visit) } else { yaml::read(lines, dialect, visit) }?;
    Ok(has_text)
}

fn open(path: &Path, shows_progress: bool) -> Result<Box<dyn Read>> {
    if path == "-" {
        ensure!(!IS_STDIN_READ.swap(true, Ordering::Relaxed), "- is given twice, and can be read only once");
        return Ok(Box::new(io::stdin()));
    }
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    Ok(if shows_progress { Box::new(progress::of_bytes(size).wrap_read(file)) } else { Box::new(file) })
}
