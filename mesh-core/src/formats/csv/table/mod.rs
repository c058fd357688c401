//! The columns and rows of a table of rooms.

mod columns;
mod read;
mod write;

pub(super) use write::create;

use self::columns::Column;
use crate::{
    ExitRule, World,
    formats::{
        Format,
        foreign::Spans,
        sheet::Sheet,
        spreadsheet::Row,
        text::{Edits, Read, Text},
    },
};

#[derive(Debug)]
pub(super) struct Table {
    delimiter: u8,
    columns: Vec<Column>,
    header: Row,
    /// The rooms, in the order of the world's nodes.
    rows: Vec<Row>,
}

impl Spans for Table {
    const FORMAT: Format = Format::Csv;
    const EXITS: ExitRule = ExitRule::Probe;

    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        read::read(sheet)
    }

    fn write(&self, text: &Text, old: &World, new: &World) -> Edits {
        write::write(self, text, old, new)
    }
}
