//! One room: `#3001`, its title, description and flags, its records, and `S`.

use std::ops::Range;

use super::{Cursor, Dialect, ExitSpans, RoomSpans, cursor::is_number, unknown};
use crate::formats::{
    Malformation,
    sheet::{Room, Sheet},
    text::Read,
};

/// The terrains that every server numbers alike.
const SECTORS: [&str; 8] = ["inside", "city", "field", "forest", "hills", "mountain", "water", "water"];

/// The flag of a room that kills, as a bit and so as the second letter.
const DEATH: i64 = 2;

/// An exit as the file has it.
pub struct ExitText<'a> {
    pub key: &'static str,
    pub whole: Range<usize>,
    pub direction: &'a str,
    pub target: (i64, &'a str),
    pub description: &'a str,
    pub keywords: &'a str,
    pub door: bool,
}

/// Reads the room whose number the cursor has just passed. There is none if an earlier room has that number.
pub fn read_room(
    cursor: &mut Cursor<'_>,
    sheet: &mut Sheet<'_>,
    number: i64,
    dialect: Dialect,
) -> Read<Option<RoomSpans>> {
    let mut room = sheet.room(number.to_string(), cursor.at);
    let title = cursor.string()?;
    room.describe("label", title);
    room.source.description = prose(cursor.string()?);
    flags(cursor, &mut room, dialect)?;
    cursor.peek();
    let title = Some(cursor.text.span(title));
    let mut spans =
        RoomSpans { code: room.record.code.clone(), dialect, title, body: cursor.at, exits: Vec::new() };
    let mut previous = cursor.at;
    loop {
        let letter = cursor.peek_record();
        let (start, word) = (cursor.at, cursor.next_word());
        let is_letter = word.get(1..).is_some_and(|rest| rest.is_empty() || is_number(rest));
        match (letter.filter(|_| is_letter), dialect) {
            (Some('S'), _) => break,
            (Some('D'), _) => {
                let exit = exit(cursor, sheet, dialect)?;
                add_exit(sheet, &mut room, &mut spans, exit);
            }
            (Some('E'), _) => {
                cursor.take(1);
                cursor.string().and_then(|_| cursor.string())?;
            }
            // Healing, mana, guild, owner and clan in ROM and its heirs, which give some as numbers and some as
            // names. In SMAUG an M has three numbers and a symbol.
            (Some('H' | 'M' | 'G' | 'O' | 'C'), Dialect::Merc) => {
                cursor.take(1);
                match cursor.skip_numbers() {
                    0 => _ = name(cursor)?,
                    3.. => _ = cursor.line(),
                    _ => {}
                }
            }
            // A reset, a program or a race, whose name may be on the next line.
            (Some('R'), Dialect::Merc) => {
                if cursor.line().trim_end() == "R" {
                    name(cursor)?;
                }
            }
            (Some('T'), Dialect::Circle) => _ = cursor.line(),
            (_, Dialect::Merc) if letter == Some('>') => programs(cursor)?,
            _ => unknown::pass_over(cursor, sheet, previous, dialect)?,
        }
        previous = start;
    }
    cursor.word();
    Ok(sheet.add(room)?.then_some(spans))
}

/// A description with one `\n` between its lines, however they end, and no space at their ends.
pub fn prose(text: &str) -> String {
    let lines = text.trim_end().split('\n').flat_map(|line| line.trim_matches('\r').split('\r'));
    Vec::from_iter(lines.map(str::trim_end)).join("\n")
}

fn flags(cursor: &mut Cursor<'_>, room: &mut Room, dialect: Dialect) -> Read<()> {
    const EXPECTED: &str = "the room's zone, flags and sector";
    cursor.number(EXPECTED)?;
    let mut words = vec![cursor.word(), cursor.word()];
    match dialect {
        Dialect::Circle => words.extend(cursor.line().split_whitespace()),
        _ if !is_number(words[1]) => {
            return Err(cursor.text.unexpected(cursor.at - words[1].len(), EXPECTED));
        }
        _ => {}
    }
    cursor.skip_numbers();
    // tbaMUD has four words of flags, and Diku's heirs follow a sector of -1 with a teleport.
    let sector = if words.len() == 5 && words[1] != "-1" { words[4] } else { words[1] };
    room.describe("name", sector.parse().ok().and_then(|sector: usize| SECTORS.get(sector)).unwrap_or(&""));
    let letter = if dialect == Dialect::Circle { 'b' } else { 'B' };
    let kills = |flags: &str| flags.parse().map_or(flags.contains(letter), |bits: i64| bits & DEATH != 0);
    room.source.death_trap = words[0].split('&').take(1).flat_map(|first| first.split('|')).any(kills);
    Ok(())
}

