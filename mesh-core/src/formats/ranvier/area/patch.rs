//! Changing the members and items of YAML in place, in block style or in brackets.
//!
//! What an alias or a merge shares is changed for all who share it. Reading the result back shows if that was meant.

use std::ops::Range;

use super::yaml::{Value, Yaml};
use crate::{
    Json,
    formats::{
        lists,
        text::{Edits, Text},
    },
};

/// The names of a mapping, each with its printed value.
pub(super) type Members = Vec<(&'static str, String)>;

/// A new item of a list, or with a key a new entry of a mapping.
pub(super) struct Entry {
    pub key: Option<String>,
    pub members: Members,
}

pub(super) fn quoted(text: &str) -> String {
    Json::from(text).to_string()
}

/// A name or a code, in quotes unless it reads the same without.
pub(super) fn word(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || "-_:".contains(c))
        && !text.ends_with(':');
    let is_keyword = ["true", "false", "null"].contains(&text.to_lowercase().as_str());
    if is_plain && !is_keyword || text.parse::<u32>().is_ok_and(|number| number.to_string() == text) {
        text.into()
    } else {
        quoted(text)
    }
}

/// Entries in block style, each after a line end, as the value of a member.
pub(super) fn block(entries: &[Entry]) -> String {
    entries.iter().map(|entry| format!("\n{}", entry.block()).replace('\n', "\n  ")).collect()
}

fn member(name: &str, value: &str) -> String {
    format!("{name}:{}{value}", if value.starts_with('\n') { "" } else { " " })
}

impl Entry {
    fn block(&self) -> String {
        let members = Vec::from_iter(self.members.iter().map(|(name, value)| member(name, value)))
            .join("\n")
            .replace('\n', "\n  ");
        self.key
            .as_ref()
            .map_or_else(|| format!("- {members}"), |key| format!("{}:\n  {members}", quoted(key)))
    }

    fn flow(&self) -> String {
        let members = Vec::from_iter(self.members.iter().map(|(name, value)| member(name, value))).join(", ");
        format!(
            "{}{{{members}}}",
            self.key.as_ref().map(|key| format!("{}: ", quoted(key))).unwrap_or_default()
        )
    }
}

pub(super) struct Patcher<'a> {
    pub text: &'a Text,
    pub yaml: &'a Yaml,
    pub edits: Edits,
    /// Whether the text has been given the line end that it lacked at its end.
    pub is_ended: bool,
}

