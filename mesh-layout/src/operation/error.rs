//! Why an operation makes no plan.

use mesh_core::{ApplyError, Code, edit::EditError};

use crate::repair::error::RepairError;

/// Why an operation makes no plan. The world is unchanged in every case.
///
/// [`PlanError`](crate::PlanError) has a typed cause wherever this has only text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OperationError {
    /// The request does not fit the world.
    #[error(transparent)]
    Edit(#[from] EditError),
    /// The solver found no answer, or was cancelled.
    #[error(transparent)]
    Repair(#[from] RepairError),
    /// The result would be no world.
    #[error(transparent)]
    Apply(#[from] ApplyError),
    /// Nothing can be laid without adding a fault.
    #[error("{cause}")]
    NoRoom {
        /// The nodes concerned.
        nodes: Vec<Code>,
        /// What is in the way, in words.
        cause: String,
    },
    /// A step of a batch failed.
    #[error("step {step} ({title}): {cause}")]
    #[non_exhaustive]
    Step {
        /// Its number, from 1.
        step: usize,
        /// Its command and main arguments.
        title: String,
        /// Why.
        cause: Box<Self>,
    },
}

impl OperationError {
    /// Whether the request is at fault, as opposed to the world having no room for it.
    pub fn is_bad_input(&self) -> bool {
        match self {
            Self::Edit(_) | Self::Apply(_) => true,
            Self::Repair(error) => error.is_bad_input(),
            Self::NoRoom { .. } => false,
            Self::Step { cause, .. } => cause.is_bad_input(),
        }
    }

    /// The nodes that the error is about.
    pub fn nodes(&self) -> &[Code] {
        match self {
            Self::Edit(
                EditError::CellTaken { occupant: node, .. }
                | EditError::SideTaken { occupant: node, .. }
                | EditError::UnknownNode { code: node, .. }
                | EditError::QuestsStartThere { node, .. }
                | EditError::NoLink { node, .. }
                | EditError::NoExit { node, .. }
                | EditError::ExitTaken { occupant: node, .. }
                | EditError::SelfLink(node)
                | EditError::CodeTaken(node)
                | EditError::Unplaced(node)
                | EditError::IsHub(node),
            ) => std::slice::from_ref(node),
            Self::Repair(error) => error.nodes(),
            Self::NoRoom { nodes, .. } => nodes,
            Self::Step { cause, .. } => cause.nodes(),
            Self::Edit(_) | Self::Apply(_) => &[],
        }
    }
}
