//! Telling the formats apart by their content.

use super::{Cause, Encoding, Format, Malformation, ReadError, descriptor::Signature, text::Text};

/// The format of these bytes. `named` is what the file's name suggests, and counts only if the content does
/// not say, so that a damaged file gets the error of its own reader.
pub(crate) fn recognise(bytes: &[u8], named: Option<Format>, encoding: Option<Encoding>) -> Option<Format> {
    // The commonest case must cost nothing, however large the file.
    match bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start() {
        [] => named.or(Some(Format::Json)),
        json @ [b'{', ..] => object(json),
        _ => text(Text::decode(bytes.to_vec(), encoding).body()).or(named),
    }
}

/// Refuses a map of a kind that we know of and do not read, and says what to do.
pub(crate) fn check_known(bytes: &[u8]) -> Result<(), ReadError> {
    let head = &bytes[..bytes.len().min(400)];
    let has = |word: &str| memchr::memmem::find(head, word.as_bytes()).is_some();
    let message = match bytes {
        [0, 0, 0, 1..=40, ..] => {
            "this is Mudlet's binary map; in Mudlet, run `lua saveJsonMap(getMudletHomeDir() .. \"/map.json\")` and open that file"
        }
        [0, 1, 0, 0, ..] if has("Standard Jet DB") => {
            "this is a database such as zMUD's map; export its rooms as CSV"
        }
        _ if bytes.starts_with(b"SQLite format 3\0") => {
            "this is an SQLite database, such as CMUD's or MUSHclient's map; export its rooms as CSV"
        }
        [b'<', ..] if has("<map>") && has("<areas>") => {
            "this is an XML map for Mudlet; load it there, run `saveJsonMap` and open the file that it writes"
        }
        _ => return Ok(()),
    };
    let error = ReadError::after("", String::new(), Cause::Malformed(message.into()));
    Err(ReadError { malformation: Some(Malformation::UnknownDialect), ..error })
}

/// What a file is, as far as replacing it goes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Map(Format),
    Picture,
    Sarif,
    /// Any other file, by its first line.
    Other(Vec<u8>),
}

impl Kind {
    /// An empty file has none.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let head = bytes[..bytes.len().min(400)].trim_ascii_start();
        let has = |word: &str| memchr::memmem::find(head, word.as_bytes()).is_some();
        let first = head.split(|byte| *byte == b'\n').next()?.trim_ascii();
        if bytes.starts_with(b"\x89PNG") {
            return Some(Self::Picture);
        }
        Some(match recognise(bytes, None, None) {
            _ if bytes.trim_ascii().is_empty() => return None,
            _ if has("<svg") && !has("<html") => Self::Picture,
            Some(Format::Json) if has("sarif-2") => Self::Sarif,
            Some(format) if format != Format::Json || before_nodes(bytes).1 => Self::Map(format),
            _ => Self::Other(first.into()),
        })
    }

    pub fn noun(&self) -> String {
        match self {
            Self::Map(format) => format.to_string(),
            Self::Picture => "a picture".into(),
            Self::Sarif => "a SARIF log".into(),
            Self::Other(_) => "another kind of file".into(),
        }
    }
}

fn object(json: &[u8]) -> Option<Format> {
    Format::all()
        .find(|format| matches!(format.descriptor().signature, Signature::Object(is_it) if is_it(json)))
}

fn text(text: &str) -> Option<Format> {
    if first_line(text).starts_with('{') {
        return object(text.as_bytes());
    }
    Format::all()
        .find(|format| matches!(format.descriptor().signature, Signature::Text(is_it) if is_it(text)))
}

/// The lines that are not blank, trimmed.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty())
}

/// The first line that is no comment of a MUD's.
pub(super) fn first_line(text: &str) -> &str {
    lines(text).find(|line| !line.starts_with('*')).unwrap_or_default()
}

pub(super) fn first_word(text: &str) -> &str {
    first_line(text).split_whitespace().next().unwrap_or_default()
}

/// An object up to the key of a JSON world's nodes, and whether it has that.
pub(super) fn before_nodes(json: &[u8]) -> (&[u8], bool) {
    memchr::memmem::find(json, b"\"nodes\"").map_or((json, false), |at| (&json[..at], true))
}