/// A string that ends on its line. A longer one has lost its tilde, and would hide the records after it.
fn name<'a>(cursor: &mut Cursor<'a>) -> Read<&'a str> {
    let name = cursor.string()?;
    if name.trim_end().contains(['\n', '\r']) {
        return Err(cursor.text.malformed(
            cursor.text.span(name).start,
            Malformation::UnclosedText,
            "this text has no ~ to end it",
        ));
    }
    Ok(name)
}

fn exit<'a>(cursor: &mut Cursor<'a>, sheet: &mut Sheet<'_>, dialect: Dialect) -> Read<ExitText<'a>> {
    let start = cursor.at;
    cursor.take(1);
    let (number, direction) = cursor.number("the number of a direction")?;
    let directions = dialect.directions();
    let key = usize::try_from(number).ok().and_then(|number| directions.get(number)).ok_or_else(|| {
        cursor.text.malformed(
            start,
            Malformation::UnknownDirection,
            format_args!("D{number} is no direction: they run from D0 to D{}", directions.len() - 1),
        )
    })?;
    let (description, keywords) = (cursor.string()?, cursor.string()?);
    if keywords.contains(['\n', '\r']) && keywords.split(['\n', '\r']).any(is_exit_numbers) {
        return Err(cursor.text.malformed(
            start,
            Malformation::UnclosedText,
            "this exit needs two texts that each end in ~, and has one",
        ));
    }
    let (door, target) = door_and_target(cursor, sheet, dialect)?;
    if dialect == Dialect::Circle {
        cursor.line();
    }
    cursor.skip_numbers();
    cursor.peek();
    Ok(ExitText { key, whole: start..cursor.at, direction, target, description, keywords, door })
}

fn is_exit_numbers(line: &str) -> bool {
    line.split_whitespace().count() >= 3 && line.split_whitespace().skip(1).all(is_number)
}

fn door_and_target<'a>(
    cursor: &mut Cursor<'a>,
    sheet: &mut Sheet<'_>,
    dialect: Dialect,
) -> Read<(bool, (i64, &'a str))> {
    const NUMBERS: &str = "the exit's door flags, key and target room";
    cursor.peek();
    let (start, mut short) = (cursor.at, *cursor);
    let words = Vec::from_iter(short.line().split_whitespace().take(3));
    // DikuMUD reads all three into one variable, so the last number of a short line is the target.
    if let ([last] | [_, last], Dialect::Circle) = (&words[..], dialect)
        && let Ok(target @ 1..) = last.parse()
        && matches!(short.peek(), Some('D' | 'E' | 'S'))
    {
        sheet.warn(
            start,
            format_args!("this exit has fewer than three numbers, and is read as leading to {target}"),
        );
        cursor.at = cursor.text.span(last).end;
        return Ok((false, (target, last)));
    }
    let flags = cursor.word();
    if flags.contains('~') {
        return Err(cursor.text.unexpected(start, NUMBERS));
    }
    cursor.number(NUMBERS)?;
    Ok((flags != "0", cursor.number(NUMBERS)?))
}

pub fn add_exit(sheet: &mut Sheet<'_>, room: &mut Room, spans: &mut RoomSpans, exit: ExitText<'_>) {
    let ExitText { key, whole, direction, target: (number, target), description, keywords, door } = exit;
    // SMAUG lets a room have any number of exits to "somewhere".
    let earlier =
        if key == "portal" { spans.exits.iter().filter(|exit| exit.key.starts_with(key)).count() } else { 0 };
    let key = if earlier > 0 { format!("{key}{}", earlier + 1) } else { key.to_owned() };
    let (direction, target) = (sheet.text.span(direction), sheet.text.span(target));
    // Only a `.wld` file can have a room 0. In an area that number ends the rooms.
    let leads = number > 0 || number == 0 && spans.dialect == Dialect::Circle;
    let source = sheet.exit(room, &key, leads.then(|| number.to_string()).as_deref(), target.start);
    (source.description, source.door) = (prose(description), door);
    let bare = !door && description.is_empty() && keywords.is_empty();
    spans.exits.push(ExitSpans { key: key.into(), whole, direction, target, bare });
}

/// SMAUG's programs: each has a trigger and commands, or a file's name, and a bar follows the last.
fn programs(cursor: &mut Cursor<'_>) -> Read<()> {
    while cursor.peek() == Some('>') {
        if !cursor.string()?.contains("in_file_prog") {
            cursor.string()?;
        }
    }
    if cursor.peek() != Some('|') {
        return Err(cursor.text.unexpected(cursor.at, "the | that ends a room's programs"));
    }
    cursor.take(1);
    Ok(())
}
