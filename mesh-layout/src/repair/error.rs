//! Why a repair makes no plan.

use mesh_core::{Code, Side};

/// How many nodes a message names.
const NAMED: usize = 12;

/// How the proof among a conflict's limits begins.
pub(super) const BECAUSE: &str = "because ";

/// Why there is no plan. The world is unchanged in every case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RepairError {
    /// An option names a code that is no node.
    #[error("no node has the code {0:?}")]
    UnknownNode(Code),
    /// These places are in each other's way, and the limits leave them no room, or none that the search
    /// found. [`RepairError::proof`] tells which.
    #[error("{}", conflict(nodes, limits))]
    Conflict {
        /// The places.
        nodes: Vec<Code>,
        /// What holds them, in words. If the conflict is proven, the last entry says why, starting "because".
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

    /// Why no repair can exist, as a clause that starts "because". A conflict without one is a search that gave up.
    pub fn proof(&self) -> Option<&str> {
        match self {
            Self::Conflict { limits, .. } => split_proof(limits).1,
            _ => None,
        }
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

fn split_proof(limits: &[String]) -> (&[String], Option<&str>) {
    match limits.split_last() {
        Some((proof, limits)) if proof.starts_with(BECAUSE) => (limits, Some(proof)),
        _ => (limits, None),
    }
}

fn conflict(nodes: &[Code], limits: &[String]) -> String {
    let (limits, proof) = split_proof(limits);
    let (nodes, limits) = (list(nodes), limits.join(" and "));
    match proof {
        Some(proof) => {
            format!("there is no walkable layout: {nodes} cannot be fitted within {limits}, {proof}")
        }
        None => format!(
            "found no walkable layout: the search gave up on fitting {nodes} within {limits}. There may be one: \
             loosen these limits, or try a higher effort or, under probe rules, another seed"
        ),
    }
}

fn list(nodes: &[Code]) -> String {
    let mut names: Vec<String> = nodes.iter().take(NAMED).map(Code::to_string).collect();
    let last = if nodes.len() > NAMED { Some(format!("{} more", nodes.len() - NAMED)) } else { names.pop() };
    let last = last.unwrap_or_default();
    if names.is_empty() { last } else { format!("{} and {last}", names.join(", ")) }
}
