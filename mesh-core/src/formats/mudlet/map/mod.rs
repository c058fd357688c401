//! A map of areas. The writer finds its way in the text again, so nothing is kept of where the rooms stand.

mod create;
mod exits;
mod lines;
mod patch;
mod read;
mod write;

pub(super) use create::create;

use crate::{
    World,
    formats::{
        Format,
        foreign::Spans,
        sheet::Sheet,
        text::{Edits, Read, Text},
        ways,
    },
};

#[derive(Debug)]
pub(super) struct Mudlet;

impl Spans for Mudlet {
    const FORMAT: Format = Format::Mudlet;

    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        read::read(sheet).map(|()| Self)
    }

    fn write(&self, text: &Text, old: &World, new: &World) -> Edits {
        write::write(text, old, new)
    }
}

/// The key in a room's user data for its description, or for that of one of its exits.
fn description_key(exit: Option<&str>) -> String {
    exit.map_or_else(|| "description".into(), |key| format!("description {}", ways::word(key)))
}
