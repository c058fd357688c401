//! What titles and descriptions say about exits. Only English is understood; other text gives no hint.

use super::web::Out;
use crate::{Direction, NodeId, World};

/// Words that tell of a room which is meant to be the player's last.
const DEADLY: &str = "crush crushed dead deadly death die dies died doom doomed drown drowning dying fall falling \
    fatal fell kill killed lava pit plummet plunge rip splat trap trapped";

/// Words in the title of a room that builders keep for shops and scripts.
const STORES: &str = "store storage storeroom stock stockroom warehouse holding template unfinished unused reserved \
    spare chute repop mob mobs mobile mobiles";

/// What a zone says when it means to confuse.
const LOST: [&str; 12] = [
    "are lost",
    "'re lost",
    "get lost",
    "getting lost",
    "become lost",
    "feel lost",
    "ly lost",
    "lose your way",
    "lost your way",
    "your bearings",
    "sense of direction",
    "seem to be lost",
];

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

/// Whether a node's description speaks of a direction, as in "north", "northern" or "northwards".
pub(super) fn mentions(world: &World, id: NodeId, way: Direction) -> bool {
    let endings = ["", "ern", "ward", "wards", "erly", "stairs"];
    words(&world.description(id))
        .any(|word| word.strip_prefix(way.word()).is_some_and(|rest| endings.contains(&rest)))
}

/// The share, in percent, of the words of a node's title that the player reads when looking through an exit.
/// Words that `rival`'s title has too are left out.
pub(super) fn seen_through(world: &World, exit: Out, id: NodeId, rival: Option<NodeId>) -> usize {
    let look = world[exit.node].source().and_then(|source| source.exit(exit.way.key()));
    let seen = Vec::from_iter(words(look.map_or("", |look| &look.description)));
    let shared = Vec::from_iter(rival.iter().flat_map(|rival| Vec::from_iter(words(&world[*rival].label()))));
    let is_telling =
        |word: &String| word.len() > 3 && !shared.contains(word) && !word.starts_with(exit.way.word());
    let title = Vec::from_iter(words(&world[id].label()).filter(is_telling));
    100 * title.iter().filter(|word| seen.contains(word)).count() / title.len().max(1)
}

pub(super) fn is_death_trap(world: &World, id: NodeId) -> bool {
    let node = &world[id];
    let is_deadly = |text: &str| {
        words(&text.to_lowercase().replace("dead end", ""))
            .any(|word| DEADLY.split(' ').any(|deadly| deadly == word))
    };
    world.is_death_trap(id) || is_deadly(&node.label()) || is_deadly(&world.description(id))
}

pub(super) fn is_store_room(world: &World, id: NodeId) -> bool {
    words(&world[id].label()).any(|word| STORES.split(' ').any(|store| store == word))
}

pub(super) fn speaks_of_being_lost(world: &World, id: NodeId) -> bool {
    let (title, text) =
        (world[id].label().to_lowercase(), world.description(id).to_lowercase().replace('\n', " "));
    title == "lost" || title.starts_with("lost in") || LOST.iter().any(|phrase| text.contains(phrase))
}

/// The side that a description gives as the only way out, if it speaks of no other direction.
pub(super) fn only_way_out(world: &World, id: NodeId) -> Option<Direction> {
    let text = world.description(id);
    let tells = |sentence: &&str| {
        sentence.contains("only")
            && words(sentence).any(|word| ["exit", "leave", "way"].contains(&word.as_str()))
    };
    let sentence = text.split(['.', '!', ';']).find(tells)?;
    let told = words(sentence).find_map(|word| Direction::compass().find(|way| way.word() == word))?;
    Direction::compass().all(|way| way == told || !mentions(world, id, way)).then_some(told)
}
