//! Reading what hosts write. OPA prints its input as Rego, which is JSON plus Go's string escapes,
//! sets, and keys of any type.

#[cfg(test)]
mod tests;

use serde_json::Value;

/// Stands in for a value that cannot be held. One such object must not make all data unreadable, and
/// a policy that needs the value fails on finding a string.
pub const UNREADABLE: &str = "(unreadable)";
/// The most that serde_json reads.
const MAX_DEPTH: usize = 127;

/// A value, and why a part of it became [`UNREADABLE`], if one did.
pub type Parsed = (Value, Option<&'static str>);

/// Reads JSON or Rego text. As in OPA's own JSON, a set becomes an array and a key a string.
pub fn parse(text: &[u8]) -> Result<Parsed, String> {
    serde_json::from_slice(text).map(|value| (value, None)).or_else(|_| {
        let text = String::from_utf8_lossy(text);
        let mut translator = Translator { rest: &text, json: String::with_capacity(text.len()), loss: None };
        let translated = translator.value(0).filter(|()| translator.rest.trim_start().is_empty());
        let value = translated.and_then(|()| serde_json::from_str::<Value>(&translator.json).ok());
        let stopped_at = text.len() - translator.rest.len();
        let value = value.ok_or_else(|| format!("it is neither JSON nor a Rego value (read {stopped_at} bytes)"))?;
        Ok((value, translator.loss))
    })
}

/// Moves Rego text from `rest` to `json`. Each step gives `None` if the text is malformed.
struct Translator<'a> {
    rest: &'a str,
    json: String,
    loss: Option<&'static str>,
}

impl<'a> Translator<'a> {
    fn value(&mut self, depth: usize) -> Option<()> {
        self.rest = self.rest.trim_start();
        match self.rest.bytes().next()? {
            b'"' => self.string(),
            b'[' | b'{' | b's' if depth == MAX_DEPTH => self.skip_collection(),
            b'[' => self.collection(depth, "]"),
            b'{' => self.collection(depth, "}"),
            b's' => self.eat("set()").then(|| self.json.push_str("[]")),
            _ => self.scalar(),
        }
    }

    /// Braces hold a set unless a colon follows the first element.
    fn collection(&mut self, depth: usize, close: &str) -> Option<()> {
        let start = self.json.len();
        self.json.push_str(&self.rest[..1]);
        self.take(1)?;
        if self.eat(close) {
            self.json.push_str(close);
            return Some(());
        }
        let mut is_object = None;
        loop {
            let element = self.json.len();
            self.value(depth + 1)?;
            let is_key = close == "}" && self.eat(":");
            if *is_object.get_or_insert(is_key) != is_key {
                return None;
            }
            if is_key {
                self.finish_key(element);
                self.value(depth + 1)?;
            }
            if !self.eat(",") {
                break;
            }
            self.json.push(',');
        }
        let (open, end) = if is_object == Some(true) { ("{", '}') } else { ("[", ']') };
        self.json.replace_range(start..=start, open);
        self.eat(close).then(|| self.json.push(end))
    }

    fn finish_key(&mut self, start: usize) {
        match self.json.as_bytes()[start] {
            b'"' => {}
            // Quoting keys inside keys would double the backslashes at every level.
            b'[' | b'{' => {
                self.json.truncate(start);
                self.lose("a key is a collection");
            }
            _ => {
                self.json.insert(start, '"');
                self.json.push('"');
            }
        }
        self.json.push(':');
    }

    fn scalar(&mut self) -> Option<()> {
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
        let word = self.take(self.rest.bytes().take_while(is_part).count())?;
        if serde_json::from_str::<Value>(word).is_ok() {
            self.json.push_str(word);
        } else {
            // Skipping checks the syntax of a number, but not its range.
            serde_json::from_str::<&serde_json::value::RawValue>(word).ok()?;
            self.lose("a number is out of range");
        }
        Some(())
    }

    fn string(&mut self) -> Option<()> {
        self.take(1)?;
        let mut text = String::new();
        loop {
            text.push_str(self.take(self.rest.find(['"', '\\'])?)?);
            if self.take(1)? == "\"" {
                self.json.push_str(&Value::String(text).to_string());
                return Some(());
            }
            text.push(self.escaped()?);
        }
    }

    /// The character after a backslash. What is not Unicode becomes U+FFFD, as in Go.
    fn escaped(&mut self) -> Option<char> {
        let character = match self.take(1)? {
            "x" => char::from_u32(self.hex(2)?).filter(char::is_ascii),
            "U" => char::from_u32(self.hex(8)?),
            "u" => self.utf16()?,
            letter => Some(b"\"\\/\x07\x08\x0c\n\r\t\x0b"["\"\\/abfnrtv".find(letter)?].into()),
        };
        Some(character.unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// The character of one escaped unit or of a pair; inside is `None` for half a pair.
    fn utf16(&mut self) -> Option<Option<char>> {
        let first = self.hex(4)?;
        let after_first = self.rest;
        if (0xD800..0xDC00).contains(&first)
            && self.take(2) == Some("\\u")
            && let Some(second @ 0xDC00..0xE000) = self.hex(4)
        {
            return Some(char::from_u32(0x10000 + ((first - 0xD800) << 10) + (second - 0xDC00)));
        }
        self.rest = after_first;
        Some(char::from_u32(first))
    }

    fn hex(&mut self, digits: usize) -> Option<u32> {
        self.take(digits)?.chars().try_fold(0, |number, digit| Some(number << 4 | digit.to_digit(16)?))
    }

    /// Passes over a collection of any depth without recursion.
    fn skip_collection(&mut self) -> Option<()> {
        let (kept, mut open) = (self.json.len(), 0_usize);
        loop {
            self.take(self.rest.find(['"', '(', ')', '[', ']', '{', '}'])?)?;
            if self.rest.starts_with('"') {
                self.string()?;
            } else {
                open = if "([{".contains(self.take(1)?) { open + 1 } else { open.checked_sub(1)? };
            }
            if open == 0 {
                self.json.truncate(kept);
                self.lose("it is nested more than 127 levels deep");
                return Some(());
            }
        }
    }

    fn lose(&mut self, reason: &'static str) {
        self.loss = Some(reason);
        self.json.extend(["\"", UNREADABLE, "\""]);
    }

    fn take(&mut self, length: usize) -> Option<&'a str> {
        let (taken, rest) = self.rest.split_at_checked(length)?;
        self.rest = rest;
        Some(taken)
    }

    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }
}
