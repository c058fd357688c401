//! The twelve ways out of a room, by the keys that a node has for them.

pub(super) use crate::model::WAYS;
use crate::{Cell, Code, Direction, ExitDetail, Node, NodeId, Side, World};

/// The key for `n`, `North`, `north-east` and so on.
pub(super) fn of_word(word: &str) -> Option<&'static str> {
    Direction::parse(word).map(Direction::key)
}

/// The key for a column's heading, such as `north`, `exit_n`, `north_id` or `"North exit"`.
pub(super) fn of_column(heading: &str) -> Option<&'static str> {
    let heading = heading.trim().trim_matches('"').to_lowercase();
    let words = Vec::from_iter(heading.split(['-', '_', ' ', '.']).filter(|word| *word != "to")).concat();
    let bare = ["exits", "exit"]
        .into_iter()
        .find_map(|extra| words.strip_prefix(extra).or(words.strip_suffix(extra)));
    // Only a whole word counts before these, or `uid` would lead up.
    let named = || {
        let way =
            ["roomid", "room", "vnum", "id"].into_iter().find_map(|target| words.strip_suffix(target))?;
        of_word(way).filter(|key| word(key) == way)
    };
    of_word(bare.unwrap_or(&words)).or_else(named)
}

/// The word for a key. Any other exit is called by its key.
pub(super) fn word(key: &str) -> &str {
    WAYS.into_iter().find(|way| way.0 == key).map_or(key, |(_, word)| word)
}

pub(super) fn opposite(key: &str) -> Option<&'static str> {
    Direction::of_key(key).map(|way| way.opposite().key())
}

/// The key for an exit that a game calls by a word of its own, kept clear of the fields that mean something.
pub(super) fn of_command(command: &str) -> Code {
    const TAKEN: [&str; 7] = ["", "label", "name", "text", "junction", "generated", "unresolved"];
    match of_word(command) {
        Some(key) => key.into(),
        None if TAKEN.contains(&command) => format!("go {command}").into(),
        None => command.into(),
    }
}

/// The way that a command looks like without being it, such as `west.` for west.
pub(super) fn lookalike(command: &str) -> Option<&'static str> {
    const FULL_WIDTH: u32 = 'ａ' as u32 - 'a' as u32;
    let narrow = |c: char| {
        u32::from(c).checked_sub(FULL_WIDTH).and_then(char::from_u32).filter(char::is_ascii).unwrap_or(c)
    };
    let letters = String::from_iter(command.chars().map(narrow).filter(|c| c.is_alphanumeric()));
    WAYS.into_iter().map(|(_, word)| word).find(|word| word.eq_ignore_ascii_case(&letters))
}

/// Where the link or portal with this key leads.
pub(super) fn target(world: &World, id: NodeId, key: &str) -> Option<Code> {
    match Side::parse(key) {
        Some(side) => world.link_code(id, side).cloned(),
        None => world.exit(id, key).map(|exit| exit.code),
    }
}

/// The door and the description of the exit with this key.
pub(super) fn detail(world: &World, id: NodeId, key: &str) -> ExitDetail {
    ExitDetail::of(world[id].fields(), key)
}

/// A node's text under a key, which is empty if it has none.
pub(super) fn field(node: &Node, key: &str) -> String {
    node.fields().text(key).unwrap_or_default().trim().into()
}

/// The nodes of `new` that `old` does not have under any code.
pub(super) fn added<'a>(old: &'a World, new: &'a World) -> impl Iterator<Item = NodeId> + 'a {
    new.nodes().filter(|(_, node)| old.id(new.old_code(node.code())).is_none()).map(|(id, _)| id)
}

/// The corners of a link's line, from its own end. A two-way pair lists its corners at one end.
pub(super) fn corners(world: &World, id: NodeId, side: Side) -> Vec<Cell> {
    let node = &world[id];
    let listed_by_target = || {
        let (target, here) = (&world[node.target(side)?], node.cell()?);
        let mut lines = target.targets().filter(|(_, to)| *to == id).map(|(back, _)| target.bends(back));
        let line = lines.find(|line| line.last().is_some_and(|corner| side.along(*corner - here) > 0))?;
        Some(line.iter().rev().copied().collect())
    };
    if node.bends(side).is_empty() {
        listed_by_target().unwrap_or_default()
    } else {
        node.bends(side).to_vec()
    }
}

/// Whether a line leaves by its side, and runs along rows and columns through its corners.
pub(super) fn is_square(from: Cell, side: Side, corners: &[Cell], to: Cell) -> bool {
    let path = [&[from], corners, &[to]].concat();
    path.windows(2).all(|step| Side::towards(step[1] - step[0]).is_some()) && side.along(path[1] - from) > 0
}
