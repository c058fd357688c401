//! Finding the rooms among the sections of a file.

mod keywords;

use crate::{
    World,
    formats::{
        Format, Malformation,
        foreign::Spans,
        mud::{self, Cursor, Dialect, Rooms, Tilde},
        sheet::Sheet,
        text::{Edits, Read, Text},
    },
};

#[derive(Debug)]
pub(super) struct Are(Rooms);

impl Spans for Are {
    const FORMAT: Format = Format::Are;

    /// The other sections differ from server to server, so they are not parsed but passed over line by line.
    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        let text = sheet.text;
        let mut cursor = Cursor { text, at: text.start, tilde: Tilde::Any };
        if cursor.peek_record() != Some('#') {
            return Err(text.unexpected(cursor.at, "a section such as #AREA or #ROOMS"));
        }
        sheet.file_is(mud::area_heading(text));
        let (mut rooms, mut ended) = (Rooms::new(Dialect::Merc, sheet.origin), false);
        while cursor.peek().is_some() {
            let start = cursor.at;
            match cursor.word() {
                heading if heads_rooms(heading) => match cursor.peek_record() {
                    Some('#') => section(&mut cursor, sheet, &mut rooms)?,
                    _ if cursor.next_word().eq_ignore_ascii_case("vnum") => {
                        return Err(text.malformed(
                            cursor.at, Malformation::UnknownDialect,
                            "these rooms are in one server's own form, which is neither #3001 to S nor #ROOM to #ENDROOM",
                        ));
                    }
                    _ => sheet
                        .warn(start, "no room follows this heading, so it is taken for the text of a help"),
                },
                "#ROOM" => {
                    rooms.dialect = Dialect::Keywords;
                    rooms.rooms.extend(keywords::read_room(&mut cursor, sheet, start)?);
                }
                "#$" | "#ENDAREA" => ended = true,
                "#0" => {}
                _ => _ = cursor.line(),
            }
        }
        if !ended {
            sheet.warn(
                text.all.trim_end().len(),
                "the file ends without its #$ or #ENDAREA, so it may have been cut short",
            );
        }
        Ok(Self(rooms))
    }

    fn write(&self, text: &Text, old: &World, new: &World) -> Edits {
        mud::write(&self.0, text, old, new)
    }
}

/// A server that changes its rooms may rename their section, as in `#NEWROOMS`.
fn heads_rooms(word: &str) -> bool {
    let name = word.strip_prefix('#').unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
    name.ends_with("ROOMS") || name.ends_with("ROOMDATA")
}

fn section(cursor: &mut Cursor<'_>, sheet: &mut Sheet<'_>, rooms: &mut Rooms) -> Read<()> {
    const EXPECTED: &str = "a room such as #3001, or the #0 that ends the rooms";
    loop {
        if cursor.peek_record() != Some('#') {
            return Err(cursor.text.unexpected(cursor.at, EXPECTED));
        }
        let mut ahead = *cursor;
        ahead.take(1);
        if ahead.number(EXPECTED)?.0 == 0 {
            (rooms.end, *cursor) = (Some(cursor.at), ahead);
            return Ok(());
        }
        rooms.rooms.extend(mud::read_room(cursor, sheet, Dialect::Merc)?);
    }
}
