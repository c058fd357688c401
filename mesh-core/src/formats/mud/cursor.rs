//! Reading words, numbers, lines and strings.

use crate::formats::{
    Malformation,
    text::{Read, Text},
};

/// Which tilde ends a string.
#[derive(Clone, Copy, PartialEq)]
pub enum Tilde {
    /// One that only blanks follow on its line.
    LastOnLine,
    /// One that nothing follows on its line.
    AtLineEnd,
    Any,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub text: &'a Text,
    pub at: usize,
    pub tilde: Tilde,
}

impl<'a> Cursor<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text.all[self.at..]
    }

    /// Skips blanks, line ends and the mark with which DOS ends a file, and gives the next character.
    pub fn peek(&mut self) -> Option<char> {
        let rest = self.rest().trim_start_matches(|c: char| c.is_whitespace() || c == '\u{1a}');
        self.at = self.text.all.len() - rest.len();
        rest.chars().next()
    }

    /// Like [`Self::peek`], and also skips comments.
    pub fn peek_record(&mut self) -> Option<char> {
        while self.peek() == Some('*') {
            self.line();
        }
        self.peek()
    }

    pub fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.at += length;
        taken
    }

    /// The next word, which is empty at the end of the file.
    pub fn word(&mut self) -> &'a str {
        self.peek();
        self.take(self.rest().find(char::is_whitespace).unwrap_or(self.rest().len()))
    }

    pub fn next_word(&self) -> &'a str {
        self.clone().word()
    }

    /// The rest of this line, without its end.
    pub fn line(&mut self) -> &'a str {
        self.take(self.rest().find(['\n', '\r']).unwrap_or(self.rest().len()))
    }

    /// A whole number, and the text that spells it. As in the servers, `4|8` is a sum, and a comment may touch it.
    pub fn number(&mut self, expected: &'static str) -> Read<(i64, &'a str)> {
        let word = self.word();
        let digits = word.split(['*', ';', '(']).next().unwrap_or_default();
        let sum = digits.split('|').try_fold(0_i64, |sum, term| sum.checked_add(term.parse().ok()?));
        let number = sum.ok_or_else(|| self.text.unexpected(self.at - word.len(), expected))?;
        if digits != word {
            self.line();
        }
        Ok((number, digits))
    }

    pub fn at_number(&self) -> bool {
        is_number(self.next_word())
    }

    /// Skips the numbers that a server's descendants add to a record, and counts them.
    pub fn skip_numbers(&mut self) -> usize {
        std::iter::from_fn(|| self.at_number().then(|| self.word())).count()
    }

    /// A string, without its tilde and the blanks before its first word.
    pub fn string(&mut self) -> Read<&'a str> {
        self.peek();
        let rest = self.rest();
        let ends = |at: &usize| {
            let after = &rest[at + 1..];
            let after =
                if self.tilde == Tilde::LastOnLine { after.trim_start_matches([' ', '\t']) } else { after };
            self.tilde == Tilde::Any || after.is_empty() || after.starts_with(['\n', '\r'])
        };
        let end = memchr::memchr_iter(b'~', rest.as_bytes()).find(ends);
        let end = end.ok_or_else(|| {
            self.text.malformed(self.at, Malformation::UnclosedText, "this text has no ~ to end it")
        })?;
        self.at += end + 1;
        Ok(&rest[..end])
    }
}

/// Flags may be joined, as in `4|8` and `4&0`.
pub fn is_number(word: &str) -> bool {
    word.ends_with(|c: char| c.is_ascii_digit())
        && word.bytes().all(|byte| byte.is_ascii_digit() || b"+-|&".contains(&byte))
}
