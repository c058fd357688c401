//! Reading a table as a spreadsheet may have saved it: in any common encoding, with any common separator, with
//! titles above the header and the columns in any order.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How many rows may come before the header.
const PREAMBLE: usize = 30;

/// Why a table cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct SpreadsheetError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl SpreadsheetError {
    pub(crate) fn new(line: usize, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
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

type Row = (usize, Vec<String>);

impl<const N: usize> Table<N> {
    pub fn read(bytes: &[u8], columns: &[Column; N]) -> Result<Self, SpreadsheetError> {
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(SpreadsheetError::new(1, "this is a workbook; save the sheet as CSV"));
        }
        let text = decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        for separator in *b",;\t|" {
            let mut rows = records(&text, separator);
            let header = rows
                .by_ref()
                .take(PREAMBLE)
                .find_map(|(line, cells)| Some((line, positions(&cells, columns)?, cells)));
            let Some((line, positions, header)) = header else { continue };
            let pick = |(line, cells): Row| {
                if cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                    let cause =
                        "there are more cells than headings; put quotes round any that holds the separator";
                    return Err(SpreadsheetError::new(line, cause));
                }
                Ok((line, positions.map(|at| at.and_then(|at| cells.get(at).cloned()).unwrap_or_default())))
            };
            let is_data = |(_, cells): &Row| *cells != header && cells.iter().any(|cell| !cell.is_empty());
            let rows: Vec<_> = rows.filter(is_data).map(pick).collect::<Result<_, _>>()?;
            return if rows.is_empty() {
                Err(SpreadsheetError::new(line, "no row follows the header"))
            } else {
                Ok(Self { rows })
            };
        }
        let wanted: Vec<_> =
            columns.iter().filter(|column| column.required).map(|column| column.names[0]).collect();
        Err(SpreadsheetError::new(
            1,
            format!("found no header row with the columns {}", wanted.join(" and ")),
        ))
    }
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Row> + '_ {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    // Text in memory, read flexibly, gives no error.
    reader.into_records().map_while(Result::ok).map(move |record| {
        // A record's position is before the blank lines that precede it.
        let line = record.position().map_or(0, |at| {
            at.line() as usize
                + text.bytes().skip(at.byte() as usize).take_while(|byte| *byte == b'\n').count()
        });
        let clean = |cell: &str| {
            cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}')).to_owned()
        };
        (line, record.iter().map(clean).collect())
    })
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

fn decode(bytes: &[u8]) -> String {
    let (encoding, bytes) = match bytes {
        [0xff, 0xfe, ..] | [_, 0, ..] => (UTF_16LE, &bytes[..bytes.len() & !1]),
        [0xfe, 0xff, ..] | [0, ..] => (UTF_16BE, &bytes[..bytes.len() & !1]),
        _ if str::from_utf8(bytes).is_ok() => (UTF_8, bytes),
        _ => (WINDOWS_1252, bytes),
    };
    encoding.decode_with_bom_removal(bytes).0.into_owned()
}
