//! What a repair has to say about its plan.

use std::fmt;

use mesh_core::{Cell, Code, ExitRule, Side, health::Summary};
use serde::Serialize;

use super::shortcuts::Shortcut;

/// The report of a repair.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct RepairReport {
    /// The rule that it was made under.
    pub exits: ExitRule,
    /// The world's health as it is.
    pub before: Summary,
    /// Its health once the plan is applied.
    pub after: Summary,
    /// The places that leave the cell that they had.
    pub moved: Vec<Moved>,
    /// How many places get a cell for the first time.
    pub placed: usize,
    /// Under declared rules, how many corners the lines have once the plan is applied.
    pub bends: usize,
    /// How many junctions are new.
    pub junctions_added: usize,
    /// How many junctions go.
    pub junctions_removed: usize,
    /// How many of the junctions lie on the new bridges.
    pub bridge_junctions: usize,
    /// No repair that keeps the meaning of the links can end with fewer junctions. It counts none for bridges.
    pub lower_bound: usize,
    /// Whether the result has just `lower_bound` junctions, those on bridges included, so that no repair has
    /// fewer. It claims nothing about moves or crossings, and is never set under declared rules.
    pub optimal: bool,
    /// The roads that join a part which nothing reached. An author should review them.
    pub bridges: Vec<Corridor>,
    /// The places that the player now gets to in fewer links than the author's own allow, the worst first.
    pub shortcuts: Vec<Shortcut>,
    /// Under `"oneWay": "portal"`, the links that become portals because a way back would be a shortcut.
    pub made_portals: Vec<WrittenLink>,
    /// How many hand-made junctions pruning would clear, if that is a tenth of the places or more and it was not asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prunable: Option<usize>,
    /// The links that had no way back, and get one.
    pub made_two_way: Vec<WrittenLink>,
    /// The links to a missing code, which move to `unresolved`.
    pub set_aside: Vec<WrittenLink>,
    /// The unresolved links whose target has appeared.
    pub restored: Vec<WrittenLink>,
    /// The codes that had coordinates but no node.
    pub dropped_coords: Vec<Code>,
    /// The corridors that this repair routed through junctions, each with the reason.
    pub bent: Vec<Bent>,
}

/// A place that moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Moved {
    /// The place.
    pub node: Code,
    /// Its old cell.
    pub from: Cell,
    /// Its new cell.
    pub to: Cell,
}

/// One link, as its author wrote it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct WrittenLink {
    /// The node that has it.
    pub node: Code,
    /// Its side.
    pub side: Side,
    /// The code that it names.
    pub target: Code,
}

/// A way from one place to another through junctions alone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Corridor {
    /// The place where it starts. For a bridge, that is the one that is reached first.
    pub from: Code,
    /// The side by which it leaves.
    pub side: Side,
    /// The place where it ends.
    pub to: Code,
    /// The junctions on it.
    pub junctions: usize,
    /// For a bridge, why it starts where it does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<BridgeReason>,
}

/// Why a part that nothing reached is joined where it is. Its bridge starts at the place `near`, or as few links
/// from it as there was room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BridgeReason {
    /// The author chose a place.
    Chosen {
        /// That place.
        near: Code,
    },
    /// One of its quests names a place.
    Quest {
        /// That place.
        near: Code,
    },
    /// One of its labels names a place.
    Label {
        /// That place.
        near: Code,
    },
    /// A place of its act stands next to it in the file.
    File {
        /// That place.
        near: Code,
    },
    /// A place further off in the file is of its act.
    Act {
        /// That place.
        near: Code,
    },
    /// It stands there, or nothing says where it belongs.
    Distance,
}

impl fmt::Display for BridgeReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chosen { near } => write!(f, "you chose {near}"),
            Self::Quest { near } => write!(f, "its quest names {near}"),
            Self::Label { near } => write!(f, "its label names {near}"),
            Self::File { near } => write!(f, "the file has it beside {near}"),
            Self::Act { near } => write!(f, "it is of the same act as {near}"),
            Self::Distance => f.write_str("it is nearest"),
        }
    }
}

/// A corridor that is not one straight link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Bent {
    /// The corridor.
    #[serde(flatten)]
    pub corridor: Corridor,
    /// Why it needs junctions.
    pub cause: BendCause,
}

/// What stops a corridor from being one straight link, with the rest of the map as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum BendCause {
    /// It leads back to its own place, or to no other.
    DeadEnd,
    /// Its two ends are not on opposite sides.
    Sides {
        /// The side by which it arrives.
        arrival: Side,
    },
    /// It shares junctions with other corridors.
    Shared {
        /// All the places that those junctions join.
        nodes: Vec<Code>,
    },
    /// It is part of a loop that cannot close with straight links.
    Loop {
        /// The places of the loop, in order.
        nodes: Vec<Code>,
    },
    /// Pins, kept places or the edge of the map hold its ends apart.
    Pin {
        /// The places that can go no further.
        nodes: Vec<Code>,
    },
    /// Straightening it would put two nodes in each other's way.
    Neighbour {
        /// The places that would clash, or the nearest ones if a junction would.
        nodes: Vec<Code>,
    },
    /// Straightening it would move too many places.
    Moves {
        /// How many, at least.
        places: usize,
    },
}

impl fmt::Display for BendCause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |nodes: &[Code], between| nodes.iter().map(Code::as_str).collect::<Vec<_>>().join(between);
        match self {
            Self::DeadEnd => write!(f, "it leads to no other place"),
            Self::Sides { arrival } => {
                write!(f, "it arrives by the {} side, so it must turn", arrival.word())
            }
            Self::Shared { nodes } => write!(f, "one road serves {}", list(nodes, ", ")),
            Self::Loop { nodes } => write!(f, "the loop {} cannot close", list(nodes, " → ")),
            Self::Pin { nodes } => write!(f, "{} can come no closer", list(nodes, " and ")),
            Self::Neighbour { nodes } => write!(f, "a straight link would crowd {}", list(nodes, " and ")),
            Self::Moves { places } => write!(f, "a straight link would move {places} places or more"),
        }
    }
}
