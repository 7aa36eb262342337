//! Reading files of JSON, JSON Lines or YAML, one document at a time.

mod json;
mod lines;
mod objects;
mod quantities;
mod yaml;

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lines::Lines;
pub use objects::read_objects;
use serde_json::Value;
use walkdir::WalkDir;

/// One JSON value or YAML document.
pub struct Document<'a> {
    /// Its content.
    pub value: Value,
    /// Where it came from.
    pub source: Source<'a>,
}

/// The text of a document, and its place in its file.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    text: &'a str,
    first_line: usize,
}

impl Source<'_> {
    /// The first line with content.
    pub fn line(&self) -> usize {
        self.first_line + self.text.lines().position(yaml::is_content).unwrap_or(0)
    }

    /// Places `error` on the first line that holds all of `words`, or else at the document's start.
    pub fn blame(&self, words: &[&str], error: impl Into<anyhow::Error>) -> anyhow::Error {
        let holds_all = |line: &str| yaml::is_content(line) && words.iter().all(|word| line.contains(word));
        let line = self.text.lines().position(holds_all).map_or_else(|| self.line(), |offset| self.first_line + offset);
        at_line(line, error)
    }
}

/// An error whose line is known, on its way up to where the file's name is.
#[derive(Debug)]
struct AtLine(usize, anyhow::Error);

impl fmt::Display for AtLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {:#}", self.0, self.1)
    }
}

impl std::error::Error for AtLine {}

fn at_line(line: usize, error: impl Into<anyhow::Error>) -> anyhow::Error {
    AtLine(line, error.into()).into()
}

/// What becomes of a key that a YAML map has twice.
#[derive(Clone, Copy, PartialEq)]
enum RepeatedKeys {
    Refuse,
    /// As in kubectl.
    KeepLast,
}

/// Takes each document of a file.
pub type Visit<'a> = dyn FnMut(Document) -> Result<()> + 'a;

/// Visits each document of the file at `path`, or of standard input for `-`. An error, the
/// visitor's too, names the file and line.
pub fn read(path: &Path, visit: &mut Visit) -> Result<()> {
    read_with(path, RepeatedKeys::Refuse, visit)
}

fn read_with(path: &Path, repeated: RepeatedKeys, visit: &mut Visit) -> Result<()> {
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    let file: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path).context(name.to_string())?) };
    let mut located = |document: Document| {
        let source = document.source;
        // Writing the output can fail too, through no fault of the line.
        visit(document).map_err(|error| {
            if error.is::<AtLine>() || error.is::<io::Error>() { error } else { source.blame(&[], error) }
        })
    };
    let mut lines = Lines::new(file);
    let outcome = match lines.look_like_json() {
        Ok(true) => json::read(lines, repeated, &mut located),
        Ok(false) => yaml::read(lines, repeated, &mut located),
        Err(error) => Err(error),
    };
    outcome.map_err(|error| match error.downcast() {
        Ok(AtLine(line, cause)) => cause.context(format!("{name}:{line}")),
        Err(error) => error,
    })
}

/// `paths`, with each folder replaced by the YAML and JSON files below it, in name order.
pub fn files_in(paths: &[impl AsRef<Path>]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if !path.is_dir() {
            files.push(path.to_owned());
            continue;
        }
        let found = files.len();
        let is_visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
            let file = entry?.into_path();
            let extension = file.extension().unwrap_or_default();
            if file.is_file()
                && ["yaml", "yml", "json", "jsonl"].iter().any(|known| extension.eq_ignore_ascii_case(known))
            {
                files.push(file);
            }
        }
        anyhow::ensure!(
            files.len() > found,
            "{}: the folder holds no .yaml, .yml, .json or .jsonl file",
            path.display()
        );
    }
    Ok(files)
}
