//! Comparing one name with the words of the orders.

use std::{cmp::Reverse, ops::Range};

use fnv::FnvHashMap;

use super::{
    english,
    words::{self, Word},
};

/// How well some words fit a name, with the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// `Republic of Serbia`
    Whole,
    /// `USA`
    Initials,
    /// `South Korean`, with the length of the stem.
    Adjective(Reverse<usize>),
    /// `Serbia`
    Word,
    /// `Serbian`
    AdjectiveOfWord(Reverse<usize>),
    /// `Dominican`, for the Dominican Republic
    Modifier,
}

/// Some words of the orders, by their numbers, and how well they fit.
pub(super) type Found = (Range<usize>, Fit);

pub(super) struct Matcher<'a> {
    text: &'a str,
    pub words: Vec<Word>,
    /// For each word, the noun that it is the irregular adjective of.
    nouns: Vec<Option<&'static str>>,
    /// The words by their first letters, which an adjective shares with its noun.
    by_start: FnvHashMap<String, Vec<usize>>,
}

fn start(word: &str) -> &str {
    &word[..word.len().min(3)]
}

impl<'a> Matcher<'a> {
    pub fn new(text: &'a str) -> Self {
        let words = words::words(text);
        let nouns = Vec::from_iter(words.iter().map(|word| english::irregular_noun(&word.plain)));
        let mut by_start: FnvHashMap<String, Vec<usize>> = FnvHashMap::default();
        for (at, word) in words.iter().enumerate() {
            for form in [word.plain.as_str()].into_iter().chain(nouns[at]) {
                by_start.entry(start(form).into()).or_default().push(at);
            }
        }
        Self { text, words, nouns, by_start }
    }

    /// The player's own spelling of some words.
    pub fn quote(&self, words: &Range<usize>) -> &'a str {
        &self.text[self.words[words.start].span.start..self.words[words.end - 1].span.end]
    }

    fn like(&self, word: &str) -> impl Iterator<Item = usize> {
        self.by_start.get(start(word)).into_iter().flatten().copied()
    }

    fn adjective(&self, at: usize, noun: &str) -> Option<Reverse<usize>> {
        let word = &self.words[at].plain;
        let stem = match self.nouns[at] {
            Some(irregular) => (irregular == noun).then_some(noun.len()),
            None => english::shared_stem(word, noun),
        };
        stem.filter(|_| english::is_distinctive(word)).map(Reverse)
    }

    /// The whole name, whose last word may be an adjective.
    pub fn whole(&self, name: &[String], found: &mut Vec<Found>) {
        let Some((last, others)) = name.split_last() else { return };
        for at in self.like(last).filter(|at| *at >= others.len()) {
            let first = at - others.len();
            if self.words[first..at].iter().map(|word| &word.plain).eq(others) {
                let adjective = || self.adjective(at, last).map(Fit::Adjective);
                let fit = if self.words[at].plain == *last { Some(Fit::Whole) } else { adjective() };
                found.extend(fit.map(|fit| (first..at + 1, fit)));
            }
        }
    }

    /// One distinctive word of a longer name, or its adjective.
    pub fn part(&self, name: &[String], found: &mut Vec<Found>) {
        for (index, own) in name.iter().enumerate().filter(|(_, own)| name.len() > 1 && own.len() > 3) {
            for at in self.like(own) {
                let fit = match self.words[at].plain == *own {
                    true if index + 1 < name.len() && english::looks_like_adjective(own) => {
                        Some(Fit::Modifier)
                    }
                    true => Some(Fit::Word),
                    false => self.adjective(at, own).map(Fit::AdjectiveOfWord),
                };
                found.extend(fit.filter(|_| english::is_distinctive(own)).map(|fit| (at..at + 1, fit)));
            }
        }
    }

    /// `us` is a country only as `US` or `the us`.
    pub fn initials(&self, name: &[String], found: &mut Vec<Found>) {
        let is_counted = |word: &&String| !matches!(word.as_str(), "of" | "and");
        let initials: String = name.iter().filter(is_counted).map(|word| &word[..1]).collect();
        for at in self.like(&initials).filter(|&at| initials.len() > 1 && self.words[at].plain == initials) {
            if !english::is_common(&initials) || self.words[at].follows_the || self.is_in_capitals(at) {
                found.push((at..at + 1, Fit::Initials));
            }
        }
    }

    /// A code such as `GBR`, which too often spells a word to count in lower case.
    pub fn code(&self, code: &str, found: &mut Vec<Found>) {
        let said = self.like(code).filter(|&at| self.words[at].plain == code && self.is_in_capitals(at));
        found.extend(said.map(|at| (at..at + 1, Fit::Initials)));
    }

    fn is_in_capitals(&self, at: usize) -> bool {
        let has_lower_case = |text: &str| text.contains(char::is_lowercase);
        !has_lower_case(self.quote(&(at..at + 1))) && (has_lower_case(self.text) || self.words.len() == 1)
    }

    /// Whether a word has a capital that the start of a sentence does not explain.
    pub fn is_proper_noun(&self, at: usize) -> bool {
        let (before, word) = self.text.split_at(self.words[at].span.start);
        word.starts_with(char::is_uppercase)
            && before.trim_end_matches(' ').ends_with(|c| !matches!(c, '.' | '!' | '?' | '\n'))
    }
}
