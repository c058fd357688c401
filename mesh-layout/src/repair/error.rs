//! Why a repair makes no plan.

use mesh_core::{Code, Side};

/// How many nodes a message names.
const NAMED: usize = 12;

/// Why there is no plan. The world is unchanged in every case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    /// An option names a code that is no node.
    #[error("no node has the code {0:?}")]
    UnknownNode(Code),
    /// These places are in each other's way, and the limits leave them no room.
    #[error("found no walkable layout: {} cannot be fitted within {}", list(nodes), limits.join(" and "))]
    Conflict {
        /// The places.
        nodes: Vec<Code>,
        /// What holds them, in words.
        limits: Vec<String>,
    },
    /// One side has a dangling link and a different unresolved one, and `unresolved` can hold only one.
    #[error("{node:?} has a {} link to the missing {dangling:?}, and already waits there for {unresolved:?}: remove one", side.word())]
    TwoMissingTargets {
        /// The node.
        node: Code,
        /// Its side.
        side: Side,
        /// The code that the link names.
        dangling: Code,
        /// The code in `unresolved`.
        unresolved: Code,
    },
    /// The roads would need more junctions than one plan may add.
    #[error(
        "the roads would need more than {limit} junctions, the longest between {}: bring the pins closer or raise maxGap",
        list(nodes)
    )]
    TooManyJunctions {
        /// The limit for this world.
        limit: usize,
        /// The ends of the longest road.
        nodes: Vec<Code>,
    },
    /// The observer asked to stop.
    #[error("the repair was cancelled")]
    Cancelled,
    /// The plan failed its own check. This is a bug in the solver.
    #[error("the solver's answer failed its check, which is a bug: {0}")]
    Unverified(String),
}

impl RepairError {
    /// Whether the request or the file is at fault, as opposed to the world having no repair.
    pub fn is_bad_input(&self) -> bool {
        matches!(self, Self::UnknownNode(_) | Self::TwoMissingTargets { .. } | Self::TooManyJunctions { .. })
    }

    /// The nodes that the error is about.
    pub fn nodes(&self) -> &[Code] {
        match self {
            Self::Conflict { nodes, .. } | Self::TooManyJunctions { nodes, .. } => nodes,
            Self::UnknownNode(node) | Self::TwoMissingTargets { node, .. } => std::slice::from_ref(node),
            Self::Cancelled | Self::Unverified(_) => &[],
        }
    }
}

fn list(nodes: &[Code]) -> String {
    let mut names: Vec<String> = nodes.iter().take(NAMED).map(Code::to_string).collect();
    let last = if nodes.len() > NAMED { Some(format!("{} more", nodes.len() - NAMED)) } else { names.pop() };
    let last = last.unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
