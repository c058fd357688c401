//! Leaving rooms out of a map that is to be published.

use std::{borrow::Cow, collections::BTreeSet};

use super::{EditError, error::zones_called, near_matches};
use crate::{NodeId, World, diagnosis, model::known_flags};

/// What a word can name, and the prefix that says so.
const KINDS: [&str; 3] = ["room", "zone", "flag"];

/// The flag of the rooms that builders keep for shops and scripts.
const STORE_ROOM: &str = "storeroom";

/// The world without the rooms that these words name, and without the exits, doors and roads that lead to them.
///
/// A word is a room's code, a zone as [`find_zone`](super::find_zone) takes it, or one of the
/// [flags](World::flags) in any case and with or without its underscores. The flag `storeroom` is that of a room
/// whose title says so, and which players cannot walk into. `room:`, `zone:` or `flag:` before a word says which
/// is meant.
///
/// ```
/// use mesh_core::{edit, formats::json};
///
/// let world = json::read(r#"{"nodes": {"HALL": {"D": "PIT", "D.text": "A pit."}, "PIT": {"deathTrap": true}}}"#)?;
/// let shown = edit::hide(&world, &["death"])?;
/// assert_eq!((shown.len(), shown.record_of("HALL").unwrap().fields.to_string()), (1, "{}".into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a word names no room, since a slip would publish a secret, or if it names things of two kinds. The name of
/// a server's flag is no slip, and may hide nothing.
pub fn hide<'a>(world: &'a World, words: &[impl AsRef<str>]) -> Result<Cow<'a, World>, EditError> {
    if words.is_empty() {
        return Ok(Cow::Borrowed(world));
    }
    let mut flags = Vec::from_iter(world.nodes().map(|(id, _)| world.flags(id)));
    diagnosis::store_rooms(world).for_each(|id| flags[id.index()].push(STORE_ROOM.into()));
    let mut gone = vec![false; world.len()];
    for word in words {
        named(world, &flags, word.as_ref())?.into_iter().for_each(|id| gone[id.index()] = true);
    }
    world.without(gone).map(Cow::Owned).map_err(|error| EditError::Invalid(error.to_string()))
}

fn named(world: &World, flags: &[Vec<Cow<'_, str>>], word: &str) -> Result<Vec<NodeId>, EditError> {
    let prefixed = word.split_once(':').filter(|(kind, _)| KINDS.contains(kind) && world.id(word).is_none());
    let name = prefixed.map_or(word, |(_, name)| name);
    let those =
        |test: &dyn Fn(NodeId) -> bool| world.nodes().map(|(id, _)| id).filter(|id| test(*id)).collect();
    let zones = zones_called(world, name);
    let rooms: [Vec<NodeId>; 3] = [
        world.id(name).into_iter().collect(),
        those(&|id| zones.iter().any(|zone| world.is_in(id, zone))),
        those(&|id| flags[id.index()].iter().any(|flag| letters(flag).eq(letters(name)))),
    ];
    let mut found = (KINDS.into_iter().zip(rooms))
        .filter(|(kind, rooms)| !rooms.is_empty() && prefixed.is_none_or(|(wanted, _)| wanted == *kind));
    let is_known_flag = known_flags().chain([STORE_ROOM]).any(|flag| letters(flag).eq(letters(name)));
    match (found.next(), found.next()) {
        (Some((_, rooms)), None) => Ok(rooms),
        (Some((first, _)), Some((second, _))) => {
            Err(EditError::AmbiguousName { name: name.into(), kinds: [first, second] })
        }
        _ if is_known_flag && prefixed.is_none_or(|(kind, _)| kind == "flag") => Ok(Vec::new()),
        _ => {
            let (zones, flags) = (world.zones(), BTreeSet::from_iter(flags.iter().flatten()));
            let names = (flags.into_iter().map(|flag| (&**flag, flag.clone())))
                .chain(zones.iter().map(|zone| (&*zone.id, zone.name.as_str().into())))
                .chain(world.nodes().map(|(_, node)| (node.code().as_str(), node.label())));
            Err(EditError::NothingToHide { name: word.into(), near: near_matches(name, names) })
        }
    }
}

/// Servers spell one flag as `NO_MOB`, `NOMOB` and `nomob`.
fn letters(flag: &str) -> impl Iterator<Item = char> {
    flag.chars().filter(|c| !"_- ".contains(*c)).flat_map(char::to_lowercase)
}
