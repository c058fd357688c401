//! A map of rooms and lines. The writer parses the text again, so only the rooms' boxes are kept.

mod create;
mod lattice;
mod line;
mod read;
mod write;
mod write_lines;
mod xml;

pub(super) use create::create;

use self::lattice::Frame;
use crate::{
    World,
    formats::{
        Format,
        foreign::Spans,
        sheet::Sheet,
        text::{Edits, Read, Text},
    },
};

#[derive(Debug)]
pub(super) struct Trizbort {
    /// In the order of the world's nodes.
    frames: Vec<Frame>,
}

impl Spans for Trizbort {
    const FORMAT: Format = Format::Trizbort;

    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        read::read(sheet)
    }

    fn write(&self, text: &Text, old: &World, new: &World) -> Edits {
        write::write(self, text, old, new).unwrap_or_default()
    }
}
