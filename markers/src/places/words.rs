//! Orders and names as plain words, so that case, accents and punctuation make no difference.

use std::ops::Range;

use super::english;

pub(super) struct Word {
    /// In lower-case ASCII.
    pub plain: String,
    /// Where it is in the text.
    pub span: Range<usize>,
    pub follows_the: bool,
}

/// `the` is left out, `U.S.A.` is one word, `S.` is `south`, and a possessive loses its ending.
pub(super) fn words(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let (mut follows_the, mut in_initials) = (false, false);
    for (plain, span) in runs(text) {
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let touches = words.last().filter(|last| text[last.span.end..span.start].chars().count() == 1);
        let continues_initials =
            in_initials && plain.len() == 1 && touches.is_some() && before.ends_with('.');
        let is_possessive = plain == "s" && touches.is_some() && before.ends_with(['\'', '’']);
        in_initials = plain.len() == 1;
        match words.last_mut() {
            Some(last) if continues_initials => {
                last.plain += &plain;
                last.span.end = span.end;
            }
            _ if is_possessive => in_initials = false,
            _ if plain == "the" => follows_the = true,
            _ => {
                let is_abbreviated = plain == "st" || after.starts_with(". ");
                let plain = english::in_full(&plain).filter(|_| is_abbreviated).map_or(plain, str::to_owned);
                words.push(Word { plain, span, follows_the: std::mem::take(&mut follows_the) });
            }
        }
    }
    words
}

/// The plain words alone.
pub(super) fn plain(text: &str) -> Vec<String> {
    words(text).into_iter().map(|word| word.plain).collect()
}

/// Each run of letters and digits. A script with no spaces gives one for each syllable.
fn runs(text: &str) -> Vec<(String, Range<usize>)> {
    let mut runs: Vec<(String, Range<usize>)> = Vec::new();
    let mut is_open = false;
    for (at, c) in text.char_indices() {
        let mut buffer = [0; 4];
        let is_mark = matches!(c, '\u{300}'..='\u{36f}');
        let ascii = match c {
            c if c.is_ascii() => &*c.encode_utf8(&mut buffer),
            c if c.is_alphanumeric() || is_mark => deunicode::deunicode_char(c).unwrap_or(" "),
            _ => " ",
        };
        for letter in ascii.chars() {
            if !letter.is_ascii_alphanumeric() {
                // A soft sign becomes an apostrophe, and is still inside its word.
                is_open &= c.is_alphabetic() && letter != ' ';
                continue;
            }
            if !std::mem::replace(&mut is_open, true) {
                runs.push((String::new(), at..at));
            }
            runs.last_mut().into_iter().for_each(|(plain, _)| plain.push(letter.to_ascii_lowercase()));
        }
        if let Some((_, span)) =
            runs.last_mut().filter(|(_, span)| span.end == at && (is_open || c.is_alphabetic()))
        {
            span.end = at + c.len_utf8();
        }
    }
    runs
}
