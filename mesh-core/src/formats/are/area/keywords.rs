//! SMAUG's keyword form, in which a room runs from `#ROOM` to `#ENDROOM` and each line names its field.

use crate::formats::{
    Malformation,
    mud::{self, Cursor, Dialect, ExitSpans, RoomSpans},
    sheet::Sheet,
    text::Read,
    ways,
};

/// The fields whose text may run over several lines.
const LONG: [&str; 8] =
    ["Name", "Desc", "NightDesc", "NiteDesc", "ExDesc", "ExDescKey", "Arglist", "Comlist"];

/// Reads the room whose `#ROOM` the cursor has just passed. There is none if an earlier room has its number.
pub(super) fn read_room(
    cursor: &mut Cursor<'_>,
    sheet: &mut Sheet<'_>,
    start: usize,
) -> Read<Option<RoomSpans>> {
    let (text, mut room, mut spans) = (cursor.text, sheet.room("", start), RoomSpans::default());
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
            "Vnum" => {
                let (number, digits) = cursor.number("a room's number")?;
                (room.record.code, spans.number) = (number.to_string().into(), text.span(digits));
            }
            "Name" => room.describe("label", spanned(cursor, &mut spans.title)?),
            "Sector" => room.describe("name", spanned(cursor, &mut spans.sector)?),
            "Desc" => room.narrate(mud::prose(spanned(cursor, &mut spans.description)?)),
            "Flags" => {
                room.source.flags = string(cursor)?.trim().into();
                room.source.death_trap = room.source.flags.split_whitespace().any(|flag| flag == "death");
            }
            "ExDescKey" | "ExDesc" => room.mention(string(cursor)?),
            "#EXIT" => {
                let exit = exit(cursor, at)?;
                mud::add_exit(sheet, &mut room, &mut spans, exit, Dialect::Keywords);
            }
            other => skip_value(cursor, other)?,
        }
    }
    if room.record.code.is_empty() {
        return Err(cursor.text.malformed(start, Malformation::Incomplete, "this room has no Vnum"));
    }
    cursor.peek();
    (spans.code, spans.whole) = (room.record.code.clone(), start..cursor.at);
    Ok(sheet.add(room)?.then_some(spans))
}

fn exit(cursor: &mut Cursor<'_>, start: usize) -> Read<(ExitSpans, i64)> {
    let (mut direction, mut target) = (None, None);
    let mut exit = ExitSpans::default();
    loop {
        cursor.peek_record();
        let at = cursor.at;
        match cursor.word() {
            "#ENDEXIT" => break,
            "" | "#EXIT" | "#ENDROOM" => return Err(cursor.text.unexpected(at, "#ENDEXIT")),
            "Direction" => direction = Some(string(cursor)?.trim_end()),
            "ToRoom" => target = Some(cursor.number("a room's number")?),
            "Desc" => _ = spanned(cursor, &mut exit.description)?,
            "Keywords" => _ = spanned(cursor, &mut exit.keywords)?,
            "Key" => exit.door_key = Some(cursor.text.span(cursor.word())),
            "Flags" => _ = spanned(cursor, &mut exit.flags)?,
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
    let (direction, whole) = (cursor.text.span(direction), start..cursor.at);
    Ok((
        ExitSpans { key: key.into(), whole, direction, target: cursor.text.span(target.1), ..exit },
        target.0,
    ))
}

fn spanned<'a>(cursor: &mut Cursor<'a>, span: &mut Option<std::ops::Range<usize>>) -> Read<&'a str> {
    string(cursor).inspect(|text| *span = Some(cursor.text.span(text)))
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
