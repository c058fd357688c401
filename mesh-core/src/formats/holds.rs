//! What a format can keep of a room, so that an editor offers nothing else.

use serde::Serialize;

/// What an edit in place can set, besides a room's title, its description and its exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Holds {
    /// Whether a room can have any field of the game's own.
    pub own_fields: bool,
    /// The terrains that a room can have, or `None` for any.
    pub terrains: Option<&'static [&'static str]>,
    /// The states that a door can have.
    pub doors: &'static [&'static str],
    /// Whether a door can name its key.
    pub keys: bool,
}

impl Holds {
    pub(super) const ANYTHING: Self =
        Self { own_fields: true, terrains: None, doors: &["open", "closed", "locked"], keys: true };

    /// A file that is drawn, and not played.
    pub(super) const DRAWING: Self =
        Self { own_fields: false, terrains: Some(&[]), keys: false, ..Self::ANYTHING };

    pub(super) const MUD: Self = Self {
        terrains: Some(&["inside", "city", "field", "forest", "hills", "mountain", "water"]),
        doors: &["closed", "locked"],
        keys: true,
        ..Self::DRAWING
    };
}
