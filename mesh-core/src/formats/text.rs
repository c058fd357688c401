//! A file as text, whatever its encoding and line ends, and edits to that text as a patch on its bytes.

use std::{borrow::Cow, fmt::Display, ops::Range};

use encoding_rs::DecoderResult;

use super::{Cause, Encoding, Malformation, Patch, ReadError, WriteError, json::flaw::excerpt};

/// Spans of a [`Text`], each with what replaces it. They may not overlap.
pub(super) type Edits = Vec<(Range<usize>, String)>;

pub(super) type Read<T> = Result<T, ReadError>;

/// The arrow in a junction's label, and how it is spelled in an encoding that lacks it.
pub(super) const ARROW: (char, &str) = ('↔', "<->");

#[derive(Debug)]
pub(super) struct Text {
    /// All of it, with its byte-order mark. Offsets count from here.
    pub all: String,
    /// The offset past the byte-order mark.
    pub start: usize,
    pub encoding: Encoding,
    /// Where the first bytes stand that are no character of the encoding. Each such run is read as U+FFFD.
    pub undecoded: Option<usize>,
    /// The bytes, unless they are those of `all`.
    encoded: Option<Vec<u8>>,
    /// The offset of each line's end.
    breaks: Vec<usize>,
}

impl Text {
    pub fn decode(bytes: Vec<u8>, chosen: Option<Encoding>) -> Self {
        let encoding = Encoding::of(&bytes, chosen);
        let (all, encoded, is_damaged) = match encoding.0.decode_without_bom_handling(&bytes) {
            (Cow::Owned(all), is_damaged) => (all, Some(bytes), is_damaged),
            (Cow::Borrowed(all), _) => (all.to_owned(), None, false),
        };
        let undecoded = is_damaged.then(|| all.find(char::REPLACEMENT_CHARACTER)).flatten();
        let start = all.len() - all.trim_start_matches('\u{feff}').trim_start_matches("ï»¿").len();
        let line_end = if all.contains('\n') { b'\n' } else { b'\r' };
        Self {
            breaks: memchr::memchr_iter(line_end, all.as_bytes()).collect(),
            all,
            start,
            encoding,
            undecoded,
            encoded,
        }
    }

    pub fn body(&self) -> &str {
        &self.all[self.start..]
    }

    pub fn bytes(&self) -> &[u8] {
        self.encoded.as_deref().unwrap_or(self.all.as_bytes())
    }

