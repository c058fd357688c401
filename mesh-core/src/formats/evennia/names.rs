//! What rooms and exits are called in commands.

use std::hash::Hasher;

use rustc_hash::FxHashSet;

use crate::{Code, Direction, NodeId, World, formats::ways};

/// The commands of a new game, which an exit of the same name would replace, and the words of its searches.
const RESERVED: &str = "access ban bans batchcmd batchcode batchcodes batchcommand batchcommands boot charcreate \
    chardelete color discord discord2chan doing drop emit emote force get give grab grapevine2chan groups help here \
    hierarchy home i ic inv inventory irc2chan ircstatus l look ls me nick nickname nicks ooc option options page \
    password pemit perm pose puppet quell quit remit rss2chan say self sessions setdesc sethelp setobjalias setperm \
    style tell unban unlink unpuppet unquell userpassword wall whisper who";
/// The most characters of a code, or of an exit's own word, in a name.
const LONGEST: usize = 60;

/// An alias for each room, by which commands find it, such as `w1f3a09_3001`.
///
/// The first part is a hash of the world, so that two worlds can go into one game. The second is the room's code,
/// or its position if the codes are no distinct words.
pub(super) fn aliases(world: &World) -> Vec<String> {
    let nodes = || world.nodes().map(|(_, node)| node);
    let mut hash = fnv::FnvHasher::default();
    nodes().for_each(|node| hash.write(format!("{} {}\n", node.code(), node.label()).as_bytes()));
    let prefix = format!("w{:06x}", hash.finish() % (1 << 24));
    let mut seen = FxHashSet::default();
    let are_words = nodes().map(|node| node.code()).all(|code| {
        let is_word = code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        is_word && code.len() <= LONGEST && seen.insert(code.to_ascii_lowercase())
    });
    let own = |id: NodeId| match are_words {
        true => world[id].code().to_ascii_lowercase().to_string(),
        false => (id.index() + 1).to_string(),
    };
    world.nodes().map(|(id, _)| format!("{prefix}_{}", own(id))).collect()
}

pub(super) struct NamedExit {
    pub key: Code,
    pub name: String,
    pub alias: Option<String>,
    pub to: NodeId,
}

impl NamedExit {
    pub fn answers_to(&self, word: &str) -> bool {
        self.alias.iter().chain([&self.name]).any(|own| *own == word.to_lowercase())
    }
}

/// A node's exits to rooms of this world. Their names differ, and are only letters, digits and spaces.
pub(super) fn exits(world: &World, id: NodeId) -> Vec<NamedExit> {
    let mut taken = FxHashSet::default();
    let named = world.exits(id).filter_map(|exit| {
        let to = exit.to?;
        let (name, alias) = match Direction::of_key(&exit.key) {
            Some(way) => {
                (way.word().to_owned(), Some(way.key().to_lowercase()).filter(|key| key != way.word()))
            }
            None => (command(&exit.key), None),
        };
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let name = [name.clone()].into_iter().chain(numbered).find(|name| taken.insert(name.clone()))?;
        Some(NamedExit { key: exit.key, name, alias, to })
    });
    named.collect()
}

/// The name for an exit that the game calls by a word of its own.
fn command(key: &str) -> String {
    let key = String::from_iter(key.to_lowercase().chars().take(LONGEST));
    let words = key.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let name = Vec::from_iter(words).join(" ");
    let is_taken = Direction::parse(&name).is_some() || RESERVED.split(' ').any(|word| word == name);
    if name.is_empty() || is_taken { format!("go {name}").trim_end().into() } else { name }
}

/// Whether any exit has another name than its own word.
pub(super) fn respells_exits(world: &World) -> bool {
    let mut named = world.nodes().flat_map(|(id, _)| exits(world, id));
    named.any(|exit| exit.name != ways::word(&exit.key).to_lowercase())
}
