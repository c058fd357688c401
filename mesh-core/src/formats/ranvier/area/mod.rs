//! Where an area's rooms stand in its text.

mod doors;
mod indent;
mod patch;
mod place;
mod read;
mod write;
mod yaml;

use std::ops::Range;

use self::yaml::Yaml;
use crate::{
    Code, World,
    formats::{
        Format,
        foreign::Spans,
        sheet::Sheet,
        text::{Edits, Read, Text},
    },
};

/// The step to each neighbour, in coordinates that grow east, north and up.
const NEIGHBOURS: [(&str, [i32; 3]); 10] = [
    ("N", [0, 1, 0]),
    ("E", [1, 0, 0]),
    ("S", [0, -1, 0]),
    ("W", [-1, 0, 0]),
    ("U", [0, 0, 1]),
    ("D", [0, 0, -1]),
    ("NE", [1, 1, 0]),
    ("SE", [1, -1, 0]),
    ("SW", [-1, -1, 0]),
    ("NW", [-1, 1, 0]),
];

#[derive(Debug)]
pub(super) struct Ranvier {
    /// What a target starts with to name a room of this file, unless the codes have that already.
    prefix: String,
    /// What the codes of this file start with.
    in_code: String,
    yaml: Yaml,
    /// The rooms, in the order of the world's nodes.
    rooms: Vec<RoomSpans>,
}

#[derive(Debug)]
struct RoomSpans {
    /// Its position among the values of the YAML.
    index: usize,
    coordinates: Slot,
    /// The key of each exit that it declares, with its position among the values.
    declared: Vec<(Code, usize)>,
    /// The rooms that it merges, whose coordinates it has unless it gives its own.
    parents: Vec<usize>,
}

/// Where a room's coordinates are written.
#[derive(Debug)]
enum Slot {
    Own(Vec<Range<usize>>),
    /// It has none of its own. They go at this offset, after this text.
    Free(usize, String),
    /// They are shared with other rooms, or there is no safe place for them.
    Closed,
}

impl Spans for Ranvier {
    const FORMAT: Format = Format::Ranvier;

    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        read::read(sheet)
    }

    fn write(&self, text: &Text, old: &World, new: &World) -> Edits {
        write::write(self, text, old, new)
    }
}

fn step(from: [i32; 3], by: [i32; 3]) -> [i32; 3] {
    [0, 1, 2].map(|axis| from[axis] + by[axis])
}
