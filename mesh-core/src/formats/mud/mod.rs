//! What the heirs of DikuMUD share: numbered rooms, strings that end in a tilde, and numbered exits.

mod cursor;
mod exit;
mod heading;
mod print;
mod room;
mod unknown;
mod write;
mod write_exits;

use std::ops::Range;

pub(super) use cursor::{Cursor, Tilde};
pub(super) use exit::add_exit;
pub(super) use heading::{area_heading, zon_heading};
pub(super) use room::{prose, read_room};
pub(super) use write::write;

use super::{Format, Origin, numbering::Numbering};
use crate::Code;

/// Which family of servers reads the file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dialect {
    /// CircleMUD, tbaMUD and DikuMUD, which read lines.
    Circle,
    /// Merc, ROM and SMAUG, which read tokens.
    Merc,
    /// SMAUG's keyword form.
    Keywords,
}

impl Dialect {
    pub fn numbering(self, origin: &Origin) -> Numbering {
        origin.numbering.unwrap_or(Numbering::usual(if self == Self::Circle {
            Format::Wld
        } else {
            Format::Are
        }))
    }
}

/// The rooms of a file.
#[derive(Debug)]
pub(super) struct Rooms {
    pub rooms: Vec<RoomSpans>,
    pub dialect: Dialect,
    pub numbering: Numbering,
    /// Where a first room would go.
    pub end: Option<usize>,
}

/// In the keyword form a part may be missing, and then it has no span.
#[derive(Debug, Default)]
pub(super) struct RoomSpans {
    pub code: Code,
    /// From its first character to the first of whatever follows.
    pub whole: Range<usize>,
    pub number: Range<usize>,
    pub title: Option<Range<usize>>,
    pub description: Option<Range<usize>>,
    /// Its line of numbers, and the flags and the sector in it.
    pub header: Range<usize>,
    pub flags: Vec<Range<usize>>,
    pub sector: Option<Range<usize>>,
    /// Where the first exit stands, or would stand.
    pub body: usize,
    pub exits: Vec<ExitSpans>,
}

#[derive(Debug, Default)]
pub(super) struct ExitSpans {
    pub key: Code,
    /// From its first character to the first of whatever follows.
    pub whole: Range<usize>,
    pub direction: Range<usize>,
    pub description: Option<Range<usize>>,
    pub keywords: Option<Range<usize>>,
    pub flags: Option<Range<usize>>,
    pub door_key: Option<Range<usize>>,
    pub target: Range<usize>,
}

impl Rooms {
    pub fn new(dialect: Dialect, origin: &Origin) -> Self {
        Self { rooms: Vec::new(), dialect, numbering: dialect.numbering(origin), end: None }
    }
}
