//! Stepping through JSON text. It finds where values end and checks no more than that takes; text
//! that is not JSON gives an error or a meaningless value, never a panic.

use std::borrow::Cow;

use crate::{Failure, Result};

pub(crate) struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// The first byte of the next token; 0 at the end. Commas and colons say nothing in valid JSON.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> u8 {
        loop {
            match self.text.as_bytes().get(self.at) {
                Some(b',' | b':' | b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                byte => return byte.copied().unwrap_or(0),
            }
        }
    }

    /// Steps into an object or an array.
    pub(super) fn enter(&mut self, bracket: u8) -> Result<()> {
        if self.peek() != bracket {
            return Err(expected(if bracket == b'{' { "a map" } else { "a list" }));
        }
        self.at += 1;
        Ok(())
    }

    /// Whether the object or array has more; if not, steps out of it.
    #[inline(always)]
    pub(super) fn has_more(&mut self) -> bool {
        let is_end = matches!(self.peek(), b'}' | b']');
        self.at += usize::from(is_end);
        !is_end
    }

    /// The next key whose value is not null.
    #[inline(always)]
    pub(super) fn next_field(&mut self) -> Result<Option<Cow<'a, str>>> {
        while self.has_more() {
            let key = self.string()?;
            if !self.skip_null() {
                return Ok(Some(key));
            }
        }
        Ok(None)
    }

    /// Has `read` consume the value of each field of an object.
    pub(crate) fn each_field(&mut self, read: &mut dyn FnMut(&str, &mut Self) -> Result<()>) -> Result<()> {
        self.enter(b'{')?;
        while let Some(key) = self.next_field()? {
            read(&key, self).map_err(|failure| failure.inside(&key))?;
        }
        Ok(())
    }

    /// Has `read` consume the next value, and returns its text.
    pub(crate) fn text_read_by(&mut self, read: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<&'a str> {
        self.peek();
        let start = self.at;
        read(self).map(|()| &self.text[start..self.at])
    }

    #[inline(always)]
    pub(super) fn skip_null(&mut self) -> bool {
        self.peek() == b'n' && self.value().is_ok()
    }

    /// Steps over the next value, and returns its text.
    #[inline(never)]
    pub(crate) fn value(&mut self) -> Result<&'a str> {
        let (first, bytes) = (self.peek(), self.text.as_bytes());
        let end = match first {
            b'"' => string_end(bytes, self.at + 1),
            b'{' | b'[' => container_end(bytes, self.at + 1),
            _ => self.at + bytes[self.at..].iter().take_while(|byte| !b",}] \n\r\t".contains(byte)).count(),
        };
        let text =
            self.text.get(self.at..end).filter(|text| !text.is_empty()).ok_or_else(|| expected("a whole value"))?;
        self.at = end;
        Ok(text)
    }

    #[inline(never)]
    pub(crate) fn string(&mut self) -> Result<Cow<'a, str>> {
        if self.peek() != b'"' {
            return Err(expected("a string"));
        }
        let (bytes, start) = (self.text.as_bytes(), self.at + 1);
        let stop = quote_or_backslash(bytes, start);
        if bytes.get(stop) == Some(&b'"') {
            self.at = stop + 1;
            return Ok(self.text[start..stop].into());
        }
        let quoted = self.value()?;
        unescape(&quoted[1..quoted.len() - 1]).map(Cow::Owned).ok_or_else(|| expected("valid escapes"))
    }
}

pub(super) fn expected(what: &str) -> Failure {
    Failure::new(["expected ", what].concat())
}

/// The position of the next `"` or `\`, eight bytes at a time; past the end if there is none.
#[inline(always)]
fn quote_or_backslash(bytes: &[u8], mut at: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    while let Some(chunk) = bytes.get(at..at.wrapping_add(8)).and_then(|chunk| <[u8; 8]>::try_from(chunk).ok()) {
        let word = u64::from_le_bytes(chunk);
        let (quotes, backslashes) = (word ^ (ONES * 0x22), word ^ (ONES * 0x5c));
        // Subtracting 1 sets the top bit of a byte that was 0.
        let found = (quotes.wrapping_sub(ONES) | backslashes.wrapping_sub(ONES)) & !word & (ONES << 7);
        if found != 0 {
            return at.wrapping_add(found.trailing_zeros() as usize / 8);
        }
        at = at.wrapping_add(8);
    }
    while bytes.get(at).is_some_and(|byte| !matches!(byte, b'"' | b'\\')) {
        at += 1;
    }
    at
}

/// The position after the closing quote; beyond the text if there is none.
#[inline(always)]
fn string_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        at = quote_or_backslash(bytes, at);
        if bytes.get(at) != Some(&b'\\') {
            return at.wrapping_add(1);
        }
        at = at.wrapping_add(2);
    }
}

/// The position after the closing bracket; beyond the text if there is none.
fn container_end(bytes: &[u8], mut at: usize) -> usize {
    let mut depth = 1_usize;
    while let Some(&byte) = bytes.get(at) {
        at = at.wrapping_add(1);
        // Square and curly brackets differ in one bit.
        if byte == b'"' {
            at = string_end(bytes, at);
        } else if byte | 0x20 == b'{' {
            depth = depth.wrapping_add(1);
        } else if byte | 0x20 == b'}' {
            depth = depth.wrapping_sub(1);
            if depth == 0 {
                return at;
            }
        }
    }
    usize::MAX
}

fn unescape(mut rest: &str) -> Option<String> {
    let mut text = String::with_capacity(rest.len());
    let unit = |rest: &str| u16::from_str_radix(rest.strip_prefix("\\u")?.get(..4)?, 16).ok();
    loop {
        let (plain, escape) = rest.split_at_checked(quote_or_backslash(rest.as_bytes(), 0))?;
        text.push_str(plain);
        let (character, length) = match escape.as_bytes() {
            [] => return Some(text),
            [_, b'u', ..] => {
                let units = [unit(escape)?].into_iter().chain(escape.get(6..).and_then(unit));
                let character = char::decode_utf16(units).next()?.unwrap_or(char::REPLACEMENT_CHARACTER);
                (character, 6 * character.len_utf16())
            }
            [_, code, ..] => {
                (char::from(b"\"\\/\x08\x0c\n\r\t"[b"\"\\/bfnrt".iter().position(|known| known == code)?]), 2)
            }
            [_] => return None,
        };
        text.push(character);
        rest = escape.get(length..)?;
    }
}
