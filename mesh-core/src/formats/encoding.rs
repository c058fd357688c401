//! From bytes to text.

use std::{fmt, str::FromStr};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// A text encoding. It parses from any [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels), such as
/// `latin1`, `windows-1251` or `big5`, except those of ISO-2022-JP, whose shifts rule out an edit in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) &'static encoding_rs::Encoding);

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The encoding, which is otherwise guessed. A byte-order mark overrules it, and a JSON world is always UTF-8.
    pub encoding: Option<Encoding>,
    /// Whether a folder is opened without the zones that cannot be read. That is for looking at it: an edit could
    /// not know what it breaks in them.
    pub skip_unreadable: bool,
}

crate::setters!(ReadOptions { encoding: Option<Encoding>, skip_unreadable: bool });

impl Encoding {
    /// The encoding of JSON worlds and of every new file.
    pub const UTF_8: Self = Self(UTF_8);

    /// Its name, such as `windows-1251`.
    pub fn name(self) -> &'static str {
        self.0.name()
    }

    /// That of the byte-order mark, or else the chosen one, or else chardetng's guess.
    pub(super) fn of(bytes: &[u8], chosen: Option<Self>) -> Self {
        let marked = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| Self(encoding));
        marked.or(chosen).unwrap_or_else(|| Self(guess(bytes)))
    }

    pub(super) fn is_unicode(self) -> bool {
        [UTF_8, UTF_16LE, UTF_16BE].contains(&self.0)
    }

    /// encoding_rs reads UTF-16, but does not write it.
    pub(super) fn encode(self, text: &str, out: &mut Vec<u8>) {
        match self.0 {
            encoding if encoding == UTF_16LE => out.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            encoding if encoding == UTF_16BE => out.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            encoding => out.extend_from_slice(&encoding.encode(text).0),
        }
    }
}

fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    match bytes {
        // chardetng never answers UTF-16, and tables have always been read in it without a mark.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        // It is slow, so it is spared what cannot change its answer: valid UTF-8, and lines of ASCII.
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            let lines = bytes.split_inclusive(|byte| *byte == b'\n');
            lines.filter(|line| !line.is_ascii()).for_each(|line| _ = detector.feed(line, false));
            detector.feed(&[], true);
            // Without a Western domain as its prior, it takes a lone "Château" or "£5" for Baltic or Polish.
            detector.guess(Some(b"uk"), Utf8Detection::Allow)
        }
    }
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Encoding {
    type Err = crate::UnknownName;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).map(Self);
        encoding.filter(|encoding| encoding.0.is_ascii_compatible() || encoding.is_unicode()).ok_or(crate::UnknownName {
            expected: "an encoding such as utf-8, utf-16le, windows-1252, windows-1251, koi8-r, gbk, big5 or shift_jis",
        })
    }
}