    /// Where a slice of this text lies in it.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = (part.as_ptr() as usize).wrapping_sub(self.all.as_ptr() as usize);
        start..start + part.len()
    }

    /// The line that holds an offset, counted from 1.
    pub fn line(&self, at: usize) -> usize {
        self.breaks.partition_point(|end| *end < at) + 1
    }

    /// Where a line starts, counted from 1.
    pub fn line_start(&self, line: usize) -> usize {
        line.checked_sub(2)
            .map_or(self.start, |before| self.breaks.get(before).map_or(self.all.len(), |end| end + 1))
    }

    /// The blanks that open the line which holds an offset.
    pub fn indent(&self, at: usize) -> &str {
        let line = self.all[self.line_start(self.line(at))..].trim_start_matches('\r');
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// How the first line ends.
    pub fn newline(&self) -> &'static str {
        let rest = self.all.find(['\n', '\r']).map_or("", |at| &self.all[at..]);
        ["\r\n", "\n\r", "\r"].into_iter().find(|end| rest.starts_with(end)).unwrap_or("\n")
    }

    pub fn error(&self, at: usize, cause: impl Into<Cause>) -> ReadError {
        let line = self.line(at);
        let before = self.all.get(self.line_start(line)..at).unwrap_or_default().trim_start_matches('\r');
        ReadError {
            line,
            column: before.chars().count() + 1,
            field: String::new(),
            cause: cause.into(),
            malformation: None,
        }
    }

    pub fn malformed(&self, at: usize, kind: Malformation, message: impl Display) -> ReadError {
        ReadError { malformation: Some(kind), ..self.error(at, Cause::Malformed(message.to_string().into())) }
    }

    /// Says what stands at an offset, where something else belongs.
    pub fn unexpected(&self, at: usize, expected: &'static str) -> ReadError {
        let rest = self.all.get(at..).unwrap_or_default();
        let found = match rest.split(['\n', '\r']).next().unwrap_or_default() {
            _ if rest.is_empty() => "the end of the file".into(),
            "" => "the end of the line".into(),
            line => format!("`{}`", excerpt(line)),
        };
        self.error(at, Cause::Unexpected { expected, found: found.into() })
    }

    /// The error of a JSON parser that was given the text from an offset on.
    pub fn json_error(&self, from: usize, error: &serde_json::Error) -> ReadError {
        let lines = self.all[from..].split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = from + lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = error.to_string();
        self.malformed(
            at,
            Malformation::Syntax,
            message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause),
        )
    }

    /// A part of the text, with edits that lie within it.
    pub fn edited(&self, part: Range<usize>, mut edits: Edits) -> String {
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut result, mut done) = (String::new(), part.start);
        for (span, new) in edits {
            result.extend([self.all.get(done..span.start).unwrap_or_default(), &new]);
            done = span.end;
        }
        result + self.all.get(done..part.end).unwrap_or_default()
    }

    /// A span with its indentation and its line end, if it has its lines to itself.
    pub fn own_lines(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        let before = self.all[..start].trim_end_matches([' ', '\t']);
        let after = self.all[end..].trim_start_matches([' ', '\t']).strip_prefix(self.newline());
        match after.filter(|_| before.len() <= self.start || before.ends_with(['\n', '\r'])) {
            Some(after) => before.len()..self.all.len() - after.len(),
            None => start..end,
        }
    }

    /// The edits as a patch on the bytes. Two insertions at one offset keep their order.
    pub fn patch(&self, mut edits: Edits) -> Result<Patch, WriteError> {
        // Bytes that could not be decoded cannot be written again, so the text that holds them stays.
        let is_lossy = |text: &str| self.undecoded.is_some() && text.contains(char::REPLACEMENT_CHARACTER);
        edits.retain(|(span, new)| {
            let old = &self.all[span.clone()];
            old != new && !(is_lossy(old) && is_lossy(new))
        });
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut patch, mut done, mut in_bytes) = (Patch::default(), 0, self.byte_offsets());
        for (span, new) in edits {
            // Rooms that share text through an alias ask twice. Reading the result back shows if they agreed.
            if span.start < done {
                continue;
            }
            done = span.end;
            let new = if self.encoding.is_unicode() { new } else { new.replace(ARROW.0, ARROW.1) };
            patch.replace(in_bytes(span.start) as u32..in_bytes(span.end) as u32, |out| {
                self.encoding.encode(&new, out)
            });
        }
        patch.finish(self.bytes().len())
    }

    /// Turns rising offsets in the text into offsets in the bytes, by decoding again a byte at a time. Encoding
    /// the text would not do, since not every run of bytes comes back as long as it was.
    fn byte_offsets(&self) -> impl FnMut(usize) -> usize {
        let mut decoder = self.encoding.0.new_decoder_without_bom_handling();
        // `held` counts the bytes after a malformed run that the decoder has taken, and not yet given as text.
        let (mut read, mut written, mut held) = (0, 0, 0);
        move |offset| {
            let Some(bytes) = &self.encoded else { return offset };
            while written < offset && (read < bytes.len() || held > 0) {
                let next = &bytes[read..read + usize::from(held == 0)];
                let (result, taken, given) =
                    decoder.decode_to_utf8_without_replacement(next, &mut [0; 16], false);
                (read, written, held) = match result {
                    DecoderResult::Malformed(_, after) => {
                        (read + taken, written + given + char::REPLACEMENT_CHARACTER.len_utf8(), after.into())
                    }
                    _ => (read + taken, written + given, 0),
                };
            }
            read - held
        }
    }
}
