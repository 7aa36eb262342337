//! The objects or requests in files, out of any lists that wrap them.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Error, Result, ensure};
use glob::Pattern;
use indicatif::ProgressBar;
use plimsoll_simulator::kubectl;
use plimsoll_simulator::validation::{self, Invalid};
use serde_json::Value;

use super::content::{Content, other_tools_file};
use super::document::{Dialect, Document, Source};
use super::file::{cut, in_file, name_of};
use super::folders::files_in;
use super::piece::{Piece, Take};
use crate::output::{print_note, progress};
use crate::parallel;
use crate::place::Place;

/// How much text is cut before it is parsed on every core.
const BATCH_BYTES: usize = 8 << 20;

type Visit<'a> = dyn FnMut(Value, &Place) -> Result<()> + 'a;

/// Reads one kind of content from files and folders. An object is checked as an API server would check it, and a
/// visitor's [`Invalid`] is placed on its line. An empty file is an error, as it is what a failed command leaves.
pub struct Reader<'a> {
    /// Objects or requests.
    pub content: Content,
    /// Paths to leave out.
    pub excluded: &'a [Pattern],
}

impl Reader<'_> {
    /// Has `prepare` make something of each object, on every core, and gives that to `keep` in the files' order.
    pub fn read_all<T: Send>(
        &self,
        paths: &[PathBuf],
        prepare: impl Fn(Value, &Place) -> Result<T> + Sync,
        mut keep: impl FnMut(T),
    ) -> Result<()> {
        let files = files_in(paths, self.excluded)?;
        let progress = progress::of_files(&files);
        for path in &files {
            let file = InputFile::new(path, self.content, paths);
            let prepare_piece = |piece: &Piece| {
                let mut prepared = Vec::new();
                file.visit(piece, &mut |item, place| prepare(item, place).map(|it| prepared.push(it)))?;
                anyhow::Ok(prepared)
            };
            let mut finish = |batch: Vec<Piece>| {
                for prepared in parallel::map(&batch, prepare_piece) {
                    prepared?.into_iter().for_each(&mut keep);
                }
                anyhow::Ok(())
            };
            let (mut batch, mut bytes) = (Vec::new(), 0);
            let has_text = file.cut(&progress, &mut |piece| {
                bytes += piece.text.len();
                batch.push(piece);
                if bytes >= BATCH_BYTES {
                    bytes = 0;
                    finish(mem::take(&mut batch))?;
                }
                Ok(())
            });
            // A fault in the last batch comes before one that stopped the cutting.
            file.conclude(finish(batch).and(has_text))?;
        }
        Ok(())
    }

    /// Visits each object or request as soon as it has arrived. Finding nothing but comments is fine, and finding
    /// nothing among other things is not.
    pub fn read_some(&self, paths: &[PathBuf], visit: &mut Visit) -> Result<()> {
        let files = files_in(paths, self.excluded)?;
        // Requests are answered as they are read, which shows the progress.
        let progress = progress::of_files(if self.content == Content::Objects { &files } else { &[] });
        let (mut has_visited, mut has_documents) = (false, false);
        let mut visit = |item, place: &Place| {
            has_visited = true;
            visit(item, place)
        };
        for path in &files {
            let file = InputFile::new(path, self.content, paths);
            if file.is_in_folder && path.metadata().is_ok_and(|file| file.len() == 0) {
                print_note(&format!("passed over {}: it is empty", path.display()));
                has_documents = true;
                continue;
            }
            file.conclude(file.cut(&progress, &mut |piece| file.visit(&piece, &mut visit)))?;
            has_documents |= file.has_documents.into_inner();
        }
        let noun = if self.content == Content::Objects { "manifest" } else { "request" };
        ensure!(
            has_visited || !has_documents && !files.is_empty(),
            "the input holds no {noun}, so nothing was checked"
        );
        Ok(())
    }
}

/// One file, and what has been found in it besides what was visited.
struct InputFile<'a> {
    path: &'a Path,
    name: Arc<str>,
    content: Content,
    is_in_folder: bool,
    has_documents: AtomicBool,
    /// Why a document was no manifest.
    passed_over: OnceLock<&'static str>,
}

impl<'a> InputFile<'a> {
    /// `named` are the paths that the user gave.
    fn new(path: &'a Path, content: Content, named: &[PathBuf]) -> Self {
        let (name, is_in_folder) = (name_of(path).into(), named.iter().all(|named| named != path));
        Self { path, name, content, is_in_folder, has_documents: false.into(), passed_over: OnceLock::new() }
    }

    fn cut(&self, progress: &ProgressBar, take: &mut Take) -> Result<bool> {
        cut(self.path, Dialect::Kubectl, progress, take)
    }

    fn visit(&self, piece: &Piece, visit: &mut Visit) -> Result<()> {
        piece.visit(&mut |Document { value, source }| {
            self.has_documents.store(true, Ordering::Relaxed);
            let place = match source.helm_template() {
                Some(template) => Place { file: template.into(), line: None },
                None => Place { file: self.name.clone(), line: Some(source.line()) },
            };
            unwrap(value, &mut |item| {
                self.content.expect(&item)?;
                if self.content == Content::Objects {
                    if let Some(reason) = other_tools_file(&item, self.path, self.is_in_folder) {
                        self.passed_over.get_or_init(|| reason);
                        return Ok(());
                    }
                    validation::check_object(&item).map_err(|fault| locate(fault.into(), source))?;
                    kubectl::check_identity(&item).map_err(Error::msg)?;
                }
                visit(item, &place).map_err(|error| locate(error, source))
            })
        })
    }

    /// Takes the outcome of reading it, which says whether it had any text.
    fn conclude(&self, has_text: Result<bool>) -> Result<()> {
        let has_text = has_text.map_err(|error| in_file(self.path, error))?;
        if let Some(reason) = self.passed_over.get() {
            print_note(&format!("passed over {}: {reason}", self.name));
        }
        ensure!(has_text, "{} is empty; did the command that wrote it fail?", self.name);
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
