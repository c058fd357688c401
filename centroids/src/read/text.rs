//! From bytes to text, and from a place in that text to its line and column.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Deserializer, error::Category, value::RawValue};

use crate::{Cause, MapError};

/// It starts each feature of a GeoJSON text sequence (RFC 8142).
const RECORD_SEPARATOR: u8 = 0x1e;

/// A byte order mark overrules `encoding`.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    encoding: Option<&'static Encoding>,
) -> Result<Cow<'a, str>, MapError> {
    let (mut text, encoding, is_malformed) = encoding.unwrap_or(UTF_8).decode(bytes);
    if is_malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        // A shell that appends a line end to UTF-16 leaves half a character.
        if encoding.is_ascii_compatible() || bytes.len().is_multiple_of(2) || text[at..].chars().count() > 1 {
            let cause = format!("this is not {} text; {}", encoding.name(), Cause::Encoding);
            return Err(Source(&text).error_at(&text, at, cause));
        }
        text.to_mut().truncate(at);
    }
    if memchr::memchr(RECORD_SEPARATOR, text.as_bytes()).is_some() {
        text = text.replace(char::from(RECORD_SEPARATOR), " ").into();
    }
    Ok(text)
}

/// The whole text of a map. Each `piece` is a slice of it.
#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub &'a str);

impl Source<'_> {
    pub fn parse<'a, T: Deserialize<'a>>(self, piece: &'a str) -> Result<T, MapError> {
        serde_json::from_str(piece).map_err(|error| self.error(piece, &error))
    }

    pub fn check_syntax(self) -> Result<(), MapError> {
        let error = Deserializer::from_str(self.0).into_iter::<IgnoredAny>().find_map(Result::err);
        error.map_or(Ok(()), |error| Err(self.error(self.0, &error)))
    }

    /// The error for the first value, at the top or in a list there, that is no object.
    pub fn first_stray(self) -> MapError {
        let values = Deserializer::from_str(self.0).into_iter::<&RawValue>().map_while(Result::ok);
        let mut items = values.flat_map(|value| serde_json::from_str(value.get()).unwrap_or(vec![value]));
        let stray = items.find(|item| !item.get().starts_with('{')).map_or(self.0, RawValue::get);
        self.error_at(stray, 0, Cause::NotAnObject.to_string())
    }

    /// An error that the parser met in a piece.
    pub fn error(self, piece: &str, error: &serde_json::Error) -> MapError {
        let (line, column, message) = (error.line(), error.column(), error.to_string());
        let detail = message.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&message);
        let cause = match error.classify() {
            Category::Eof => Cause::CutShort.to_string(),
            Category::Syntax => format!("{}: {detail}", Cause::NotJson),
            Category::Data | Category::Io => format!("{}: {detail}", Cause::BadMember),
        };
        let [first_line, indent] = self.before(piece, 0);
        let column = if line > 1 { column } else { indent + column };
        MapError::Syntax { line: first_line + line, column, cause }
    }

    /// An error at the byte `at` of a piece.
    pub fn error_at(self, piece: &str, at: usize, cause: String) -> MapError {
        let [line, column] = self.before(piece, at).map(|count| count + 1);
        MapError::Syntax { line, column, cause }
    }

    /// How many lines come before a byte of a piece, and how many bytes of its own line.
    fn before(self, piece: &str, at: usize) -> [usize; 2] {
        let before = &self.0.as_bytes()[..piece.as_ptr().addr() - self.0.as_ptr().addr() + at];
        let line_start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
        [memchr::memchr_iter(b'\n', before).count(), before.len() - line_start]
    }
}
