//! The twelve ways out of a room, and how they are spelled.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::{Side, UnknownName};

/// The key and the word of each direction. Opposite ones are neighbours.
pub(crate) const WAYS: [(&str, &str); 12] = [
    ("N", "north"),
    ("S", "south"),
    ("E", "east"),
    ("W", "west"),
    ("U", "up"),
    ("D", "down"),
    ("NE", "northeast"),
    ("SW", "southwest"),
    ("NW", "northwest"),
    ("SE", "southeast"),
    ("IN", "in"),
    ("OUT", "out"),
];

const SIDES: [Side; 4] = [Side::N, Side::S, Side::E, Side::W];

/// A [`Side`], a diagonal, up, down, in or out. It serializes as its [key](Self::key).
///
/// ```
/// use mesh_core::Direction;
///
/// assert_eq!(Direction::parse("North-East").unwrap().opposite().key(), "SW");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub struct Direction(u8);

impl Direction {
    /// Down.
    pub const DOWN: Self = Self(5);

    /// Every direction, the four sides first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..WAYS.len() as u8).map(Self)
    }

    /// The four sides.
    pub fn compass() -> impl Iterator<Item = Self> + Clone {
        (0..SIDES.len() as u8).map(Self)
    }

    /// Reads a key or a word in any case, such as `u`, `Up`, `northeast` or `north-east`.
    pub fn parse(word: &str) -> Option<Self> {
        // Every field of every node is asked about, so nothing is allocated.
        let (mut letters, mut length) = ([0; "northeast".len()], 0);
        for byte in word.trim_ascii().bytes().filter(|byte| !b"-_ ".contains(byte)) {
            *letters.get_mut(length)? = byte;
            length += 1;
        }
        let is = |name: &str| name.as_bytes().eq_ignore_ascii_case(&letters[..length]);
        Self::all().find(|direction| is(direction.key()) || is(direction.word()))
    }

    /// The direction that has exactly this key.
    pub fn of_key(key: &str) -> Option<Self> {
        Self::all().find(|direction| direction.key() == key)
    }

    /// What an [`Exit`](super::Exit) is called, such as `N`, `NE`, `U` or `OUT`.
    pub fn key(self) -> &'static str {
        WAYS[usize::from(self.0)].0
    }

    /// Its English word, such as `northeast`.
    pub fn word(self) -> &'static str {
        WAYS[usize::from(self.0)].1
    }

    /// The side, if it is one. An exit in any other direction is a portal.
    pub fn side(self) -> Option<Side> {
        SIDES.get(usize::from(self.0)).copied()
    }

    /// The direction that leads back.
    #[must_use]
    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl From<Side> for Direction {
    fn from(side: Side) -> Self {
        Self([0, 2, 1, 3][side as usize])
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.key())
    }
}

impl FromStr for Direction {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Self::parse(word).ok_or(UnknownName { expected: "N, E, S, W, NE, SE, SW, NW, up, down, in or out" })
    }
}

impl TryFrom<String> for Direction {
    type Error = UnknownName;

    fn try_from(word: String) -> Result<Self, Self::Error> {
        word.parse()
    }
}

impl From<Direction> for String {
    fn from(direction: Direction) -> Self {
        direction.key().into()
    }
}
