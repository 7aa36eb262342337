//! A file's text, a block of lines at a time, into a buffer that holds one document.

use std::io::Read;

use anyhow::{Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr, memchr_iter, memrchr};

use super::document::at_line;

const MAX_DOCUMENT_MIB: usize = 256;
/// serde_json's own limit, which YAML shares.
pub const MAX_DEPTH: usize = 127;
/// How much is read at a time.
pub const BLOCK: usize = 64 << 10;
const BYTE_ORDER_MARK: char = '\u{feff}';

pub fn too_deep() -> anyhow::Error {
    anyhow!("values may nest at most {MAX_DEPTH} deep")
}

/// How many lines `text` ends.
pub fn count_breaks(text: &str) -> usize {
    memchr_iter(b'\n', text.as_bytes()).count()
}

pub struct Lines {
    reader: Box<dyn Read>,
    /// What has been read beyond `text`.
    ahead: Vec<u8>,
    /// Whether `ahead` starts a line.
    is_at_line_start: bool,
    /// Text that has been read and not yet discarded.
    pub text: String,
    /// The number of the line on which `text` starts.
    pub first_line: usize,
}

impl Lines {
    pub fn new(file: Box<dyn Read>) -> Self {
        let reader = Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).build(file));
        Self { reader, ahead: Vec::new(), is_at_line_start: true, text: String::new(), first_line: 1 }
    }

    /// Appends the lines that have arrived to `text`, or a part of a long one. False at the end of the file.
    pub fn append(&mut self) -> Result<bool> {
        let length = self.read_ahead()?;
        let block = match str::from_utf8(&self.ahead[..length]) {
            Ok(block) => block,
            // The lines before the fault count, so it is reported only when it is next.
            Err(fault) => match memrchr(b'\n', &self.ahead[..fault.valid_up_to()]) {
                Some(end) => str::from_utf8(&self.ahead[..=end])?,
                None => return Err(at_line(self.last_line(), anyhow!("the text is not UTF-8"))),
            },
        };
        if block.contains('\r') || block.contains(BYTE_ORDER_MARK) {
            // Files that were joined with cat keep their marks. YAML ends a line at a lone carriage return too, so a
            // comment must not hide what follows one.
            let unmarked = block.strip_prefix(BYTE_ORDER_MARK).filter(|_| self.is_at_line_start).unwrap_or(block);
            self.text.push_str(&unmarked.replace("\n\u{feff}", "\n").replace("\r\n", "\n").replace('\r', "\n"));
        } else {
            self.text.push_str(block);
        }
        self.is_at_line_start = block.ends_with('\n');
        self.ahead.drain(..block.len());
        Ok(length > 0)
    }

    /// Reads until there is something to append, and returns its length.
    fn read_ahead(&mut self) -> Result<usize> {
        let mut searched = 0;
        loop {
            if self.text.len() + self.ahead.len() > MAX_DOCUMENT_MIB << 20 {
                let cause = anyhow!("a line or document may hold at most {MAX_DOCUMENT_MIB} MiB; split it");
                return Err(at_line(self.first_line, cause));
            }
            // A cut after a comma splits neither a character nor a number.
            let (new, is_long) = (&self.ahead[searched..], self.ahead.len() >= BLOCK);
            if let Some(end) = memrchr(b'\n', new).or_else(|| memrchr(b',', new).filter(|_| is_long)) {
                return Ok(searched + end + 1);
            }
            searched = self.ahead.len();
            self.ahead.resize(searched + BLOCK, 0);
            let read = self.reader.read(&mut self.ahead[searched..]);
            let read = read.map_err(|error| at_line(self.last_line(), anyhow!("{error}")))?;
            self.ahead.truncate(searched + read);
            if read == 0 {
                return Ok(searched);
            }
        }
    }

    fn last_line(&self) -> usize {
        self.first_line + count_breaks(&self.text)
    }

    /// Drops the first `length` bytes of `text`.
    pub fn discard(&mut self, length: usize) {
        self.first_line += count_breaks(&self.text[..length]);
        self.text.drain(..length);
    }

    /// The line that starts at `offset` of `text`, read if need be.
    pub fn line_from(&mut self, offset: usize) -> Result<Option<&str>> {
        let mut searched = offset;
        loop {
            if let Some(end) = memchr(b'\n', &self.text.as_bytes()[searched..]) {
                return Ok(Some(&self.text[offset..=searched + end]));
            }
            searched = self.text.len();
            if !self.append()? {
                return Ok(Some(&self.text[offset..]).filter(|line| !line.is_empty()));
            }
        }
    }

    /// The first bytes that are not white space, for as long as `wants_more` says so and the file has them.
    pub fn opening(&mut self, wants_more: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>> {
        let (mut opening, mut scanned) = (Vec::new(), 0);
        while wants_more(&opening) {
            if let Some(&byte) = self.text.as_bytes().get(scanned) {
                opening.extend((!byte.is_ascii_whitespace()).then_some(byte));
                scanned += 1;
            } else if !self.append()? {
                break;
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
