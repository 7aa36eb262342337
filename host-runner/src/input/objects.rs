//! The objects or requests in files, out of any lists that wrap them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Error, Result, bail, ensure};
use glob::Pattern;
use plimsoll_simulator::kubectl;
use plimsoll_simulator::validation::{self, Invalid};
use serde_json::Value;

use super::content::{Content, other_tools_file};
use super::document::{Dialect, Document, Source};
use super::file::{name_of, read_as};
use super::folders::files_in;
use crate::output::print_note;
use crate::place::Place;

type Visit<'a> = dyn FnMut(Value, &Place) -> Result<()> + 'a;

/// Reads one kind of content from files and folders.
pub struct Reader<'a> {
    /// Objects or requests.
    pub content: Content,
    /// Paths to leave out.
    pub excluded: &'a [Pattern],
}

/// What was found, besides what was visited.
#[derive(Default)]
struct Tally {
    visited: usize,
    has_documents: bool,
}

impl Reader<'_> {
    /// Visits each object or request, and counts them. An object is checked as an API server would check it, and a
    /// visitor's [`Invalid`] is placed on its line.
    ///
    /// An empty file is an error, as it is what a failed command leaves.
    pub fn read(&self, paths: &[PathBuf], visit: &mut Visit) -> Result<usize> {
        let mut tally = Tally::default();
        for file in files_in(paths, self.excluded)? {
            self.read_file(&file, !paths.contains(&file), &mut tally, visit)?;
        }
        Ok(tally.visited)
    }

    /// The same, where finding nothing but comments is fine and finding nothing among other things is not.
    pub fn read_some(&self, paths: &[PathBuf], visit: &mut Visit) -> Result<()> {
        let (files, mut tally) = (files_in(paths, self.excluded)?, Tally::default());
        for file in &files {
            let is_in_folder = !paths.contains(file);
            if is_in_folder && file.metadata().is_ok_and(|file| file.len() == 0) {
                print_note(&format!("passed over {}: it is empty", file.display()));
                tally.has_documents = true;
                continue;
            }
            self.read_file(file, is_in_folder, &mut tally, visit)?;
        }
        let noun = if self.content == Content::Objects { "manifest" } else { "request" };
        ensure!(
            tally.visited > 0 || !tally.has_documents && !files.is_empty(),
            "the input holds no {noun}, so nothing was checked"
        );
        Ok(())
    }

    fn read_file(&self, path: &Path, is_in_folder: bool, tally: &mut Tally, visit: &mut Visit) -> Result<()> {
        let (name, mut passed_over) = (Arc::<str>::from(name_of(path)), None);
        let is_objects = self.content == Content::Objects;
        let has_text = read_as(path, Dialect::Kubectl, is_objects, &mut |Document { value, source }| {
            tally.has_documents = true;
            let place = match source.helm_template() {
                Some(template) => Place { file: template.into(), line: None },
                None => Place { file: name.clone(), line: Some(source.line()) },
            };
            unwrap(value, &mut |item| {
                self.content.expect(&item)?;
                if is_objects {
                    if let Some(reason) = other_tools_file(&item, path, is_in_folder) {
                        passed_over = Some(reason);
                        return Ok(());
                    }
                    validation::check_object(&item).map_err(|fault| locate(fault.into(), source))?;
                    kubectl::check_identity(&item).map_err(Error::msg)?;
                }
                tally.visited += 1;
                visit(item, &place).map_err(|error| locate(error, source))
            })
        })?;
        if let Some(reason) = passed_over {
            print_note(&format!("passed over {name}: {reason}"));
        }
        if !has_text {
            bail!("{name} is empty; did the command that wrote it fail?");
        }
        Ok(())
    }
}

fn locate(error: Error, source: Source) -> Error {
    let Some(Invalid { key, value, .. }) = error.downcast_ref() else { return error };
    let (key, value) = (key.clone(), value.clone());
    let error = match source.helm_template() {
        Some(template) => error.context(format!("from {template}")),
        None => error,
    };
    source.blame(&[&key, &value], error)
}

fn unwrap(mut value: Value, visit: &mut dyn FnMut(Value) -> Result<()>) -> Result<()> {
    let Some(items) = kubectl::take_items(&mut value).map_err(Error::msg)? else { return visit(value) };
    (1..).zip(items).try_for_each(|(number, item)| unwrap(item, visit).with_context(|| format!("item {number}")))
}
