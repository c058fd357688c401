//! Plans: every change to a world, as plain data.

use serde::{Deserialize, Serialize};

use crate::{Cell, Code, ExitRule, Json, NodeRecord, Setup, Side, WorldError};

/// One difference between two worlds, with what it replaces.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Change {
    /// A new node, after the last one.
    Add(Box<NodeRecord>),
    /// A node goes, with its cell, bends and pin. Links that still name it dangle.
    Remove(Box<NodeRecord>),
    /// A link is set or cleared.
    Link {
        /// The node that has the link.
        node: Code,
        /// Its side.
        side: Side,
        /// The old target.
        from: Option<Code>,
        /// The new target.
        to: Option<Code>,
    },
    /// An entry of a node's `unresolved` is set or cleared.
    Unresolved {
        /// The node that has the entry.
        node: Code,
        /// The side that it is for.
        side: Side,
        /// The old code.
        from: Option<Code>,
        /// The new code.
        to: Option<Code>,
    },
    /// Coordinates are set or cleared. Stray coordinates are cleared in the same way.
    Move {
        /// The node.
        node: Code,
        /// The old cell.
        from: Option<Cell>,
        /// The new cell.
        to: Option<Cell>,
    },
    /// A node goes to another level. One that ends without a cell is on level 0 whatever this says.
    Level {
        /// The node.
        node: Code,
        /// The old level.
        from: i32,
        /// The new level.
        to: i32,
    },
    /// The corners of a link's line are set or cleared.
    Bends {
        /// The node that has the link.
        node: Code,
        /// Its side.
        side: Side,
        /// The old corners.
        from: Vec<Cell>,
        /// The new corners.
        to: Vec<Cell>,
    },
    /// A pin is set or cleared.
    Pin {
        /// The node.
        node: Code,
        /// The old pin.
        from: Option<Cell>,
        /// The new pin.
        to: Option<Cell>,
    },
    /// One of a node's other fields is set or removed.
    Field {
        /// The node.
        node: Code,
        /// The field's name.
        key: Box<str>,
        /// The old value.
        from: Option<Json>,
        /// The new value.
        to: Option<Json>,
    },
    /// The hub, the rules, the projection, the waivers or the choices of bridges change.
    Setup {
        /// The old settings.
        from: Box<Setup>,
        /// The new settings.
        to: Box<Setup>,
    },
    /// A node gets another code, wherever the world mentions it. A plan that has this has no other change.
    Rename {
        /// The old code.
        node: Code,
        /// The new code.
        to: Code,
    },
}

impl Change {
    /// The node that changes. A change of settings has none.
    pub fn node(&self) -> Option<&Code> {
        (!matches!(self, Self::Setup { .. })).then(|| self.subject())
    }

    /// As [`Self::node`], with the empty code for none.
    pub(crate) fn subject(&self) -> &Code {
        static NO_NODE: Code = Code::EMPTY;
        match self {
            Self::Setup { .. } => &NO_NODE,
            Self::Add(record) | Self::Remove(record) => &record.code,
            Self::Link { node, .. }
            | Self::Unresolved { node, .. }
            | Self::Move { node, .. }
            | Self::Level { node, .. }
            | Self::Bends { node, .. }
            | Self::Pin { node, .. }
            | Self::Rename { node, .. }
            | Self::Field { node, .. } => node,
        }
    }
}

/// What an operation would change, and its report. Making a plan changes nothing.
///
/// The changes are a difference, not a script: their order does not matter, except that nodes are added in
/// it. Each thing changes at most once, and a node that is added or removed has no other change.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Plan<Report = ()> {
    /// The changes.
    pub changes: Vec<Change>,
    /// What the operation has to say about them.
    pub report: Report,
}

impl<Report> Plan<Report> {
    /// Fits a plan that was made [under another rule](crate::World::with_exits) to the world's own.
    pub fn keep_exits(&mut self, exits: ExitRule) {
        for change in &mut self.changes {
            if let Change::Setup { from, to } = change {
                (from.rules.exits, to.rules.exits) = (exits, exits);
            }
        }
    }
}

/// Why changes do not fit a world.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApplyError {
    /// A node is gone, or is not as it was when the plan was made.
    #[error("{0:?} has changed since the plan was made")]
    Stale(Code),
    /// One thing changes twice, or a node that goes has another change.
    #[error("the plan changes {0:?} twice")]
    Repeated(Code),
    /// The settings are not as they were when the plan was made, or the plan changes them twice.
    #[error("the hub or the rules have changed since the plan was made")]
    StaleSetup,
    /// The result would be no world.
    #[error(transparent)]
    Invalid(#[from] WorldError),
}
