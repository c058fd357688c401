//! Why an edit or a question is refused.

use crate::{Cell, Code, Direction, NodeId, Side, World, Zone, limits};

/// How many near matches an error offers.
const SUGGESTIONS: usize = 3;

/// Why an edit or a question is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A code is no node.
    #[error("no node has the code {code:?}{}", suggest(near))]
    UnknownNode {
        /// The code.
        code: Code,
        /// The code and label of each node that may have been meant.
        near: Vec<(Code, String)>,
    },
    /// A [`NodeId`] comes from another world.
    #[error("the world has no node at position {}", .0.index())]
    UnknownId(NodeId),
    /// An id is no quest.
    #[error("no quest has the id {id:?}{}", suggest(near))]
    UnknownQuest {
        /// The id.
        id: String,
        /// The id and title of each quest that may have been meant.
        near: Vec<(Code, String)>,
    },
    /// A new node's code is in use.
    #[error("there is already a node with the code {0:?}")]
    CodeTaken(Code),
    /// A side has a link already.
    #[error("the {} side of {node} already leads to {occupant}; disconnect it first", side.word())]
    SideTaken {
        /// The node.
        node: Code,
        /// Its side.
        side: Side,
        /// Where that leads.
        occupant: Code,
    },
    /// A cell has a node already.
    #[error("{occupant} already stands at {cell}")]
    CellTaken {
        /// The cell.
        cell: Cell,
        /// The node in it.
        occupant: Code,
    },
    /// A node needs a cell for this.
    #[error("{0} has no coordinates; give it a cell first")]
    Unplaced(Code),
    /// A node cannot go, because quests start there.
    #[error("{node} cannot be deleted while quests start there: {}", quests.join(", "))]
    QuestsStartThere {
        /// The node.
        node: Code,
        /// Their ids.
        quests: Vec<String>,
    },
    /// The hub cannot go.
    #[error("{0} is the hub; make another node the hub first")]
    IsHub(Code),
    /// A new node's code is empty.
    #[error("a code cannot be empty")]
    EmptyCode,
    /// A field's name is empty, or one that the file keeps for links.
    #[error("a field cannot have the name {0:?}")]
    ReservedField(String),
    /// A cell is past [`limits::MAX_COORDINATE`].
    #[error("{0} is out of range: rows and columns end at ±{most}", most = limits::MAX_COORDINATE)]
    CellOutOfRange(Cell),
    /// A rule is given a number that it cannot have.
    #[error("{rule} must be from {least} to {most}, not {value}")]
    RuleOutOfRange {
        /// Its name in the file, such as `maxGap`.
        rule: &'static str,
        /// The number.
        value: u32,
        /// The least that it may be.
        least: u32,
        /// The most that it may be.
        most: u32,
    },
    /// Both ends of a new link are one node.
    #[error("{0} cannot be linked to itself")]
    SelfLink(Code),
    /// A side has no link to cut.
    #[error("{node} has no link to the {}", side.word())]
    NoLink {
        /// The node.
        node: Code,
        /// Its side.
        side: Side,
    },
    /// A portal that has a direction leads elsewhere already.
    #[error("{node} already leads {} to {occupant}; disconnect it first", direction.word())]
    #[non_exhaustive]
    ExitTaken {
        /// The node.
        node: Code,
        /// The direction.
        direction: Direction,
        /// Where that leads.
        occupant: Code,
    },
    /// There is no exit in a direction.
    #[error("{node} has no exit {}", direction.word())]
    #[non_exhaustive]
    NoExit {
        /// The node.
        node: Code,
        /// The direction.
        direction: Direction,
    },
    /// A door is given this JSON as its state.
    #[error("a door is open, closed or locked, not {0}")]
    UnknownDoor(String),
    /// A name is no zone's.
    #[error("no zone is called {name:?}{}", suggest(near))]
    #[non_exhaustive]
    UnknownZone {
        /// The name.
        name: String,
        /// The id and name of each zone that may have been meant.
        near: Vec<(Code, String)>,
    },
    /// A word that is to be hidden names no room.
    #[error(
        "nothing to hide: {name:?} is no room's code, no zone and no flag that a room has{}",
        suggest(near)
    )]
    #[non_exhaustive]
    NothingToHide {
        /// The word.
        name: String,
        /// The flags, zones and rooms that may have been meant.
        near: Vec<(Code, String)>,
    },
    /// A word names things of two kinds.
    #[error("{name:?} is both a {0} and a {1}; write {0}:{name} or {1}:{name}", kinds[0], kinds[1])]
    #[non_exhaustive]
    AmbiguousName {
        /// The word.
        name: String,
        /// Two of `room`, `zone` and `flag`.
        kinds: [&'static str; 2],
    },
    /// A room's code does not belong in its zone.
    #[error("{code} cannot be a room of {zone}, which has {codes}")]
    #[non_exhaustive]
    OutsideZone {
        /// The code.
        code: Code,
        /// The zone's name.
        zone: String,
        /// The codes that it has, in words.
        codes: String,
    },
    /// No number is left for a new room of the zone with this name.
    #[error("{0} has no free number")]
    ZoneFull(String),
    /// A chart has no region of this name.
    #[error("there is no region {0:?}; they run from A1 to F6")]
    UnknownRegion(String),
    /// The request makes no sense for another reason, which is for people to read. `mesh_layout::PlanError` has
    /// each such reason as a type.
    #[error("{0}")]
    Invalid(String),
}

