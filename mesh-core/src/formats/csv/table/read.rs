//! Reading the rows of a table as rooms.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Row, Table,
    columns::{self, Column},
};
use crate::{
    Cell, Direction, Json, Side,
    formats::{
        Malformation,
        json::flaw::excerpt,
        places::coordinate,
        sheet::{Room, Sheet},
        spreadsheet::Spreadsheet,
        spreadsheet::unguard,
        text::{Read, Text},
        ways,
    },
    model::as_text,
};

/// What people write where there is no exit.
const NOWHERE: [&str; 10] = ["", "-", "–", "—", "-1", "null", "none", "nan", "n/a", "#n/a"];

/// The fields that are text whatever they look like.
const TEXTS: [&str; 3] = ["label", "name", "text"];

pub(super) fn read(sheet: &mut Sheet<'_>) -> Read<Table> {
    let text = sheet.text;
    let (mut table, all) = table(text, &sheet.origin.directions)?;
    let has_zero = |row: &Row, wanted: fn(&Column) -> bool| {
        table.columns.iter().zip(&row.cells).any(|(column, cell)| wanted(column) && code(cell) == "0")
    };
    // Tables of numbered rooms often have a 0 where there is no exit.
    let zero_is_room = all.iter().any(|row| has_zero(row, |column| *column == Column::Code));
    if let Some(row) =
        all.iter().find(|row| !zero_is_room && has_zero(row, |column| matches!(column, Column::Exit(_))))
    {
        sheet.warn(row.span.start, "no row has the code 0, so a 0 here and below is taken for no exit");
    }
    let mut rooms = Vec::new();
    for row in all {
        rooms.push((room(sheet, &table.columns, &row, zero_is_room)?, row));
    }
    check_codes(sheet, &mut rooms);
    let y = table.header.cells.iter().position(|heading| heading.trim().eq_ignore_ascii_case("y"));
    if let Some(Column::Row { northward }) = y.map(|y| &mut table.columns[y])
        && grows_northward(&rooms)
    {
        *northward = true;
        rooms.iter_mut().filter_map(|(room, _)| room.record.cell.as_mut()).for_each(|cell| cell.r = -cell.r);
    }
    for (room, row) in rooms {
        if sheet.add(room)? {
            table.rows.push(row);
        }
    }
    Ok(table)
}

/// The table with no room yet, and the rows below its header.
fn table(text: &Text, directions: &BTreeMap<String, Direction>) -> Read<(Table, Vec<Row>)> {
    const HEADER: &str = "a header with a column of codes (code, id, vnum or room) and columns of exits (N or north, and so on, or the words in the sidecar's rules.directions)";
    let has_exits = |headings: &[String]| headings.iter().any(|heading| ways::of_column(heading).is_some());
    let Some(Spreadsheet { delimiter, header, columns, rows }) = Spreadsheet::of(text, |headings| {
        let headings = columns::in_english(headings, directions);
        columns::of(&headings).filter(|_| has_exits(&headings))
    })?
    else {
        let likeliest = crate::formats::csv::header_line(text.body());
        return Err(text.unexpected(likeliest.map_or(text.start, |line| text.span(line).start), HEADER));
    };
    let is_repeated =
        |index: &usize| columns[*index] != Column::Blank && columns[..*index].contains(&columns[*index]);
    match (0..columns.len()).find(is_repeated).map(|index| &header.cells[index]) {
        Some(heading) => Err(text.malformed(
            header.span.start,
            Malformation::RepeatedColumn,
            format_args!("the column {heading:?} means the same as an earlier one; rename one"),
        )),
        None => Ok((Table { delimiter, columns, header, rows: Vec::new() }, rows)),
    }
}

