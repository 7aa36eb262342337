//! A file's text, line by line, into a buffer that holds one document.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use anyhow::{Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::document::at_line;

const MAX_DOCUMENT_MIB: usize = 256;
/// serde_json's own limit, which YAML shares.
pub const MAX_DEPTH: usize = 127;

pub fn too_deep() -> anyhow::Error {
    anyhow!("values may nest at most {MAX_DEPTH} deep")
}

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    /// Text that has been read and not yet discarded.
    pub text: String,
    /// The number of the line on which `text` starts.
    pub first_line: usize,
}

impl Lines {
    pub fn new(file: Box<dyn Read>) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file);
        Self { reader: BufReader::with_capacity(64 << 10, Box::new(decoded)), text: String::new(), first_line: 1 }
    }

    /// Appends the next line to `text` and returns it; `None` at the end of the file.
    pub fn append(&mut self) -> Result<Option<&str>> {
        let start = self.text.len();
        let room = (MAX_DOCUMENT_MIB << 20) + 1 - start;
        let read = self.reader.by_ref().take(room as u64).read_line(&mut self.text).map_err(|error| {
            let cause = if error.kind() == ErrorKind::InvalidData {
                anyhow!("the text is not UTF-8")
            } else {
                anyhow!("{error}")
            };
            at_line(self.line_at(start), cause)
        })?;
        if read == room {
            return Err(at_line(
                self.first_line,
                anyhow!("a line or document may hold at most {MAX_DOCUMENT_MIB} MiB; split it"),
            ));
        }
        // Files that were joined with cat keep their marks.
        if self.text[start..].starts_with('\u{feff}') {
            self.text.remove(start);
        }
        // YAML ends a line at a lone carriage return too, so a comment must not hide what follows one.
        if self.text[start..].contains('\r') {
            let line = self.text.split_off(start);
            self.text.push_str(&line.replace("\r\n", "\n").replace('\r', "\n"));
        }
        Ok((read > 0).then(|| &self.text[start..]))
    }

    /// The number of the line that holds this offset of `text`.
    pub fn line_at(&self, offset: usize) -> usize {
        self.first_line + self.text[..offset].matches('\n').count()
    }

    /// Drops the first `length` bytes of `text`.
    pub fn discard(&mut self, length: usize) {
        self.first_line = self.line_at(length);
        self.text.drain(..length);
    }

    /// The line that starts at `offset` of `text`, read if need be.
    pub fn line_from(&mut self, offset: usize) -> Result<Option<&str>> {
        if offset == self.text.len() {
            self.append()?;
        }
        Ok(self.text[offset..].split_inclusive('\n').next())
    }

    /// The first bytes that are not white space, for as long as `wants_more` says so and the file has them.
    pub fn opening(&mut self, wants_more: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>> {
        let (mut opening, mut scanned) = (Vec::new(), 0);
        while wants_more(&opening) {
            let Some(line) = self.line_from(scanned)? else { break };
            scanned += line.len();
            for byte in line.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
                if !wants_more(&opening) {
                    break;
                }
                opening.push(byte);
            }
        }
        Ok(opening)
    }

    /// Whether the file opens as JSON does. YAML's flow style has bare keys.
    pub fn look_like_json(&mut self) -> Result<bool> {
        let opening = self.opening(|opening| matches!(opening, [] | [b'{' | b'['] | [b'[', b'{']))?;
        Ok(matches!(opening[..], [b'{', b'"' | b'}'] | [b'[', b'[' | b']'] | [b'[', b'{', b'"' | b'}']))
    }
}
