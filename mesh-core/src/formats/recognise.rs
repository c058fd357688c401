//! Telling the formats apart by their content.

use super::{Encoding, Format, descriptor::Signature, text::Text};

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