fn room(sheet: &mut Sheet<'_>, columns: &[Column], row: &Row, zero_is_room: bool) -> Read<Room> {
    let (text, at) = (sheet.text, row.span.start);
    let cells = || columns.iter().zip(&row.cells).filter(|(_, cell)| !cell.trim().is_empty());
    let own = cells()
        .find(|(column, _)| **column == Column::Code)
        .ok_or_else(|| text.malformed(at, Malformation::Incomplete, "this row has no code"))?;
    let mut room = sheet.room(code(own.1), at);
    let (mut r, mut c) = (None, None);
    for (column, cell) in cells() {
        let is_nothing = NOWHERE.iter().any(|word| word.eq_ignore_ascii_case(cell.trim()));
        let number = || {
            let spelled = cell.trim().trim_start_matches('\'').replace('−', "-");
            let number = spelled
                .strip_suffix(",0")
                .or(spelled.strip_suffix(",00"))
                .unwrap_or(&spelled)
                .parse()
                .ok()
                .and_then(coordinate);
            number.ok_or_else(|| {
                text.malformed(
                    at,
                    Malformation::BadCoordinate,
                    format_args!("the coordinate `{}` is no whole number", excerpt(cell)),
                )
            })
        };
        match column {
            Column::Exit(key) if !is_nothing && (zero_is_room || code(cell) != "0") => {
                _ = sheet.exit(&mut room, key, Some(code(cell)), at)
            }
            Column::Row { .. } | Column::Col | Column::Level if is_nothing && cell.trim() != "-1" => {}
            Column::Row { .. } => r = Some(number()?),
            Column::Col => c = Some(number()?),
            Column::Level => room.record.level = number()?,
            Column::Field(key) => {
                let value = unguard(cell);
                let typed = Json::parse(value).ok().filter(|_| {
                    !TEXTS.contains(&key.as_str()) && !value.starts_with('"') && value == cell.trim()
                });
                let flag = ["false", "true"]
                    .iter()
                    .position(|word| word.eq_ignore_ascii_case(value) && !TEXTS.contains(&key.as_str()));
                room.fields.push((
                    key.clone(),
                    flag.map(|flag| (flag == 1).into()).or(typed).unwrap_or_else(|| value.into()),
                ));
            }
            Column::Code | Column::Exit(_) | Column::Blank => {}
        }
    }
    if r.is_some() != c.is_some() {
        return Err(text.malformed(
            at,
            Malformation::Incomplete,
            "this row gives only one of its two coordinates",
        ));
    }
    room.record.cell = r.zip(c).map(|(r, c)| Cell::new(r, c));
    Ok(room)
}

/// Leaves out a footer, and warns of targets that a spreadsheet has formatted, such as `3,002` or `#REF!`.
fn check_codes(sheet: &mut Sheet<'_>, rooms: &mut Vec<(Room, Row)>) {
    let targets = |room: &Room| {
        let portals = room
            .fields
            .iter()
            .filter(|(key, _)| room.has_exit(key))
            .filter_map(|(_, value)| as_text(value.as_str()));
        Vec::from_iter(
            room.record.links.iter().flatten().map(ToString::to_string).chain(portals.map(Into::into)),
        )
    };
    if let Some((last, row)) = rooms.last() {
        let code = last.record.code.to_string();
        let is_footer = !code.contains(char::is_alphanumeric)
            || ["total", "totals", "sum"].contains(&code.to_lowercase().as_str());
        if is_footer && !rooms.iter().any(|(room, _)| targets(room).contains(&code)) {
            sheet.warn(
                row.span.start,
                format_args!("the last row, {code:?}, is taken for a footer and left out"),
            );
            rooms.pop();
        }
    }
    let codes = FxHashSet::from_iter(rooms.iter().map(|(room, _)| room.record.code.as_str()));
    let is_plain =
        |code: &str| code.chars().all(|c| c.is_alphabetic() || c.is_ascii_digit() || "-_:".contains(c));
    for (room, row) in &*rooms {
        for target in
            targets(room).into_iter().filter(|target| !is_plain(target) && !codes.contains(target.as_str()))
        {
            sheet.warn(
                row.span.start,
                format_args!("no row has the code {target:?}; if it is a number, save it unformatted"),
            );
        }
    }
}

/// A column of numbers with gaps is often saved with decimals.
fn code(cell: &str) -> &str {
    let whole = [".0", ".00"].into_iter().find_map(|decimals| cell.trim().strip_suffix(decimals));
    whole.filter(|digits| digits.parse::<u64>().is_ok()).unwrap_or(unguard(cell))
}

/// Whether most exits north and south agree with a `y` that grows northward.
fn grows_northward(rooms: &[(Room, Row)]) -> bool {
    let cells = FxHashMap::from_iter(
        rooms.iter().filter_map(|(room, _)| Some((&room.record.code, room.record.cell?))),
    );
    let vote = |room: &Room, side: Side| {
        Some(side.along(*cells.get(room.record.links[side as usize].as_ref()?)? - room.record.cell?).signum())
    };
    rooms.iter().flat_map(|(room, _)| [vote(room, Side::N), vote(room, Side::S)]).flatten().sum::<i32>() < 0
}
