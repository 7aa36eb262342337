//! Opening one file, or standard input.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Error, Result, ensure};
use indicatif::ProgressBar;

use super::document::{AtLine, Dialect, Visit};
use super::lines::Lines;
use super::piece::Take;
use super::{json, yaml};

static IS_STDIN_READ: AtomicBool = AtomicBool::new(false);

/// What messages call the file.
pub fn name_of(path: &Path) -> Cow<'_, str> {
    if path == "-" { "standard input".into() } else { path.to_string_lossy() }
}

/// Visits each document of the file at `path`, or of standard input for `-`. An error, the visitor's too, names the
/// file and line. Returns whether the file held anything, if only comments.
pub fn read(path: &Path, visit: &mut Visit) -> Result<bool> {
    cut(path, Dialect::Strict, &ProgressBar::hidden(), &mut |piece| piece.visit(visit))
        .map_err(|error| in_file(path, error))
}

/// Hands over each document unparsed. An error is yet to be placed [in its file](in_file).
pub(super) fn cut(path: &Path, dialect: Dialect, progress: &ProgressBar, take: &mut Take) -> Result<bool> {
    let file = open(path).with_context(|| name_of(path).into_owned())?;
    let mut lines = Lines::new(Box::new(progress.wrap_read(file)));
    let is_json = lines.look_like_json()?;
    let has_text = !lines.text.trim().is_empty();
    if is_json { json::cut(lines, dialect, take) } else { yaml::cut(lines, dialect, take) }?;
    Ok(has_text)
}

/// Names the file before the line of an error that has one.
pub(super) fn in_file(path: &Path, error: Error) -> Error {
    match error.downcast() {
        Ok(AtLine(line, cause)) => cause.context(format!("{}:{line}", name_of(path))),
        Err(error) => error,
    }
}

fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == "-" {
        ensure!(!IS_STDIN_READ.swap(true, Ordering::Relaxed), "- is given twice, and can be read only once");
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path)?))
}
