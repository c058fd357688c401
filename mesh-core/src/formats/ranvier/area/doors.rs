//! Doors. One of the two rooms lists the other under `doors`, and the door then holds both ways.

use super::{
    patch::{self, Members},
    yaml::Yaml,
};
use crate::{Door, ExitDetail};

/// The most doors of one room that are looked at. Aliases could otherwise make a small file hold very many.
const MOST_DOORS: usize = 256;

/// The key and the value of the entry that a room has for another.
pub(super) fn find(yaml: &Yaml, room: usize, other: &str) -> Option<[usize; 2]> {
    let mut entries = yaml.get(room, "doors")?.pairs.iter().take(MOST_DOORS);
    entries.find(|[key, _]| yaml.values[*key].text.as_deref() == Some(other)).copied()
}

pub(super) fn read(yaml: &Yaml, [_, door]: [usize; 2]) -> ExitDetail {
    let is = |name| yaml.text(door, name).is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
    let state = if is("locked") {
        Door::Locked
    } else if is("closed") {
        Door::Closed
    } else {
        Door::Open
    };
    ExitDetail { door: Some(state), key: yaml.text(door, "lockedBy").map(Into::into), text: String::new() }
}

pub(super) fn members(detail: &ExitDetail) -> Members {
    let flags = [("closed", detail.door != Some(Door::Open)), ("locked", detail.door == Some(Door::Locked))];
    let key = detail.key.as_deref().map(|key| ("lockedBy", patch::quoted(key)));
    flags.into_iter().map(|(name, holds)| (name, holds.to_string())).chain(key).collect()
}
