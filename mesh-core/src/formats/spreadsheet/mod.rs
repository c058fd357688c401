//! Reading a table as spreadsheets save it: with any delimiter, titles above the header, and empty rows.

mod cell;

use std::ops::Range;

pub(crate) use self::cell::guard;
pub use self::cell::unguard;
use super::{
    Malformation, ReadError, ReadOptions,
    csv::{DELIMITERS, top_lines},
    text::{Read, Text},
};

/// The most columns, which is what spreadsheets allow.
const MOST_COLUMNS: usize = 16_384;

/// How the files of Excel and LibreOffice begin.
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// A table, and what its reader made of the headings.
#[derive(Debug)]
pub struct Spreadsheet<C> {
    pub(super) delimiter: u8,
    /// The headings.
    pub header: Row,
    /// What they mean.
    pub columns: C,
    /// The rows below them, without the empty ones and those that repeat the header.
    pub rows: Vec<Row>,
}

/// One row, which may span several lines.
#[derive(Debug)]
pub struct Row {
    /// Its text, without its line end.
    pub(super) span: Range<usize>,
    /// Its first line, counted from 1.
    pub line: usize,
    /// Its cells, without their quotes.
    pub cells: Vec<String>,
}

impl<C> Spreadsheet<C> {
    /// Reads the table under the first row whose cells `columns` takes for headings, if there is one.
    ///
    /// # Errors
    /// If it is a workbook, a quote is never closed, or a row has more cells than the header.
    pub fn read(
        bytes: &[u8],
        options: &ReadOptions,
        columns: impl Fn(&[String]) -> Option<C>,
    ) -> Result<Option<Self>, ReadError> {
        Self::of(&Text::decode(bytes.to_vec(), options.encoding), columns)
    }

    pub(super) fn of(text: &Text, columns: impl Fn(&[String]) -> Option<C>) -> Read<Option<Self>> {
        if WORKBOOKS.iter().any(|start| text.bytes().starts_with(start)) {
            return Err(text.malformed(
                text.start,
                Malformation::Workbook,
                "this is a workbook; save the sheet as CSV",
            ));
        }
        let as_header = |line: &str| {
            let readings = DELIMITERS.into_iter().filter_map(|delimiter| {
                let header = rows(text, text.span(line).start, delimiter).next()?;
                Some(Self { delimiter, columns: columns(&header.cells)?, header, rows: Vec::new() })
            });
            readings.max_by_key(|table| table.header.cells.len())
        };
        let Some(mut table) = top_lines(text.body()).find_map(as_header) else { return Ok(None) };
        let header = &table.header;
        let headings = header.cells.len();
        header.check_quotes(text)?;
        if headings > MOST_COLUMNS {
            let message = format!("the table has more than {MOST_COLUMNS} columns");
            return Err(text.malformed(header.span.start, Malformation::PastLimit, message));
        }
        for row in rows(text, header.span.end, table.delimiter) {
            row.check_quotes(text)?;
            if row.trimmed().skip(headings).any(|cell| !cell.is_empty()) {
                let cells = row.cells.len();
                let message = format!(
                    "this row has {cells} cells and the header {headings}; put quotes around text that holds the delimiter"
                );
                return Err(text.malformed(row.span.start, Malformation::ExtraCells, message));
            }
            if row.trimmed().any(|cell| !cell.is_empty()) && !row.trimmed().eq(header.trimmed()) {
                table.rows.push(row);
            }
        }
        Ok(Some(table))
    }
}

impl Row {
    /// Its cells, without the blanks and invisible marks around them.
    pub fn trimmed(&self) -> impl Iterator<Item = &str> {
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}');
        self.cells.iter().map(move |cell| cell.trim_matches(is_blank))
    }

    /// The parser forgives a quote that never closes, and takes the rows below it for one cell.
    fn check_quotes(&self, text: &Text) -> Read<()> {
        let spelled = &text.all[self.span.clone()];
        let is_quoted = |cell: &str| spelled.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        let is_closed = |cell: &String| {
            !cell.trim_end().contains(['\n', '\r'])
                || is_quoted(cell)
                || is_quoted(cell.trim_end_matches(' '))
        };
        if self.cells.iter().all(is_closed) {
            return Ok(());
        }
        Err(text.malformed(
            self.span.start,
            Malformation::UnclosedText,
            "a quote in this row is never closed",
        ))
    }
}

fn rows(text: &Text, from: usize, delimiter: u8) -> impl Iterator<Item = Row> {
    let rest = &text.all[from..];
    let mut reader = ::csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(rest.as_bytes());
    let mut record = ::csv::StringRecord::new();
    std::iter::from_fn(move || {
        let start = reader.position().byte() as usize;
        // Text in memory, read flexibly, gives no error.
        reader.read_record(&mut record).ok().filter(|is_read| *is_read)?;
        let span = text.span(rest[start..reader.position().byte() as usize].trim_matches(['\n', '\r']));
        Some(Row { line: text.line(span.start), span, cells: record.iter().map(str::to_owned).collect() })
    })
}
