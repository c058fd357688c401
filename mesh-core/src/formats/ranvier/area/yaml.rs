//! YAML as a list of values with their spans. An alias is its anchor's index, so nothing is ever expanded.

use std::ops::Range;

use rustc_hash::FxHashMap;
use saphyr_parser::{Event, Marker, Parser, ScalarStyle};

use super::indent;
use crate::formats::{
    Malformation,
    text::{Read, Text},
};

/// The only keys that are kept, which also bounds what a merge can copy.
const KEYS: [&str; 11] = [
    "id",
    "title",
    "description",
    "coordinates",
    "exits",
    "doors",
    "direction",
    "roomId",
    "closed",
    "locked",
    "lockedBy",
];

#[derive(Debug, Default)]
pub(super) struct Value {
    pub span: Range<usize>,
    /// The text of a scalar that is not null.
    pub text: Option<String>,
    /// The items of a list.
    pub items: Option<Vec<usize>>,
    /// The members of a mapping, with those that it merges.
    pub members: Option<Vec<Member>>,
    /// The mappings that it merges.
    pub merges: Vec<usize>,
    /// All its own keys with their values, if it is a mapping.
    pub pairs: Vec<[usize; 2]>,
    pub anchored: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub name: &'static str,
    pub key: usize,
    pub value: usize,
    /// Whether the mapping spells it out itself.
    pub own: bool,
}

#[derive(Debug)]
pub(super) struct Yaml {
    pub values: Vec<Value>,
    /// The top value of each document.
    pub roots: Vec<usize>,
}

impl Yaml {
    pub fn parse(text: &Text) -> Read<Self> {
        let padded = || Self::parse_padded(text, &indent::continuations(text.body()));
        Self::parse_padded(text, &[]).or_else(|error| padded().map_err(|_| error))
    }

    /// Parses the text as if the lines at these offsets were indented further.
    fn parse_padded(text: &Text, lines: &[usize]) -> Read<Self> {
        let body = text.body();
        let characters = body.char_indices().flat_map(|(at, c)| {
            let blanks = if lines.binary_search(&at).is_ok() { indent::PADDING } else { 0 };
            std::iter::repeat_n((at, ' '), blanks).chain([(at, c)])
        });
        // The parser counts characters. Each entry is an index and its offset, from which both advance alike.
        let mut marks = vec![(0, 0)];
        for (index, (at, _)) in characters.clone().chain([(body.len(), ' ')]).enumerate() {
            if marks.last().is_some_and(|(first, offset)| offset + (index - first) != at) {
                marks.push((index, at));
            }
        }
        let offset = |marker: &Marker| {
            let (first, at) = marks[marks.partition_point(|(index, _)| *index <= marker.index()) - 1];
            (text.start + at + marker.index() - first).min(text.all.len())
        };
        if let Some(at) = text.all.find('\0') {
            return Err(text.malformed(at, Malformation::Syntax, "YAML cannot hold a null character"));
        }
        let mut yaml = Self { values: Vec::new(), roots: Vec::new() };
        let (mut open, mut anchors) = (Vec::<(Value, usize, Vec<usize>)>::new(), FxHashMap::default());
        for event in Parser::new_from_iter(characters.map(|(_, c)| c)) {
            let (event, span) = event.map_err(|error| {
                text.malformed(offset(error.marker()), Malformation::Syntax, error.info())
            })?;
            let value = Value { span: offset(&span.start)..offset(&span.end), ..Value::default() };
            let (value, anchor) = match event {
                Event::Alias(anchor) => {
                    let index = anchors.get(&anchor).ok_or_else(|| {
                        text.malformed(
                            value.span.start,
                            Malformation::Syntax,
                            "this alias lies inside its own anchor",
                        )
                    })?;
                    open.last_mut().map_or(&mut yaml.roots, |(.., children)| children).push(*index);
                    continue;
                }
                Event::SequenceStart(anchor, _) => {
                    open.push((Value { items: Some(Vec::new()), ..value }, anchor, Vec::new()));
                    continue;
                }
                Event::MappingStart(anchor, _) => {
                    open.push((value, anchor, Vec::new()));
                    continue;
                }
                Event::Scalar(scalar, style, anchor, _) => {
                    let is_null = style == ScalarStyle::Plain && matches!(&*scalar, "" | "~" | "null");
                    (Value { text: (!is_null).then(|| scalar.into_owned()), ..value }, anchor)
                }
                Event::SequenceEnd | Event::MappingEnd => match open.pop().map(|(open, anchor, children)| {
                    (Value { span: open.span.start..value.span.end, ..open }, anchor, children)
                }) {
                    Some((list @ Value { items: Some(_), .. }, anchor, children)) => {
                        (Value { items: Some(children), ..list }, anchor)
                    }
                    Some((mapping, anchor, children)) => (yaml.mapping(mapping, &children), anchor),
                    None => continue,
                },
                _ => continue,
            };
            anchors.insert(anchor, yaml.values.len());
            open.last_mut().map_or(&mut yaml.roots, |(.., children)| children).push(yaml.values.len());
            yaml.values.push(Value { anchored: anchor != 0, ..value });
        }
        Ok(yaml)
    }

    fn mapping(&self, mut mapping: Value, children: &[usize]) -> Value {
        let mut members = Vec::<Member>::new();
        for pair in children.chunks_exact(2) {
            let (key, value) = (pair[0], pair[1]);
            mapping.pairs.push([key, value]);
            match self.values[key].text.as_deref() {
                Some("<<") => mapping.merges.extend(self.values[value].items.as_deref().unwrap_or(&[value])),
                Some(name) => {
                    members.retain(|member| member.name != name);
                    members.extend(KEYS.into_iter().find(|known| *known == name).map(|name| Member {
                        name,
                        key,
                        value,
                        own: true,
                    }));
                }
                None => {}
            }
        }
        for merged in mapping.merges.iter().flat_map(|parent| self.values[*parent].members.iter().flatten()) {
            if members.iter().all(|member| member.name != merged.name) {
                members.push(Member { own: false, ..*merged });
            }
        }
        Value { members: Some(members), ..mapping }
    }

    pub fn member(&self, mapping: usize, name: &str) -> Option<Member> {
        self.values[mapping].members.as_ref()?.iter().find(|member| member.name == name).copied()
    }

    pub fn get(&self, mapping: usize, name: &str) -> Option<&Value> {
        Some(&self.values[self.member(mapping, name)?.value])
    }

    pub fn text(&self, mapping: usize, name: &str) -> Option<&str> {
        self.get(mapping, name)?.text.as_deref()
    }
}

impl Value {
    pub fn is_null(&self) -> bool {
        self.text.is_none() && self.items.is_none() && self.members.is_none()
    }
}
