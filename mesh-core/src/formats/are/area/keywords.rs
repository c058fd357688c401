//! SMAUG's keyword form, in which a room runs from `#ROOM` to `#ENDROOM` and each line names its field.

use crate::formats::{
    Malformation,
    mud::{self, Cursor, Dialect, ExitText, RoomSpans},
    sheet::Sheet,
    text::Read,
    ways,
};

/// The fields whose text may run over several lines.
const LONG: [&str; 8] =
    ["Name", "Desc", "NightDesc", "NiteDesc", "ExDesc", "ExDescKey", "Arglist", "Comlist"];

/// Reads the room whose `#ROOM` the cursor has just passed. There is none if an earlier room has its number.
pub(super) fn read_room(cursor: &mut Cursor<'_>, sheet: &mut Sheet<'_>) -> Read<Option<RoomSpans>> {
    let start = cursor.at;
    let mut room = sheet.room("", start);
    let mut spans =
        RoomSpans { code: "".into(), dialect: Dialect::Keywords, title: None, body: 0, exits: Vec::new() };
    loop {
        cursor.peek_record();
        let at = cursor.at;
        let word = cursor.word();
        if spans.body == 0 && word.starts_with('#') {
            spans.body = at;
        }
        match word {
            "#ENDROOM" => break,
            "" | "#ROOM" | "#ENDAREA" => return Err(cursor.text.unexpected(at, "#ENDROOM")),
            "#ENDEXIT" => {
                return Err(cursor.text.malformed(
                    at,
                    Malformation::UnclosedText,
                    "this ends no #EXIT; a text above it may lack its ~",
                ));
            }
            "Vnum" if !room.record.code.is_empty() => {
                return Err(cursor.text.malformed(
                    at,
                    Malformation::UnclosedText,
                    "this room has a second Vnum; a text above it may lack its ~",
                ));
            }
            "Vnum" => room.record.code = cursor.number("a room's number")?.0.to_string().into(),
            "Name" => {
                let title = string(cursor)?;
                room.describe("label", title);
                spans.title = Some(cursor.text.span(title));
            }
            "Sector" => room.describe("name", string(cursor)?),
            "Desc" => room.source.description = mud::prose(string(cursor)?),
            "Flags" => {
                room.source.death_trap = string(cursor)?.split_whitespace().any(|flag| flag == "death")
            }
            "#EXIT" => {
                let exit = exit(cursor, at)?;
                mud::add_exit(sheet, &mut room, &mut spans, exit);
            }
            other => skip_value(cursor, other)?,
        }
    }
    if room.record.code.is_empty() {
        return Err(cursor.text.malformed(start, Malformation::Incomplete, "this room has no Vnum"));
    }
    spans.code = room.record.code.clone();
    Ok(sheet.add(room)?.then_some(spans))
}

fn exit<'a>(cursor: &mut Cursor<'a>, start: usize) -> Read<ExitText<'a>> {
    let (mut direction, mut target) = (None, None);
    let (mut description, mut keywords, mut door) = ("", "", false);
    loop {
        cursor.peek_record();
        let at = cursor.at;
        match cursor.word() {
            "#ENDEXIT" => break,
            "" | "#EXIT" | "#ENDROOM" => return Err(cursor.text.unexpected(at, "#ENDEXIT")),
            "Direction" => direction = Some(string(cursor)?.trim_end()),
            "ToRoom" => target = Some(cursor.number("a room's number")?),
            "Desc" => description = string(cursor)?,
            "Keywords" => keywords = string(cursor)?,
            "Flags" => door = string(cursor)?.split_whitespace().any(|flag| flag == "isdoor"),
            other => skip_value(cursor, other)?,
        }
    }
    cursor.peek();
    let (direction, target) = direction.zip(target).ok_or_else(|| {
        cursor.text.malformed(start, Malformation::Incomplete, "an exit needs a Direction and a ToRoom")
    })?;
    let key = ways::of_word(direction).or(matches!(direction, "somewhere" | "?").then_some("portal"));
    let key = key.ok_or_else(|| {
        cursor.text.unexpected(cursor.text.span(direction).start, "a direction such as north")
    })?;
    Ok(ExitText { key, whole: start..cursor.at, direction, target, description, keywords, door })
}

/// A text that has lost its tilde would run on into the next block and hide it.
fn string<'a>(cursor: &mut Cursor<'a>) -> Read<&'a str> {
    let text = cursor.string()?;
    if text.split(['\n', '\r']).any(|line| matches!(line.trim(), "#EXIT" | "#ENDEXIT" | "#ENDROOM")) {
        return Err(cursor.text.malformed(
            cursor.text.span(text).start,
            Malformation::UnclosedText,
            "this text has no ~ to end it",
        ));
    }
    Ok(text)
}

fn skip_value(cursor: &mut Cursor<'_>, key: &str) -> Read<()> {
    if LONG.contains(&key) {
        string(cursor)?;
    } else {
        cursor.line();
    }
    Ok(())
}
