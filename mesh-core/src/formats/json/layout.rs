//! Where things are in the text. Offsets fit in 32 bits, because a larger file is refused.

use std::{borrow::Cow, ops::Range};

use fnv::FnvHashMap;

use super::{
    flaw::Scan,
    habit::Tally,
    scan::{Quoted, Scanner},
};
use crate::{Code, NodeId, model::as_text};

/// What the writer needs to find its way. It scans the inside of a node or a cell again when that changes.
#[derive(Debug, Default)]
pub(super) struct Layout {
    pub root: Object,
    /// Its members are in the order of the node ids.
    pub nodes: Object,
    /// One for each of [`Grid::ALL`].
    pub tables: [Table; 3],
    pub tally: Tally,
}

/// The tables that give cells to codes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grid {
    Coords,
    Pins,
    Bends,
}

impl Grid {
    pub const ALL: [Self; 3] = [Self::Coords, Self::Pins, Self::Bends];

    pub const fn key(self) -> &'static str {
        ["coords", "pins", "bends"][self as usize]
    }
}

#[derive(Debug, Default)]
pub(super) struct Table {
    /// `None` if the table is missing or null.
    pub object: Option<Object>,
    /// The position of each node's member.
    pub of_node: Vec<Option<u32>>,
    /// The position of each member whose code is no node.
    pub of_stray: FnvHashMap<Code, u32>,
}

impl Table {
    pub fn position(&self, id: Option<NodeId>, code: &str) -> Option<usize> {
        let position = match id {
            Some(id) => (*self.of_node.get(id.index())?)?,
            None => *self.of_stray.get(code)?,
        };
        Some(position as usize)
    }
}

#[derive(Debug, Default)]
pub(super) struct Object {
    /// What lies between the braces.
    pub inside: Range<u32>,
    pub members: Vec<Member>,
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub key: Range<u32>,
    pub value: Range<u32>,
}

pub(super) fn slice(text: &str, range: Range<u32>) -> &str {
    &text[range.start as usize..range.end as usize]
}

impl Member {
    pub fn name<'a>(&self, text: &'a str) -> Cow<'a, str> {
        as_text(slice(text, self.key.clone())).unwrap_or_default()
    }

    /// The member's value, if it is an object. `text` has been read without error.
    pub fn object(&self, text: &str) -> Option<Object> {
        Scanner::new(text, self.value.start as usize, 0)
            .spans("", |scanner, _| scanner.value().map(drop))
            .ok()
    }
}

impl<'a> Scanner<'a> {
    /// Like [`Scanner::object`], and remembers where the members are.
    pub fn spans(
        &mut self,
        expected: &'static str,
        mut member: impl FnMut(&mut Self, Quoted<'a>) -> Scan<()>,
    ) -> Scan<Object> {
        self.peek();
        let open = self.at as u32;
        let mut members = Vec::new();
        self.object(expected, |scanner, key| {
            let value = scanner.at as u32;
            member(scanner, key)?;
            let key = key.start as u32..(key.start + key.raw.len()) as u32;
            members.push(Member { key, value: value..scanner.at as u32 });
            Ok(())
        })?;
        Ok(Object { inside: open + 1..self.at as u32 - 1, members })
    }
}
