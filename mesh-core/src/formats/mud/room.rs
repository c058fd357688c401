//! One room: `#3001`, its title, description and flags, its records, and `S`.

use super::{Cursor, Dialect, RoomSpans, cursor::is_number, exit, unknown};
use crate::formats::{
    Malformation,
    sheet::{Room, Sheet},
    text::Read,
};

/// The terrains that every server numbers alike.
pub const SECTORS: [&str; 8] = ["inside", "city", "field", "forest", "hills", "mountain", "water", "water"];

/// The flag of a room that kills, as a bit and so as the second letter.
const DEATH: i64 = 2;

/// Reads the room whose `#` stands at the cursor. There is none if an earlier room has its number.
pub fn read_room(
    cursor: &mut Cursor<'_>,
    sheet: &mut Sheet<'_>,
    dialect: Dialect,
) -> Read<Option<RoomSpans>> {
    let (text, first) = (cursor.text, cursor.at);
    cursor.take(1);
    let (number, digits) = cursor.number("a room's number")?;
    let mut room = sheet.room(number.to_string(), cursor.at);
    check_form(*cursor)?;
    let (title, description) = (cursor.string()?, cursor.string()?);
    let mut lines = description.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines.next().is_some_and(exit::is_numbers)
        && lines.next().is_some_and(|line| line.len() < 4 && line.starts_with(['D', 'E', 'S']))
    {
        let message = "this room needs a title and a description that each end in ~, and has one";
        return Err(text.malformed(text.span(title).start, Malformation::UnclosedText, message));
    }
    room.describe("label", title);
    room.narrate(prose(description));
    let mut spans = RoomSpans {
        code: room.record.code.clone(),
        number: text.span(digits),
        title: Some(text.span(title)),
        description: Some(text.span(description)),
        ..RoomSpans::default()
    };
    header(cursor, &mut room, &mut spans, dialect)?;
    cursor.peek();
    spans.body = cursor.at;
    let mut previous = cursor.at;
    loop {
        let letter = cursor.peek_record();
        let (start, word) = (cursor.at, cursor.next_word());
        let is_letter = word.get(1..).is_some_and(|rest| rest.is_empty() || is_number(rest));
        match (letter.filter(|_| is_letter), dialect) {
            (Some('S'), _) => break,
            (Some('D'), _) => {
                let (exit, target) = exit::read(cursor, sheet, dialect)?;
                exit::add_exit(sheet, &mut room, &mut spans, (exit, target), dialect);
            }
            (Some('E'), _) => {
                cursor.take(1);
                room.mention(cursor.string()?);
                room.mention(cursor.string()?);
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
    // tbaMUD's triggers follow their room.
    while cursor.peek() == Some('T') && dialect == Dialect::Circle && cursor.next_word() == "T" {
        cursor.line();
    }
    spans.whole = first..cursor.at;
    Ok(sheet.add(room)?.then_some(spans))
}

/// A description with one `\n` between its lines, however they end, and no space at their ends.
pub fn prose(text: &str) -> String {
    let lines = text.trim_end().split('\n').flat_map(|line| line.trim_matches('\r').split('\r'));
    Vec::from_iter(lines.map(str::trim_end)).join("\n")
}

/// Refuses a room whose lines name their fields, as in `Name: Gate`.
fn check_form(mut cursor: Cursor<'_>) -> Read<()> {
    cursor.peek();
    let at = cursor.at;
    let is_field = |line: &str| {
        line.split_once(':')
            .is_some_and(|(key, _)| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_alphabetic()))
    };
    let line = cursor.line();
    cursor.peek();
    if !line.contains('~') && is_field(line) && is_field(cursor.line()) {
        let message = "this room is in a keyword form (`Name:`, `Desc:` and so on), which is not supported";
        return Err(cursor.text.malformed(at, Malformation::UnknownDialect, message));
    }
    Ok(())
}

fn header(cursor: &mut Cursor<'_>, room: &mut Room, spans: &mut RoomSpans, dialect: Dialect) -> Read<()> {
    const EXPECTED: &str = "the room's zone, flags and sector";
    cursor.peek();
    let (text, start, mut ahead) = (cursor.text, cursor.at, *cursor);
    let lacks_zone = [ahead.word(), ahead.word()].iter().all(|word| !word.contains('~'))
        && ahead.line().trim().is_empty()
        && !ahead.at_number();
    if !lacks_zone {
        cursor.number(EXPECTED)?;
    }
    let mut words = vec![cursor.word(), cursor.word()];
    match dialect {
        Dialect::Circle if !lacks_zone => words.extend(cursor.line().split_whitespace()),
        _ if !is_number(words[1]) => return Err(text.unexpected(text.span(words[1]).start, EXPECTED)),
        _ => {}
    }
    cursor.skip_numbers();
    spans.header = start..cursor.at;

    // tbaMUD has four words of flags, and Diku's heirs follow a sector of -1 with a teleport.
    let (flags, sector) = words.split_at(if words.len() == 5 && words[1] != "-1" { 4 } else { 1 });
    (spans.flags, spans.sector) =
        (flags.iter().map(|word| text.span(word)).collect(), Some(text.span(sector[0])));
    room.source.flags = flags.join(" ").into();
    room.describe(
        "name",
        sector[0].parse().ok().and_then(|sector: usize| SECTORS.get(sector)).unwrap_or(&""),
    );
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