fn suggest(near: &[(Code, String)]) -> String {
    let names = near.iter().map(|(code, label)| match code.as_str() == label {
        true => code.to_string(),
        false => format!("{code} ({label})"),
    });
    if near.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", Vec::from_iter(names).join(" or "))
    }
}

/// The node that has this code.
///
/// # Errors
/// If there is none. The error offers the nearest matches by code and by label.
pub fn find(world: &World, code: &str) -> Result<NodeId, EditError> {
    world.id(code).ok_or_else(|| {
        // A junction's label repeats those of the places at its ends.
        let names = world.nodes().map(|(_, node)| {
            (
                node.code().as_str(),
                if node.is_junction() { node.code().as_str().into() } else { node.label() },
            )
        });
        EditError::UnknownNode { code: code.into(), near: near_matches(code, names) }
    })
}

/// The zone that has this id or this name, in any case. The extension of its file can be left out.
///
/// # Errors
/// If there is none. The error offers the nearest matches.
pub fn find_zone(world: &World, name: &str) -> Result<Zone, EditError> {
    zones_called(world, name).into_iter().next().ok_or_else(|| {
        let zones = world.zones();
        let names = zones.iter().map(|zone| (&*zone.id, zone.name.as_str().into()));
        EditError::UnknownZone { name: name.into(), near: near_matches(name, names) }
    })
}

/// Every zone that a name fits, of those that it fits best.
pub(super) fn zones_called(world: &World, name: &str) -> Vec<Zone> {
    let (mut zones, wanted) = (world.zones(), name.to_lowercase());
    let is_stem = |id: &str| {
        id.rsplit_once('.')
            .is_some_and(|(stem, _)| stem.rsplit('/').any(|part| part.to_lowercase() == wanted))
    };
    let tests: [&dyn Fn(&Zone) -> bool; 3] =
        [&|zone| *zone.id == *name, &|zone| zone.name.to_lowercase() == wanted, &|zone| is_stem(&zone.id)];
    let best = tests.into_iter().find(|test| zones.iter().any(test));
    zones.retain(|zone| best.is_some_and(|test| test(zone)));
    zones
}

/// Refuses a code that a room of a zone cannot have.
///
/// # Errors
/// If the zone does not [admit](Zone::admits) it.
pub fn check_code(zone: &Zone, code: &Code) -> Result<(), EditError> {
    let refusal =
        || EditError::OutsideZone { code: code.clone(), zone: zone.name.clone(), codes: zone.codes() };
    zone.admits(code).then_some(()).ok_or_else(refusal)
}

pub(crate) fn near_matches<'a>(
    wanted: &str,
    names: impl Iterator<Item = (&'a str, std::borrow::Cow<'a, str>)>,
) -> Vec<(Code, String)> {
    let wanted = wanted.trim().to_lowercase();
    let most = (wanted.len() / 3).clamp(1, 4);
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let typos = (name.len().abs_diff(wanted.len()) <= most).then(|| strsim::osa_distance(&name, &wanted));
        let contained = (wanted.len() > 2 && name.contains(&wanted)).then_some(3);
        typos.filter(|typos| *typos <= most).map(|typos| 2 * typos).into_iter().chain(contained).min()
    };
    let mut near: Vec<_> = names
        .filter_map(|(code, label)| {
            Some((distance(code).into_iter().chain(distance(&label)).min()?, code, label))
        })
        .collect();
    near.sort_by_key(|(distance, ..)| *distance);
    near.into_iter().take(SUGGESTIONS).map(|(_, code, label)| (code.into(), label.into_owned())).collect()
}
