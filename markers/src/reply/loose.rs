//! JSON as models write it.
//!
//! A strict parser loses a whole reply to one stray comma. This one takes comments, single quotes, bare words,
//! spare or missing commas and raw line breaks, and confines worse damage to the object that has it.

use serde_json::{Map, Value};

const MOST_DEPTH: usize = 32;

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    /// The text ended inside a value.
    pub cut_off: bool,
    /// Values were nested too deeply, so the parser stopped.
    pub too_deep: bool,
    /// A brace, a bracket or a colon stood where only a slip could put it.
    pub mismatched: bool,
    length: usize,
    looked_ahead: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            rest: text,
            cut_off: false,
            too_deep: false,
            mismatched: false,
            length: text.len(),
            looked_ahead: 0,
        }
    }

    /// Whether the brace that comes next opens an object, as one in prose does not.
    pub fn opens_object(&mut self) -> bool {
        let mut ahead = Self::new(&self.rest[1..]);
        let opens = match ahead.peek() {
            Some('}' | '"' | '\'') => true,
            Some(first) if first.is_alphabetic() => {
                ahead.rest = ahead.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
                matches!(ahead.peek(), Some(':') | None)
            }
            _ => false,
        };
        self.looked_ahead = ahead.furthest_read();
        opens
    }

    /// How many bytes it has looked at.
    pub fn furthest_read(&self) -> usize {
        self.looked_ahead.max(self.length - self.rest.len())
    }

    pub fn value(&mut self, depth: usize) -> Value {
        self.too_deep |= depth > MOST_DEPTH;
        match self.peek() {
            None => Value::Null,
            Some('{') => self.object(depth),
            Some('[') => self.array(depth),
            Some(quote @ ('"' | '\'')) => self.string(quote).into(),
            Some(_) => self.word(),
        }
    }

    /// The next character that is not space or in a comment.
    fn peek(&mut self) -> Option<char> {
        if self.too_deep {
            return None;
        }
        loop {
            self.rest = self.rest.trim_start();
            let end = match self.rest.get(..2) {
                Some("//") => "\n",
                Some("/*") => "*/",
                _ => break,
            };
            self.rest = self.rest.split_once(end).map_or("", |(_, after)| after);
        }
        self.cut_off |= self.rest.is_empty();
        self.rest.chars().next()
    }

    /// Steps to the next item, or past the end of the list or object.
    fn has_item(&mut self, end: char) -> bool {
        while let Some(c) = self.peek() {
            if !matches!(c, ',' | ':' | ']' | '}') {
                return true;
            }
            self.rest = &self.rest[1..];
            self.mismatched |= c == ':';
            if matches!(c, ']' | '}') {
                self.mismatched |= c != end;
                break;
            }
        }
        false
    }

    fn array(&mut self, depth: usize) -> Value {
        self.rest = &self.rest[1..];
        std::iter::from_fn(|| self.has_item(']').then(|| self.value(depth + 1))).collect()
    }

    /// An object with something in it that is no member, or a second value for one, has that under the name `""`.
    fn object(&mut self, depth: usize) -> Value {
        self.rest = &self.rest[1..];
        let mut members = Map::new();
        while self.has_item('}') {
            match (self.value(depth + 1), self.peek()) {
                (Value::String(name), Some(':')) => {
                    self.rest = &self.rest[1..];
                    let after_brace = self.rest.trim_start().strip_prefix('}').map(str::trim_start);
                    self.mismatched |= after_brace.is_some_and(|rest| !rest.starts_with([',', ']', '}']));
                    let value = self.value(depth + 1);
                    let is_repeated = members.get(&name).is_some_and(|earlier| *earlier != value);
                    members.insert(if is_repeated { String::new() } else { name }, value)
                }
                (stray, _) => {
                    self.mismatched |= stray.is_object() || stray.is_array();
                    members.insert(String::new(), stray)
                }
            };
        }
        members.into()
    }

    fn string(&mut self, quote: char) -> String {
        let mut chars = self.rest[1..].chars();
        let mut units = Vec::new();
        while let Some(c) = chars.next() {
            if c == quote {
                self.rest = chars.as_str();
                // Half of a surrogate pair is no character.
                return char::decode_utf16(units).flatten().collect();
            }
            let c = match (c == '\\').then(|| chars.next()).flatten() {
                Some('u') => {
                    let code = chars.as_str().get(..4).and_then(|hex| u16::from_str_radix(hex, 16).ok());
                    units.extend(code.inspect(|_| chars = chars.as_str()[4..].chars()));
                    continue;
                }
                Some('n' | 'r' | 't' | 'f') => ' ',
                Some('b') => continue,
                escaped => escaped.unwrap_or(c),
            };
            units.extend_from_slice(c.encode_utf16(&mut [0; 2]));
        }
        (self.rest, self.cut_off) = ("", true);
        String::new()
    }

    fn word(&mut self) -> Value {
        let end = self.rest.find([',', ':', '[', ']', '{', '}', '\n']).unwrap_or(self.rest.len());
        let word = &self.rest[..end];
        let word = &word[..word.find("//").or(word.find("/*")).unwrap_or(end)];
        self.rest = &self.rest[word.len()..];
        match word.trim() {
            "None" => Value::Null,
            word => serde_json::from_str(word).unwrap_or_else(|_| word.into()),
        }
    }
}
