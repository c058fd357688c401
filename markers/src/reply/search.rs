//! Finding the one whole turn in a text.
//!
//! The last turn is taken only if nothing else in the text could be a part of it or a change of mind.

use serde_json::Value;

use super::{
    ReplyError,
    entries::{self, Lists, Reading},
    loose::Parser,
};
use crate::TurnResult;

/// The search may start again inside a value, and gives up once it has read the text this many times over.
const MOST_READINGS: usize = 40;

#[derive(Default)]
struct Search {
    /// The last turn so far, or the fault of something later that outweighs it.
    outcome: Option<Result<Reading, ReplyError>>,
    /// The lists that had entries outside that turn. It replaces them only if it has those lists too.
    elsewhere: Lists,
    /// An earlier turn asked for something.
    has_draft: bool,
    /// The text is within damaged JSON: there has been no word of prose since a piece of it.
    is_in_damage: bool,
}

pub(super) fn turn_in(text: &str) -> Result<TurnResult, ReplyError> {
    let is_fence = |c: char| c == '`' || c.is_whitespace();
    if text.trim_matches(is_fence).trim_start_matches("json").chars().filter(|c| !is_fence(*c)).eq(['{', '}'])
    {
        return Ok(TurnResult::default());
    }
    let mut search = Search::default();
    let mut fuel = text.len() * MOST_READINGS;
    // The prose runs from the end of the last value to the next brace that opens one.
    let (mut prose, mut at) = (0, 0);
    while let Some(start) = text[at..].find('{').map(|offset| at + offset) {
        at = start + 1;
        let is_quoted = text[at..].trim_start().starts_with(['"', '\'']);
        let mut parser = Parser::new(&text[start..]);
        let value = (is_quoted || parser.opens_object()).then(|| parser.value(0));
        fuel = fuel.checked_sub(parser.furthest_read()).ok_or(ReplyError::NoTurn)?;
        match value {
            Some(_) if parser.too_deep => return Err(ReplyError::NoTurn),
            Some(value) if parser.cut_off && (is_quoted || entries::read(&value).is_some()) => {
                return Err(ReplyError::CutOff);
            }
            Some(value) if !parser.cut_off => {
                search.prose(&text[prose..start]);
                search.value(&value, &parser);
                at = text.len() - parser.rest.len();
                prose = at;
            }
            _ if text[at..].trim().is_empty() && could_begin_value(text, start) => {
                return Err(ReplyError::CutOff);
            }
            _ => {}
        }
    }
    search.prose(&text[prose..]);
    search.finish()
}

/// A last brace is where a turn was cut off, unless it ends a line of prose.
fn could_begin_value(text: &str, at: usize) -> bool {
    let before = text[..at].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with(['\n', ':', '[', '>'])
}

impl Search {
    /// Outside any object, a list's name before a bracket is what a stray or missing brace leaves behind.
    fn prose(&mut self, prose: &str) {
        let continues = prose.chars().all(is_punctuation) && (self.is_in_damage || prose.contains(':'));
        self.is_in_damage = continues || ends_in_members(prose);
        for (colon, _) in prose.match_indices(':') {
            let before = prose[..colon].trim_end().trim_end_matches(['"', '\'']);
            let name = &before[before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..];
            let after = prose[colon + 1..].trim_start();
            let is_member = after.starts_with('[') || prose[..colon].trim_end().ends_with('"');
            if let Some(lists) = Lists::called(name).filter(|_| is_member) {
                self.stray(lists);
            }
        }
    }

    fn stray(&mut self, lists: Lists) {
        self.elsewhere = self.elsewhere.or(lists);
        self.overrule(ReplyError::Broken);
    }

    /// What comes after a turn and casts doubt on it.
    fn overrule(&mut self, error: ReplyError) {
        if matches!(self.outcome, Some(Ok(_))) {
            self.replace(Err(error));
        }
    }

    fn replace(&mut self, outcome: Result<Reading, ReplyError>) {
        if let Some(Ok(earlier)) = self.outcome.replace(outcome) {
            self.elsewhere = self.elsewhere.or(earlier.filled);
            self.has_draft |= earlier.turn.entry_count() > 0;
        }
    }

    /// Takes an outermost object, at whose end the parser stands.
    fn value(&mut self, value: &Value, parser: &Parser) {
        let is_last = parser.rest.trim_matches(|c: char| c == '`' || c.is_whitespace()).is_empty();
        if is_last && value.as_object().is_some_and(serde_json::Map::is_empty) {
            return self.overrule(ReplyError::Ambiguous);
        }
        let reading = entries::read(value);
        let is_inner_part = reading.as_ref().is_some_and(|reading| reading.is_bare);
        let has_turn = self.within(value, reading);
        let rest = parser.rest.trim_start();
        self.is_in_damage |= parser.mismatched || (is_inner_part && rest.starts_with('}'));
        if has_turn && (self.is_in_damage || goes_on(rest)) {
            self.replace(Err(ReplyError::Broken));
        }
    }

    /// Looks through wrappers, and says whether there was a turn.
    fn within(&mut self, value: &Value, reading: Option<Reading>) -> bool {
        if entries::is_refusal(value)
            && reading.as_ref().is_none_or(|reading| reading.turn.entry_count() == 0)
        {
            let is_plain_error = reading.is_none() && entries::member(value, "refusal").is_none();
            self.replace(Err(if is_plain_error { ReplyError::NoTurn } else { ReplyError::Refusal }));
            return false;
        }
        if let Some(reading) = reading {
            // `{"markers": null}` beside a real turn is talk about the form.
            if reading.has_array || reading.turn.entry_count() > 0 || self.outcome.is_none() {
                self.replace(Ok(reading));
            }
            return true;
        }
        if let Some(lists) = Lists::of_entry(value) {
            self.stray(lists);
            return false;
        }
        let inner = |found: bool, value: &Value| self.within(value, entries::read(value)) | found;
        match value {
            Value::Object(members) => members.values().fold(false, inner),
            Value::Array(items) => items.iter().fold(false, inner),
            // The arguments of a tool call are JSON inside a string.
            Value::String(text) if text.starts_with('{') => {
                serde_json::from_str(text).iter().fold(false, inner)
            }
            _ => false,
        }
    }

    fn finish(self) -> Result<TurnResult, ReplyError> {
        let reading = self.outcome.ok_or(ReplyError::NoTurn)??;
        let is_empty = reading.turn.entry_count() == 0;
        if reading.has_misplaced {
            Err(if is_empty { ReplyError::NoTurn } else { ReplyError::Broken })
        } else if self.has_draft && is_empty {
            Err(ReplyError::Ambiguous)
        } else if !reading.named.covers(self.elsewhere) {
            Err(if self.has_draft { ReplyError::Ambiguous } else { ReplyError::Broken })
        } else {
            Ok(reading.turn)
        }
    }
}

/// Whether more members or entries follow an object that has closed.
fn goes_on(rest: &str) -> bool {
    let rest = rest.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '}' | ']'));
    rest.strip_prefix(',').is_some_and(|rest| rest.trim_start().starts_with(['"', '\'']))
}

/// Whether prose ends in members of a turn, with no word of its own after them.
fn ends_in_members(prose: &str) -> bool {
    let mut pieces = prose.rsplit('"');
    while let (Some(between), Some(quoted)) = (pieces.next(), pieces.next()) {
        if !between.chars().all(is_punctuation) {
            break;
        }
        if between.contains(':') && (quoted == "account" || Lists::called(quoted).is_some()) {
            return true;
        }
    }
    false
}

fn is_punctuation(c: char) -> bool {
    c.is_whitespace() || "{}[],:".contains(c)
}
