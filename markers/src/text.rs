//! Text from outside, made fit to keep.

use std::borrow::Cow;

use serde::Serialize;

/// The most characters in a marker's name. A longer name is cut.
pub const MAX_NAME_CHARS: usize = 60;

/// The most characters in the account of a turn. A longer one is cut.
pub const MAX_ACCOUNT_CHARS: usize = 600;

/// One line of at most `most` characters, with single spaces and nothing that could steer a display.
pub(crate) fn clean(text: &str, most: usize) -> String {
    let mut line = String::with_capacity(text.len().min(most));
    let mut length = 0;
    for c in text.chars().map(|c| if c.is_whitespace() { ' ' } else { c }).filter(|&c| !is_control(c)) {
        if length == most {
            break;
        }
        if c != ' ' || !(line.is_empty() || line.ends_with(' ')) {
            line.push(c);
            length += 1;
        }
    }
    line.truncate(line.trim_end().len());
    // Joiners belong in Persian and in emoji, but make no name on their own.
    if line.chars().all(|c| matches!(c, ' ' | '\u{200c}' | '\u{200d}')) { String::new() } else { line }
}

/// As [`clean`], ending in `…` if there was more.
pub(crate) fn excerpt(text: &str, most: usize) -> String {
    let line = clean(text, most + 2);
    if line.chars().count() <= most { line } else { clean(&line, most.saturating_sub(1)) + "…" }
}

/// Control characters, and the invisible ones that reorder text or hide in it.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}')
        || matches!(c, '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// The words of a text in plain lower-case letters, so that `São Paulo` and `sao paulo` are alike.
#[cfg(feature = "game")]
pub(crate) fn words(text: &str, separator: &str) -> String {
    let plain = deunicode::deunicode_with_tofu(text, " ").to_ascii_lowercase();
    Vec::from_iter(plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()))
        .join(separator)
}

/// In the encoding of its byte-order mark, or else in the one that chardetng guesses, as mesh-core reads a world.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    // It is slow, and has the same answer for no bytes as for valid UTF-8.
    detector.feed(if str::from_utf8(bytes).is_ok() { &[] } else { bytes }, true);
    detector.guess(Some(b"uk"), chardetng::Utf8Detection::Allow).decode(bytes).0
}

/// Serializing fails only for a map whose keys are not text, which this crate has none of.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default()
}
