//! The files that a list of paths stands for.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use glob::Pattern;
use walkdir::{DirEntry, WalkDir};

use crate::output::print_note;

/// `paths`, with each folder replaced by the YAML and JSON files below it, in name order.
pub fn files_in(paths: &[impl AsRef<Path>], excluded: &[Pattern]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths.iter().map(AsRef::as_ref) {
        if is_excluded(path, excluded) {
            continue;
        }
        if !path.is_dir() {
            files.push(path.to_owned());
            continue;
        }
        let (found, mut has_passed_over) = (files.len(), false);
        let is_wanted = |entry: &DirEntry| {
            if entry.depth() > 0 && entry.file_name().to_string_lossy().starts_with('.') {
                return false;
            }
            let is_wanted = !is_excluded(entry.path(), excluded) && !passes_over_chart_templates(entry);
            has_passed_over |= !is_wanted;
            is_wanted
        };
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            let file = entry?.into_path();
            let extension = file.extension().unwrap_or_default();
            if file.is_file()
                && ["yaml", "yml", "json", "jsonl"].iter().any(|known| extension.eq_ignore_ascii_case(known))
            {
                files.push(file);
            }
        }
        ensure!(
            files.len() > found || has_passed_over,
            "{}: the folder holds no .yaml, .yml, .json or .jsonl file",
            path.display()
        );
    }
    Ok(files)
}

/// As in `.gitignore`, a pattern may match from any folder of the path on.
fn is_excluded(path: &Path, excluded: &[Pattern]) -> bool {
    let parts: Vec<_> = path.components().collect();
    let mut endings = (0..parts.len()).map(|start| PathBuf::from_iter(&parts[start..]));
    endings.any(|ending| excluded.iter().any(|pattern| pattern.matches_path(&ending)))
}

fn passes_over_chart_templates(entry: &DirEntry) -> bool {
    let is_templates = entry.file_name() == "templates" && entry.path().with_file_name("Chart.yaml").is_file();
    if is_templates {
        print_note(&format!("passed over {}; to check a chart, pipe in `helm template`", entry.path().display()));
    }
    is_templates
}
