//! One exit: `D0`, its description and keywords, and its door, key and target.

use std::ops::Range;

use super::{Cursor, Dialect, ExitSpans, RoomSpans, cursor::is_number, prose};
use crate::{
    Door, ExitDetail,
    formats::{
        Malformation,
        sheet::{Room, Sheet},
        text::{Read, Text},
    },
};

/// What a server that counts in 16 bits writes for -1.
const NOTHING: i64 = 65_535;

/// The flag of a door that cannot be picked.
pub const PICKPROOF: &str = "2";

/// Reads the exit at the cursor, with the number of its target.
pub fn read(cursor: &mut Cursor<'_>, sheet: &mut Sheet<'_>, dialect: Dialect) -> Read<(ExitSpans, i64)> {
    let (text, start) = (cursor.text, cursor.at);
    cursor.take(1);
    let (number, direction) = cursor.number("the number of a direction")?;
    let directions = dialect.numbering(sheet.origin).readable();
    let key = usize::try_from(number).ok().and_then(|number| directions.get(number)).ok_or_else(|| {
        let message = format!("D{number} is no direction: they run from D0 to D{}", directions.len() - 1);
        text.malformed(start, Malformation::UnknownDirection, message)
    })?;
    let (description, keywords) = (cursor.string()?, cursor.string()?);
    if keywords.contains(['\n', '\r']) && keywords.split(['\n', '\r']).any(is_numbers) {
        return Err(text.malformed(
            start,
            Malformation::UnclosedText,
            "this exit needs two texts that each end in ~, and has one",
        ));
    }
    let mut exit = ExitSpans {
        key: (*key).into(),
        direction: text.span(direction),
        description: Some(text.span(description)),
        keywords: Some(text.span(keywords)),
        ..ExitSpans::default()
    };
    let (target, digits) = door_and_target(cursor, sheet, &mut exit, dialect)?;
    if dialect == Dialect::Circle {
        cursor.line();
    }
    cursor.skip_numbers();
    cursor.peek();
    Ok((ExitSpans { whole: start..cursor.at, target: text.span(digits), ..exit }, target))
}

/// Whether a line is one of numbers, as an exit's last and a room's third are.
pub fn is_numbers(line: &str) -> bool {
    line.split_whitespace().count() >= 3 && line.split_whitespace().skip(1).all(is_number)
}

fn door_and_target<'a>(
    cursor: &mut Cursor<'a>,
    sheet: &mut Sheet<'_>,
    exit: &mut ExitSpans,
    dialect: Dialect,
) -> Read<(i64, &'a str)> {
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
        return Ok((target, last));
    }
    let flags = cursor.word();
    if flags.contains('~') {
        return Err(cursor.text.unexpected(start, NUMBERS));
    }
    (exit.flags, exit.door_key) =
        (Some(cursor.text.span(flags)), Some(cursor.text.span(cursor.number(NUMBERS)?.1)));
    cursor.number(NUMBERS)
}

pub fn add_exit(
    sheet: &mut Sheet<'_>,
    room: &mut Room,
    spans: &mut RoomSpans,
    (mut exit, target): (ExitSpans, i64),
    dialect: Dialect,
) {
    // SMAUG lets a room have any number of exits to "somewhere".
    let earlier =
        spans.exits.iter().filter(|other| exit.key == "portal" && other.key.starts_with("portal")).count();
    if earlier > 0 {
        exit.key = format!("portal{}", earlier + 1).into();
    }
    // Only a `.wld` file can have a room 0. In an area that number ends the rooms.
    let leads = target > 0 || target == 0 && dialect == Dialect::Circle;
    let text = sheet.text;
    let source = sheet.exit(room, &exit.key, leads.then(|| target.to_string()).as_deref(), exit.target.start);
    (source.flags, source.keywords) = (part(text, &exit.flags).into(), part(text, &exit.keywords).into());
    room.detail(exit.detail(text, dialect));
    spans.exits.push(exit);
}

pub fn part<'a>(text: &'a Text, span: &Option<Range<usize>>) -> &'a str {
    span.clone().map_or("", |span| text.all[span].trim())
}

impl ExitSpans {
    /// A door counts as locked if it has a key or cannot be picked. Whether it starts so is up to the resets.
    pub fn detail(&self, text: &Text, dialect: Dialect) -> ExitDetail {
        let flags = part(text, &self.flags);
        let has = |word| flags.split_whitespace().any(|flag| flag == word);
        let (is_door, is_locked) = match dialect {
            Dialect::Keywords => (has("isdoor"), has("locked")),
            _ => (!flags.trim_start_matches('0').is_empty(), flags == PICKPROOF),
        };
        let key = part(text, &self.door_key)
            .parse()
            .ok()
            .filter(|key: &i64| is_door && *key > 0 && *key != NOTHING);
        ExitDetail {
            door: is_door.then_some(if is_locked || key.is_some() { Door::Locked } else { Door::Closed }),
            key: key.map(|key| key.to_string()),
            text: prose(part(text, &self.description)),
        }
    }
}
