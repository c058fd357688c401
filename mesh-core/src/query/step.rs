//! One step of the player.

use serde::Serialize;

use super::NodeRow;
use crate::{
    Code, Direction, ExitRule, Side, World,
    edit::{Draft, EditError},
};

/// Where the game takes a player who walks through one side of a node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Step {
    /// The node where the player arrives, if there is one.
    pub arrives: Option<NodeRow>,
    /// The code that the side's link names. Where the two differ, the world has a fault.
    pub declared: Option<Code>,
}

/// Takes one step, as the game would.
///
/// # Errors
/// If the code is no node, or the probe needs a cell that the node lacks.
pub fn step(world: &World, code: &str, side: Side) -> Result<Step, EditError> {
    step_toward(world, code, side.into())
}

/// As [`step`], in any direction.
///
/// # Errors
/// As [`step`].
pub fn step_toward(world: &World, code: &str, direction: Direction) -> Result<Step, EditError> {
    let draft = Draft::new(world);
    let id = draft.find(code)?;
    let exit = world.exit(id, direction.key());
    let found = match direction.side().filter(|_| world.rules().exits == ExitRule::Probe) {
        Some(side) => draft.probe(draft.placed(id)?, side),
        None => exit.as_ref().and_then(|exit| exit.to),
    };
    Ok(Step { arrives: found.map(|found| NodeRow::of(world, found)), declared: exit.map(|exit| exit.code) })
}
