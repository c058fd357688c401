//! A table with a row for each room and a column for each way out.

#[cfg(feature = "csv")]
mod table;

use super::{
    descriptor::{Descriptor, Reader, Signature, Writer, Zones, if_feature},
    ways,
};

pub(super) const DESCRIPTOR: Descriptor = Descriptor {
    noun: "a CSV table",
    extensions: &["csv", "tsv"],
    signature: Signature::Text(|text| header_line(text).is_some()),
    reader: Some(Reader {
        open: if_feature!("csv", super::Foreign::<table::Table>::open),
        known_as: "CSV with a column of ids and columns of exits",
        zones: Zones::None,
        editable: None,
        holds: super::Holds::ANYTHING,
        beyond_the_map: None,
    }),
    writer: Some(Writer {
        create: if_feature!("csv", |world| Ok(table::create(world))),
        needs_cells: false,
        numbers_rooms: false,
        omits: None,
    }),
};

/// What may separate cells, the likeliest last.
pub(super) const DELIMITERS: [u8; 4] = *b"|\t;,";

/// The lines that may be the header of a table, whole. Those above it are titles.
pub(super) fn top_lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).take(30)
}

/// The first line that names a column of exits.
fn header_line(text: &str) -> Option<&str> {
    let names_exit = |line: &str, delimiter| {
        line.contains(delimiter) && line.split(delimiter).any(|cell| ways::of_column(cell).is_some())
    };
    top_lines(text)
        .find(|line| DELIMITERS.into_iter().any(|delimiter| names_exit(line, char::from(delimiter))))
}
