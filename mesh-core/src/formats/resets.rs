//! The lines of a MUD's resets and shops that name a room. They are never rewritten.

use super::text::Text;

/// A kind of file that can name rooms.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Referrer {
    /// A `.zon` file.
    Resets,
    /// A `.shp` file.
    Shops,
    /// An `.are` file.
    Area,
}

impl Referrer {
    /// The first line that names a room, or if `door` is given its door with that number. It is counted from 1.
    pub fn line_naming(self, bytes: &[u8], room: &str, door: Option<usize>) -> Option<usize> {
        let (text, room) = (Text::decode(bytes.to_vec(), None), room.parse::<i64>().ok()?);
        let lines = text.body().split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let named: Vec<&str> = match self {
            Self::Resets => lines.filter_map(reset_room).collect(),
            Self::Shops => shop_rooms(&Vec::from_iter(lines)),
            Self::Area => {
                let mut section = "";
                let in_section = |line| {
                    if str::starts_with(line, '#') && line[1..].starts_with(char::is_uppercase) {
                        section = line;
                    }
                    // SMAUG keeps a room's resets with the room.
                    let own = ["R ", "Reset "]
                        .into_iter()
                        .find_map(|key| line.strip_prefix(key))
                        .and_then(reset_room);
                    own.or(reset_room(line).filter(|_| section.starts_with("#RESETS")))
                };
                lines.filter_map(in_section).collect()
            }
        };
        let is_door = |word: &str| {
            let span = text.span(word);
            let mut before = text.all[..span.start].split_whitespace().rev();
            before.nth(1) == Some("D")
                && text.all[span.end..].split_whitespace().next().and_then(|next| next.parse().ok()) == door
        };
        named
            .into_iter()
            .find(|word| word.parse() == Ok(room) && (door.is_none() || is_door(word)))
            .map(|word| text.line(text.span(word).start))
    }
}

fn reset_room(line: &str) -> Option<&str> {
    let words = Vec::from_iter(line.split_whitespace().take(5));
    match words[..] {
        ["M" | "O", _, _, _, room] | ["T" | "V", _, "2", _, room] | ["D" | "R", _, room, ..] => Some(room),
        _ => None,
    }
}

/// After a shop's messages come its temper, its flags, its keeper, its customers, and then its rooms up to -1.
fn shop_rooms<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let shops = lines.split(|line| line.starts_with('#') || line.starts_with('$'));
    let tails = shops.filter_map(|shop| shop.get(shop.iter().rposition(|line| line.ends_with('~'))? + 5..));
    let words = tails.flat_map(|tail| {
        tail.iter().filter_map(|line| line.split_whitespace().next()).take_while(|word| *word != "-1")
    });
    words.collect()
}