impl Patcher<'_> {
    /// Replaces a word, which keeps its quotes if it has them.
    pub fn rename(&mut self, value: usize, text: &str) {
        let span = self.yaml.values[value].span.clone();
        let is_quoted = self.text.all[span.clone()].starts_with(['"', '\'']);
        self.edits.push((span, if is_quoted { quoted(text) } else { word(text) }));
    }

    /// Gives a mapping's member a printed value. A new one goes last.
    pub fn set(&mut self, mapping: usize, name: &str, value: &str) {
        let (all, own) = (&self.yaml.values, &self.yaml.values[mapping]);
        let Some([last, _]) = own.pairs.last() else { return };
        match self.yaml.member(mapping, name).filter(|member| member.own) {
            Some(old) => {
                let (key, span) = (all[old.key].span.start, all[old.value].span.clone());
                let is_on_line = span.start > key
                    && !span.is_empty()
                    && self.text.line(key) == self.text.line(span.end)
                    && !value.starts_with('\n');
                let edit = match self.is_flow(own) {
                    _ if is_on_line && !all[old.value].anchored => (span, value.into()),
                    true => (key..span.end.max(key), member(name, value)),
                    false => (key..self.end_of_block(key), self.at_column(key, &member(name, value))),
                };
                self.edits.push(edit);
            }
            None if self.is_flow(own) => self
                .edits
                .push((own.span.start + 1..own.span.start + 1, format!("{}, ", member(name, value)))),
            None => self.append(all[*last].span.start, &member(name, value)),
        }
    }

    /// Removes some items or entries of a mapping's member, by their position, and adds others.
    pub fn revise_member(&mut self, mapping: usize, name: &str, gone: &[usize], added: &[Entry]) {
        let member = self.yaml.member(mapping, name);
        let old = member.map(|member| &self.yaml.values[member.value]);
        let count = old.map_or(0, |old| old.items.as_ref().map_or(old.pairs.len(), Vec::len));
        let brackets = if name == "doors" { ['{', '}'] } else { ['[', ']'] };
        match member {
            _ if gone.is_empty() && added.is_empty() => {}
            Some(member) if (0..count).any(|index| !gone.contains(&index)) => {
                self.revise(member.value, gone, added)
            }
            _ if added.is_empty() || self.is_flow(&self.yaml.values[mapping]) => {
                let entries = Vec::from_iter(added.iter().map(Entry::flow)).join(", ");
                self.set(mapping, name, &format!("{}{entries}{}", brackets[0], brackets[1]));
            }
            _ => self.set(mapping, name, &block(added)),
        }
    }

    /// The same for a list or a mapping that is not empty.
    pub fn revise(&mut self, collection: usize, gone: &[usize], added: &[Entry]) {
        let (all, own) = (&self.yaml.values, &self.yaml.values[collection]);
        let items = own.items.iter().flatten().map(|item| all[*item].span.clone());
        let spans = Vec::from_iter(
            items.chain(own.pairs.iter().map(|[key, value]| all[*key].span.start..all[*value].span.end)),
        );
        if spans.iter().any(|span| span.start < own.span.start || span.end < span.start) {
            return;
        } else if self.is_flow(own) {
            let items = Vec::from_iter(
                spans.into_iter().enumerate().map(|(index, span)| (span, !gone.contains(&index))),
            );
            let added = Vec::from_iter(added.iter().map(Entry::flow));
            return self.edits.extend(lists::revise(self.text, own.span.clone(), &items, &added, ", "));
        }
        let start =
            |span: &Range<usize>| if own.items.is_some() { self.dash(span.start) } else { span.start };
        let starts = Vec::from_iter(spans.iter().map(start));
        for start in gone.iter().map(|index| starts[*index]) {
            self.edits.push((self.text.own_lines(start..self.end_of_block(start)), String::new()));
        }
        for (last, entry) in added.iter().filter_map(|entry| Some((starts.last()?, entry))) {
            self.append(*last, &entry.block());
        }
    }

    /// Adds lines after the block that starts at an offset, in its column.
    fn append(&mut self, start: usize, lines: &str) {
        let (newline, end) = (self.text.newline(), self.end_of_block(start));
        let has_end = self.text.all[end..].starts_with(newline);
        let lead = if has_end || std::mem::replace(&mut self.is_ended, true) { "" } else { newline };
        let at = if has_end { end + newline.len() } else { end };
        self.edits.push((
            at..at,
            format!("{lead}{}{}{newline}", " ".repeat(self.column(start)), self.at_column(start, lines)),
        ));
    }

    fn is_flow(&self, collection: &Value) -> bool {
        self.text.all[collection.span.start..].starts_with(['{', '['])
    }

    /// The dash that opens the item at an offset. An anchor may stand between them.
    fn dash(&self, item: usize) -> usize {
        let before = &self.text.all[..item];
        let mut dashes = before.rmatch_indices('-').map(|(at, _)| at);
        dashes.find(|at| self.text.indent(*at).len() == self.column(*at)).unwrap_or(item)
    }

    fn column(&self, at: usize) -> usize {
        self.text.all[..at].chars().rev().take_while(|c| !matches!(c, '\n' | '\r' | '\u{feff}')).count()
    }

    fn at_column(&self, start: usize, lines: &str) -> String {
        lines.replace('\n', &format!("{}{}", self.text.newline(), " ".repeat(self.column(start))))
    }

    /// The end of the last line of the member or the item at an offset. A member's list may be in its own column.
    fn end_of_block(&self, start: usize) -> usize {
        let (column, is_item) = (self.column(start), self.text.all[start..].starts_with('-'));
        let mut lines = self.text.all[start..].split(['\n', '\r']);
        let mut end = lines.next().map_or(start, |first| start + first.len());
        for line in lines.filter(|line| !line.trim().is_empty()) {
            let (content, indent) = (line.trim_start(), line.len() - line.trim_start().len());
            if indent > column || indent == column && !is_item && content.starts_with("- ") {
                end = self.text.span(line).end;
            } else if !content.starts_with('#') {
                break;
            }
        }
        end
    }
}
