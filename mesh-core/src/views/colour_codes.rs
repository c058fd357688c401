//! The codes by which MUDs colour their text, which a map does not show.

use std::borrow::Cow;

use crate::World;

/// Each family's marker, and the letters that end a colour: ACK, tbaMUD in files and in memory, ROM, and SMAUG.
const MARKERS: [(&str, &str); 5] = [("@@", "N"), ("@", "n"), ("\t", "n"), ("{", "x"), ("&", "xw")];

/// What Ranvier has between angle brackets.
const TAGS: &str = "b bold i italic u underline black blue cyan green magenta red white yellow";

const ESCAPE: &str = "\u{1b}[";

/// The colour codes that one world uses. An `&` or an `@` in any other world is left alone.
///
/// ```
/// use mesh_core::{formats::json, views::ColourCodes};
///
/// let world = json::read(r#"{"nodes": {"INN": {"label": "{RPig{x & Fife, B&B"}}}"#)?;
/// assert_eq!(ColourCodes::of(&world).strip("{RPig{x & Fife, B&B"), "Pig & Fife, B&B");
/// # Ok::<(), mesh_core::formats::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct ColourCodes {
    markers: Vec<&'static str>,
    has_tags: bool,
}

impl ColourCodes {
    /// Finds them from the titles and descriptions. A marker counts if it ends a colour somewhere, or in a MUD's
    /// own files if it starts a word.
    pub fn of(world: &World) -> Self {
        let is_mud = world.zones.iter().any(|zone| zone.has_resets);
        let mut used = [false; MARKERS.len()];
        for (id, node) in world.nodes() {
            for text in [node.label(), world.description(id)] {
                let bytes = text.as_bytes();
                for at in
                    memchr::memchr3_iter(b'@', b'{', b'&', bytes).chain(memchr::memchr_iter(b'\t', bytes))
                {
                    let (before, rest) = text.split_at(at);
                    for (used, (marker, ends)) in used.iter_mut().zip(MARKERS) {
                        let Some(mut code) = rest.strip_prefix(marker).map(str::chars) else { continue };
                        let (letter, next) = (code.next().unwrap_or(' '), code.next().unwrap_or(' '));
                        let starts_word = letter.is_ascii_alphabetic()
                            && next.is_alphabetic()
                            && before.chars().next_back().is_none_or(char::is_whitespace);
                        *used |= (ends.contains(letter) && !next.is_alphanumeric() && !before.ends_with('@'))
                            || (is_mud && starts_word && marker != "\t");
                    }
                }
            }
        }
        Self {
            markers: MARKERS
                .into_iter()
                .zip(used)
                .filter(|(_, used)| *used)
                .map(|(code, _)| code.0)
                .collect(),
            has_tags: world.zones.iter().any(|zone| zone.id.ends_with(".yml")),
        }
    }

    /// The text without them, and without a terminal's escape sequences.
    pub fn strip<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let find = |text: &str| {
            text.bytes().position(|byte| matches!(byte, b'@' | b'\t' | b'{' | b'&' | b'<' | 0x1b))
        };
        let (mut plain, mut rest) = (String::new(), text);
        while let Some(at) = find(rest) {
            let (kept, length) = self.code(&rest[at..]).unwrap_or((1, 1));
            plain.push_str(&rest[..at + kept]);
            rest = &rest[at + length..];
        }
        if rest.len() == text.len() { text.into() } else { (plain + rest).into() }
    }

    /// How many bytes of the code at the start of a text are shown, and how many it has.
    fn code(&self, text: &str) -> Option<(usize, usize)> {
        if let Some(rest) = text.strip_prefix(ESCAPE) {
            let end = rest.find(|c: char| !c.is_ascii_digit() && c != ';')?;
            return rest[end..]
                .starts_with(|c: char| c.is_ascii_alphabetic())
                .then_some((0, ESCAPE.len() + end + 1));
        }
        if let Some(rest) = text.strip_prefix('<').filter(|_| self.has_tags) {
            let (tag, _) = rest.split_once('>')?;
            return TAGS
                .split(' ')
                .any(|known| known == tag.trim_start_matches('/'))
                .then_some((0, tag.len() + 2));
        }
        self.markers.iter().find_map(|marker| {
            let rest = text.strip_prefix(marker)?;
            match rest.bytes().next()? {
                letter if letter.is_ascii_alphanumeric() => Some((0, marker.len() + 1)),
                b'[' => Some((0, marker.len() + 1 + rest.bytes().take(8).position(|byte| byte == b']')?)),
                // A marker that is doubled stands for itself.
                _ if marker.len() == 1 && rest.starts_with(marker) => Some((1, 2)),
                _ => None,
            }
        })
    }
}
