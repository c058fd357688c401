//! Where a map's rooms stand in its text.

mod create;
mod lines;
mod read;
mod write;

use std::ops::Range;

pub(super) use create::create;

use crate::{
    World,
    formats::{
        Format,
        foreign::Spans,
        sheet::Sheet,
        text::{Edits, Read, Text},
    },
};

/// The rooms, in the order of the world's nodes.
#[derive(Debug)]
pub(super) struct Mudlet(Vec<RoomSpans>);

#[derive(Debug)]
struct RoomSpans {
    coordinates: Vec<Range<usize>>,
    exits: Option<Range<usize>>,
    /// How many columns east of its own coordinates the room's area lies.
    shift: i32,
}

impl Spans for Mudlet {
    const FORMAT: Format = Format::Mudlet;

    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        read::read(sheet)
    }

    fn write(&self, text: &Text, old: &World, new: &World) -> Edits {
        write::write(&self.0, text, old, new)
    }
}
