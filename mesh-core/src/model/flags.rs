//! A room's flags by name, whether its file has them as bits, letters or words.

use std::borrow::Cow;

use super::{NodeId, World};

/// The name of each bit, from the lowest, in CircleMUD and tbaMUD.
const CIRCLE: &str = "dark death nomob indoors peaceful soundproof notrack nomagic tunnel private godroom house \
    house_crash atrium olc bfs_mark worldmap";

/// The same in Merc and ROM, with a dash for a bit that has no name. The second is SMAUG's.
const MERC: &str = "dark death no_mob indoors - - - - - private safe solitary pet_shop no_recall imp_only \
    gods_only heroes_only newbies_only law nowhere";

/// The flags that servers have names for, whether or not a room has them.
pub(crate) fn known_flags() -> impl Iterator<Item = &'static str> {
    [CIRCLE, MERC].into_iter().flat_map(str::split_whitespace).filter(|name| *name != "-")
}

impl World {
    /// The names of a node's flags: those of its MUD, its fields that are `true`, and the words in its field `flags`.
    /// A room that kills has `death`.
    pub fn flags(&self, id: NodeId) -> Vec<Cow<'_, str>> {
        let Some(node) = self.get(id) else { return Vec::new() };
        let fields = node.fields();
        let mut flags =
            Vec::from_iter(fields.iter().filter(|(_, value)| *value == "true").map(|(key, _)| key));
        flags.extend(words(fields.raw("flags").unwrap_or_default()));
        if let Some(source) = node.source() {
            let is_wld = source.zone.as_ref().is_some_and(|file| file.to_lowercase().ends_with(".wld"));
            flags.extend(of_mud(&source.flags, is_wld));
        }
        if self.is_death_trap(id) && !flags.contains(&"death".into()) {
            flags.push("death".into());
        }
        flags
    }

    /// Whether entering a node kills the player: its file says so, or its field `deathTrap`.
    pub fn is_death_trap(&self, id: NodeId) -> bool {
        self.get(id).is_some_and(|node| {
            node.source().is_some_and(|source| source.death_trap) || node.fields().flag("deathTrap")
        })
    }
}

fn words(text: &str) -> impl Iterator<Item = Cow<'_, str>> {
    text.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c))
        .filter(|word| !word.is_empty())
        .map(Cow::from)
}

/// Circle's letters start at `a` and ROM's at `A`. SMAUG's keyword form has whole words.
fn of_mud(flags: &str, is_wld: bool) -> Vec<Cow<'_, str>> {
    let first = flags.split([' ', '&']).next().unwrap_or_default();
    let is_circle = is_wld || flags.ends_with(" 0 0 0");
    if !is_circle && first.len() > 2 && first.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return words(flags).collect();
    }
    let (names, letters) = if is_circle { (CIRCLE, b'a'..=b'z') } else { (MERC, b'A'..=b'Z') };
    let of_letters = |part: &str| {
        let known = part.bytes().filter(|byte| letters.contains(byte));
        known.fold(0, |bits, byte| bits | 1 << (byte - letters.start()))
    };
    let bits = first.split('|').fold(0, |bits, part| bits | part.parse::<i64>().unwrap_or(of_letters(part)));
    let set = names.split_whitespace().enumerate().filter(|(bit, name)| bits >> bit & 1 == 1 && *name != "-");
    set.map(|(_, name)| name.into()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_letters_and_words_give_the_same_names() {
        assert_eq!(of_mud("1026 0 0 0", true), ["death", "godroom"]);
        assert_eq!(of_mud("bk", true), ["death", "godroom"]);
        assert_eq!(of_mud("DKP", false), ["indoors", "safe", "gods_only"]);
        assert_eq!(of_mud("8|1024|32768", false), ["indoors", "safe", "gods_only"]);
        assert_eq!(of_mud("nomob prototype", false), ["nomob", "prototype"]);
        assert!(of_mud("0", false).is_empty());
    }
}
