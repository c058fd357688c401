//! Where there is room to build, in a world with coordinates or without.

use mesh_core::{
    World, edit,
    query::{self, OpenNode},
};

use crate::operation::{PlanError, charted};

/// The most rooms that are laid out to find the space among them.
const SKETCHED: usize = 300;

/// The nodes within `radius` hops of one that have room for a new neighbour, nearest first.
///
/// Unlike [`query::find_open`] it also serves a world that has no coordinates. The nearest 300 rooms are then drawn
/// by their links, and the cells are those of that sketch.
///
/// # Errors
/// If the code is no node, or other nodes have cells and it has none.
pub fn find_space(world: &World, code: &str, radius: u32) -> Result<Vec<OpenNode>, PlanError> {
    let open = if world.is_unmapped() {
        // Rooms a little further on may stand in the way.
        let near = query::around(world, edit::find(world, code)?, radius.saturating_add(2)).take(SKETCHED);
        query::find_open(&charted(world.part_of(&Vec::from_iter(near)))?, code, radius)?
    } else {
        query::find_open(world, code, radius)?
    };
    let mut nodes = [open.direct, open.junction_needed].concat();
    nodes.sort_by_key(|node| node.depth);
    Ok(nodes)
}
