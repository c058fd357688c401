//! Picking named columns out of a spreadsheet.

use mesh_core::formats::{
    Malformation, ReadOptions,
    spreadsheet::{Spreadsheet, unguard},
};

/// Why a table cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct SpreadsheetError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
    /// The same, as a type.
    pub kind: TableFault,
}

/// What is wrong with a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFault {
    /// It is not well-formed CSV.
    Malformed(Malformation),
    /// No row has the headings that it needs.
    NoHeader,
    /// No row follows the header.
    NoRows,
    /// A city or an end of a route has no code.
    NoCode,
    /// A latitude or a longitude cannot be read, or is off the globe.
    BadAngle,
}

impl SpreadsheetError {
    pub(crate) fn new(line: usize, kind: TableFault, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string(), kind }
    }
}

pub(crate) struct Column {
    /// Its headings in lower case and without punctuation, the likeliest first.
    pub names: &'static [&'static str],
    pub required: bool,
}

pub(crate) struct Table<const N: usize> {
    /// Each row's line, and its text in each column that was asked for.
    pub rows: Vec<(usize, [String; N])>,
}

impl<const N: usize> Table<N> {
    pub fn read(
        bytes: &[u8],
        options: &ReadOptions,
        columns: &[Column; N],
    ) -> Result<Self, SpreadsheetError> {
        let sheet =
            Spreadsheet::read(bytes, options, |headings| positions(headings, columns)).map_err(|error| {
                let kind = TableFault::Malformed(error.malformation.unwrap_or(Malformation::Syntax));
                SpreadsheetError::new(error.line, kind, error.cause)
            })?;
        let Some(sheet) = sheet else {
            let wanted =
                Vec::from_iter(columns.iter().filter(|column| column.required).map(|column| column.names[0]));
            let cause = format!("found no header row with the columns {}", wanted.join(" and "));
            return Err(SpreadsheetError::new(1, TableFault::NoHeader, cause));
        };
        if sheet.rows.is_empty() {
            return Err(SpreadsheetError::new(
                sheet.header.line,
                TableFault::NoRows,
                "no row follows the header",
            ));
        }
        let rows = sheet.rows.iter().map(|row| {
            (
                row.line,
                sheet
                    .columns
                    .map(|at| at.and_then(|at| row.trimmed().nth(at)).map_or("", unguard).to_owned()),
            )
        });
        Ok(Self { rows: rows.collect() })
    }
}

/// Where each column is, if this row is the header.
fn positions<const N: usize>(cells: &[String], columns: &[Column; N]) -> Option<[Option<usize>; N]> {
    let heading = |cell: &String| {
        let name = cell.split(['(', '[']).next().unwrap_or_default();
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect::<String>()
    };
    let headings: Vec<String> = cells.iter().map(heading).collect();
    let spells = |heading: &str, name: &str| {
        let rest = heading.strip_prefix("city").unwrap_or(heading);
        heading == name
            || rest.strip_prefix(name).is_some_and(|unit| ["", "deg", "degrees", "dd"].contains(&unit))
    };
    let found = columns.each_ref().map(|column| {
        column.names.iter().find_map(|name| headings.iter().position(|heading| spells(heading, name)))
    });
    columns.iter().zip(found).all(|(column, at)| at.is_some() || !column.required).then_some(found)
}
