//! What an exit has besides its target. A node holds that in fields such as `E.door`, `E.key` and `E.text`.

use super::{Code, Fields, Json};

/// What follows an exit's key and a dot in the names of those fields.
pub(crate) const DETAILS: [&str; 3] = ["door", "key", "text"];

/// How a door is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Door {
    /// It stands open.
    Open,
    /// It is shut, and has no lock.
    Closed,
    /// It has a lock.
    Locked,
}

impl Door {
    /// `open`, `closed` or `locked`.
    pub const fn name(self) -> &'static str {
        ["open", "closed", "locked"][self as usize]
    }

    /// Reads its name.
    pub fn parse(name: &str) -> Option<Self> {
        [Self::Open, Self::Closed, Self::Locked].into_iter().find(|door| door.name() == name)
    }
}

/// An exit's door and description.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExitDetail {
    /// Its door.
    pub door: Option<Door>,
    /// The thing that unlocks the door, as the game names it.
    pub key: Option<String>,
    /// What the player sees when looking that way.
    pub text: String,
}

impl ExitDetail {
    /// What a node's fields say of its exit with this key, such as `N` or `U`.
    pub fn of(fields: &Fields, exit: &str) -> Self {
        let [door, key, text] = DETAILS.map(|detail| fields.text(&format!("{exit}.{detail}")));
        Self {
            door: door.and_then(|door| Door::parse(&door)),
            key: key.filter(|key| !key.is_empty()).map(Into::into),
            text: text.unwrap_or_default().trim().into(),
        }
    }

    /// The fields that say it.
    pub(crate) fn fields(&self, exit: &str) -> impl Iterator<Item = (Code, Json)> {
        let values = [
            self.door.map(Door::name),
            self.key.as_deref(),
            Some(self.text.trim()).filter(|text| !text.is_empty()),
        ];
        DETAILS.into_iter().zip(values).filter_map(move |(detail, value)| {
            value.map(|value| (format!("{exit}.{detail}").into(), value.into()))
        })
    }
}

/// The exit and the detail that a field's name stands for.
pub(crate) fn detail_of(field: &str) -> Option<(&str, &str)> {
    field.rsplit_once('.').filter(|(_, detail)| DETAILS.contains(detail))
}
