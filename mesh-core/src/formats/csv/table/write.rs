//! Writing the rows that change, and new tables.

use rustc_hash::FxHashSet;

use super::{Column, Row, Table, columns};
use crate::{
    NodeId, Side, World,
    formats::{
        spreadsheet::guard,
        text::{Edits, Text},
        ways,
    },
    model::as_text,
};

/// It starts with a byte-order mark, without which Excel does not take it for UTF-8.
pub fn create(world: &World) -> String {
    let mut columns = vec![Column::Code, Column::Field("label".into())];
    columns.extend(Side::ALL.map(|side| Column::Exit(side.letter())));
    extend(&mut columns, Vec::new(), world);
    let header = print(b',', columns.iter().map(|column| guard(column.heading())));
    let rows = world.nodes().map(|(id, _)| print(b',', columns.iter().map(|column| cell(world, id, column))));
    [format!("\u{feff}{header}")].into_iter().chain(rows).map(|line| line + "\r\n").collect()
}

pub(super) fn write(table: &Table, text: &Text, old: &World, new: &World) -> Edits {
    let mut columns = table.columns.clone();
    extend(&mut columns, columns::in_english(&table.header.cells, &new.rules().directions), new);
    let (kept, added) = columns.split_at(table.columns.len());
    let mut edits = Edits::new();
    // Where only new cells are written, the old ones keep their quotes and blanks.
    let widen = |row: &Row, cells: Vec<String>| {
        let padding = vec![String::new(); 1 + kept.len().saturating_sub(row.cells.len())];
        (row.span.end..row.span.end, print(table.delimiter, padding.into_iter().chain(cells)))
    };
    if !added.is_empty() {
        edits.push(widen(&table.header, added.iter().map(|column| guard(column.heading())).collect()));
    }
    for ((was, node), row) in old.nodes().zip(&table.rows) {
        let Some(is) = new.successor(node.code()) else {
            let start =
                text.all[..row.span.start].strip_suffix(text.newline()).map_or(row.span.start, str::len);
            edits.push((start..row.span.end, String::new()));
            continue;
        };
        let changed =
            |column: &Column| Some(cell(new, is, column)).filter(|value| *value != cell(old, was, column));
        let further = Vec::from_iter(added.iter().map(|column| cell(new, is, column)));
        if kept.iter().any(|column| changed(column).is_some())
            || !added.is_empty() && row.cells.len() > kept.len()
        {
            let cells = kept.iter().enumerate().map(|(index, column)| {
                changed(column).or_else(|| row.cells.get(index).cloned()).unwrap_or_default()
            });
            edits.push((row.span.clone(), print(table.delimiter, cells.chain(further))));
        } else if !added.is_empty() {
            edits.push(widen(row, further));
        }
    }
    let end = table.rows.last().unwrap_or(&table.header).span.end;
    for id in ways::added(old, new) {
        let row = print(table.delimiter, columns.iter().map(|column| cell(new, id, column)));
        edits.push((end..end, format!("{}{row}", text.newline())));
    }
    edits
}

/// Adds the columns that a world needs, but none whose heading would be read as something else.
fn extend(columns: &mut Vec<Column>, mut headings: Vec<String>, world: &World) {
    headings.extend(columns[headings.len()..].iter().map(|column| column.heading().to_owned()));
    let nodes = || world.nodes().map(|(_, node)| node);
    let mut wanted = Vec::new();
    for (key, _) in ways::WAYS
        .into_iter()
        .filter(|(key, _)| world.nodes().any(|(id, _)| ways::target(world, id, key).is_some()))
    {
        wanted.push(Column::Exit(key));
    }
    if nodes().any(|node| node.cell().is_some()) && !columns.contains(&Column::Col) {
        wanted.extend([Column::Row { northward: false }, Column::Col]);
    }
    wanted.extend(nodes().any(|node| node.level() != 0).then_some(Column::Level));
    let mut seen = FxHashSet::default();
    let spelled = FxHashSet::from_iter(
        world
            .portals()
            .iter()
            .filter(|portal| portal.field != portal.key)
            .map(|portal| portal.field.as_str()),
    );
    let keys = nodes()
        .flat_map(|node| node.fields().iter())
        .map(|(key, _)| key)
        .filter(|key| !spelled.contains(key.as_ref()) && seen.insert(key.clone()));
    wanted.extend(keys.map(|key| Column::Field(key.as_ref().into())));
    let meanings = |headings: &[String]| columns::of(headings).unwrap_or_default();
    for column in wanted {
        let expected = [meanings(&headings), vec![column.clone()]].concat();
        headings.push(guard(column.heading()));
        if !columns.contains(&column) && meanings(&headings) == expected {
            columns.push(column);
        } else {
            headings.pop();
        }
    }
}

fn cell(world: &World, id: NodeId, column: &Column) -> String {
    let node = &world[id];
    let value = match column {
        Column::Code => Some(guard(node.code())),
        Column::Exit(key) => ways::target(world, id, key).map(|code| guard(&code)),
        Column::Row { northward } => {
            node.cell().map(|cell| if *northward { -cell.r } else { cell.r }.to_string())
        }
        Column::Col => node.cell().map(|cell| cell.c.to_string()),
        Column::Level => node.cell().map(|_| node.level().to_string()),
        Column::Field(key) => {
            node.fields().raw(key).filter(|raw| *raw != "null").map(|raw| match raw.starts_with('"') {
                true => guard(&as_text(raw).unwrap_or_default()),
                false => raw.to_owned(),
            })
        }
        Column::Blank => None,
    };
    value.unwrap_or_default()
}

/// One row, without its line end.
fn print(delimiter: u8, cells: impl Iterator<Item = String>) -> String {
    let mut writer = ::csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(::csv::Terminator::CRLF)
        .from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    let line = String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default();
    line.strip_suffix("\r\n").unwrap_or(&line).to_owned()
}
