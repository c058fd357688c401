//! Finding elements, and changing them in place.

use std::{fmt::Write, ops::Range};

use roxmltree::{Document, Node as Element};

use crate::formats::text::{Edits, Text};

/// The rooms, the lines and whatever else a map holds.
pub(super) fn elements<'a, 'i>(document: &'a Document<'i>) -> impl Iterator<Item = Element<'a, 'i>> + Clone {
    let maps = document.root_element().children().filter(|child| child.has_tag_name("map"));
    maps.flat_map(|map| map.children()).filter(Element::is_element)
}

pub(super) fn is_yes(element: Element<'_, '_>, name: &str) -> bool {
    matches!(element.attribute(name), Some("yes" | "true"))
}

pub(super) struct Patcher<'a> {
    pub text: &'a Text,
    /// Where in the text the XML starts.
    pub offset: usize,
    pub edits: Edits,
}

impl Patcher<'_> {
    pub fn span(&self, range: Range<usize>) -> Range<usize> {
        self.offset + range.start..self.offset + range.end
    }

    /// Sets an attribute, or with `None` removes it. A new one goes last.
    pub fn set(&mut self, element: Element<'_, '_>, name: &str, value: Option<&str>) {
        let edit = match (element.attribute_node(name), value) {
            (old, new) if old.map(|old| old.value()) == new => return,
            (Some(old), Some(new)) => {
                let span = self.span(old.range_value());
                let new = if self.text.all[span.end..].starts_with('\'') {
                    escape(new).replace('\'', "&#39;")
                } else {
                    escape(new)
                };
                (span, new)
            }
            (Some(old), None) => {
                let span = self.span(old.range());
                (self.text.all[..span.start].trim_end().len()..span.end, String::new())
            }
            (None, new) => {
                let after_name = element.range().start + 1 + element.tag_name().name().len();
                let at = self.offset
                    + element.attributes().next_back().map_or(after_name, |last| last.range().end);
                (at..at, format!(" {name}=\"{}\"", escape(new.unwrap_or_default())))
            }
        };
        self.edits.push(edit);
    }

    pub fn remove(&mut self, element: Element<'_, '_>) {
        self.edits.push((self.text.own_lines(self.span(element.range())), String::new()));
    }

    /// Text that has `\n` for a line end and a tab for a level, as it stands beside an element.
    pub fn beside(&self, element: Element<'_, '_>, text: &str) -> String {
        let indent = self.text.indent(self.span(element.range()).start);
        let step = if indent.starts_with(' ') { "  " } else { "\t" };
        text.replace('\t', step).replace('\n', &format!("{}{indent}", self.text.newline()))
    }
}

/// XML cannot hold most control characters, even as references.
pub(super) fn escape(text: &str) -> String {
    text.chars().fold(String::new(), |mut xml, c| {
        match c {
            '&' | '<' | '>' | '"' | '\n' | '\r' | '\t' => _ = write!(xml, "&#{};", u32::from(c)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => xml.push('\u{fffd}'),
            _ => xml.push(c),
        }
        xml
    })
}
