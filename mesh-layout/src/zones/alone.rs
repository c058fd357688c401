//! One zone, laid out without regard to the others.

use mesh_core::{ExitRule, NodeId, World, health};

use crate::{
    operation::{declared::complete, laid_out},
    repair::{
        error::RepairError,
        options::{Effort, RepairOptions},
        repair,
    },
};

/// An author's coordinates are kept if at most one link in this many is then not straight.
const TOLERANCE: usize = 5;

/// Some rooms as a map of their own, such as those of a [`MapZone`](mesh_core::query::MapZone). They are in file
/// order, and their exits to other rooms lead out of the map.
///
/// Under declared rules an author's coordinates stay if no two rooms share a cell and most links are straight. A
/// link that no line can then reach is left broken. Otherwise the solver moves what it must. Under probe rules
/// this is [`laid_out`].
///
/// # Errors
/// Only if the solver has a bug.
pub fn zone_laid_out(world: &World, rooms: &[NodeId], effort: Effort) -> Result<World, RepairError> {
    let mut is_in = vec![false; world.len()];
    rooms.iter().filter(|id| id.index() < world.len()).for_each(|id| is_in[id.index()] = true);
    part_laid_out(world.part(|id| is_in[id.index()]), effort)
}

pub(crate) fn part_laid_out(zone: World, effort: Effort) -> Result<World, RepairError> {
    if zone.rules().exits != ExitRule::Declared {
        return Ok(laid_out(&zone)?.into_owned());
    }
    let is_drawn = zone.has_cells() && {
        let summary = health::check(&zone).summary();
        summary.faults.unplaced + summary.faults.collision == 0
            && summary.faults.broken * TOLERANCE <= summary.links
    };
    let options = RepairOptions::new().bridge(false).effort(effort);
    let solved = (!is_drawn).then(|| zone.apply(&repair(&zone, &options).ok()?.changes).ok());
    solved.flatten().map_or_else(|| complete(&zone), Ok)
}
