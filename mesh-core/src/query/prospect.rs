//! What a new room would find.

use serde::Serialize;

use crate::{
    Cell, Code, Direction, ExitRule, NodeId, Side, World,
    edit::{Draft, EditError},
};

/// What there is to know before a room is added in one direction from a node.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Prospect {
    /// The next free number of the node's zone.
    pub number: Option<Code>,
    /// The nodes that it could also be linked to, each with the new room's side that faces it.
    pub neighbours: Vec<(Side, Code)>,
    /// Under probe rules, the cell from which it sees them.
    pub cell: Option<Cell>,
}

/// Looks from a node in the direction of a room that is not there yet.
///
/// Under probe rules its neighbours are what it would see from the nearest cell that sees any. Under declared rules
/// they are the rooms with which it would close a square.
///
/// # Errors
/// If the code is no node.
pub fn prospect(world: &World, code: &str, direction: Direction) -> Result<Prospect, EditError> {
    let draft = Draft::new(world);
    let id = draft.find(code)?;
    let (cell, found) = match (direction.side(), world.rules().exits) {
        (Some(side), ExitRule::Probe) => in_sight(&draft, id, side).unzip(),
        (Some(side), ExitRule::Declared) => (None, Some(corners(&draft, id, side))),
        (None, _) => (None, None),
    };
    let neighbours = found.into_iter().flatten().map(|(side, id)| (side, world[id].code().clone()));
    Ok(Prospect { number: world.free_code(world.filed_zone(id)), neighbours: neighbours.collect(), cell })
}

fn faces_freely(draft: &Draft<'_>, (side, other): (Side, NodeId)) -> bool {
    draft.claim(other, side.opposite()).is_none()
}

fn in_sight(draft: &Draft<'_>, id: NodeId, ahead: Side) -> Option<(Cell, Vec<(Side, NodeId)>)> {
    let (from, reach) = (draft.cell(id)?, draft.world().rules().max_gap as i32);
    let cells = (1..=reach).map(|distance| from + ahead.offset(distance));
    cells.take_while(|cell| draft.in_bounds(*cell) && draft.occupants(*cell).next().is_none()).find_map(
        |cell| {
            let sides = Side::ALL.into_iter().filter(|side| *side != ahead.opposite());
            let seen = Vec::from_iter(sides.filter_map(|side| Some((side, draft.probe(cell, side)?))));
            (!seen.is_empty() && seen.iter().all(|seen| faces_freely(draft, *seen))).then_some((cell, seen))
        },
    )
}

fn corners(draft: &Draft<'_>, id: NodeId, ahead: Side) -> Vec<(Side, NodeId)> {
    let corner = |side| Some((side, draft.target(draft.target(id, side)?, ahead)?));
    let corners = [ahead.turned(1), ahead.turned(3)].into_iter().filter_map(corner);
    corners.filter(|corner| corner.1 != id && faces_freely(draft, *corner)).collect()
}
