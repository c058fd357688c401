//! Reading the rooms of a file.

use crate::{
    World,
    formats::{
        Format,
        foreign::Spans,
        mud::{self, Cursor, Dialect, Rooms, Tilde},
        sheet::Sheet,
        text::{Edits, Read, Text},
    },
};

#[derive(Debug)]
pub(super) struct Wld(Rooms);

impl Spans for Wld {
    const FORMAT: Format = Format::Wld;

    /// DikuMUD, tbaMUD and CircleMUD each have their own rule for a tilde, and a file does not say whose it is.
    fn read(sheet: &mut Sheet<'_>) -> Read<Self> {
        let attempt = |tilde| {
            let mut attempt = sheet.blank();
            rooms(&mut attempt, tilde).map(|rooms| (attempt, rooms))
        };
        let others = || [Tilde::AtLineEnd, Tilde::Any].into_iter().find_map(|tilde| attempt(tilde).ok());
        let (filled, rooms) = attempt(Tilde::LastOnLine).or_else(|error| others().ok_or(error))?;
        *sheet = filled;
        Ok(Self(rooms))
    }

    fn write(&self, text: &Text, old: &World, new: &World) -> Edits {
        mud::write(&self.0, text, old, new)
    }
}

fn rooms(sheet: &mut Sheet<'_>, tilde: Tilde) -> Read<Rooms> {
    let text = sheet.text;
    let mut cursor = Cursor { text, at: text.start, tilde };
    let at_end = |mut cursor: Cursor<'_>| {
        cursor.peek();
        matches!(cursor.line().trim_end().trim_end_matches('\u{1a}'), "$" | "$~")
    };
    let heading = sheet.origin.heading.as_deref().unwrap_or_default();
    sheet.file_is(mud::zon_heading(&Text::decode(heading.to_vec(), sheet.origin.encoding)));
    let mut rooms = Rooms::new(Dialect::Circle, sheet.origin);
    loop {
        let next = cursor.peek_record();
        rooms.end.get_or_insert(cursor.at);
        match next {
            Some('$') => break,
            // A trigger of the room before.
            Some('T') if cursor.next_word() == "T" => _ = cursor.line(),
            Some('#') => {
                let mut ahead = cursor;
                ahead.take(1);
                ahead.number("a room's number")?;
                // DikuMUD ends with a room whose title is the dollar.
                if at_end(ahead) {
                    cursor = ahead;
                } else {
                    rooms.rooms.extend(mud::read_room(&mut cursor, sheet, Dialect::Circle)?);
                }
            }
            None => {
                sheet.warn(
                    text.all.trim_end().len(),
                    "the file ends without its $, so it may have been cut short",
                );
                return Ok(rooms);
            }
            Some(_) => {
                return Err(text.unexpected(cursor.at, "a room such as #3001, or the $ that ends the file"));
            }
        }
    }
    let is_room =
        |line: &&str| line.strip_prefix('#').is_some_and(|number| number.trim().parse::<u32>().is_ok());
    if let Some(line) = cursor.rest().split(['\n', '\r']).find(is_room) {
        sheet.warn(text.span(line).start, "rooms after the $ are left out, as the server leaves them out");
    }
    Ok(rooms)
}
