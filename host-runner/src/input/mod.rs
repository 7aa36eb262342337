//! Reading files of JSON, JSON Lines or YAML, one document at a time.

mod content;
mod document;
mod file;
mod folders;
mod json;
mod lines;
mod objects;
mod piece;
mod yaml;

pub use content::Content;
pub use document::{Document, Source, Visit};
pub use file::{name_of, read};
pub use folders::files_in;
pub use objects::Reader;
