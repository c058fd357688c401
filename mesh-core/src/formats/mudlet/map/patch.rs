//! Changing members and items of the JSON text, and no byte beside them.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, ser::PrettyFormatter, value::RawValue};

use crate::formats::{
    lists,
    text::{Edits, Text},
};

/// An object of the text, which has been read without error.
pub(super) struct Object<'a> {
    text: &'a str,
    members: BTreeMap<String, &'a RawValue>,
}

impl<'a> Object<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { text: text.trim(), members: serde_json::from_str(text).unwrap_or_default() }
    }

    pub fn raw(&self, key: &str) -> Option<&'a str> {
        self.members.get(key).map(|raw| raw.get())
    }

    pub fn value(&self, key: &str) -> Value {
        self.raw(key).and_then(|raw| serde_json::from_str(raw).ok()).unwrap_or_default()
    }

    pub fn items(&self, key: &str) -> Vec<&'a str> {
        let items: Vec<&RawValue> =
            self.raw(key).and_then(|raw| serde_json::from_str(raw).ok()).unwrap_or_default();
        items.into_iter().map(RawValue::get).collect()
    }

    pub fn entries(&self) -> impl Iterator<Item = &'a str> {
        self.members.values().map(|raw| raw.get())
    }
}

pub(super) struct Patcher<'a> {
    pub text: &'a Text,
    pub edits: Edits,
}

impl Patcher<'_> {
    pub fn replace(&mut self, part: &str, value: &Value) {
        let span = self.text.span(part);
        self.edits.push((span.clone(), self.print(value, self.text.indent(span.start))));
    }

    /// Gives a member a value, unless it has it. A new one goes first, and the object must have another.
    pub fn set(&mut self, object: &Object<'_>, key: &str, value: &Value) {
        match object.raw(key) {
            Some(_) if object.value(key) == *value => {}
            Some(raw) => self.replace(raw, value),
            None => {
                let gap = &object.text[1..object.text.len() - object.text[1..].trim_start().len()];
                let at = self.text.span(gap).end;
                let colon = if self.step().is_some() { ": " } else { ":" };
                self.edits.push((
                    at..at,
                    format!("\"{key}\"{colon}{},{gap}", self.print(value, self.text.indent(at))),
                ));
            }
        }
    }

    /// Removes the items of a list that do not stay, and adds others at its end.
    pub fn revise(&mut self, object: &Object<'_>, key: &str, stays: &[bool], added: Vec<Value>) {
        let items = Vec::from_iter(
            object.items(key).into_iter().map(|item| self.text.span(item)).zip(stays.iter().copied()),
        );
        match (object.raw(key), items.first()) {
            _ if added.is_empty() && !stays.contains(&false) => {}
            (Some(list), Some((first, _))) => {
                let indent = self.text.indent(first.start);
                let comma = if self.step().is_some() {
                    format!(",{}{indent}", self.text.newline())
                } else {
                    ",".into()
                };
                let added = Vec::from_iter(added.iter().map(|item| self.print(item, indent)));
                self.edits.extend(lists::revise(self.text, self.text.span(list), &items, &added, &comma));
            }
            _ => self.set(object, key, &added.into()),
        }
    }

    /// The blanks that one level is indented by, unless the file is one line.
    fn step(&self) -> Option<&str> {
        let start =
            self.text.line_start(self.text.line(self.text.span(self.text.body().trim_start()).start) + 1);
        (start < self.text.all.trim_end().len()).then(|| self.text.indent(start))
    }

    fn print(&self, value: &Value, indent: &str) -> String {
        self.step().map_or_else(
            || value.to_string(),
            |step| pretty(value, step).replace('\n', &format!("{}{indent}", self.text.newline())),
        )
    }
}

/// As Mudlet prints JSON, with its keys in order.
pub(super) fn pretty(value: &Value, step: &str) -> String {
    let mut bytes = Vec::new();
    // Writing a value to memory cannot fail.
    let _ = value.serialize(&mut serde_json::Serializer::with_formatter(
        &mut bytes,
        PrettyFormatter::with_indent(step.as_bytes()),
    ));
    String::from_utf8(bytes).unwrap_or_default()
}
